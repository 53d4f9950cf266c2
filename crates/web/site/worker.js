// Runs the games, off the page's own thread: obeys commands, keeps time, saves, and sends frames.

import init, { fileLimit, start } from "./quadrille.js";
import { Store } from "./store.js";

/** @import { Browser, Session } from "./quadrille.js" */
/** @import { Command, Report } from "./types.js" */
/** @typedef {(session: Session) => void} Action */

/** Long work goes on for this many milliseconds before keys and other tabs get their turn. */
const SLICE = 20;
/** While long work goes on, its progress is drawn this often. */
const PROGRESS = 50;
/** A key is saved at once, unless that would take more than this share of the time. */
const SAVING_SHARE = 0.1;

const store = new Store("quadrille");
const storeOpened = store.open();
/** @type {Session | undefined} */
let session;
/** @type {Action[]} */
const queue = [];
let arrivals = Promise.resolve();
let [done, running, timer] = [0, false, 0];
let [tickedAt, drawnAt, saveFrom] = [0, 0, 0];
let [lastStatus, couldSave] = ["", true];
/** @type {Browser} */
let host;

/** @param {Report} report */
const tell = (report) => postMessage(report);

/** @param {unknown} error */
function crash(error) {
  tell({ is: "crash", cause: String(error) });
  close();
}

/** @param {string} address @returns {Browser} */
const browser = (address) => ({
  read: (name, most) => store.read(name, most),
  write: (name, bytes) => store.write(name, bytes),
  remove: (name) => store.remove(name),
  list: (folder) => store.list(folder),
  randomize: (bytes) => void crypto.getRandomValues(bytes),
  now: () => Date.now(),
  address: () => address,
  download: (name, bytes) => tell({ is: "download", name, bytes }),
  pickFile: () => tell({ is: "pick" }),
  copy: (text) => tell({ is: "copy", text }),
});

/** Reads a file only so far as to show that it is too large. @param {File} file */
async function openFile(file) {
  try {
    const bytes = new Uint8Array(await file.slice(0, fileLimit() + 1).arrayBuffer());
    return /** @type {Action} */ ((session) => session.file(file.name, bytes));
  } catch {
    const why = `Cannot read ${file.name}: it is a folder, or it has been moved.`;
    return /** @type {Action} */ ((session) => session.notice(why));
  }
}

/** @param {Command} command @returns {Promise<Action>} */
async function prepare(command) {
  switch (command.is) {
    case "start":
      host = browser(command.address);
      await Promise.all([init({ module_or_path: command.module }), storeOpened]);
      tickedAt = performance.now();
      return () => {};
    case "key":
      return (session) => session.key(command.name, command.motion);
    case "click":
      return (session) => session.click(command.column, command.row);
    case "scroll":
      return (session) => session.scroll(command.notches);
    case "paste":
      return (session) => session.paste(command.text);
    case "file":
      return openFile(command.file);
    case "link":
      return (session) => session.follow(command.fragment);
    case "resize":
      return (session) => session.resize(command.columns, command.rows);
    case "save":
      return (session) => session.save();
  }
}

/** @param {Session} session */
function tick(session) {
  const elapsed = Math.floor(performance.now() - tickedAt);
  tickedAt += elapsed;
  session.tick(elapsed);
}

/** @param {Session} session */
function draw(session) {
  const json = session.frame();
  if (json) tell({ is: "frame", json });
  drawnAt = performance.now();
}

/** @param {Session} session */
function save(session) {
  const began = performance.now();
  session.save();
  saveFrom = began + (performance.now() - began) / SAVING_SHARE;
  // Saving may have something to say.
  draw(session);
}

/** Obeys every waiting command, or else does a slice of whatever is due. */
function step() {
  session ??= start(host);
  const began = performance.now();
  // Storage has just come back: what was refused meanwhile can be saved.
  if (!couldSave && !store.fault) save(session);
  couldSave = !store.fault;
  tick(session);
  if (queue.length === 0) {
    while (session.wake() === 0 && performance.now() < began + SLICE) tick(session);
    if (session.wake() !== 0 || began >= drawnAt + PROGRESS) draw(session);
    return;
  }
  for (const action of queue.splice(0)) {
    action(session);
    // A page learns where its hotspots are by drawing.
    draw(session);
    done += 1;
  }
  if (began >= saveFrom) save(session);
}

function reportStatus() {
  const status = { done, working: session?.wake() === 0, fault: store.fault };
  const text = JSON.stringify(status);
  if (text !== lastStatus) tell({ is: "status", ...status });
  lastStatus = text;
}

/** Unlike a timer, a message to oneself is not delayed. */
const soon = new MessageChannel();
soon.port1.onmessage = run;

function run() {
  if (running) return;
  running = true;
  clearTimeout(timer);
  store.transact(step).then(() => {
    running = false;
    reportStatus();
    const wait = queue.length > 0 ? 0 : session?.wake();
    if (wait === 0) soon.port2.postMessage(null);
    else if (wait !== undefined) timer = setTimeout(run, tickedAt + wait + 1 - performance.now());
  }, crash);
}

addEventListener("message", (/** @type {MessageEvent<Command[]>} */ { data: commands }) => {
  // Commands keep their order, though some must first wait for a file or the module.
  arrivals = arrivals
    .then(async () => {
      for (const command of commands) queue.push(await prepare(command));
      run();
    })
    .catch(crash);
});
