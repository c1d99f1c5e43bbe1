//! The words that could stand in any software plan, and so say nothing about this one.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::{paths_in, stem};

/// Each word stands for all its forms.
static GENERIC_STEMS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    "about above accept acceptance according accordingly achieve across adequate after against allow also analysis \
     application appropriate appropriately architecture area assert available base based basic because been before \
     behave behavior behaviour best between both boundary break bug build business call case change check class clean \
     clear code codebase comment common complete completely complexity component comprehensive concern condition \
     configuration configure consider consistent convention core correct correctly cover coverage create criteria \
     critical current data define delay deliver dependency deploy design detail detect develop development discover \
     discovery document documentation does done during each edge effect empty ensure environment error estimate every \
     everything exception execution exist expect extend external fail failure feature file final first flow follow \
     format from full fully function functional functionality general given good gracefully guideline handle happy \
     have help high identified identify impact implement implementation include incorrect indicate individual initial \
     inline input integrate integration interaction interface internal into invalid isolation issue keep level limit \
     line list logic main maintain maintainable make malformed manual manually maximum medium meet message method \
     metric might minimum module monitor more multiple must necessary need none normal null only operation other \
     output over overall pass path pattern perform performance phase plan possible potential practice primary problem \
     process project proper properly provide public quality range readme regression related relevant require \
     requirement response result return review risk scenario scope security setup should side significant some \
     specification specified stability standard status step string structure style succeed success successful \
     successfully such suite system task team technical test than that their them then there these they this thorough \
     thoroughly through time tool type typical under unexpected unit update user using valid validate validation \
     value various verification verify well were what when where which while will with within without work would write"
        .split(' ')
        .map(stem)
        .collect()
});

/// Shorter words are generic by their length.
const SHORTEST_DISTINCTIVE: usize = 4;

/// Whether `word`, in lower case, is one that any plan might use.
pub(crate) fn is_generic_word(word: &str) -> bool {
    let is_short = word.is_ascii() && word.len() < SHORTEST_DISTINCTIVE;
    is_short || GENERIC_STEMS.contains(stem(word))
}

/// The words that are not generic, in lower case.
pub(crate) fn distinctive_words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() >= SHORTEST_DISTINCTIVE);
    words.map(str::to_lowercase).filter(|word| !is_generic_word(word))
}

/// Whether `text` names a file or a piece of code.
pub(crate) fn names_something_concrete(text: &str) -> bool {
    let is_sign_of_code = |pair: &[u8]| match pair {
        // `camelCase`, `snake_case` or `call(`
        [b'a'..=b'z', b'A'..=b'Z' | b'_' | b'('] => true,
        // A route, such as `GET /orders`
        [b' ', b'/'] => true,
        _ => false,
    };
    text.contains('`') || text.as_bytes().windows(2).any(is_sign_of_code) || paths_in(text).next().is_some()
}

/// Whether many plans have this title, so that it tells none from another.
#[doc(hidden)]
pub fn is_generic_name(title: &str) -> bool {
    const GENERIC_NAMES: &[&str] =
        &["untitled plan", "implementation plan", "plan", "tasks", "prd", "implementation_plan", "todo"];
    GENERIC_NAMES.contains(&title.to_lowercase().as_str())
}
