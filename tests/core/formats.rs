//! Each format is recognised by its content, and read into the same tasks and dependencies.

use planproof::{ErrorKind, Format, Input, Settings, Status};
use serde_json::json;

use crate::support::*;

#[test]
fn every_format_is_recognised_and_read() {
    let expected = [
        (
            SOUND,
            Format::CodeRef,
            "DB-001 CSV-001 API-001 UI-001 TEST-001",
            "API-001>DB-001 API-001>CSV-001 UI-001>API-001 TEST-001>UI-001",
        ),
        (TASK_MASTER, Format::TaskMaster, "1 2 2.1 2.2 2.3", "2>1 2.2>2.1 2.3>2.2"),
        (RALPH, Format::Ralph, "US-001 US-002", "US-002>US-001"),
        (YAML, Format::Custom, "query export-route", "export-route>query"),
        (SPEC_KIT, Format::SpecKit, "T001 T002 T003 T003a", "T003>T001 T003>T002 T003a>T001 T003a>T002 T003a>T003"),
        (KIRO, Format::Kiro, "1 2 2.1 2.2", ""),
        (OPEN_SPEC, Format::OpenSpec, "1.1 1.2 2.1", ""),
        (FREE_FORM, Format::Markdown, "1 2", "2>1"),
    ];
    for (text, format, tasks, dependencies) in expected {
        let review = review(text);
        assert_eq!((review.plan.format, ids(text).as_str(), edges(text).as_str()), (format, tasks, dependencies));
        assert!(review.issues.is_empty(), "{format}: {:#?}", review.issues);
    }
}

#[test]
fn coderef_tasks_are_found_wherever_they_are_defined() {
    let task = |id: &str| json!({"task_id": id, "description": "Add the route"});
    let both = json!([task("A-001"), task("B-002b")]);
    let shapes = [
        json!({"5_task_id_system": {"workorder": {"id": "WO-X-001", "name": "X"}, "examples": ["Z-001: Sample"], "tasks": ["A-001: Add it", "WO-X-001:B-002b: Test it"]}}),
        json!({"5_TASK_ID_SYSTEM": {"prefixes": ["A: Adding"], "A_tasks": ["A-001 [WO-X-001]: Add it"], "TEST": [task("B-002b")]}}),
        json!({"5_task_id_system": {"tasks": {"A-001": {"description": "Add it"}, "B-002b": "Test it"}}}),
        json!({"5_task_id_system": both}),
        json!({"5_task_id_system": {"agent_assignments": {"one": {"tasks": both}}}}),
        json!({"5_task_id_system": {"tasks": both}, "6_implementation_phases": [{"name": "One", "tasks": ["A-001: Add it again", task("B-002b")]}]}),
        json!({"6_implementation_phases": {"phase_1_command_tests": {"tasks": both}}, "4_key_features": {"features": [{"id": "F1", "name": "Export it"}]}}),
        json!({"implementation_plan": {"phase_1": {"work_streams": [{"tasks": both}]}}, "removed_tasks": [task("C-003")]}),
        json!({"phases": [{"name": "One", "sub_phases": [{"tasks": both}]}], "rollout_plan": {"phase_1": {"tasks": ["Tell the team"]}}}),
        json!({"0_PREPARATION": {"tasks": [task("A-001")]}, "IMPLEMENTATION": {"phases": [{"tasks": [task("B-002b")]}]}}),
    ];
    for mut shape in shapes {
        shape["workorder_id"] = "WO-X-001".into();
        let text = shape.to_string();
        assert_eq!(ids(&text), "A-001 B-002b", "{text}");
        assert!(!fires("duplicate-id", &text) && !fires("task-without-phase", &text), "{text}");
    }
}

#[test]
fn dependencies_are_read_as_people_write_them() {
    let written = [
        (json!("T-001 (the schema), T-002 (the types)"), "T-004>T-001 T-004>T-002"),
        (json!(["T-001 through T-003"]), "T-004>T-001 T-004>T-002 T-004>T-003"),
        (json!([{"id": "T-002", "why": "see T-001"}]), "T-004>T-002"),
        (json!(["Add the second thing"]), "T-004>T-002"),
        (json!(["None", "react", "Phase 1 complete", "WO-OTHER-001", "src/a.ts"]), ""),
        (json!(["T-009"]), "T-004>T-009"),
    ];
    for (dependencies, expected) in written {
        let titles = ["first", "second", "third"]
            .iter()
            .zip(1..)
            .map(|(word, id)| json!({"id": format!("T-00{id}"), "title": format!("Add the {word} thing")}));
        let tasks: Vec<_> = titles
            .chain([json!({"id": "T-004", "title": "Add the last thing", "dependencies": dependencies})])
            .collect();
        assert_eq!(edges(&json!({"tasks": tasks}).to_string()), expected);
    }
    assert_eq!(
        edges(
            r#"{"tasks": [{"id": 4, "title": "Add a", "blocks": [6]}, {"id": 5, "title": "Add b", "deps": "Task 4 - for 6 rows"}, {"id": 6, "title": "Add c"}]}"#
        ),
        "5>4 6>4"
    );
}

