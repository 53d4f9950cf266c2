// CodeMirror, for one project's text. It is fetched only when the text is first shown.

import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, redo, undo } from "@codemirror/commands";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import {
  highlightSelectionMatches,
  openSearchPanel,
  search,
  searchKeymap,
} from "@codemirror/search";
import { EditorState, type StateEffect } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";

import type { Problem } from "../../generated";
import type { Project } from "../model/project";
import { quickTools } from "../model/tools";
import { complete, highlighting } from "./language";
import { theme } from "./theme";

const SEVERITIES = { error: "error", defect: "warning", remark: "info" } as const;

export interface Cursor {
  line: number;
  /** What is before it on that line. */
  before: string;
}

export class Editor {
  /** Each with its icon and its label. */
  readonly commands: [string, string, () => void][] = [
    ["undo", "Undo", () => undo(this.#view)],
    ["redo", "Redo", () => redo(this.#view)],
    ["search", "Find and replace", () => openSearchPanel(this.#view)],
  ];
  #element = document.createElement("div");
  #view: EditorView;
  #project: Project;
  /** The project's count of replacements that the text here includes. */
  #replaced: number;
  #isReplacing = false;
  #onMove: (() => void) | undefined;
  #scrolled: StateEffect<unknown> | undefined;

  constructor(text: string, project: Project) {
    [this.#project, this.#replaced] = [project, project.replaced];
    const extensions = [
      lineNumbers(),
      lintGutter(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      highlightSelectionMatches({ minSelectionLength: 3 }),
      drawSelection(),
      history(),
      search({ top: true }),
      autocompletion({ override: [complete], icons: false }),
      keymap.of([
        { key: "Mod-s", run: () => (project.flush(), true) },
        ...defaultKeymap,
        ...searchKeymap,
        ...historyKeymap,
        ...lintKeymap,
      ]),
      highlighting,
      theme,
      matchMedia("(max-width: 559px)").matches ? EditorView.lineWrapping : [],
      EditorView.contentAttributes.of({ "aria-label": "The scenario's text", tabindex: "0" }),
      // A dropped file is opened, and never pasted in.
      EditorView.domEventHandlers({
        drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length),
      }),
      EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
        if (docChanged && !this.#isReplacing) project.edit(() => state.doc.toString());
        if (docChanged || selectionSet) this.#onMove?.();
      }),
    ];
    // In a shadow root its styles are constructed, which the content security policy allows.
    const root = this.#element.attachShadow({ mode: "open" });
    this.#view = new EditorView({
      state: EditorState.create({ doc: text, extensions }),
      parent: root,
      root,
    });
  }

  get cursor(): Cursor {
    const { doc, selection } = this.#view.state;
    const line = doc.lineAt(selection.main.head);
    return {
      line: line.number,
      before: line.text.slice(0, selection.main.head - line.from),
    };
  }

  /** Puts it on the page, until the function that this returns is called. */
  show(parent: HTMLElement, onMove: () => void): () => void {
    parent.append(this.#element);
    this.#onMove = onMove;
    if (this.#scrolled) this.#view.dispatch({ effects: this.#scrolled });
    return () => {
      [this.#onMove, this.#scrolled] = [undefined, this.#view.scrollSnapshot()];
      this.#element.remove();
    };
  }

  /** With no column, a cursor that is already on the line stays where it is. */
  goTo(number: number, column?: number): void {
    if (column === undefined && number === this.cursor.line) return;
    const anchor = this.#offset(number, column ?? 0);
    this.#view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    // A phone would cover the line with its keyboard.
    if (matchMedia("(pointer: fine)").matches) this.#view.focus();
  }

  /** After a compilation: takes up another tab's text, learns the names and marks the problems. */
  async catchUp(): Promise<Problem[]> {
    const [project, view] = [this.#project, this.#view];
    const text = project.saver.text;
    if (this.#replaced !== project.replaced && text !== undefined) {
      const { line } = this.cursor;
      [this.#replaced, this.#isReplacing] = [project.replaced, true];
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
      this.#isReplacing = false;
      this.goTo(line, 0);
    }
    const [{ doc }, isCompiled] = [view.state, !project.isBehind];
    const problems = await project.tools.ask({ is: "problems" });
    if (isCompiled && view.state.doc === doc) {
      view.dispatch(
        setDiagnostics(
          view.state,
          problems.map((it) => this.#diagnostic(it)),
        ),
      );
      await quickTools.ask({ is: "names", text: text ?? doc.toString() });
    }
    return problems;
  }

  #offset(number: number, column: number): number {
    const { doc } = this.#view.state;
    const line = doc.line(Math.max(1, Math.min(number, doc.lines)));
    return Math.min(line.from + column, line.to);
  }

  #diagnostic({ line, columns, kind, message }: Problem): Diagnostic {
    const indent = this.#view.state.doc.lineAt(this.#offset(line, 0)).text.search(/\S|$/);
    const [from, to] = columns ?? [indent, Infinity];
    return {
      from: this.#offset(line, from),
      to: this.#offset(line, to),
      severity: SEVERITIES[kind],
      message,
    };
  }
}
