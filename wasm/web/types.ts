/** A file's text, or its bytes in UTF-8, UTF-16 or Windows-1252. */
export type Content = string | Uint8Array;

export type Format =
  | "coderef" | "taskmaster" | "ralph" | "speckit" | "kiro" | "openspec" | "cursor" | "gsd" | "execplan" | "bmad"
  | "conductor" | "antigravity" | "antigravity_tasks" | "beads" | "backlog" | "auto_claude" | "prp" | "copilot"
  | "markdown" | "custom";
/** What the tasks of a Markdown plan are read from, such as `checkboxes`. A review lists those that find any. */
export type TasksFrom = string;
export type Theme = "default" | "developer" | "document" | "minimal";
export type Severity = "critical" | "major" | "minor";
export type ErrorKind = "empty" | "binary" | "limit" | "not-a-plan" | "invalid";

export interface Options {
  /** The plan's file name. */
  name?: string;
  /** In place of the format that the content shows. */
  format?: Format;
  /** In place of the reading that fits best. */
  tasksFrom?: TasksFrom;
  /** A `planproof.toml`. */
  settings?: Content;
  /** The files beside a `tasks.md`, by their paths from it, such as `spec.md`. */
  specs?: Record<string, Content>;
  /** The paths of the repository's files, to check the plan's paths against. */
  projectFiles?: string[];
  /** What models replied to `opinionRequest`, oldest first. */
  opinions?: Content[];
}

export interface FixOptions extends Options {
  guesses?: boolean;
}

export interface ReportOptions extends Options {
  theme?: Theme;
  /** The default is now. */
  time?: Date;
}

export interface Fixed {
  text: string;
  applied: string[];
  /** The guesses that were not applied. */
  left: string[];
}

/** Lines and columns count characters from 1. Offsets count UTF-16 units, with each line ending as one. */
export interface Location {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
  offset: number;
  end_offset: number;
  /** A JSON Pointer; null in Markdown. */
  pointer: string | null;
  /** A spec file; absent for the file with the tasks. */
  file?: string;
}

/** Advice, which costs no points. */
export interface Note {
  rule: string;
  origin: "rule" | "opinion" | "person";
  /** For a concern. Its `issue` and `suggestion` are then a model's words. */
  opinion?: {
    id: string;
    model: string;
    lens: string;
    quote: string;
    out_of_date: boolean;
    also: { model: string; concern: string; agrees: boolean }[];
  };
  /** For a comment or a concern about an earlier draft: what has become of its words. */
  standing?: "untouched" | "changed";
  section: string;
  issue: string;
  suggestion: string;
  location: Location;
  related?: Location;
  excerpt: { before: string; text: string; after: string };
  fingerprint: string;
  fix?: {
    title: string;
    safe: boolean;
    edits: { offset: number; end_offset: number; text: string }[];
    /** Whether the file is also to be saved as UTF-8, with no byte order mark. */
    saves_as_utf8?: boolean;
  };
}

export interface Issue extends Note {
  severity: Severity;
  points: number;
}

export interface Task {
  id: string | null;
  title: string;
  depends_on: string[];
  status: string;
  parent: number | null;
  phase: number | null;
  line: number;
  /** Absent for the plan's first file. */
  file?: string;
}

/** `waves`, `critical_path`, `ready` and a task's `parent` are indices into `tasks`. */
export interface Plan {
  name: string;
  format: Format;
  syntax: "json" | "yaml" | "markdown";
  tasks_from: TasksFrom | null;
  /** The likeliest first. */
  readings: { tasks_from: TasksFrom; tasks: number }[];
  tasks: Task[];
  phases: string[];
  dependencies: number;
  waves: number[][];
  critical_path: number[];
  ready: number[];
  progress: { done: number; total: number };
}

export interface CheckState {
  /** Whether it was made on this very text. */
  done: boolean;
  out_of_date: boolean;
  required: boolean;
}

/** A model's concern that has no place in this draft, and costs nothing. */
export interface LooseConcern {
  id: string;
  model: string;
  severity: "blocker" | "major" | "minor";
  quote: string;
  concern: string;
  suggestion: string;
  settled: boolean;
  dismissed: string | null;
  /** The words that have taken the place of the quoted ones. */
  location?: Location;
}

export interface Review {
  format_version: number;
  /** `UNKNOWN` only for another tool's result. */
  validation_result: "PASS" | "PASS_WITH_WARNINGS" | "NEEDS_REVISION" | "FAIL" | "UNKNOWN";
  score: number;
  grade: "A" | "B" | "C" | "D" | "F";
  approved: boolean;
  headline: string;
  approval_mark: number;
  checks: Record<"text" | "code" | "opinion" | "sign_off", CheckState>;
  /** How much was checked against the project, if one was given. */
  looked_up?: Record<"paths" | "names" | "commands" | "packages" | "not_found" | "unread_files", number> & Record<"past_the_limit" | "out_of_date", boolean>;
  issues: Issue[];
  notes: Note[];
  answers: { model: string; concerns: number; current: boolean; out_of_date: boolean }[];
  unplaced: LooseConcern[];
  addressed: LooseConcern[];
  ignored: { issue: Issue | Note; reason: string; ignore: number }[];
  recommendations: { rule: string; severity: Severity; text: string; count: number; points: number }[];
  checklist_results: Record<string, boolean>;
  checklist_not_applicable: string[];
  lenses: { lens: string; verdict: string; passed: string[]; concerns: string[]; missing: string[]; issues: number }[];
  settings_applied: string[];
  plan: Plan;
  /** Whether the input was another tool's validation result. */
  imported: boolean;
}
