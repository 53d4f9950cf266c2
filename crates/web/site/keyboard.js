// A real keyboard, and pasting.

import { byId } from "./dom.js";

/** @import { Send } from "./types.js" */

/** The keys that games take, beside characters. The browser keeps the rest, such as F5. */
const NAMED =
  /^(Enter|Escape|Tab|Backspace|Delete|Insert|Arrow\w+|Home|End|PageUp|PageDown|F[1-4])$/;

/** The name that the games know a key by, unless it is not theirs. @param {KeyboardEvent} event */
function nameOf(event) {
  const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
  if (metaKey || event.isComposing) return undefined;
  if ([...key].length === 1) {
    // Many layouts type punctuation with AltGr, which Windows reports as Control and Alt.
    const typed = ctrlKey ? altKey : !altKey || !/\w/.test(key);
    return typed ? key : undefined;
  }
  if (ctrlKey || altKey || !NAMED.test(key) || (shiftKey && key === "Insert")) return undefined;
  return key === "Tab" && shiftKey ? "BackTab" : key.replace("Arrow", "");
}

/** Whether a key or a paste is meant for one of the page's own controls. @param {Event} event */
function isForPage(event) {
  const works = event instanceof KeyboardEvent && ["Enter", " ", "Tab"].includes(event.key);
  return (
    byId("clipboard", HTMLDialogElement).open ||
    (works && event.target instanceof HTMLButtonElement)
  );
}

/** @param {Send} send */
export function watchKeyboard(send) {
  /** By the key's place, since Shift may change its name before it comes up. @type {Map<string, string>} */
  const held = new Map();
  const release = (/** @type {string} */ code) => {
    const name = held.get(code);
    if (name) send({ is: "key", name, motion: "up" });
    held.delete(code);
  };

  addEventListener("keydown", (event) => {
    if (isForPage(event)) return;
    if (event.key === "F10") {
      // The games take Tab, so this is the way out to the buttons.
      event.preventDefault();
      return byId("open", HTMLElement).focus();
    }
    const name = nameOf(event);
    if (!name) return;
    event.preventDefault();
    if (event.target instanceof HTMLButtonElement) byId("canvas", HTMLElement).focus();
    held.set(event.code, name);
    send({ is: "key", name, motion: event.repeat ? "repeat" : "down" });
  });
  addEventListener("keyup", (event) => release(event.code));
  addEventListener("blur", () => [...held.keys()].forEach(release));

  document.addEventListener("paste", (event) => {
    if (isForPage(event)) return;
    event.preventDefault();
    const [file, text] = [event.clipboardData?.files[0], event.clipboardData?.getData("text")];
    if (file) send({ is: "file", file });
    else if (text) send({ is: "paste", text });
  });
}
