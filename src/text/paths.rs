//! File paths in running text.

use super::{contains_any, is_one_of};

/// Extensions that make a word a file, unless it is one of the [`LIBRARIES`].
const EXTENSIONS: &[&str] = &[
    "c", "cc", "cfg", "cjs", "conf", "cpp", "cs", "css", "csv", "dart", "ex", "exs", "go", "gradle", "h", "html",
    "ini", "java", "js", "json", "jsx", "kt", "lock", "md", "mdx", "mjs", "php", "prisma", "proto", "py", "rb", "rs",
    "rst", "scss", "sh", "sql", "svelte", "swift", "tf", "toml", "ts", "tsx", "txt", "vue", "xml", "yaml", "yml",
];

const LIBRARIES: &[&str] = &["node.js", "next.js", "vue.js", "react.js", "express.js", "three.js", "chart.js", "d3.js"];

const HTTP_METHODS: &[&str] = &["GET ", "POST ", "PUT ", "PATCH ", "DELETE "];

/// Whether `path` is `end`, or that with folders before it.
pub(crate) fn path_ends_in(path: &str, end: &str) -> bool {
    !end.is_empty() && path.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with('/'))
}

/// The slices of `text` that name a file, without any `:line` suffix.
pub(crate) fn paths_in(text: &str) -> impl Iterator<Item = &str> {
    let is_path_byte = |byte: &u8| byte.is_ascii_alphanumeric() || b"/\\._-@~[]*$+".contains(byte);
    let bytes = text.as_bytes();
    let mut seen = 0;
    memchr::memchr_iter(b'.', bytes).filter_map(move |dot| {
        if dot < seen || !bytes.get(dot + 1).is_some_and(u8::is_ascii_lowercase) {
            return None;
        }
        let mut start = dot - bytes[..dot].iter().rev().take_while(|byte| is_path_byte(byte)).count();
        // Next.js has folders such as `app/(shop)/`.
        while let Some(group) = text[seen.min(start)..start].strip_suffix(')').filter(|_| bytes[start] == b'/') {
            let Some(outer) =
                group.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '-').strip_suffix("/(")
            else {
                break;
            };
            start = seen.min(start) + outer.len() - outer.bytes().rev().take_while(is_path_byte).count();
        }
        seen = dot + bytes[dot..].iter().take_while(|byte| is_path_byte(byte)).count();
        let word = text[start..seen].trim_start_matches(['[', '*', '+']).trim_end_matches(['.', ']', '*']);
        let (stem, extension) = word.rsplit_once('.')?;
        let is_file = EXTENSIONS.contains(&extension)
            && !stem.is_empty()
            && !word.split('/').any(|part| is_one_of(part, LIBRARIES));
        // `notes/<date>-export.md` is only a pattern for a name.
        let follows_a_blank = text[..start].ends_with(['>', '}']) && word.starts_with(['-', '_']);
        let is_a_route = word.starts_with('/') && HTTP_METHODS.iter().any(|method| text[..start].ends_with(method));
        (is_file && !follows_a_blank && !is_a_route && !word.starts_with("//") && !text[seen..].starts_with("()"))
            .then_some(word)
    })
}

/// The folders in `text`, and the files that have no extension to know them by.
pub(crate) fn folders_and_plain_files_in(text: &str) -> impl Iterator<Item = &str> {
    const NAMES: &[&str] = &[
        "Dockerfile", "Makefile", "Procfile", "Gemfile", "justfile", ".env", ".env.example", ".env.local",
        ".gitignore", ".dockerignore",
    ];
    const BETWEEN_WORDS: [char; 7] = [' ', '`', ',', '(', ')', ':', '\n'];
    let is_a_path = |word: &&str| {
        let is_a_folder = word.ends_with('/')
            && word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '.')
            && !word.contains("//");
        is_a_folder || NAMES.contains(&word.rsplit('/').next().unwrap_or_default())
    };
    // Most text has neither, and this tells so without a look at each word.
    let ends_a_word = |slash: usize| text[slash + 1..].chars().next().is_none_or(|next| BETWEEN_WORDS.contains(&next));
    let may_have_one =
        memchr::memchr_iter(b'/', text.as_bytes()).any(ends_a_word) || contains_any(text, &["file", ".env", "ignore"]);
    (if may_have_one { text } else { "" }).split(BETWEEN_WORDS).filter(is_a_path)
}
