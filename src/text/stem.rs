//! The one stemmer.

/// Longer endings come first, since only one is cut.
const ENDINGS: &[&str] =
    &["ations", "ation", "ating", "ated", "ates", "ions", "ate", "ion", "ing", "ies", "ied", "ed", "es", "s", "e", "y"];
const SHORTEST_STEM: usize = 3;

/// A lower-case English word without its ending, so that its forms are equal: "expiry", "expires" and "expired" all
/// give "expir". A stem is for comparing, and need not be a word.
pub(crate) fn stem(word: &str) -> &str {
    // The last letter rules out most endings at once.
    let mut endings = ENDINGS.iter().filter(|ending| ending.as_bytes().last() == word.as_bytes().last());
    let stem = endings.find_map(|ending| without(word, ending)).unwrap_or(word);
    // "mapped" and "running" double their last letter.
    match stem.as_bytes() {
        [_, _, .., before, last] if before == last && last.is_ascii_alphabetic() => &stem[..stem.len() - 1],
        _ => stem,
    }
}

fn without<'w>(word: &'w str, ending: &str) -> Option<&'w str> {
    // A word such as "create" or "relate" has "ate" as part of its root.
    let shortest = if ending.starts_with("at") { SHORTEST_STEM + 1 } else { SHORTEST_STEM };
    word.strip_suffix(ending).filter(|stem| stem.len() >= shortest)
}

#[cfg(test)]
mod tests {
    use super::stem;

    #[test]
    fn the_forms_of_a_word_share_a_stem_and_other_words_do_not() {
        let families: &[&[&str]] = &[
            &["expire", "expires", "expired", "expiry", "expiration"],
            &["valid", "validate", "validated", "validation"],
            &["create", "creates", "creating", "creation"],
            &["query", "queries"],
            &["map", "maps", "mapped"],
            &["add", "added", "adding"],
            &["pass", "passes", "passed"],
            &["confirm"],
            &["configure", "configuration"],
        ];
        for (index, family) in families.iter().enumerate() {
            assert!(family.iter().all(|word| stem(word) == stem(family[0])), "{family:?}");
            assert!(families[..index].iter().all(|other| stem(other[0]) != stem(family[0])), "{family:?}");
        }
    }
}
