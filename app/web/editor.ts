// The bridge to CodeMirror. Rust is told when the text is typed in, and sends marks and any other change to the text.
import { defaultKeymap, history, historyKeymap, isolateHistory, undo } from "@codemirror/commands";
import { jsonLanguage } from "@codemirror/lang-json";
import { markdownLanguage } from "@codemirror/lang-markdown";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { HighlightStyle, Language, bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension, RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { MarkdownParser } from "@lezer/markdown";
import { pastedText } from "./clipboard";
import { handedIn } from "./handed";

/** Offsets are UTF-16 code units, with every line ending as one. */
interface Mark {
  from: number;
  to: number;
  severity: string;
  message: string;
  fingerprint: string;
  fix?: string;
}

/** Colouring a paragraph can take quadratic time and cannot be paused, so an enormous one stays plain. */
const boundedMarkdown = (markdownLanguage.parser as MarkdownParser).configure({
  parseInline: [{ name: "Enormous", before: "Escape", parse: (inline) => (inline.end - inline.offset > 5000 ? inline.end : -1) }],
});
const markdown = new Language(markdownLanguage.data, boundedMarkdown);

const LANGUAGES: Record<string, Language> = { json: jsonLanguage, yaml: yamlLanguage, markdown };
const MARGIN = 20_000;
const SEVERITIES: Record<string, Diagnostic["severity"]> = { critical: "error", major: "warning", minor: "info" };

const colours = HighlightStyle.define([
  { tag: [tags.propertyName, tags.definition(tags.propertyName), tags.link], color: "var(--accent)" },
  { tag: [tags.number, tags.bool, tags.null, tags.monospace], color: "var(--good)" },
  { tag: [tags.comment, tags.punctuation, tags.processingInstruction], color: "var(--muted)" },
  { tag: tags.heading, color: "var(--accent)", fontWeight: "700" },
  { tag: tags.strong, fontWeight: "700" },
]);

/** Keeps the wrapped part of a line under its start, so that nesting can still be read. */
const hangingIndent = EditorView.decorations.of((view) => {
  const lines = new RangeSetBuilder<Decoration>();
  for (let at = view.viewport.from; at <= view.viewport.to; ) {
    const line = view.state.doc.lineAt(at);
    const width = Math.min(line.text.search(/[^ ]/) + 2, 14);
    lines.add(line.from, line.from, Decoration.line({ attributes: { style: `--hang:${width}ch` } }));
    at = line.to + 1;
  }
  return lines.finish();
});

/** The one change that turns `before` into `after`, without what they share at the start and at the end. */
function difference(before: string, after: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let end = 0;
  while (end < shorter - start && before[before.length - 1 - end] === after[after.length - 1 - end]) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

export class Editor {
  static latest: Editor | undefined;
  private readonly view: EditorView;
  private readonly language = new Compartment();
  private readonly extensions: Extension;
  private isQuiet = false;
  private shown = { opening: -1, file: "" };
  /** The plan's other files as they were left, each with its undo history. */
  private readonly otherFiles = new Map<string, EditorState>();
  private marked = { from: 0, to: 0 };
  private isSelectedByHand = false;

  /**
   * `onPaste` is offered text that would replace everything, which is a new draft and not an edit. `onFix` gets the
   * fingerprint of an issue whose fix was chosen. `onScrollAway` asks for the marks of another stretch.
   */
  constructor(
    parent: HTMLElement,
    onChange: (text: string) => void,
    onPaste: (text: string, replacesAll: boolean) => boolean,
    private readonly onFix: (fingerprint: string) => void,
    onScrollAway: () => void,
  ) {
    this.extensions = [
      lintGutter(),
      lineNumbers(),
      history(),
      search({ top: true }),
      bracketMatching(),
      syntaxHighlighting(colours),
      this.language.of([]),
      placeholder("Paste a plan here, or drop a file anywhere."),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.lineWrapping,
      hangingIndent,
      EditorView.contentAttributes.of({ "aria-label": "Plan text", tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged && !this.isQuiet) onChange(this.text());
        if (update.selectionSet) this.isSelectedByHand = update.transactions.some((step) => step.isUserEvent("select") && !step.isUserEvent("select.search"));
        const { from, to } = update.view.viewport;
        if (update.viewportMoved && (from < this.marked.from || to > this.marked.to)) onScrollAway();
      }),
      EditorView.domEventHandlers({
        paste: (event, view) => {
          // A browser sends it to where the selection is, even if the focus has moved on. The page then takes it.
          if (!view.dom.matches(":focus-within")) return true;
          const { state } = view;
          const { from, to } = state.selection.main;
          const rest = state.doc.length - (to - from) < 100 ? state.sliceDoc(0, from) + state.sliceDoc(to) : "more";
          const [clipboard, replacesAll] = [event.clipboardData, rest.trim() === ""];
          const text = clipboard && replacesAll ? pastedText(handedIn(clipboard)) : (clipboard?.getData("text/plain") ?? "");
          const isTaken = text !== "" && onPaste(text, replacesAll);
          if (isTaken) view.dispatch({ selection: { anchor: from } });
          return isTaken;
        },
        // The page takes dropped files; CodeMirror would insert them at the cursor.
        drop: (event) => (event.dataTransfer?.files.length ?? 0) > 0,
      }),
    ];
    this.view = new EditorView({ parent, extensions: this.extensions });
    Editor.latest = this;
  }

  text(): string {
    return this.view.state.doc.toString();
  }

  /** The selected stretch. All of the text is selected only to be copied or replaced. */
  selected(evenIfJumpedTo: boolean): { from: number; to: number } | undefined {
    const { from, to } = this.view.state.selection.main;
    const isMeant = evenIfJumpedTo || (this.isSelectedByHand && to - from < this.view.state.doc.length);
    return isMeant && from < to ? { from, to } : undefined;
  }

  /** Shows a file of the plan that was opened as number `opening`, without reporting a change. */
  show(opening: number, file: string, text: string): void {
    const isSamePlan = opening === this.shown.opening;
    if (isSamePlan && file === this.shown.file) return this.replace(text);
    if (isSamePlan) {
      this.otherFiles.set(this.shown.file, this.view.state);
    } else {
      this.otherFiles.clear();
    }
    this.shown = { opening, file };
    const earlier = this.otherFiles.get(file);
    this.view.setState(earlier ?? EditorState.create({ doc: text, extensions: this.extensions }));
    if (earlier) this.replace(text);
    this.view.dispatch({ effects: EditorView.scrollIntoView(this.view.state.selection.main.head) });
  }

  /** Changes the stretch that differs, as one step that can be undone. The rest keeps its place on the screen. */
  private replace(text: string): void {
    const { state } = this.view;
    const changes = difference(this.text(), state.toText(text).toString());
    if (changes.from === changes.to && changes.insert === "") return;
    // The old text may be all selected, and the next key must not wipe the new.
    const { empty, from } = state.selection.main;
    const selection = empty ? undefined : { anchor: Math.min(from, changes.from) };
    this.isQuiet = true;
    this.view.dispatch({ changes, selection, annotations: isolateHistory.of("full") });
    this.isQuiet = false;
  }

  setSyntax(syntax: string): void {
    const language = LANGUAGES[syntax] ?? [];
    if (this.language.get(this.view.state) !== language) {
      this.view.dispatch({ effects: this.language.reconfigure(language) });
    }
  }

  /** The stretch that the next marks are for: what is in view, and some screens on either side. */
  stretchToMark(): Uint32Array {
    const { from, to } = this.view.viewport;
    this.marked = { from: Math.max(from - MARGIN, 0), to: to + MARGIN };
    return Uint32Array.of(this.marked.from, this.marked.to);
  }

  setMarks(marks: Mark[]): void {
    const diagnostics = marks.map((mark): Diagnostic => {
      const actions = mark.fix ? [{ name: mark.fix, apply: () => this.onFix(mark.fingerprint) }] : [];
      const severity = SEVERITIES[mark.severity] ?? "hint";
      const markClass = mark.severity === "comment" ? "cm-commented" : "";
      return { from: this.clamp(mark.from), to: this.clamp(mark.to), message: mark.message, severity, markClass, actions };
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  undo(): void {
    undo(this.view);
  }

  /** Takes the last step back if that leads to `text`, without reporting a change. */
  undoTo(text: string): void {
    const { state } = this.view;
    this.isQuiet = true;
    undo({ state, dispatch: (step) => step.newDoc.eq(state.toText(text)) && this.view.dispatch(step) });
    this.isQuiet = false;
  }

  /** Selects a stretch and scrolls it to the middle. */
  reveal(from: number, to: number): void {
    const selection = { anchor: this.clamp(from), head: this.clamp(to) };
    this.view.dispatch({ selection, effects: EditorView.scrollIntoView(selection.anchor, { y: "center" }) });
    this.view.focus();
  }

  private clamp(offset: number): number {
    return Math.min(offset, this.view.state.doc.length);
  }
}
