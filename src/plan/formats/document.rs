//! Works out from content alone whether a text is JSON, YAML or Markdown, and where in it the plan is.

use super::{markdown, tree};
use crate::error::{Error, ErrorKind};
use crate::plan::Format;
use crate::source::{Encoding, Source, Span, Text};
use crate::syntax::markdown::{Outline, parse as parse_markdown};
use crate::syntax::{Flaw, FlawKind, Kind, Tree, json, yaml};

/// A parsed plan.
#[derive(Debug)]
pub(crate) enum Document<'a> {
    Tree(Tree<'a>),
    /// The file that holds the tasks, then the spec files.
    Markdown(Vec<Outline<'a>>),
}

impl<'a> Document<'a> {
    pub fn parse(source: &'a Source, format: Option<Format>) -> Result<Self, Error> {
        let text = Text::verbatim(&source.text, source.files[0].span);
        let spec_files = source.files[1..].iter().filter(|file| !file.is_attachment);
        let wants_markdown = format.map(Format::is_markdown).or(spec_files.clone().next().map(|_| true));
        if wants_markdown != Some(true) && json::starts_here(&text) {
            return parse_json(source, text.span()).map(Self::Tree);
        }

        let mut outline = parse_markdown(&source.text, text.span())?;
        let has_own_tasks = std::cell::LazyCell::new(|| markdown::has_marked_tasks(&outline));
        if wants_markdown != Some(true)
            && let Some(tree) = inner_tree(source, &outline, &|| wants_markdown.is_none() && *has_own_tasks)?
        {
            return Ok(Self::Tree(tree));
        }
        if let Some(format) = format.filter(|format| !format.is_markdown()) {
            return Err(Error::not_a_plan(format!("This cannot be read as a {format} plan: it is not JSON or YAML.")));
        }
        // A chat reply may wrap a whole Markdown plan in a fence.
        let is_whole_plan = |fence: &&crate::syntax::markdown::Fence<'_>| {
            matches!(fence.language, "markdown" | "md" | "")
                && fence.code.len() * 3 > text.len()
                && fence.code.trim_start().starts_with(['#', '-'])
        };
        if let Some(inner) =
            outline.fences.iter().find(is_whole_plan).filter(|_| !*has_own_tasks).map(|fence| fence.code.span())
        {
            outline = parse_markdown(&source.text, inner)?;
        }
        let spec_files = spec_files.map(|file| parse_markdown(&source.text, file.span));
        Ok(Self::Markdown(std::iter::once(Ok(outline)).chain(spec_files).collect::<Result<_, _>>()?))
    }

    /// The JSON Pointer to the value at `span`. Markdown has none.
    pub fn pointer(&self, span: Span) -> Option<String> {
        match self {
            Self::Tree(tree) => Some(tree.node_at(span).pointer()),
            Self::Markdown(_) => None,
        }
    }
}