#[test]
fn a_phase_may_name_a_range_of_tasks() {
    let plan = r#"{"tasks": ["DB-001: Add a", "DB-002: Add b", "DB-003: Add c"], "phases": [{"name": "One", "tasks": ["DB-001 through DB-003: Schema"]}]}"#;
    assert!(review(plan).plan.tasks.iter().all(|task| task.phase == Some(0)));
}

#[test]
fn numbers_may_start_again_in_each_phase() {
    let phase = json!({"tasks": [{"id": 1, "title": "Add a"}, {"id": 2, "title": "Add b", "depends_on": [1]}]});
    let review = review(&json!({"phases": [phase, phase]}).to_string());
    assert_eq!((found(&review, "duplicate-id").len(), review.plan.waves.len()), (0, 4));
    assert!(!fires(
        "duplicate-id",
        "# Plan\n## Phase 1\n### Step 1: Add a\n### Step 2: Add b\n## Phase 2\n### Step 1: Add c"
    ));
}

#[test]
fn free_form_markdown_lists_its_work_in_many_ways() {
    let plans = [
        (
            "## Changes\n### 1. Upgrade\n## Implementation\n### Step 1: Upgrade\n#### 1.1 Update the changelog\n### Step 2: Pin",
            "1 1.1 2",
        ),
        ("## Phases\n### Phase 1: Testing\n- [ ] Add a\n- [x] Add b\n## Verification\n- [ ] It runs", "- -"),
        ("## Steps\n### Phase 1\n1. Add a\n   1. Detail\n### Phase 2\n2. Add b\n## Decisions\n1. Use CSV", "1 2"),
        ("## Proposed changes\n### 1. Add a\n1. One\n2. Two\n### 2. Add b", "1 2"),
        ("## Milestones\n| # | Milestone | Depends On |\n|-|-|-|\n| 1 | Add a | – |\n| 2 | Add b | M1 |", "1 2"),
        ("## Implementation\n### Phase 0: Set up\n### Wave 1 (parallel): Canvas", "0 1"),
        ("## Tasks\n### AUTH-001: Add a\n## Risks\n### R-001: Too slow", "AUTH-001"),
        ("## 实施步骤\n### 任务 1：添加导出\n### 任务 2：添加测试", "1 2"),
        ("## Étapes\n### Étape 1 : Ajouter la route", "1"),
    ];
    for (body, expected) in plans {
        assert_eq!(ids(&format!("# Export plan\n{body}")), expected, "{body}");
    }
}

#[test]
fn other_languages_are_read_as_well_as_english() {
    let chinese = "# 任务清单\n- [x] **T001** [P] 创建订单导出的数据模型和查询\n- [ ] **T002** 实现导出接口并返回订单数据（依赖T001；端点：GET /export）";
    let japanese = "# Tasks\n- [] 1. テーブルを作成する\n- [] 2. ルートを追加する\n## 詳細\n### 1. テーブル\n**依存関係**: なし\n### 2. ルート\n**依存関係**: タスク 1（テーブル）";
    assert_eq!(
        (edges(chinese).as_str(), edges(japanese).as_str(), ids(japanese).as_str()),
        ("T002>T001", "2>1", "1 2")
    );
    assert_eq!(review(chinese).score, 100);
    assert_eq!(
        edges(
            r#"{"任务": [{"编号": "A-1", "标题": "添加导出"}, {"编号": "A-2", "标题": "添加测试", "依赖": ["A-1"]}]}"#
        ),
        "A-2>A-1"
    );
}

#[test]
fn states_are_read_from_words_marks_and_lists() {
    let plan = r#"{"todos": [{"title": "Add a", "status": "not_started"}, {"title": "Add b", "status": "✅ Complete"}, {"title": "Add c", "status": "in-progress"},
        {"title": "Add d", "status": "cancelled"}, {"title": "Add e"}], "done": [{"title": "Add f"}]}"#;
    let states: Vec<Status> = review(plan).plan.tasks.iter().map(|task| task.status).collect();
    assert_eq!(
        states,
        [Status::Open, Status::Done, Status::InProgress, Status::Dropped, Status::Unstated, Status::Done]
    );
}

