//! `planproof.toml`, where settings are kept.

use std::fmt::Write;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::{Ignore, PlanSearch, ReportSettings, RuleSetting, ScenarioEdit, Settings, TestLink, TestSettings};
use crate::check::Check;
use crate::error::Error;
use crate::rules::{self, CHANGES_REQUESTED, COMMENT, CONCERN, RULES, WORK_RULES};
use crate::text::{NearMisses, quote};

impl Settings {
    /// Reads the text of a `planproof.toml`. An unknown key or rule is an error that names its line.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n").replace('\r', "\n");
        // Text that is copied from a web page has these, and a plan's are read as spaces too.
        let text = text.replace('\u{a0}', " ");
        let file = TomlFile(&text);
        let table = file.parse()?;
        let mut settings = Self::default();
        for (key, value) in &table {
            match key.get_ref().as_ref() {
                "format_version" => _ = file.number(value, 1, crate::FORMAT_VERSION)?,
                "approval_mark" => settings.approval_mark = file.number(value, 0, 100)?,
                "require" => settings.require = file.checks(value)?,
                "tasks_from" => {
                    let refusal = |error: Error| file.error(value.span().start, error.message.trim_end_matches('.'));
                    settings.tasks_from = Some(file.text(value)?.parse().map_err(refusal)?);
                }
                "rules" => {
                    for (id, value) in file.table(value)? {
                        if id.get_ref() == CONCERN.id {
                            let reason = "a concern has the severity that its model gave it, so use [[ignore]] instead";
                            return Err(file.error(id.span().start, reason));
                        }
                        let setting = file.text(value).ok().and_then(RuleSetting::from_name);
                        let expected = || {
                            file.expected(value, r#""off", "on", "critical", "major", "minor" or "note", in quotes"#)
                        };
                        settings
                            .rules
                            .insert(file.rule_id(id.get_ref(), id.span().start)?, setting.ok_or_else(expected)?);
                    }
                }
                "ignore" => settings.ignore = file.tables(value, "ignore", TomlFile::ignore)?,
                "report" => settings.report = file.report(value)?,
                "tests" => settings.tests = file.tests(value)?,
                "plans" => settings.plans = file.plans(value)?,
                _ => {
                    let known = "approval_mark, require, tasks_from, rules, ignore, report, tests and plans";
                    return Err(file.unknown_key(key, known));
                }
            }
        }
        Ok(settings)
    }

    /// The text of a `planproof.toml` that holds these settings.
    pub fn to_toml(&self) -> String {
        let mut toml = format!("format_version = {}\napproval_mark = {}\n", crate::FORMAT_VERSION, self.approval_mark);
        if !self.require.is_empty() {
            let checks: Vec<String> = self.require.iter().map(|check| string(check.id())).collect();
            let _ = writeln!(toml, "require = [{}]", checks.join(", "));
        }
        if let Some(tasks_from) = self.tasks_from {
            let _ = writeln!(toml, "tasks_from = {}", string(tasks_from.id()));
        }
        if !self.rules.is_empty() {
            toml.push_str("\n[rules]\n");
            for (id, setting) in &self.rules {
                let _ = writeln!(toml, "{} = {}", string(id), string(setting.as_str()));
            }
        }
        if self.report != ReportSettings::default() {
            let ReportSettings { emoji, checklist, shorten } = self.report;
            let _ = write!(toml, "\n[report]\nemoji = {emoji}\nchecklist = {checklist}\nshorten = {shorten}\n");
        }
        if !self.plans.is_default() {
            let _ = write!(toml, "\n{}", self.plans.to_toml());
        }
        for ignore in &self.ignore {
            toml.push_str("\n[[ignore]]\n");
            let fields = [
                ("rule", Some(&ignore.rule)),
                ("fingerprint", ignore.fingerprint.as_ref()),
                ("contains", ignore.contains.as_ref()),
                ("reason", Some(&ignore.reason)),
            ];
            for (key, value) in fields {
                if let Some(value) = value {
                    let _ = writeln!(toml, "{key} = {}", string(value));
                }
            }
        }
        let TestSettings { limit, regulated, legacy, public_api, .. } = &self.tests;
        let lines = [
            (*limit != TestSettings::default().limit).then(|| format!("limit = {limit}\n")),
            regulated.as_ref().map(|rule| format!("regulated = {}\n", string(rule))),
            legacy.then(|| "legacy = true\n".to_owned()),
            public_api.then(|| "public_api = true\n".to_owned()),
        ];
        let lines: String = lines.into_iter().flatten().collect();
        if !lines.is_empty() {
            let _ = write!(toml, "\n[tests]\n{lines}");
        }
        for edit in &self.tests.edits {
            let _ = write!(toml, "\n[[tests.edit]]\nscenario = {}\n", string(&edit.scenario));
            if let Some(impact) = edit.impact {
                let _ = writeln!(toml, "impact = {impact}");
            }
            if let Some(probability) = edit.probability {
                let _ = writeln!(toml, "probability = {probability}");
            }
            if let Some(test) = edit.test {
                let _ = writeln!(toml, "test = {test}");
            }
        }
        for link in &self.tests.links {
            let _ = write!(toml, "\n[[tests.link]]\ntest = {}\nto = {}\n", string(&link.test), string(&link.to));
            if let Some(title) = &link.title {
                let _ = writeln!(toml, "title = {}", string(title));
            }
            if link.removed {
                toml.push_str("removed = true\n");
            }
        }
        toml
    }
}

