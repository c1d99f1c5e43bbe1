//! What keys, headings and labels mean. JSON, YAML and Markdown share one vocabulary.

use crate::plan::{Role, Status};

/// A key or heading in `snake_case`, without any number in front: `6_IMPLEMENTATION_PHASES`, `implementationPhases`
/// and `6. Implementation phases` are one name.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Name {
    text: String,
    /// A bit for the first byte of each word, which rules out most patterns at a glance.
    initials: u32,
}

/// Patterns are whole words. `word*` also matches longer words, `=name` only the whole name, and text in other scripts
/// any part of it. The first role that matches wins.
#[rustfmt::skip]
const ROLES: &[(Role, &[&str])] = &[
    (Role::Question, &["open_question*", "unresolved", "open_issues", "open_decisions", "open_items"]),
    (Role::History, &[
        "=history", "version_history", "revision*", "changelog", "change_log", "=log", "action_log", "progress*",
        "execution_log", "findings", "resolved", "answered", "=feedback", "signoff", "lessons", "=evidence",
        "completion_note*", "plan_adjustments*", "amended", "supersedes", "original", "removed_tasks",
        "=verdict", "actual", "=result", "=results", "=clarifications", "変更履歴",
    ]),
    (Role::Future, &[
        "future", "out_of_scope", "non_goal*", "not_in_scope", "excluded", "exclusions", "deferred", "nice_to_have*",
        "follow_up*", "followup*", "alternative*", "rejected", "implementation_options", "=options", "=pros", "=cons",
        "not_doing", "optional_enhancement*", "post_mvp", "今後", "未来", "将来",
    ]),
    (Role::Question, &["question*", "unknowns", "needs_clarification", "待确认", "未決"]),
    (Role::EdgeCase, &["edge_case*", "corner_case*", "error_scenarios", "failure_modes", "边界情况", "エッジケース"]),
    (Role::Risk, &["risks", "=risk", "risk_assessment", "risk_register", "risk_analysis", "risk_mitigation*", "risk_factors",
        "high_risk", "medium_risk", "low_risk", "challenge*", "threats", "pitfalls", "risques", "riesgos", "风险", "リスク", "위험"]),
    (Role::Mitigation, &["mitigation*", "contingency", "rollback*", "roll_back", "=fallback", "=recovery", "reversibility",
        "=prevention", "回滚", "ロールバック"]),
    (Role::Gate, &["hard_stop*", "gate", "gates", "halt*", "approval*", "sign_off", "=review", "review_checklist", "reviewers"]),
    (Role::Criterion, &["acceptance*", "success*", "criteri*", "definition_of_done", "done_when", "=ac", "=dod",
        "testable_outcome", "critères", "criterios", "验收", "完成标准", "成功标准", "受け入れ", "完了条件", "완료"]),
    (Role::Test, &["test", "tests", "testing", "verif*", "vérif*", "validation*", "qa", "checkpoint*", "=checks", "=check",
        "=run", "pruebas", "测试", "验证", "检查点", "テスト", "検証", "確認", "테스트", "검증"]),
    (Role::Outcome, &["expect*", "=then", "behavior", "behaviour", "=handling", "error_handling", "=outcome", "=response"]),
    (Role::Reason, &["why", "rationale", "reason*", "justification", "trade_off*", "tradeoff*", "理由"]),
    (Role::Decision, &["decision*", "=answer", "=resolution", "décisions", "决策", "決定"]),
    (Role::Meta, &["loc", "estimated_lines", "estimated_size", "estimated_complexity", "estimated_change*", "estimated_files*"]),
    (Role::Effort, &["effort*", "estimate*", "duration*", "hours", "=timeline", "story_points", "=eta"]),
    (Role::Checklist, &["checklist*"]),
    (Role::Files, &["file", "files", "=path", "=paths", "=touches", "touch_points", "=create", "=modify", "文件", "ファイル"]),
    (Role::Meta, &[
        "=meta", "metadata", "meta_documentation", "=id", "workorder_id", "task_id", "feature_id", "parent_id", "=status",
        "=version", "created*", "updated*", "completed_at", "=date", "=author", "authored*", "=owner", "=assignee",
        "=agent", "=priority", "=schema", "=type", "=category", "=labels", "=tags", "=phase", "=branch", "branch_name",
        "=verb", "approved_verbs", "plan_type*", "=complexity", "=severity", "=likelihood", "=probability",
        "feature_name", "=input", "=prerequisites", "=format", "expansion_prompt", "=table_of_contents",
    ]),
    (Role::Background, &["current*", "baseline", "preparation", "existing*", "tech_stack", "technology_stack", "=before",
        "references", "现状"]),
    (Role::Goal, &["goal*", "objective*", "purpose", "summary", "overview", "problem*", "motivation", "=context",
        "=background", "introduction", "=what", "=intent", "objectif*", "objetivo*", "contexte", "résumé", "ziel*",
        "目标", "概述", "背景", "目的", "概要", "목표", "개요"]),
    (Role::Requirement, &["features", "requirement*", "user_stor*", "user_scenarios", "需求", "要件"]),
];

const CODE: &[&str] = &[
    "=code",
    "code_template*",
    "code_snippet*",
    "code_example*",
    "code_change*",
    "code_block*",
    "old_code",
    "new_code",
    "snippet*",
    "pseudocode",
    "command",
    "commands",
    "=cmd",
    "example*",
    "signature*",
    "=sql",
    "=regex",
    "=template",
    "commit_message*",
    "=diff",
    "sample*",
    "exports",
    "=imports",
];