#[test]
fn a_folder_is_one_plan_with_its_requirements() {
    let kiro = |tasks: &str| {
        review_folder(&[
            ("requirements.md", include_str!("../fixtures/kiro/requirements.md")),
            ("notes.md", "TBD"),
            ("tasks.md", tasks),
        ])
    };
    assert_eq!((kiro(KIRO).score, kiro(KIRO).notes.len()), (100, 0));
    let drifted = kiro(&KIRO.replace("1.2, 2.1", "1.2, 3.1"));
    assert_eq!(issue_rules(&drifted), ["unknown-requirement", "uncovered-requirement"]);
    assert_eq!(drifted.issues[1].place(), "requirements.md, line 14");

    let spec = include_str!("../fixtures/speckit/spec.md");
    assert_eq!(review_folder(&[("tasks.md", SPEC_KIT), ("spec.md", spec)]).score, 100);
    let drifted = review_folder(&[
        ("tasks.md", &SPEC_KIT.replace("T003 [US1]", "T003 [US3]")),
        ("spec.md", &format!("{spec}\n### User Story 2 - Schedule")),
    ]);
    assert_eq!(issue_rules(&drifted), ["unknown-requirement", "uncovered-requirement"]);

    let delta = include_str!("../fixtures/openspec/specs/export/spec.md");
    let open_spec = |delta: &str| {
        review_folder(&[
            ("tasks.md", OPEN_SPEC),
            ("proposal.md", include_str!("../fixtures/openspec/proposal.md")),
            ("specs/export/spec.md", delta),
        ])
    };
    assert_eq!(open_spec(delta).score, 100);
    assert_eq!(issue_rules(&open_spec(&format!("{delta}\n### Requirement: Weekly digest"))), ["uncovered-requirement"]);
}

#[test]
fn the_user_can_choose_the_format() {
    let read_as = |text: &str, format| {
        let mut input = Input::text("", text);
        input.format = Some(format);
        planproof::review(&input, &Settings::default())
    };
    let as_markdown = read_as(OPEN_SPEC, Format::Markdown).unwrap();
    assert_eq!((as_markdown.plan.format, found(&as_markdown, "no-goal").len()), (Format::Markdown, 1));
    assert!(read_as(OPEN_SPEC, Format::Ralph).unwrap_err().message.contains("not JSON or YAML"));
}

#[test]
fn other_data_gets_a_message_and_no_score() {
    let others = [
        r#"{"name": "shop", "description": "A shop", "dependencies": {"react": "19"}, "scripts": {"test": "jest"}}"#,
        r#"{"items": [{"id": 1, "name": "Starter plan", "description": "For one person", "price": 5}]}"#,
        r#"{"version": "2.0.0", "tasks": [{"label": "build", "type": "shell", "command": "make all"}]}"#,
        r##"{"path": "plan.md", "content": "# Plan\n- [ ] Add a"}"##,
        "[1, 2, 3]",
        "name: CI\njobs:\n  test:\n    steps:\n      - name: Run the tests\n        run: make test",
        "- hosts: all\n  tasks:\n    - name: Install nginx\n      apt: {name: nginx}",
        "export const plan = { tasks: 3 };\nconsole.log(plan);",
        "# Shop\n\nA shop.\n\n## Installation\n\n1. Run npm install\n\n## Usage\n\nRun it.",
        "Hello there",
    ];
    for text in others {
        assert_eq!(
            try_review(text).map(|review| review.score).map_err(|error| error.kind),
            Err(ErrorKind::NotAPlan),
            "{text}"
        );
    }
    assert_eq!(try_review(" \n").unwrap_err().kind, ErrorKind::Empty);
    assert_eq!(
        planproof::File::from_bytes("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0").unwrap_err().kind,
        ErrorKind::Binary
    );
}

#[test]
fn a_plan_without_tasks_is_still_a_plan() {
    for text in [
        r#"{"tasks": []}"#,
        r#"{"goal": "Export orders", "risks": ["Slow"]}"#,
        "# Export plan\n## Goal\nExport orders.",
    ] {
        assert!(fires("no-tasks", text), "{text}");
    }
}

#[test]
fn what_looks_like_tasks_and_is_not_read_gets_a_note() {
    assert!(fires(
        "unread-tasks",
        r#"{"tasks": [{"id": "A-1", "title": "Add a"}], "chores": [{"id": "B-1", "title": "Add b", "depends_on": ["A-1"]}]}"#
    ));
    assert!(fires("unread-tasks", "## Phase 1\n- [ ] T001 Add a\n- T002 Add b\n## Phase 2\n- [ ] T003 Add c"));
    assert!(!fires("unread-tasks", "- [ ] T001 Add a\n\n**Acceptance criteria:**\n\n- [ ] It runs"));
}

