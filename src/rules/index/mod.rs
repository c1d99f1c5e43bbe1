//! What a plan mentions, found once for all rules: paths, code names, commands, packages, references and totals.
//!
//! Each part is worked out when a rule first asks for it.

mod commands;
mod listings;
mod names;
mod references;
mod totals;
mod uses;

use std::cell::OnceCell;

pub(super) use self::commands::Command;
pub(crate) use self::listings::{Listing, Purpose};
pub(crate) use self::names::{Definition, identifiers_in};
pub(super) use self::references::{Citation, Cited};
pub(super) use self::totals::{Counted, Total};
pub(super) use self::uses::{NameUse, Stance};
use super::support::{Context, Phrases};
use crate::plan::FileChange;

/// The phrases that the index itself looks for.
pub(super) static PHRASES: [&Phrases; 2] = [&references::WORDS, &totals::WORDS];

#[derive(Debug, Default)]
pub(super) struct Index<'a> {
    paths: OnceCell<Vec<FileChange<'a>>>,
    listings: OnceCell<Vec<Listing<'a>>>,
    commands: OnceCell<Vec<Command<'a>>>,
    definitions: OnceCell<Vec<Definition<'a>>>,
    citations: OnceCell<Vec<Citation<'a>>>,
}

// All but the definitions and the totals are in document order.
impl<'a> Context<'a> {
    /// Each mention of a file or a folder, and what is done to it.
    pub(crate) fn paths(&self) -> &[FileChange<'a>] {
        self.index.paths.get_or_init(|| self.plan.file_changes())
    }

    /// The blocks of code, and what each is there for.
    pub(crate) fn listings(&self) -> &[Listing<'a>] {
        self.index.listings.get_or_init(|| listings::find(self.plan, self.paths()))
    }

    /// The listing that is the passage at this index.
    pub(super) fn listing_at(&self, passage: usize) -> Option<&Listing<'a>> {
        let listings = self.listings();
        listings.binary_search_by_key(&passage, |listing| listing.index).ok().map(|at| &listings[at])
    }

    /// The commands that the agent is told to run. Those in a script or a test that it writes are not among them.
    pub(crate) fn commands(&self) -> &[Command<'a>] {
        self.index.commands.get_or_init(|| commands::find(self.plan, self.listings(), true))
    }

    /// Those, and the commands that its tasks and checks only speak of.
    pub(crate) fn named_commands(&self) -> Vec<Command<'a>> {
        commands::find(self.plan, self.listings(), false)
    }

    /// Whether a command has a tool make a whole package, whose scripts and dependencies nobody can see yet.
    pub(crate) fn scaffolds(&self) -> bool {
        const SIGNS: &[&str] = &[
            "npm create", "pnpm create", "npm init", "npx create-", "cargo new", "cargo init", "uv init",
            "go mod init", "prisma init", "alembic init", "dotnet new", "rails new", "startapp",
        ];
        self.commands().iter().any(|command| crate::text::contains_any(&command.text, SIGNS))
    }

    /// The code names that it uses and does not make, each at the place that says most.
    pub(super) fn name_uses(&self) -> Vec<NameUse<'a>> {
        uses::find(self)
    }

    /// The code names that tasks bring into being.
    pub(crate) fn definitions(&self) -> &[Definition<'a>] {
        self.index.definitions.get_or_init(|| names::find(self))
    }

    /// Each "Task 3", "Phase 2", "T014" and the like in its prose.
    pub(super) fn citations(&self) -> &[Citation<'a>] {
        self.index.citations.get_or_init(|| references::find(self))
    }

    /// The numbers of tasks that it states.
    pub(super) fn totals(&self) -> Vec<Total<'a>> {
        totals::find(self)
    }
}
