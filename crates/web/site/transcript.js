// The screen as text: lying unseen over the canvas for screen readers and for selecting, with
// what has changed read aloud.

import { byId, make } from "./dom.js";

/** @import { Row } from "./types.js" */

/** Box and block characters, which a screen reader would name one by one. */
const DRAWING = /[\u2500-\u259f]/g;
/** A run of characters, between wider gaps, that may hold words. */
const PHRASE = /\S+(?: \S+)*/g;
/** Changes are announced at most this often, in milliseconds. */
const PAUSE = 300;

export class Transcript {
  #text = byId("text", HTMLElement);
  #news = byId("news", HTMLElement);
  /** @type {Set<string>} */
  #known = new Set();
  #waiting = false;

  /** @param {number} rows */
  resize(rows) {
    this.#text.replaceChildren(...Array.from({ length: rows }, () => make("div")));
  }

  /** @param {Row} row */
  show({ y, symbols }) {
    const [line, text] = [this.#text.children[y], symbols.join("").replace(DRAWING, " ").trimEnd()];
    if (!line || line.textContent === text) return;
    line.textContent = text;
    if (!this.#waiting) setTimeout(() => this.#announce(), PAUSE);
    this.#waiting = true;
  }

  #announce() {
    const lines = [...this.#text.children].map((line) => line.textContent ?? "");
    const phrases = lines
      .flatMap((line) => line.match(PHRASE) ?? [])
      .map((phrase) => phrase.replace(/[^\p{L}\p{N}\s]{4,}/gu, " ").trim())
      .filter((phrase) => /\p{L}{2}/u.test(phrase));
    const fresh = phrases.filter((phrase) => !this.#known.has(phrase));
    if (fresh.length > 0) this.#news.textContent = fresh.join("\n");
    this.#known = new Set(phrases);
    this.#waiting = false;
  }
}
