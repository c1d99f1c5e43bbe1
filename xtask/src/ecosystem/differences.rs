//! How the reviews of two builds differ.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Outcome;

#[derive(Debug, Default)]
pub struct Differences {
    compared: usize,
    read_differently: Vec<String>,
    gained: Vec<String>,
    lost: Vec<String>,
    /// Issues of one rule that kept their place and differ in severity, words or fix, or kept those and moved.
    changed: Vec<String>,
}

/// A rule's id, and the place of its issue.
type Place = (String, String);

impl Differences {
    pub fn add(&mut self, name: &str, before: &Outcome, after: &Outcome) {
        self.compared += 1;
        match (before, after) {
            (Ok(before), Ok(after)) => {
                self.compare_readings(name, &before["plan"], &after["plan"]);
                self.compare_issues(name, before, after);
            }
            _ if before == after => {}
            _ => self.read_differently.push(format!("{name}\n    was: {}\n    now: {}", gist(before), gist(after))),
        }
    }

    fn compare_readings(&mut self, name: &str, before: &Value, after: &Value) {
        // A key that only the later build has is an addition, and no other reading.
        for (key, old) in before.as_object().into_iter().flatten() {
            if *old != after[key] {
                self.read_differently.push(format!("{name}: {key}{}", first_difference(old, &after[key])));
                return;
            }
        }
    }

    fn compare_issues(&mut self, name: &str, before: &Value, after: &Value) {
        let (before, after) = (issues_by_place(before), issues_by_place(after));
        let mut arrived: Vec<(&Place, &String)> =
            after.iter().filter(|(place, _)| !before.contains_key(place)).collect();
        for (place, old) in &before {
            let (rule, at) = place;
            if let Some(new) = after.get(place) {
                if new != old {
                    self.changed.push(format!("{rule}  {name}:{at}\n    was: {old}\n    now: {new}"));
                }
            } else if let Some(index) = arrived.iter().position(|&((other, _), new)| other == rule && new == old) {
                let ((_, new_place), _) = arrived.remove(index);
                self.changed.push(format!("{rule}  {name}:{at}  moved to {new_place}"));
            } else {
                self.lost.push(format!("{rule}  {name}:{at}  {old}"));
            }
        }
        for ((rule, at), new) in arrived {
            self.gained.push(format!("{rule}  {name}:{at}  {new}"));
        }
    }

    pub fn describe(mut self) -> String {
        let parts = [
            ("Read differently", &mut self.read_differently),
            ("Issues gained", &mut self.gained),
            ("Issues lost", &mut self.lost),
            ("Issues changed", &mut self.changed),
        ];
        let mut lists = String::new();
        let mut totals = format!("\nCompared: {}.", self.compared);
        for (title, lines) in parts {
            totals += &format!(" {title}: {}.", lines.len());
            if !lines.is_empty() {
                lines.sort();
                lists += &format!("\n{title}\n  {}\n", lines.join("\n  "));
            }
        }
        lists + &totals + "\n"
    }
}

fn gist(outcome: &Outcome) -> String {
    match outcome {
        Ok(review) => {
            let tasks = review["plan"]["tasks"].as_array().map_or(0, Vec::len);
            format!("{}, {tasks} tasks, score {}", text(&review["plan"]["format"]), review["score"])
        }
        Err(message) => message.clone(),
    }
}

fn first_difference(before: &Value, after: &Value) -> String {
    let (Some(before), Some(after)) = (before.as_array(), after.as_array()) else {
        return format!("\n    was: {before}\n    now: {after}");
    };
    let same = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    let next = |list: &[Value]| list.get(same).map_or("nothing".to_owned(), Value::to_string);
    format!(" ({} → {})\n    was: {}\n    now: {}", before.len(), after.len(), next(before), next(after))
}

/// Fingerprints are not compared: they say which issue it is, and nothing about the plan.
fn issues_by_place(review: &Value) -> BTreeMap<Place, String> {
    let mut issues: BTreeMap<Place, String> = BTreeMap::new();
    for issue in ["issues", "notes"].iter().filter_map(|list| review[list].as_array()).flatten() {
        let location = &issue["location"];
        let file = location["file"].as_str().map(|file| format!("{file}:")).unwrap_or_default();
        let place = (text(&issue["rule"]).to_owned(), format!("{file}{}:{}", location["line"], location["column"]));
        let severity = issue["severity"].as_str().unwrap_or("note");
        let fix = match issue["fix"]["safe"].as_bool() {
            Some(true) => " (safe fix)",
            Some(false) => " (guessed fix)",
            None => "",
        };
        *issues.entry(place).or_default() += &format!("[{severity}] {}{fix} ", text(&issue["issue"]));
    }
    issues
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn review(tasks: &[&str], issues: &[(&str, u32, &str)]) -> Outcome {
        let issue = |&(rule, line, words): &(&str, u32, &str)| {
            json!({
                "rule": rule,
                "severity": "major",
                "issue": words,
                "location": {"line": line, "column": 1},
            })
        };
        let issues: Vec<Value> = issues.iter().map(issue).collect();
        Ok(json!({"score": 90, "plan": {"format": "markdown", "tasks": tasks}, "issues": issues}))
    }

    #[test]
    fn an_issue_that_moved_is_neither_gained_nor_lost() {
        let mut differences = Differences::default();
        differences.add("plan.md", &review(&[], &[("kept", 2, "Same.")]), &review(&[], &[("kept", 5, "Same.")]));
        assert!(differences.describe().contains("Issues gained: 0. Issues lost: 0. Issues changed: 1."));
    }

    #[test]
    fn each_kind_of_difference_is_listed_and_equal_reviews_are_not() {
        let mut differences = Differences::default();
        let before = review(&["a"], &[("gone", 1, "Old."), ("kept", 2, "Same."), ("said", 3, "One way.")]);
        let after = review(&["a", "b"], &[("kept", 2, "Same."), ("said", 3, "Another way."), ("new", 4, "New.")]);
        differences.add("same.md", &before, &before);
        differences.add("plan.md", &before, &after);
        differences.add("refused.md", &before, &Err("This is not a plan.".to_owned()));

        let text = differences.describe();
        assert!(
            text.contains("Compared: 3. Read differently: 2. Issues gained: 1. Issues lost: 1. Issues changed: 1.")
        );
        assert!(text.contains("new  plan.md:4:1") && text.contains("gone  plan.md:1:1"));
        assert!(text.contains("plan.md: tasks (1 → 2)") && !text.contains("same.md"));
    }
}