/// A JSON string is a TOML string too, once DEL is escaped. A bare no-break space would be read as a space.
pub(super) fn string(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default().replace('\u{7f}', "\\u007f").replace('\u{a0}', "\\u00a0")
}

type Value<'a> = Spanned<DeValue<'a>>;

/// The text of a settings file, for errors that name their line.
struct TomlFile<'a>(&'a str);

impl<'a> TomlFile<'a> {
    fn parse(&self) -> Result<DeTable<'a>, Error> {
        let (table, mistakes) = DeTable::parse_recoverable(self.0);
        let mut mistakes = mistakes.iter().map(|mistake| (mistake.span().unwrap_or_default().start, mistake.message()));
        match mistakes.find(|&(offset, message)| !self.opens_a_table_again(offset, message)) {
            Some((offset, message)) => Err(self.error(offset, message.trim_end_matches('.'))),
            None => Ok(table.into_inner()),
        }
    }

    /// TOML forbids a second `[rules]`, but settings of format 1 may have one. The parser keeps the keys of both.
    fn opens_a_table_again(&self, offset: usize, message: &str) -> bool {
        if message != "duplicate key" {
            return false;
        }
        let before_on_line = self.0.get(..offset).and_then(|before| before.rsplit('\n').next());
        before_on_line.is_some_and(|before| before.trim() == "[")
    }

    fn error(&self, offset: usize, message: &str) -> Error {
        let line = self.0.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        Error::invalid(format!("Line {line} of the settings: {}.", crate::source::mask_secrets(message)))
    }

    fn expected(&self, value: &Value<'_>, expected: &str) -> Error {
        self.error(
            value.span().start,
            &format!("expected {expected}, found {}", quote(self.0.get(value.span()).unwrap_or_default())),
        )
    }

    fn unknown_key(&self, key: &Spanned<DeString<'_>>, known: &str) -> Error {
        self.error(key.span().start, &format!("there is no setting {} here, only {known}", quote(key.get_ref())))
    }

    fn table<'v>(&self, value: &'v Value<'v>) -> Result<&'v DeTable<'v>, Error> {
        value.get_ref().as_table().ok_or_else(|| self.expected(value, "a table"))
    }

    fn number(&self, value: &Value<'_>, least: u32, most: u32) -> Result<u32, Error> {
        let integer = value.get_ref().as_integer();
        match integer.map(|integer| u32::from_str_radix(integer.as_str(), integer.radix())) {
            Some(Ok(number)) if (least..=most).contains(&number) => Ok(number),
            _ => Err(self.expected(value, &format!("a whole number from {least} to {most}"))),
        }
    }

    fn tables<T>(
        &self,
        value: &Value<'_>,
        name: &str,
        read: fn(&Self, &Value<'_>) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let Some(entries) = value.get_ref().as_array() else {
            return Err(self.expected(value, &format!("tables written as [[{name}]]")));
        };
        entries.iter().map(|entry| read(self, entry)).collect()
    }

    fn flag(&self, value: &Value<'_>) -> Result<bool, Error> {
        value.get_ref().as_bool().ok_or_else(|| self.expected(value, "true or false"))
    }

    fn text<'v>(&self, value: &'v Value<'_>) -> Result<&'v str, Error> {
        value.get_ref().as_str().ok_or_else(|| self.expected(value, "text in quotes"))
    }

    fn checks(&self, value: &Value<'_>) -> Result<Vec<Check>, Error> {
        let entries =
            value.get_ref().as_array().ok_or_else(|| self.expected(value, r#"a list, such as ["opinion"]"#))?;
        let check = |entry: &Value<'_>| {
            self.text(entry)?.parse().map_err(|_| self.expected(entry, r#""text", "code", "opinion" or "sign-off""#))
        };
        entries.iter().map(check).collect()
    }

    fn rule_id(&self, id: &str, offset: usize) -> Result<String, Error> {
        if [COMMENT.id, CHANGES_REQUESTED.id].contains(&id) {
            return Err(self.error(offset, "no setting changes what a person has said"));
        }
        rules::rule(id).map(|rule| rule.id.to_owned()).ok_or_else(|| {
            let guess = NearMisses::new(RULES.iter().chain(WORK_RULES).map(|rule| rule.id)).guess(id);
            self.error(
                offset,
                &format!(
                    "there is no rule {}{}",
                    quote(id),
                    guess.map(|id| format!("; the nearest is {id}")).unwrap_or_default()
                ),
            )
        })
    }

    fn ignore(&self, entry: &Value<'_>) -> Result<Ignore, Error> {
        let mut ignore = Ignore::default();
        for (key, value) in self.table(entry)? {
            let text = self.text(value)?;
            match key.get_ref().as_ref() {
                "rule" => ignore.rule = self.rule_id(text, value.span().start)?,
                "fingerprint" => ignore.fingerprint = Some(text.to_owned()),
                "contains" => ignore.contains = Some(text.to_owned()),
                "reason" => text.trim().clone_into(&mut ignore.reason),
                _ => return Err(self.unknown_key(key, "rule, fingerprint, contains and reason")),
            }
        }
        if ignore.rule.is_empty() || ignore.reason.is_empty() {
            return Err(self.error(entry.span().start, "each [[ignore]] needs a rule and a reason"));
        }
        Ok(ignore)
    }

    fn report(&self, table: &Value<'_>) -> Result<ReportSettings, Error> {
        let mut report = ReportSettings::default();
        for (key, value) in self.table(table)? {
            let flag = match key.get_ref().as_ref() {
                "emoji" => &mut report.emoji,
                "checklist" => &mut report.checklist,
                "shorten" => &mut report.shorten,
                _ => return Err(self.unknown_key(key, "emoji, checklist and shorten")),
            };
            *flag = self.flag(value)?;
        }
        Ok(report)
    }

    fn plans(&self, table: &Value<'_>) -> Result<PlanSearch, Error> {
        let patterns = |value: &Value<'_>| {
            let list =
                value.get_ref().as_array().ok_or_else(|| self.expected(value, r#"a list, such as ["docs/"]"#))?;
            list.iter().map(|pattern| self.text(pattern).map(str::to_owned)).collect::<Result<Vec<_>, _>>()
        };
        let mut plans = PlanSearch::default();
        for (key, value) in self.table(table)? {
            match key.get_ref().as_ref() {
                "include" => plans.include = patterns(value)?,
                "exclude" => plans.exclude = patterns(value)?,
                "gitignore" => plans.gitignore = self.flag(value)?,
                "skip_finished" => plans.skip_finished = self.flag(value)?,
                _ => return Err(self.unknown_key(key, "include, exclude, gitignore and skip_finished")),
            }
        }
        Ok(plans)
    }

    fn tests(&self, table: &Value<'_>) -> Result<TestSettings, Error> {
        let (mut tests, mut limit) = (TestSettings::default(), None);
        for (key, value) in self.table(table)? {
            match key.get_ref().as_ref() {
                "limit" => limit = Some(value),
                "regulated" => match self.text(value) {
                    Ok(rule) if !rule.trim().is_empty() => tests.regulated = Some(rule.trim().to_owned()),
                    _ => return Err(self.expected(value, "the rule that calls for more tests, in quotes")),
                },
                "legacy" => tests.legacy = self.flag(value)?,
                "public_api" => tests.public_api = self.flag(value)?,
                "edit" => tests.edits = self.tables(value, "tests.edit", Self::scenario_edit)?,
                "link" => tests.links = self.tables(value, "tests.link", Self::link)?,
                _ => return Err(self.unknown_key(key, "limit, regulated, legacy, public_api, edit and link")),
            }
        }
        if let Some(limit) = limit {
            tests.limit = self.number(limit, *tests.limits().start(), *tests.limits().end())?;
        }
        Ok(tests)
    }

    fn link(&self, entry: &Value<'_>) -> Result<TestLink, Error> {
        let mut link = TestLink::default();
        for (key, value) in self.table(entry)? {
            match key.get_ref().as_ref() {
                "test" => self.text(value)?.clone_into(&mut link.test),
                "to" => self.text(value)?.clone_into(&mut link.to),
                "title" => link.title = Some(self.text(value)?.to_owned()),
                "removed" => link.removed = self.flag(value)?,
                _ => return Err(self.unknown_key(key, "test, to, title and removed")),
            }
        }
        if link.test.is_empty() || link.to.is_empty() {
            return Err(self.error(entry.span().start, "each [[tests.link]] needs a test, and what it is linked to"));
        }
        Ok(link)
    }

    fn scenario_edit(&self, entry: &Value<'_>) -> Result<ScenarioEdit, Error> {
        let mut edit = ScenarioEdit::default();
        for (key, value) in self.table(entry)? {
            match key.get_ref().as_ref() {
                "scenario" => self.text(value)?.clone_into(&mut edit.scenario),
                "impact" => edit.impact = Some(self.number(value, 1, 5)?),
                "probability" => edit.probability = Some(self.number(value, 1, 5)?),
                "test" => edit.test = Some(self.flag(value)?),
                _ => return Err(self.unknown_key(key, "scenario, impact, probability and test")),
            }
        }
        if edit.scenario.trim().is_empty() {
            return Err(self.error(entry.span().start, "each [[tests.edit]] needs the text of its scenario"));
        }
        Ok(edit)
    }
}
