// Starts the worker that runs the games, and connects the page to it.

import { byId } from "./dom.js";
import { copy, download, pickFile, watchFiles } from "./exchange.js";
import { watchKeyboard } from "./keyboard.js";
import { Pad } from "./pad.js";
import { watchPointer } from "./pointer.js";
import { watchPreferences } from "./preferences.js";
import { Screen } from "./screen.js";

/** @import { Command, Frame, Report } from "./types.js" */

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const stage = byId("stage", HTMLElement);
/** What waits for the module to be compiled. @type {Command[] | undefined} */
let early = [];
let sent = 0;

/** @param {Command} command */
function send(command) {
  if (stage.dataset.state === "stopped") return;
  sent += 1;
  stage.dataset.state = "busy";
  if (early) early.push(command);
  else worker.postMessage([command]);
}

/** @param {string} text */
function warn(text) {
  const warning = byId("warning", HTMLElement);
  if (warning.textContent !== text) warning.textContent = text;
}

/** @param {string} cause */
function stop(cause) {
  stage.dataset.state = "stopped";
  document.body.classList.remove("loading");
  warn(`Quadrille has stopped (${cause}). Reload the page to go on from the last save.`);
}

/** @param {Report} report */
function receive(report) {
  switch (report.is) {
    case "frame": {
      const frame = /** @type {Frame} */ (JSON.parse(report.json));
      screen.show(frame);
      pad.show(frame.pad);
      return document.body.classList.remove("loading");
    }
    case "status":
      stage.dataset.state = report.done < sent ? "busy" : report.working ? "working" : "ready";
      return warn(
        report.fault
          ? `Not saved: ${report.fault}. You can play on, and export a game from its menu.`
          : "",
      );
    case "download":
      return download(report.name, report.bytes);
    case "pick":
      return pickFile();
    case "copy":
      return void copy(report.text);
    case "crash":
      return stop(report.cause);
  }
}

/** Opens the address's link and takes it away, so that a reload does not start the game afresh. */
function followLink() {
  const fragment = location.hash.slice(1);
  if (!fragment) return;
  history.replaceState(null, "", location.pathname + location.search);
  send({ is: "link", fragment });
}

async function start() {
  const response = await fetch(new URL("quadrille_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the games could not be fetched: ${response.status}`);
  // Streaming would fail on a host that does not know the module's media type.
  const module = await WebAssembly.compile(await response.arrayBuffer());
  const address = location.origin + location.pathname;
  sent += 1;
  worker.postMessage([{ is: "start", module, address }, ...(early ?? [])]);
  early = undefined;
}

start().catch((error) => stop(String(error)));
worker.addEventListener("message", (event) => receive(event.data));
worker.addEventListener("error", (event) => stop(event.message ?? "its worker was not loaded"));

const screen = new Screen(send);
const pad = new Pad(send);
watchPreferences(screen);
watchKeyboard(send);
watchPointer(screen, send);
watchFiles(send);
followLink();
addEventListener("hashchange", followLink);
for (const leaving of ["blur", "visibilitychange", "beforeunload", "pagehide"]) {
  addEventListener(leaving, () => send({ is: "save" }));
}
// A click on the toolbar leaves the keys with the game.
byId("tools", HTMLElement).addEventListener("mousedown", (event) => event.preventDefault());
byId("canvas", HTMLElement).focus({ preventScroll: true });
