// The on-screen pad: arrows, the top page's own keys, and a keyboard for all the others.

import { byId, make } from "./dom.js";

/** @import { Keys, Send } from "./types.js" */

/** A held arrow starts to repeat after the first of these, in milliseconds, and then at the second. */
const REPEAT = { after: 350, every: 110 };
const LETTERS = [
  "1 2 3 4 5 6 7 8 9 0",
  "q w e r t y u i o p",
  "a s d f g h j k l :",
  "Shift z x c v b n m . Backspace",
  "Tab , Space Left Up Down Right",
];
const SHIFTED = [
  "! ? # ^ < > + - = *",
  "Q W E R T Y U I O P",
  "A S D F G H J K L /",
  "Shift Z X C V B N M ' _",
  "Home End PgUp PgDn [ ] Ins Del",
];
/** @type {Record<string, string>} */
const SIGNS = { Shift: "⇧", Backspace: "⌫", Left: "←", Up: "↑", Down: "↓", Right: "→" };

/** @param {string} key @param {string} [does] */
function button(key, does) {
  const element = make("button", make("kbd", SIGNS[key] ?? key));
  if (does) element.append(make("span", does));
  element.dataset.key = key;
  element.ariaLabel = does ? `${does} (${key})` : key;
  return element;
}

export class Pad {
  #pad = byId("pad", HTMLElement);
  #abc = byId("abc", HTMLElement);
  #send;
  #shifted = false;
  #shown = "";
  /** @type {{ name: string, element: HTMLElement, timer: number } | undefined} */
  #held;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    this.#layKeyboard();
    this.#pad.addEventListener("pointerdown", (event) => this.#onPointer(event));
    // The games keep the focus, and a long press is a held key.
    this.#pad.addEventListener("mousedown", (event) => event.preventDefault());
    this.#pad.addEventListener("contextmenu", (event) => event.preventDefault());
    this.#pad.addEventListener("click", (event) => this.#onClick(event));
    for (const end of ["pointerup", "pointercancel", "blur"]) {
      addEventListener(end, () => this.#release());
    }
    this.#abc.addEventListener("click", () => {
      this.#abc.ariaPressed = String(this.#pad.classList.toggle("letters"));
    });
  }

  /** @param {Keys} keys */
  show(keys) {
    const text = JSON.stringify(keys);
    if (text === this.#shown) return;
    this.#shown = text;
    const isFixed = (/** @type {string} */ key) => key === "Esc" || key === "Enter";
    const own = keys.buttons.filter(({ key }) => !isFixed(key));
    byId("keys", HTMLElement).replaceChildren(...own.map(({ key, does }) => button(key, does)));
    for (const name of ["Esc", "Enter"]) {
      const does = keys.buttons.find(({ key }) => key === name)?.does;
      byId(`does-${name}`, HTMLElement).textContent = does ?? "";
    }
    byId("does-arrows", HTMLElement).textContent = keys.arrows;
    this.#pad.classList.toggle("diagonals", keys.diagonals);
    this.#pad.classList.toggle("typing", keys.typing);
  }

  #layKeyboard() {
    const row = (/** @type {string} */ keys) =>
      make("div", ...keys.split(" ").map((k) => button(k)));
    byId("letters", HTMLElement).replaceChildren(...(this.#shifted ? SHIFTED : LETTERS).map(row));
  }

  /** @param {Event} event */
  #keyUnder({ target }) {
    const element = target instanceof Element ? target.closest("button") : null;
    const name = element?.dataset.key;
    return element && name ? { element, name } : undefined;
  }

  /** An arrow acts as it is touched, and repeats. @param {PointerEvent} event */
  #onPointer(event) {
    const key = this.#keyUnder(event);
    if (!key?.element.closest("#arrows") || event.button !== 0) return;
    this.#release();
    const repeat = () => {
      this.#send({ is: "key", name: key.name, motion: "repeat" });
      held.timer = setTimeout(repeat, REPEAT.every);
    };
    const held = (this.#held = { ...key, timer: setTimeout(repeat, REPEAT.after) });
    key.element.classList.add("held");
    this.#send({ is: "key", name: key.name, motion: "down" });
  }

  #release() {
    if (!this.#held) return;
    clearTimeout(this.#held.timer);
    this.#held.element.classList.remove("held");
    this.#send({ is: "key", name: this.#held.name, motion: "up" });
    this.#held = undefined;
  }

  /** Other keys wait for the finger to lift, since their list may be being scrolled. @param {MouseEvent} event */
  #onClick(event) {
    const key = this.#keyUnder(event);
    const byPointer = event.detail > 0;
    if (!key || (byPointer && key.element.closest("#arrows"))) return;
    if (key.name === "Shift") {
      this.#shifted = !this.#shifted;
      return this.#layKeyboard();
    }
    this.#send({ is: "key", name: key.name, motion: "down" });
    this.#send({ is: "key", name: key.name, motion: "up" });
  }
}
