//! What keys, headings and labels mean. JSON, YAML and Markdown share one vocabulary.

use crate::plan::{Role, Status};
use crate::text::Words;

/// The words of a key or heading, without any number in front: `6_IMPLEMENTATION_PHASES`, `implementationPhases` and
/// `6. Implementation phases` are all "implementation phases".
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Name(Words);

/// The first role with a phrase that matches wins. `src/text/phrase.rs` says how phrases are written.
const ROLES: &[(Role, &[&str])] = &[
    (Role::Question, &["open question*", "unresolved", "open issues", "open decisions", "open items"]),
    (
        Role::History,
        &[
            "=history", "version history", "revision*", "changelog", "change log", "=log", "action log", "progress*",
            "execution log", "findings", "resolved", "answered", "=feedback", "signoff", "lessons", "=evidence",
            "completion note*", "agent record", "plan adjustments*", "amended", "supersedes", "original",
            "removed tasks", "=verdict", "actual", "=result", "=results", "=clarifications", "discoveries",
            "retrospective", "変更履歴",
        ],
    ),
    (
        Role::Future,
        &[
            "future", "out of scope", "non goal*", "not in scope", "excluded", "exclusions", "deferred",
            "nice to have*", "follow up*", "followup*", "alternative*", "rejected", "implementation options",
            "=options", "=pros", "=cons", "not doing", "optional enhancement*", "post mvp", "今後", "未来", "将来",
            "不做", "非目标", "スコープ外",
        ],
    ),
    (Role::Question, &["question*", "unknowns", "needs clarification", "待确认", "未決"]),
    (Role::EdgeCase, &["edge case*", "corner case*", "error scenarios", "failure modes", "边界情况", "エッジケース"]),
    (
        Role::Risk,
        &[
            "risks", "=risk", "risk assessment", "risk register", "risk analysis", "risk mitigation*", "risk factors",
            "high risk", "medium risk", "low risk", "challenge*", "threats", "pitfalls", "risques", "riesgos", "风险",
            "リスク", "위험", "riscos", "risiken", "риски", "風險",
        ],
    ),
    (
        Role::Mitigation,
        &[
            "mitigation*", "contingency", "rollback*", "roll back", "=fallback", "=recovery", "reversibility",
            "=prevention", "回滚", "ロールバック",
        ],
    ),
    (
        Role::Gate,
        &["hard stop*", "gate", "gates", "halt*", "approval*", "sign off", "=review", "review checklist", "reviewers"],
    ),
    (
        Role::Criterion,
        &[
            "acceptance*", "success*", "criteri*", "definition of done", "done when", "=ac", "=dod",
            "testable outcome", "critères", "criterios", "验收", "完成标准", "成功标准", "受け入れ", "完了条件",
            "완료", "critérios", "критерии", "驗收", "akzeptanzkriterien",
        ],
    ),
    (
        Role::Test,
        &[
            "test", "tests", "testing", "verif*", "vérif*", "validation*", "qa", "checkpoint*", "=checks", "=check",
            "=run", "pruebas", "测试", "验证", "检查点", "テスト", "検証", "確認", "테스트", "검증", "testes",
            "тестирование", "проверка", "測試", "驗證",
        ],
    ),
    (
        Role::Outcome,
        &["expect*", "=then", "behavior", "behaviour", "=handling", "error handling", "=outcome", "=response"],
    ),
    (Role::Reason, &["why", "rationale", "reason*", "justification", "trade off*", "tradeoff*", "理由"]),
    (Role::Decision, &["decision*", "=answer", "=resolution", "décisions", "决策", "決定"]),
    (
        Role::Meta,
        &["loc", "estimated lines", "estimated size", "estimated complexity", "estimated change*", "estimated files*"],
    ),
    (Role::Effort, &["effort*", "estimate*", "duration*", "hours", "=timeline", "story points", "=eta"]),
    (Role::Checklist, &["checklist*"]),
    (
        Role::Files,
        &["file", "files", "=path", "=paths", "=touches", "touch points", "=create", "=modify", "文件", "ファイル"],
    ),
    (
        Role::Meta,
        &[
            "=meta", "metadata", "meta documentation", "=id", "workorder id", "task id", "feature id", "parent id",
            "=status", "=version", "created*", "updated*", "completed at", "=date", "=author", "authored*", "=owner",
            "=assignee", "=agent", "=priority", "=schema", "=type", "=category", "=labels", "=tags", "=phase",
            "=branch", "branch name", "=verb", "approved verbs", "plan type*", "=complexity", "=severity",
            "=likelihood", "=probability", "feature name", "=input", "=prerequisites", "=format", "=table of contents",
            // Task Master's advice to itself on how to split a task.
            "expansion prompt",
        ],
    ),
    (
        Role::Background,
        &[
            "current*", "baseline", "preparation", "existing*", "tech stack", "technology stack", "=before",
            "references", "to reproduce", "reproduction", "现状",
        ],
    ),
    (
        Role::Goal,
        &[
            "goal*", "objective*", "purpose", "summary", "overview", "problem*", "motivation", "=context",
            "=feature description", "=background", "introduction", "=what", "=intent", "objectif*", "objetivo*",
            "contexte", "résumé", "ziel*", "目标", "概述", "背景", "目的", "概要", "목표", "개요", "目標", "contexto",
            "kontext", "цель", "цели", "контекст",
        ],
    ),
    (Role::Requirement, &["features", "requirement*", "user stor*", "user scenarios", "需求", "要件"]),
];

