//! The code names that a plan uses without making them itself.

use rustc_hash::{FxHashMap, FxHashSet};

use super::listings::{Listing, Purpose};
use crate::plan::{FileAction, Role};
use crate::project::{Import, Language, name_of, names_in};
use crate::rules::support::{Context, Hit};
use crate::text::{contains_any, is_one_of};

/// What one place says about a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stance {
    /// In a path, in finished work, or as a word of a sentence.
    Silent,
    /// In a comment or a string.
    Mentions,
    /// It may be the project's, a library's, or new.
    Uses,
    /// It is said to be in the project already.
    Relies,
    /// It stands where something new could: as a field, a key, or the object of "add".
    MayProvide,
    /// The plan declares it, or takes it from a library.
    Provides,
    /// It is declared with its "existing fields" left out.
    Extends,
}

/// The place that says most about a name.
#[derive(Debug, Clone, Copy)]
pub(crate) struct NameUse<'a> {
    pub hit: Hit<'a>,
    pub stance: Stance,
}

pub(super) fn find<'a>(cx: &Context<'a>) -> Vec<NameUse<'a>> {
    let written = cx.paths().iter().filter(|path| !matches!(path.action, Some(FileAction::Read | FileAction::Run)));
    let written = written.filter(|path| {
        !Hit::of(&cx.plan.passages[path.passage], path.passage, path.path.as_str()).follows(1, &["from"])
    });
    let written: FxHashSet<&str> = written.flat_map(|path| modules_of(path.path.as_str())).collect();
    let (mut uses, mut places): (Vec<NameUse<'a>>, FxHashMap<&str, usize>) = Default::default();
    let mut add = |hit: Hit<'a>, stance: Stance| {
        let place = *places.entry(hit.text().as_str()).or_insert(uses.len());
        match uses.get_mut(place) {
            Some(known) if stance > known.stance => *known = NameUse { hit, stance },
            Some(_) => {}
            None => uses.push(NameUse { hit, stance }),
        }
    };
    for (index, passage) in cx.plan.passages.iter().enumerate() {
        let listing = cx.listing_at(index);
        let imports = listing.map(Listing::imports).unwrap_or_default();
        let is_to_be_done = passage.role.is_live() && !cx.is_finished(passage.task);
        for name in names_in(passage.text.as_str()) {
            let hit = Hit::of(passage, index, name);
            let before = imports.partition_point(|import| import.names.as_ptr() <= name.as_ptr());
            let import = imports[..before]
                .last()
                .filter(|import| import.names.as_bytes().as_ptr_range().contains(&name.as_ptr()));
            let stance = match (listing, import) {
                (_, Some(import)) => in_import(cx, &hit, import, &written),
                (Some(listing), None) => in_code(&hit, listing),
                (None, None) => in_prose(&hit),
            };
            add(
                hit,
                if is_to_be_done || matches!(stance, Stance::MayProvide | Stance::Provides) {
                    stance
                } else {
                    Stance::Silent
                },
            );
        }
    }
    uses.retain(|one| {
        !matches!(one.stance, Stance::Silent | Stance::Provides)
            && !cx.is_finished(one.hit.passage.task)
            && one.hit.passage.role.is_live()
    });
    uses
}

/// What an import may call the file at `path`: its stem, or that of its folder.
fn modules_of(path: &str) -> [&str; 2] {
    let stem = name_of(path).split('.').next().unwrap_or_default();
    let is_an_index = matches!(stem, "index" | "mod" | "lib" | "__init__");
    [stem, path.rsplit('/').nth(1).filter(|_| is_an_index).unwrap_or(stem)]
}

fn in_import(cx: &Context<'_>, hit: &Hit<'_>, import: &Import<'_>, written: &FxHashSet<&str>) -> Stance {
    let module = import.module.trim_end_matches(".js").trim_end_matches(".ts");
    let last_part = module.rsplit(['/', '.', ':']).next().unwrap_or(module);
    let is_from_the_project = match (import.language, import.package()) {
        (_, None) => !module.contains(':') || import.language == Language::Rust,
        (Language::Rust, Some(first)) => first == "crate",
        (Language::Python, Some(_)) => cx.project().file(&format!("{}.py", module.replace('.', "/"))).is_some(),
        _ => false,
    };
    if hit.before().ends_with(" as ") {
        Stance::Provides
    } else if is_from_the_project && !written.contains(last_part) && last_part != "crate" {
        Stance::Relies
    } else if is_from_the_project || import.language != Language::JavaScript {
        Stance::MayProvide
    } else {
        Stance::Provides
    }
}