#[test]
fn work_may_be_headed_in_many_ways() {
    let plans = [
        ("## Fix 1: Add a\nText\n## Fix 2: Add b", "1 2"),
        ("## Steps\n**Step 1: Add a**\n\nText\n\n**Step 2: Add b**", "1 2"),
        ("## 1. Add a\nText\n## 2. Add b\n## 3. Risks", "1 2"),
        ("## Files to modify\n### 1. `src/a.ts`\n### 2. `src/b.ts`", "1 2"),
        ("## Implementation\n### Backend route\n- Stream it\n### Export button\n### Testing", "- -"),
        ("### [x] Task 1-1: Add a\n### Task A.2: Add b\n### Task 1-1 verification", "1-1 A.2"),
        ("### T1 — Add a\n### T2 — Add b", "T1 T2"),
        ("## タスク一覧\n| ID | Summary |\n|-|-|\n| TASK-001 | 調査する |", "TASK-001"),
        ("## Progress\n- [x] Add a\n- [ ] Add b", "- -"),
        ("## 1. Route\n- [ ] 1.1 Add a\n  - [ ] 404 for a missing order", "1.1 -"),
        ("## Phase 1\n- [ ] T001 Add a\n## Validation checklist\n- [x] T001 names a file", "T001"),
        ("## Tasks\n1. ```sh\n   make\n   ```\n2. Add b", "1 2"),
    ];
    for (body, expected) in plans {
        let plan = format!("# Export plan\n{body}");
        assert_eq!((ids(&plan).as_str(), fires("unclosed-fence", &plan)), (expected, false), "{body}");
    }
    assert!(!fires("duplicate-id", "## Backend\n### Task 1: Add a\n## Frontend\n### Task 1: Add b"));
    assert_eq!(
        edges(
            "## Units\n- [ ] **Unit 1: Add a**\n\n**Dependencies:** None\n\n- [ ] **Unit 2: Add b**\n\n**Dependencies:** Unit 1"
        ),
        "2>1"
    );
    assert_eq!(
        edges(r#"{"steps": [{"step": 1, "action": "Add a"}, {"step": 2, "action": "Add b", "depends_on": [1]}]}"#),
        "2>1"
    );
}

#[test]
fn a_dependency_line_is_read_only_as_far_as_it_is_about_dependencies() {
    let lines = [
        ("**Dependencies:** None (can run in parallel with Task 2)", ""),
        ("**Depends on:** Task 1 · **Blocks:** Task 2", "3>1"),
        ("**Depends on:** Task 01. Task 2 builds on this.", "3>1"),
        ("**Depends on:** Task 1 Step 7, ~~Task 9~~", "3>1"),
        ("**Depends on:** Task 12 of the auth plan", ""),
        ("**Depends on:** #482 and 2 new packages", ""),
        ("**Status:** Done | **Dependencies:** Tasks 1-2", "3>1 3>2"),
        ("Blocks: 5 | Blocked by: 1, 2", "3>1 3>2"),
        ("**Dependencies:**\n- Task 1\n- Task 2", "3>1 3>2"),
        ("| Field | Value |\n|-|-|\n| Depends on | Task 2 |", "3>2"),
        ("**Depends on:** Task 1, 2 hours of review", "3>1"),
        ("**Depends on:** Task 9", "3>9"),
    ];
    for (line, expected) in lines {
        assert_eq!(
            edges(&format!("### Task 1: Add a\n### Task 2: Add b\n### Task 3: Add c\n{line}")),
            expected,
            "{line}"
        );
    }
}

#[test]
fn a_format_has_one_name_in_json_and_for_choosing_it() {
    for &format in Format::ALL {
        assert_eq!(json!(format), format.id());
        assert_eq!(serde_json::from_value::<Format>(json!(format.id())).unwrap(), format);
    }
}

#[test]
fn a_chosen_format_finds_the_tasks_in_its_own_way() {
    let mut input = Input::text(
        "",
        "# Export plan\n\n## Task 1: Add the route\n\n## Task 2: Add the button\n\n- [ ] T001 Check it",
    );
    let count = |input: &Input| planproof::review(input, &Settings::default()).unwrap().plan.tasks.len();
    assert_eq!(count(&input), 2);
    input.format = Some(Format::SpecKit);
    assert_eq!(count(&input), 1);
    input.format = Some(Format::Markdown);
    assert_eq!(count(&input), 2);
}
