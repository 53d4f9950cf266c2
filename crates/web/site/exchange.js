// Files and text on their way in and out: dropping, picking, downloading and the clipboard.

import { byId, make } from "./dom.js";

/** @import { Send } from "./types.js" */

const picker = byId("picker", HTMLInputElement);
const dialog = byId("clipboard", HTMLDialogElement);
const box = byId("clipboard-text", HTMLTextAreaElement);

/** @param {Send} send */
export function watchFiles(send) {
  const open = (/** @type {File | undefined} */ file) => file && send({ is: "file", file });
  byId("open", HTMLElement).addEventListener("click", pickFile);
  picker.addEventListener("change", () => {
    open(picker.files?.[0]);
    picker.value = "";
  });

  const hover = (/** @type {boolean} */ over) => document.body.classList.toggle("dropping", over);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    hover(event.dataTransfer?.types.includes("Files") ?? false);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || hover(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    hover(false);
    open(event.dataTransfer?.files[0]);
  });

  const paste = (/** @type {string} */ text) => text && send({ is: "paste", text });
  byId("paste", HTMLElement).addEventListener("click", async () => {
    try {
      paste(await navigator.clipboard.readText());
    } catch {
      byHand("Paste here", "");
    }
  });
  dialog.addEventListener("close", () => box.readOnly || paste(box.value));
}

export function pickFile() {
  picker.click();
}

/** @param {string} name @param {Uint8Array} bytes */
export function download(name, bytes) {
  const link = make("a");
  // With any more exact type, some browsers add an extension of their own.
  link.href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    byHand("The browser keeps its clipboard to itself. Copy this:", text);
  }
}

/** Where the page may not use the clipboard, the player still can. @param {string} title @param {string} text */
function byHand(title, text) {
  byId("clipboard-title", HTMLElement).textContent = title;
  [box.value, box.readOnly] = [text, text !== ""];
  if (!dialog.open) dialog.showModal();
  box.select();
}