/// With one of these before it, a name is used. After any other word, such as `fn` or a type, it is declared.
const WORDS_OF_USE: &[&str] = &[
    "return", "new", "await", "extends", "implements", "if", "elif", "while", "in", "of", "is", "not", "and", "or",
    "else", "throw", "throws", "raise", "except", "assert", "yield", "typeof", "instanceof", "keyof", "satisfies",
    "match", "with", "defer", "go", "range", "dyn", "impl", "try", "some", "any", "switch", "async",
];
const DECLARATIONS: &[&str] = &[
    "function", "class", "def", "fn", "func", "fun", "struct", "enum", "interface", "trait", "type", "record", "const",
    "let", "var", "val", "mut", "mod",
];

/// Whether it could be no word of a sentence: `readFile`, `MAX_ROWS`.
fn has_a_joint(name: &str) -> bool {
    name.contains('_')
        || name.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
}

fn in_code(hit: &Hit<'_>, listing: &Listing<'_>) -> Stance {
    let (before, after) = (hit.before().trim_start(), hit.after());
    let is_a_key = after.starts_with("\":") || after.starts_with("':");
    let is_a_comment = before.starts_with(['#', '*']) || contains_any(before, &["//", "/*", " # "]);
    let is_in_a_string = before.matches('"').count() % 2 == 1
        || (before.matches('\'').count() % 2 == 1 && listing.language() != Some(Language::Rust));
    if is_a_key {
        return Stance::MayProvide;
    }
    if is_a_comment || is_in_a_string || listing.purpose == Purpose::Commands {
        return if has_a_joint(&hit.text()) { Stance::Mentions } else { Stance::Silent };
    }
    if before
        .strip_suffix(' ')
        .and_then(|lead| lead.rsplit(' ').next())
        .is_some_and(|word| DECLARATIONS.contains(&word))
    {
        let next_line = hit.passage.text[hit.end..].lines().nth(1).unwrap_or_default().trim();
        let is_an_excerpt =
            after.ends_with(['{', ':']) && next_line.starts_with(['/', '#']) && next_line.contains("... existing");
        return if is_an_excerpt { Stance::Extends } else { Stance::Provides };
    }
    if is_declared(before, after, listing.language()) {
        return Stance::MayProvide;
    }
    let is_a_receiver = before.starts_with("func (") && !before.contains(')') && after.starts_with([')', '[']);
    let is_implemented = before == "impl " && after.starts_with(" {");
    // A test calls helpers that are in its file, or should be.
    let is_a_bare_call = after.starts_with('(') && !before.ends_with(['.', ':', '@']) && has_a_joint(&hit.text());
    let calls_a_helper =
        is_a_bare_call && listing.purpose == Purpose::Test && listing.language().is_some() && !is_built_in(&hit.text());
    if is_a_receiver || is_implemented || calls_a_helper { Stance::Relies } else { Stance::Uses }
}

/// What a runtime or a test runner gives with no import.
fn is_built_in(name: &str) -> bool {
    const STARTS: &[&str] = &[
        "before", "after", "set", "clear", "parse", "encode", "decode", "is", "structured", "queue", "request",
        "getComputed", "getBy", "btoa",
    ];
    name.starts_with(char::is_uppercase) || STARTS.iter().any(|start| name.starts_with(start))
}

/// `before` and `after` are the rest of the name's line.
fn is_declared(before: &str, after: &str, language: Option<Language>) -> bool {
    let (lead, rest) = (before.trim_end_matches([' ', '\t']), after.trim_start());
    let word_before = lead
        .rsplit(|c: char| !c.is_alphanumeric() && c != '_')
        .next()
        .filter(|_| lead.len() < before.len())
        .unwrap_or_default();
    let is_a_type_here = lead.ends_with([':', '|', '<']) || lead.ends_with("->") || lead.ends_with("=>");
    let is_assigned = rest.starts_with(":=") || (rest.starts_with('=') && !rest.starts_with("=="));
    let is_labelled =
        rest.trim_start_matches(['?', '!']).starts_with(':') && !rest.starts_with("::") && !before.contains(" ? ");
    let is_of_another =
        before.ends_with('.') && !before.ends_with("self.") && !before.ends_with("this.") || before.ends_with("::");
    let opens_a_condition = ["if ", "elif ", "while ", "except ", "for ", "with ", "case ", "def ", "async def "]
        .iter()
        .any(|start| before.starts_with(start));
    if (is_assigned || (is_labelled && !(opens_a_condition && rest == ":"))) && !is_a_type_here && !is_of_another {
        return true;
    }
    if before.is_empty() || before == "- " || before == "+ " || before == "async " {
        // A field, a variant or a method starts its line, and so does a call.
        let is_a_call = after.starts_with(['.', '['])
            || after.starts_with("::")
            || (after.starts_with('(') && !after.trim_end().ends_with(['{', ',']));
        return !is_a_call || (language == Some(Language::Go) && after.contains(") ")) || after.contains("): ");
    }
    let binds = ["const ", "let ", "var ", "for ", "export const "].iter().any(|start| before.starts_with(start))
        && !contains_any(before, &["=", " in ", " of ", ": "]);
    let is_a_parameter = contains_any(before, &["def ", "function ", "func ", "fn "])
        && lead.ends_with(['(', ',', '{'])
        && !contains_any(before, &["->", ") ("]);
    if binds && !before.ends_with(['*', ']', '.']) && (word_before.is_empty() || language != Some(Language::Go))
        || is_a_parameter
        || (after.contains(":=") && !before.contains('('))
    {
        return true;
    }
    match language {
        Some(Language::Go) => before.starts_with("func (") && lead.ends_with(')') && after.starts_with('('),
        Some(Language::Rust) if word_before == "for" => !before.contains("impl"),
        // Only languages of the C family put a type such as `List<Row>` before a name.
        None if lead.ends_with(['>', ']', '?']) && lead.len() < before.len() && !is_a_type_here => true,
        _ => {
            !word_before.is_empty()
                && !WORDS_OF_USE.contains(&word_before)
                && (word_before != "as" || language == Some(Language::Python))
        }
    }
}

