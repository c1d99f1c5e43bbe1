//! Counting words, and telling English from other languages.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::{is_one_of, start_of, stem};

/// Chinese and Japanese, which put no spaces between words.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}')
}

/// The number of words. In Chinese and Japanese, three characters say about as much as two English words.
pub(crate) fn word_count(text: &str) -> usize {
    if text.is_ascii() {
        let (bytes, mut at, mut words, mut previous) = (text.as_bytes(), 0, 0, b' ');
        while at < bytes.len() {
            words += ((previous <= b' ') & (bytes[at] > b' ')) as usize;
            previous = bytes[at];
            at += 1;
        }
        return words;
    }
    let spaced = text.split(|c: char| c.is_whitespace() || is_unspaced(c));
    let unspaced = text.chars().filter(|&c| is_unspaced(c)).count();
    spaced.filter(|word| word.contains(char::is_alphanumeric)).count() + (unspaced * 2).div_ceil(3)
}

const ENGLISH: &[&str] = &["the", "and", "to", "of", "with", "for", "is", "that", "from", "it", "when", "are", "be"];

/// Frequent words of French, Spanish, Portuguese, Italian, German, Dutch and Indonesian that English lacks.
const FOREIGN: &[&str] = &[
    "le", "la", "les", "des", "du", "de", "et", "une", "un", "pour", "dans", "avec", "est", "que", "el", "los", "las",
    "para", "con", "del", "una", "por", "en", "uma", "da", "di", "il", "che", "der", "das", "und", "mit", "den", "ein",
    "eine", "ist", "het", "een", "voor", "dan", "untuk", "yang",
];

/// Whether English wording rules have anything to say about `text`. Text that gives no sign counts as English.
pub(crate) fn is_english(text: &str) -> bool {
    const SAMPLE_BYTES: usize = 600;
    const LONGEST_LISTED_WORD: usize = 5;
    let sample = start_of(text, SAMPLE_BYTES);
    let (mut english, mut foreign, mut words) = (0, 0, 0);
    let mut other_script = 0;
    for word in sample.split_whitespace() {
        words += 1;
        if word.len() <= LONGEST_LISTED_WORD {
            let is_english = is_one_of(word, ENGLISH);
            english += usize::from(is_english);
            foreign += usize::from(!is_english && is_one_of(word, FOREIGN));
        }
        if !word.is_ascii() {
            other_script += word.chars().filter(|c| c.is_alphabetic() && !c.is_ascii()).count();
        }
    }
    // English text may hold a name or a quotation in another script.
    let has_little_other_script = other_script * 5 <= words || english * 4 > other_script;
    foreign <= english && has_little_other_script
}

const VERBS: &str = "\
     add adjust allow analyse analyze apply archive assert attach audit author benchmark bootstrap build bump call \
     capture change check clean clear collect commit compare compile complete compute configure confirm connect \
     consolidate convert copy cover create debug declare define delete deploy design detect determine develop disable \
     display document drop edit emit enable enforce enhance ensure establish execute expand export expose extend \
     extract fetch finalize find finish fix generate handle hide identify implement import improve include initialise \
     initialize insert inspect install integrate introduce investigate keep load locate make mark measure merge \
     migrate modify move open optimize parse pass perform populate port prepare prevent produce provide publish push \
     read rebuild record reduce refactor register reject release remove rename render reorganize replace research \
     resolve restore restructure return review rewrite run save scaffold scan seed send set setup ship show simplify \
     split start store strip support swap switch sync test track tune update upgrade upload use validate verify wire \
     wrap write";

/// Whether the first word is one of the verbs that tasks commonly start with, in its plain form.
pub(crate) fn starts_with_a_verb(text: &str) -> bool {
    static PLAIN: LazyLock<FxHashSet<&str>> = LazyLock::new(|| VERBS.split(' ').collect());
    let word = text.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or_default();
    PLAIN.contains(word.to_ascii_lowercase().as_str())
}

/// Whether `word` is one of those verbs in any form: "add", "adds", "added" or "adding".
pub(crate) fn is_a_form_of_a_verb(word: &str) -> bool {
    static STEMS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| VERBS.split(' ').map(stem).collect());
    STEMS.contains(stem(&word.to_ascii_lowercase()))
}
