// Colours and completions, which come from the compiler's own lexer and tables, in a worker.

import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";

import { track } from "../model/activity";
import { quickTools } from "../model/tools";

/** How many lines above those in sight are read, to find where a map or a long text began. */
const CONTEXT = 150;

const recolour = StateEffect.define<DecorationSet>();

/** The last colours, which move with the text until new ones come. */
const colours = StateField.define({
  create: () => Decoration.none,
  update: (old, { effects, changes }) =>
    effects.find((it) => it.is(recolour))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

class Colourer {
  #isAsking = false;
  #isBehind = false;

  constructor(private view: EditorView) {
    this.#request();
  }

  update({ docChanged, viewportChanged }: ViewUpdate): void {
    if (docChanged || viewportChanged) this.#request();
  }

  #request(): void {
    this.#isBehind = true;
    if (this.#isAsking) return;
    this.#isAsking = true;
    // Without the tools the text is only plain, and the page says why.
    track(this.#catchUp())
      .catch(() => {})
      .finally(() => (this.#isAsking = false));
  }

  async #catchUp(): Promise<void> {
    while (this.#isBehind) {
      this.#isBehind = false;
      const [{ doc }, { from, to }] = [this.view.state, this.view.viewport];
      const first = doc.line(Math.max(1, doc.lineAt(from).number - CONTEXT)).from;
      const [context, text] = [doc.sliceString(first, from), doc.sliceString(from, to)];
      const tokens = await quickTools.ask({
        is: "highlight",
        context,
        text,
      });
      if (this.view.state.doc !== doc) continue;
      const marks = tokens
        .filter(([start, end]) => start < end)
        .map(([start, end, kind]) =>
          Decoration.mark({ class: `is-${kind}` }).range(from + start, from + end),
        );
      this.view.dispatch({ effects: recolour.of(Decoration.set(marks, true)) });
    }
  }
}

export const highlighting = [colours, ViewPlugin.fromClass(Colourer)];

export async function complete({
  state,
  pos,
  explicit,
}: CompletionContext): Promise<CompletionResult | null> {
  const line = state.doc.lineAt(pos);
  const before = line.text.slice(0, pos - line.from);
  let isProse = false;
  state.field(colours).between(pos - 1, pos, (from, _, { spec }) => {
    isProse ||= from < pos && ["is-text", "is-drawing", "is-comment"].includes(spec.class);
  });
  if (isProse || !(explicit || /(\p{L}[\w-]*|=|-> ?)$/u.test(before))) return null;
  const { from, options } = await quickTools.ask({ is: "complete", line: line.number, before });
  // A word that is already whole leaves Enter to start a new line.
  if (!explicit && options.some(([label]) => label === before.slice(from))) return null;
  return { from: line.from + from, options: options.map(([label, detail]) => ({ label, detail })) };
}