const MAKING: &[&str] = &[
    "add", "adds", "adding", "added", "create", "creates", "creating", "new", "implement", "implements", "introduce",
    "introduces", "define", "defines", "write", "build", "expose", "exposes", "export", "exports", "extract",
    "declare", "produces", "provide", "provides", "gain", "gains", "gets", "called", "named", "generate", "no", "not",
    "without", "undefined", "missing", "fail", "fails", "e", "emit", "emits", "store", "set", "→",
];
/// After one of these, a sentence has turned from what it makes to what is there.
const TURNING: &[&str] = &[
    "to", "in", "on", "into", "from", "using", "via", "for", "inside", "after", "before", "of", "like", "call",
    "calls", "use", "uses", "existing",
];
const RELYING: &[&str] = &[
    "existing", "current", "modify", "update", "extend", "edit", "change", "refactor", "reuse", "patch", "fix",
    "locate", "rename", "remove",
];

fn in_prose(hit: &Hit<'_>) -> Stance {
    let (before, after, name) = (hit.before(), hit.after(), hit.text());
    let is_in_backticks = before.matches('`').count() % 2 == 1;
    let word_after = after.split([' ', '`', '(']).next().unwrap_or_default();
    let is_in_a_path = before.ends_with(['/', '-'])
        || word_after.starts_with(['/', '-'])
        || crate::text::paths_in(&format!("a{word_after}")).next().is_some();
    if !is_in_backticks && !has_a_joint(&name) {
        return Stance::Silent;
    }
    let sentence = before.rsplit(". ").next().unwrap_or(before);
    let in_prose =
        sentence.split('`').step_by(2).flat_map(|part| part.split(|c: char| !c.is_alphanumeric() && c != '→'));
    let words: Vec<&str> = in_prose.filter(|word| !word.is_empty()).collect();
    let cue =
        words.iter().rev().find(|word| is_one_of(word, MAKING) || is_one_of(word, TURNING) || is_one_of(word, RELYING));
    let is_a_new_name = words.iter().any(|word| word.eq_ignore_ascii_case("rename")) && words.last() == Some(&"to");
    let is_described = words.is_empty() && !is_in_a_path && hit.passage.role != Role::Background;
    let is_said_to_be_new = contains_any(crate::text::start_of(after, 24), &["(new", "(NEW", "(add"]);
    if cue.is_some_and(|cue| is_one_of(cue, MAKING)) || is_a_new_name || is_described || is_said_to_be_new {
        return if is_in_a_path { Stance::Provides } else { Stance::MayProvide };
    }
    let verb =
        words.iter().rev().find(|word| !is_one_of(word, &["the", "function", "method", "class", "struct", "type"]));
    // It may be the last part of `Order.total` or `Mode::Turbo`.
    let lead = sentence.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "._:".contains(c));
    let comes_first = lead.ends_with(" `") && !lead.rsplit(' ').nth(1).is_some_and(|last| last.contains('`'));
    let is_an_order =
        matches!(hit.passage.role, Role::Instruction | Role::Files | Role::Meta) && hit.passage.task.is_some();
    match verb {
        _ if is_in_a_path => Stance::Silent,
        // "In `OrderTool`, after the write:"
        _ if is_an_order
            && is_in_backticks
            && matches!(words[..], ["In"] | ["In", "and"])
            && has_a_joint(&name)
            && !name.contains('_') =>
        {
            Stance::Relies
        }
        Some(verb)
            if comes_first
                && !after.contains(" or add")
                && is_in_backticks
                && (verb.eq_ignore_ascii_case("existing") || is_an_order && is_one_of(verb, RELYING)) =>
        {
            Stance::Relies
        }
        _ => Stance::Uses,
    }
}
