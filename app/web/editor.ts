// The bridge to CodeMirror. The editor owns the text; Rust is told when it changes, and sends back marks and edits.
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

/** Offsets are UTF-16 code units, with every line ending as one. */
interface Edit {
  offset: number;
  end_offset: number;
  text: string;
}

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

export class Editor {
  static latest: Editor | undefined;
  private readonly view: EditorView;
  private readonly language = new Compartment();
  private readonly extensions: Extension;
  private isQuiet = false;
  private marked = { from: 0, to: 0 };

  /**
   * `onPaste` is offered text that would replace everything, which is a new draft and not an edit. `onFix` gets the
   * fingerprint of an issue whose fix was chosen. `onScrollAway` asks for the marks of another stretch.
   */
  constructor(
    parent: HTMLElement,
    onChange: () => void,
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
        if (update.docChanged && !this.isQuiet) onChange();
        const { from, to } = update.view.viewport;
        if (update.viewportMoved && (from < this.marked.from || to > this.marked.to)) onScrollAway();
      }),
      EditorView.domEventHandlers({
        paste: (event, view) => {
          const { state } = view;
          const text = event.clipboardData?.getData("text/plain") ?? "";
          const { from, to } = state.selection.main;
          const rest = state.doc.length - (to - from) < 100 ? state.sliceDoc(0, from) + state.sliceDoc(to) : "more";
          const isTaken = text !== "" && onPaste(text, rest.trim() === "");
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

  /** Shows another file, with a fresh undo history. */
  open(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
    this.view.dispatch({ effects: EditorView.scrollIntoView(0) });
  }

  /** Replaces the text as one step that can be undone, without reporting a change. */
  replace(text: string): void {
    this.isQuiet = true;
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    // The old text was probably all selected, and the next key must not wipe the new.
    const { empty, head } = this.view.state.selection.main;
    const selection = { anchor: empty ? Math.min(head, this.view.state.toText(text).length) : 0 };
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
      return { from: this.clamp(mark.from), to: this.clamp(mark.to), message: mark.message, severity, actions };
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  applyEdits(edits: Edit[]): void {
    const changes = edits.map((edit) => ({ from: edit.offset, to: edit.end_offset, insert: edit.text }));
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  undo(): void {
    undo(this.view);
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