const PHASE_WORDS: &[&str] = &[
    "phase",
    "sprint",
    "milestone",
    "wave",
    "stage",
    "epic",
    "iteration",
    "fase",
    "chunk",
    "阶段",
    "フェーズ",
    "단계",
];

impl Name {
    pub fn new(written: &str) -> Self {
        let mut name = String::with_capacity(written.len().min(128));
        let mut previous = ' ';
        for c in written.chars().take(120) {
            let starts_a_word = !previous.is_alphanumeric()
                || c.is_uppercase() && (previous.is_lowercase() || previous.is_ascii_digit());
            if c.is_alphanumeric() {
                if starts_a_word && !name.is_empty() {
                    name.push('_');
                }
                if c.is_ascii() { name.push(c.to_ascii_lowercase()) } else { name.extend(c.to_lowercase()) }
            }
            previous = c;
        }
        let mut rest = name.as_str();
        while rest.starts_with(|c: char| c.is_ascii_digit())
            && let Some((number, after)) = rest.split_once('_')
            && number.len() <= 3
        {
            rest = after;
        }
        name.drain(..name.len() - rest.len());
        let words = name.as_bytes().split(|&byte| byte == b'_');
        let initials = words.filter_map(<[u8]>::first).fold(0, |bits, byte| bits | 1 << (byte & 0x1f));
        Self { text: name, initials }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn matches(&self, patterns: &[&str]) -> bool {
        for pattern in patterns {
            let could_match = match *pattern.as_bytes() {
                [b'=', ..] => pattern.len() == self.text.len() + 1,
                [first @ ..0x80, ..] => self.initials & 1 << (first & 0x1f) != 0,
                _ => !self.text.is_ascii(),
            };
            if could_match && self.matches_one(pattern) {
                return true;
            }
        }
        false
    }

    fn matches_one(&self, pattern: &str) -> bool {
        let name = self.text.as_bytes();
        match pattern.as_bytes() {
            [b'=', whole @ ..] => name == whole,
            [first, ..] if !first.is_ascii() => self.text.contains(pattern),
            pattern => {
                let stem = pattern.strip_suffix(b"*");
                let mut starts = std::iter::once(0).chain(memchr::memchr_iter(b'_', name).map(|at| at + 1));
                starts.any(|start| {
                    let rest = name[start..].strip_prefix(stem.unwrap_or(pattern));
                    rest.is_some_and(|rest| stem.is_some() || matches!(rest, [] | [b'_', ..]))
                })
            }
        }
    }

    /// The role that this name gives to what is under it. A long name is a sentence, whose words prove nothing.
    pub fn role(&self) -> Option<Role> {
        let is_short = self.text.split('_').count() <= 5 && self.text.chars().filter(|c| !c.is_ascii()).count() <= 10;
        ROLES.iter().find(|(_, patterns)| is_short && self.matches(patterns)).map(|(role, _)| *role)
    }

    pub fn is_code(&self) -> bool {
        self.matches(CODE)
    }

    /// The number or letter of a name such as `phase_2_backend`, `sprint1` or `第1阶段`.
    pub fn phase_label(&self) -> Option<&str> {
        if let Some(rest) = self.text.strip_prefix('第') {
            return rest.split_once("阶段").map(|(number, _)| number.trim_matches('_'));
        }
        let rest = PHASE_WORDS.iter().find_map(|word| self.text.strip_prefix(word))?;
        let label = rest.trim_start_matches('_').split('_').next()?;
        let is_letter = rest.starts_with('_') && label.len() == 1;
        let is_numeral = matches!(label, "one" | "two" | "three" | "four" | "five" | "ii" | "iii" | "iv");
        (is_letter
            || is_numeral
            || label.starts_with(['一', '二', '三', '四', '五'])
            || label.starts_with(|c: char| c.is_ascii_digit()))
        .then_some(label)
    }

    /// Whether the value under this name lists what a task waits for.
    pub fn is_dependencies(&self) -> bool {
        self.matches(&[
            "=dependencies",
            "=dependency",
            "=depends_on",
            "=dependson",
            "=depends",
            "=deps",
            "=blocked_by",
            "=blockedby",
            "=prerequisites",
            "=prerequisite",
            "=requires",
            "=needs",
            "=after",
            "=task_dependencies",
            "=depends_on_tasks",
            "=dependency_ids",
            "=dépendances",
            "=dependencias",
            "=依赖",
            "=依赖关系",
            "=前置任务",
            "=依存",
            "=依存関係",
            "=의존성",
        ])
    }
}

/// The state that a status value or a mark in a title stands for.
pub(super) fn status(written: &str) -> Status {
    let name = Name::new(written);
    if name.matches(&["not", "incomplete", "=false", "=no"]) {
        Status::Open
    } else if name.matches(&["progress", "partial*", "=started", "=doing", "=active", "=wip", "review", "进行中"]) {
        Status::InProgress
    } else if name.matches(&["cancel*", "deferred", "skip*", "dropped", "obsolete", "superseded", "wont*"]) {
        Status::Dropped
    } else if name.matches(&[
        "done",
        "complete",
        "completed",
        "finished",
        "closed",
        "passed",
        "=true",
        "=yes",
        "已完成",
        "完了",
    ]) || written.contains(['✅', '✓', '✔'])
    {
        Status::Done
    } else {
        Status::Open
    }
}
