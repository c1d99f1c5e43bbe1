//! The plans that Claude Code wrote in a run.

use std::rc::Rc;

use serde_json::Value;

use super::records::{is_from_subagent, leaves_plan_mode, records};
use crate::error::{Error, ErrorKind};
use crate::limits::MAX_BYTES;

/// A short record can stand for a whole copy of the plan, so the copies have a limit of their own.
const MOST_COPIED: usize = 2 * MAX_BYTES;

/// Each version of the plan, oldest first.
pub fn plans_in_run(output: &str) -> Result<Vec<String>, Error> {
    let mut found = Plans::default();
    for record in records(output).0.iter().filter(|record| !is_from_subagent(record)) {
        found.add(record)?;
    }
    // A run may end while the plan file is still being written.
    let last = if found.is_file_newer { found.file.map(|(_, text)| text) } else { None };
    let mut plans: Vec<Rc<str>> = found.plans.into_iter().map(|(_, text)| text).chain(last).collect();
    plans.dedup_by(|a, b| Rc::ptr_eq(a, b));
    plans.iter().try_fold(0, |copied, plan| within_limit(copied + plan.len()))?;
    plans.retain(|text| !text.trim().is_empty());
    plans.dedup_by(|a, b| a.trim() == b.trim());
    Ok(plans.iter().map(|text| (**text).to_owned()).collect())
}

fn within_limit(copied: usize) -> Result<usize, Error> {
    if copied > MOST_COPIED {
        let message = format!(
            "The versions of this run's plan come to more than the limit of {} MB. Give the plan's own file.",
            MOST_COPIED >> 20
        );
        return Err(Error::new(ErrorKind::Limit, message));
    }
    Ok(copied)
}

#[derive(Debug, Default)]
struct Plans {
    /// The id of each call that offered a plan, and the plan.
    plans: Vec<(Value, Rc<str>)>,
    /// The path of the plan file, and what it holds by now.
    file: Option<(Value, Rc<str>)>,
    is_file_newer: bool,
    /// The bytes that edits of the file have gone through.
    edited: usize,
}

impl Plans {
    fn add(&mut self, record: &Value) -> Result<(), Error> {
        const MOST_LOOKED_BACK: usize = 100;
        // The result has the plan as it was approved, with any edits of the person's.
        let approved =
            ["toolUseResult", "tool_use_result"].iter().find_map(|key| record[key]["plan"].as_str()).map(Rc::from);
        for block in record["message"]["content"].as_array().into_iter().flatten() {
            if block["type"] == "tool_use" && record["type"] == "assistant" {
                self.add_call(block)?;
            }
            let call =
                self.plans.last_mut().filter(|(id, _)| block["type"] == "tool_result" && *id == block["tool_use_id"]);
            if let Some(((_, plan), approved)) = call.zip(approved.clone()) {
                *plan = approved;
            }
        }
        for denial in record["permission_denials"]
            .as_array()
            .into_iter()
            .flatten()
            .filter(|denial| leaves_plan_mode(&denial["tool_name"]))
        {
            let is_new = self
                .plans
                .iter()
                .rev()
                .take(MOST_LOOKED_BACK)
                .all(|(id, plan)| *id != denial["tool_use_id"] || plan.is_empty());
            if is_new && let Some(plan) = denial["tool_input"]["plan"].as_str() {
                self.plans.push((Value::Null, plan.into()));
            }
        }
        self.plans.extend(record["planContent"].as_str().map(|plan| (Value::Null, plan.into())));
        Ok(())
    }

    /// Once a plan has been offered, the agent's work may write other files into a folder of plans.
    fn is_the_plan_file(&self, path: &str) -> bool {
        let is_known = self.file.as_ref().is_some_and(|(known, _)| known == path);
        let folder = if self.plans.is_empty() { "/plans/" } else { "/.claude/plans/" };
        is_known || path.ends_with(".md") && path.replace('\\', "/").contains(folder)
    }

    fn add_call(&mut self, call: &Value) -> Result<(), Error> {
        let input = &call["input"];
        let text = |key: &str| input[key].as_str().unwrap_or_default();
        if leaves_plan_mode(&call["name"]) {
            let written = self.file.as_ref().map(|(_, text)| Rc::clone(text));
            let plan = Some(text("plan")).filter(|plan| !plan.is_empty()).map(Rc::from).or(written);
            self.plans.push((call["id"].clone(), plan.unwrap_or_default()));
            self.is_file_newer = false;
        } else if call["name"] == "Write" && self.is_the_plan_file(text("file_path")) {
            (self.file, self.is_file_newer) = (Some((input["file_path"].clone(), text("content").into())), true);
        } else if let Some((_, plan)) =
            self.file.as_mut().filter(|(path, _)| call["name"] == "Edit" && *path == input["file_path"])
        {
            let (old, new) = (text("old_string"), text("new_string"));
            self.edited = within_limit(self.edited + plan.len())?;
            let times = if input["replace_all"] == true { plan.matches(old).count() } else { 1 };
            if !old.is_empty() && plan.len().saturating_add(times.saturating_mul(new.len())) <= MAX_BYTES {
                self.edited = within_limit(self.edited + times * new.len())?;
                (*plan, self.is_file_newer) = (plan.replacen(old, new, times).into(), true);
            }
        }
        Ok(())
    }
}
