// Files and text on their way in and out: dropping, picking, pasting, downloading and copying.

import type { Command } from "./messages";

type Send = (command: Command) => void;

function isEditable(target: EventTarget | null): boolean {
  return target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
}

/** While a file is held over the page, `<html>` has `data-dropping`. */
export function watchDroppedFiles(take: (file: File, all: DataTransfer) => void): void {
  const hover = (over: boolean) => document.documentElement.toggleAttribute("data-dropping", over);
  const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;

  addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    hover(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || hover(false));
  addEventListener("drop", (event) => {
    hover(false);
    const file = event.dataTransfer?.files[0];
    if (!file || !event.dataTransfer) return;
    event.preventDefault();
    take(file, event.dataTransfer);
  });
}

/** Takes what is dropped or pasted. */
export function watchFiles(send: Send): void {
  watchDroppedFiles((file) => send({ is: "file", file }));
  addEventListener("paste", (event) => {
    if (event.defaultPrevented) return;
    const file = event.clipboardData?.files[0];
    const text = event.clipboardData?.getData("text/plain");
    if (text && isEditable(event.target)) return;
    event.preventDefault();
    if (file) send({ is: "file", file });
    else if (text) send({ is: "input", input: { is: "paste", text }, seen: null });
  });
}

/** Safari forgets a picker that nothing refers to. */
let picker: HTMLInputElement | undefined;

export function showPicker(take: (files: File[]) => void, isFolder = false): void {
  picker = Object.assign(document.createElement("input"), {
    type: "file",
    webkitdirectory: isFolder,
  });
  picker.addEventListener("change", () => take([...(picker?.files ?? [])]));
  picker.click();
}

export function pickFile(send: Send): void {
  showPicker(([file]) => file && send({ is: "file", file }));
}

export function download(name: string, bytes: Uint8Array): void {
  // With any more exact type, some browsers add an extension of their own.
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Where the page may not use the clipboard, the text is shown for the player to copy. */
export async function copy(text: string, send: Send): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    send({ is: "show", title: "The clipboard is blocked, so copy this", text });
  }
}