const CODE: &[&str] = &[
    "=code", "code template*", "code snippet*", "code example*", "code change*", "code block*", "old code", "new code",
    "snippet*", "pseudocode", "command", "commands", "=cmd", "example*", "signature*", "=sql", "=regex", "=template",
    "commit message*", "=diff", "sample*", "exports", "=imports",
];

pub(super) const PHASE_WORDS: &[&str] = &[
    "phase", "sprint", "milestone", "wave", "stage", "epic", "iteration", "fase", "chunk", "day", "week", "этап",
    "фаза", "etapa", "阶段", "階段", "フェーズ", "단계",
];

impl Name {
    pub fn new(written: &str) -> Self {
        const MOST_CHARACTERS: usize = 120;
        let mut row = String::with_capacity(written.len().min(MOST_CHARACTERS));
        let mut previous = ' ';
        for c in written.chars().take(MOST_CHARACTERS).filter(|c| !matches!(c, '\'' | '’')) {
            if c.is_alphanumeric() {
                let is_camel_hump = c.is_uppercase() && (previous.is_lowercase() || previous.is_ascii_digit());
                let starts_a_word = !previous.is_alphanumeric() || is_camel_hump;
                if starts_a_word && !row.is_empty() {
                    row.push(' ');
                }
                if c.is_ascii() { row.push(c.to_ascii_lowercase()) } else { row.extend(c.to_lowercase()) }
            }
            previous = c;
        }
        row.drain(..row.len() - without_numbering(&row).len());
        Self(Words::from_row(row))
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    pub fn matches(&self, phrases: &[&str]) -> bool {
        self.0.has(phrases)
    }

    /// The role that this name gives to what is under it. A long name is a sentence, whose words prove nothing.
    pub fn role(&self) -> Option<Role> {
        const MOST_WORDS: usize = 5;
        const MOST_IN_OTHER_SCRIPTS: usize = 10;
        let in_other_scripts = self.as_str().chars().filter(|c| !c.is_ascii()).count();
        if self.as_str().split(' ').count() > MOST_WORDS || in_other_scripts > MOST_IN_OTHER_SCRIPTS {
            return None;
        }
        ROLES.iter().find(|(_, phrases)| self.matches(phrases)).map(|(role, _)| *role)
    }

    pub fn is_code(&self) -> bool {
        self.matches(CODE)
    }

    /// The number or letter of a name such as `phase_2_backend`, `sprint1` or `第1阶段`.
    pub fn phase_label(&self) -> Option<&str> {
        if let Some(rest) = self.as_str().strip_prefix('第') {
            return rest.split_once("阶段").map(|(number, _)| number.trim());
        }
        let words = self.as_str().trim_start_matches("implementation ");
        let rest = PHASE_WORDS.iter().find_map(|word| words.strip_prefix(word))?;
        let label = rest.trim_start().split(' ').next()?;
        let is_letter = rest.starts_with(' ') && label.len() == 1;
        let is_numeral = matches!(label, "one" | "two" | "three" | "four" | "five" | "ii" | "iii" | "iv");
        let is_number = label.starts_with(|c: char| c.is_ascii_digit() || "一二三四五".contains(c));
        (is_letter || is_numeral || is_number).then_some(label)
    }

    pub fn says_plan(&self) -> bool {
        self.matches(&["plan", "execplan", "plano", "prp", "план", "计划", "計劃", "計画", "方案", "계획"])
    }

    /// Whether the value under this name lists what a task waits for.
    pub fn is_dependencies(&self) -> bool {
        self.matches(&[
            "=dependencies", "=dependency", "=depends on", "=dependson", "=depends", "=deps", "=blocked by",
            "=blockedby", "=prerequisites", "=prerequisite", "=requires", "=needs", "=after", "=task dependencies",
            "=depends on tasks", "=dependency ids", "=dépendances", "=dependencias", "=依赖", "=依赖关系", "=前置任务",
            "=依存", "=依存関係", "=의존성",
        ])
    }
}

/// `row` after the numbers in front, such as `6` or `2 1`. A year is no such number.
fn without_numbering(mut row: &str) -> &str {
    const MOST_DIGITS: usize = 3;
    while let Some((first, rest)) = row.split_once(' ')
        && first.starts_with(|c: char| c.is_ascii_digit())
        && first.len() <= MOST_DIGITS
    {
        row = rest;
    }
    row
}

/// The state that a status value or a mark in a title stands for.
pub(crate) fn status(written: &str) -> Status {
    let name = Name::new(written);
    if name.matches(&["not", "incomplete", "=false", "=no"]) {
        Status::Open
    } else if name.matches(&["progress", "partial*", "=started", "=doing", "=active", "=wip", "review", "进行中"]) {
        Status::InProgress
    } else if name.matches(&["cancel*", "deferred", "skip*", "dropped", "obsolete", "superseded", "wont*"]) {
        Status::Dropped
    } else if name.matches(&[
        "done", "complete", "completed", "finished", "closed", "concluído", "passed", "=true", "=yes", "已完成", "完了",
    ]) || written.contains(['✅', '✓', '✔'])
    {
        Status::Done
    } else {
        Status::Open
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rarer_labels_have_their_roles() {
        for (label, role) in [
            // What an amendment records, such as the question that led to it, is past.
            ("plan_amended", Role::History),
            ("Removed Tasks (already done)", Role::History),
            ("Implementation Options", Role::Future),
            ("Testable outcome", Role::Criterion),
            ("Touch points", Role::Files),
            ("expansionPrompt", Role::Meta),
        ] {
            assert_eq!(Name::new(label).role(), Some(role), "{label}");
        }
    }
}
