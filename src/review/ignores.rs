//! Which ignore, if any, accepts each issue.

use super::Issue;
use super::fingerprint::Finder;
use crate::settings::Ignore;

/// For each of `issues`, the index of the first of `ignores` that accepts it.
pub(super) fn find(ignores: &[Ignore], issues: &[Issue]) -> Vec<Option<usize>> {
    let mut accepted_by = vec![None; issues.len()];
    if ignores.is_empty() {
        return accepted_by;
    }
    let finder = Finder::new(issues);
    for (index, ignore) in ignores.iter().enumerate() {
        let candidates = match &ignore.fingerprint {
            Some(fingerprint) => finder.find(fingerprint).map_or(0..0, |issue| issue..issue + 1),
            None => 0..issues.len(),
        };
        for candidate in candidates {
            let issue = &issues[candidate];
            let has_the_words = || ignore.contains.as_ref().is_none_or(|words| issue.issue.contains(words));
            if accepted_by[candidate].is_none() && ignore.rule == issue.rule && has_the_words() {
                accepted_by[candidate] = Some(index);
            }
        }
    }
    accepted_by
}