fn parse_json(source: &Source, region: Span) -> Result<Tree<'_>, Error> {
    let mut tree = json::parse(&source.text, region, &source.odd_spaces)?;
    let file = &source.files[0];
    let root = tree.root();
    let (head, span) = (root.head(), root.span());
    let mut note = |span: Span, what: &str, advice: &str| {
        let message = format!("{what}. Planproof reads it, but a strict JSON reader stops.");
        tree.flaws.push(Flaw::new(FlawKind::NonstandardJson, span, message, advice));
    };
    let outside = [Span::new(file.span.start(), span.start()), Span::new(span.end(), file.span.end())];
    let is_prose = |text: &Text<'_>| json::skip_comments(text).contains(|c: char| c.is_alphanumeric() || c == '`');
    if let Some(prose) = outside.map(|span| Text::verbatim(&source.text, span).trimmed()).into_iter().find(is_prose) {
        note(
            prose.part(prose.as_str().lines().next().unwrap_or_default()).span(),
            "There is other text around this JSON",
            "Save the JSON on its own.",
        );
    }
    match file.encoding {
        Encoding::Utf8 => {}
        Encoding::Utf8Bom => note(head, "This file starts with a byte order mark", "Save it as UTF-8 without one."),
        _ => note(head, "This file is not saved as UTF-8", "Save it as UTF-8."),
    }
    Ok(tree)
}

/// The JSON or YAML that is the plan, in a text that starts with something else: a title, a chat reply, a comment.
fn inner_tree<'a>(
    source: &'a Source,
    outline: &Outline<'a>,
    has_own_tasks: &dyn Fn() -> bool,
) -> Result<Option<Tree<'a>>, Error> {
    let text = outline.text;
    let largest_fence = outline.fences.iter().map(|fence| fence.code).max_by_key(|code| code.len());
    let bare_json = first_bare_json(text)
        .filter(|json| !outline.fences.iter().any(|fence| fence.span.contains(Span::empty(json.span().start()))));
    let whole_yaml = Some(text).filter(|_| outline.front_matter.is_none() || !text.contains("\n---\n"));
    let candidates = [
        (whole_yaml.filter(|text| yaml::starts_here(text)), false),
        (bare_json, true),
        (largest_fence.filter(|code| json::starts_here(code)), true),
        (largest_fence.filter(|code| yaml::starts_here(code)), false),
        (outline.front_matter, false),
    ];
    let mut refused = None;
    for (candidate, is_json) in candidates {
        let Some(candidate) = candidate else { continue };
        let is_whole = candidate.span() == text.span();
        if !is_whole && has_own_tasks() {
            break;
        }
        let tree =
            if is_json { parse_json(source, candidate.span())? } else { yaml::parse(&source.text, candidate.span())? };
        let size = tree.root().span().range().len();
        let is_most = size * 2 > text.len();
        let is_sound_yaml = !tree.cut_short && tree.root().kind() != Kind::String;
        let names_its_tasks = || text.lines().any(|line| ["tasks:", "stories:", "phases:"].contains(&line.trim()));
        let plan = tree::read(&tree, None).map(|plan| plan.tasks.len());
        match plan {
            Err(error) if error.kind == ErrorKind::Limit => return Err(error),
            // Markdown can start like YAML, and then breaks off early.
            Ok(tasks) if is_whole && (is_sound_yaml && tasks > 0 || !has_own_tasks() && (tasks > 0 || is_most)) => {
                return Ok(Some(tree));
            }
            Ok(tasks)
                if !is_whole
                    && (is_most
                        || tasks > 0
                            && outline.blocks.iter().filter(|block| block.heading_level().is_some()).count() < 3) =>
            {
                return Ok(Some(tree));
            }
            Err(_) if is_whole && names_its_tasks() && tree.cut_short && !has_own_tasks() => {
                let flaw = &tree.flaws[tree.flaws.len() - 1];
                let line = source.position(flaw.span.start()).line;
                return Err(Error::not_a_plan(format!("Line {line}: {} {}", flaw.message, flaw.advice)));
            }
            Err(_) if is_most && (is_json || is_sound_yaml) && !text.contains("\n## ") && !has_own_tasks() => {
                refused = refused.or(Some(tree));
            }
            _ => {}
        }
    }
    // It is data, though no plan: the tree's reader will say why.
    Ok(refused)
}

/// The text from the first `{` or `[` that starts a line, or follows a colon in the first lines, and starts JSON.
fn first_bare_json(text: Text<'_>) -> Option<Text<'_>> {
    let start = &text.as_bytes()[..text.len().min(4096)];
    memchr::memchr2_iter(b'{', b'[', start).map(|at| text.slice(at..text.len())).find(|rest| {
        let before = text[..text.len() - rest.len()].trim_end_matches([' ', '\t']);
        (before.ends_with('\n') || before.ends_with(':') && before.contains(' ')) && json::starts_here(rest)
    })
}
