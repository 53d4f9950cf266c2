// Runs the games, off the page's own thread: obeys commands, keeps time, saves, and sends frames.

import loadGames, {
  addImports,
  type Browser,
  fileLimit,
  type Session,
  startGames,
} from "../../built/games.js";
import type { Message } from "../../generated";
import type { Command, Report, Request } from "../messages";
import { Network } from "./network";
import { Parts } from "./parts";
import { RETRY, Store } from "./store";

type Action = (session: Session) => void;

/** Long work goes on for this many milliseconds before input and other tabs get their turn. */
const SLICE = 10;
/** While long work goes on, its progress is drawn this often. */
const PROGRESS = 50;
/** An input is saved at once, unless that would take more than this share of the time. */
const SAVING_SHARE = 0.1;

const store = new Store("quadrille");
const storeOpened = store.open();
const parts = new Parts(() => {
  postMessage({ is: "fetching" } satisfies Report);
  saysLoading = true;
});
const queue: Action[] = [];
/** Reports that wait to learn whether what their step wrote was stored. */
const held: Report[] = [];
let address = "";
let session: Session | undefined;
let arrivals = Promise.resolve();
let [done, running, timer] = [0, false, 0];
let [tickedAt, drawnAt, saveFrom] = [0, 0, 0];
let lastStatus = "";
/** Whether the page shows a notice of its own, which only a new frame takes away. */
let saysLoading = false;
/** The fault of the store that the games last had the chance to notice. */
let knownFault: string | undefined;
/** Whether something has come over the network since the last tick. */
let hasArrival = false;

const network = new Network(() => {
  hasArrival = true;
  run();
});

function tell(report: Report): void {
  if (store.isChanging || held.length > 0) held.push(report);
  else postMessage(report);
}

function crash(error: unknown): void {
  postMessage({ is: "crash", cause: String(error) } satisfies Report);
  close();
}

const browser: Browser = {
  read: (name, most) => store.read(name, most),
  write: (name, bytes) => store.write(name, bytes),
  remove: (name) => store.remove(name),
  list: (folder) => store.list(folder),
  fault: () => store.fault,
  randomize: (bytes) => void crypto.getRandomValues(bytes as Uint8Array<ArrayBuffer>),
  now: () => Date.now(),
  address: () => address,
  download: (name, bytes) => tell({ is: "download", name, bytes }),
  pickFile: () => tell({ is: "pick" }),
  copy: (text) => tell({ is: "copy", text }),
  alert: (text) => tell({ is: "alert", text }),
  request: (...call) => network.request(...call),
  listen: (url, greeting) => network.listen(url, greeting),
};

const obey = (session: Session, message: Message) => session.obey(JSON.stringify(message));

async function prepare(command: Command): Promise<Action> {
  if (command.is !== "file") return (session) => obey(session, command);
  const { file } = command;
  try {
    // A file is read only so far as to show that it is too large.
    const bytes = new Uint8Array(await file.slice(0, fileLimit() + 1).arrayBuffer());
    return (session) => session.openFile(file.name, bytes);
  } catch {
    const text = "It cannot be read: it is a folder, or it has been moved.";
    return (session) => obey(session, { is: "show", title: file.name, text });
  }
}

function tick(session: Session): void {
  const elapsed = Math.floor(performance.now() - tickedAt);
  tickedAt += elapsed;
  hasArrival = false;
  session.tick(elapsed);
}

function draw(session: Session): void {
  const json = session.frame();
  if (json) tell({ is: "frame", json });
  drawnAt = performance.now();
}

function save(session: Session): void {
  const began = performance.now();
  obey(session, { is: "save" });
  saveFrom = began + (performance.now() - began) / SAVING_SHARE;
  // Saving may have something to say.
  draw(session);
}

/** Passes on the scenario that the last command opened, if any. */
function handOver(session: Session): void {
  const waiting = session.takeHandover();
  if (!waiting) return;
  const { name, bytes, address } = waiting;
  tell({ is: "handover", handover: { name, bytes, address } });
  waiting.free();
}

/** Obeys the waiting commands, or else does a slice of whatever is due. */
function step(): void {
  session ??= startGames(browser);
  const began = performance.now();
  // Either the games must learn that a save failed, or what was refused can now be saved.
  if (knownFault !== store.fault) save(session);
  knownFault = store.fault;
  tick(session);
  if (queue.length === 0) {
    while (session.wake() === 0 && performance.now() < began + SLICE) tick(session);
    if (session.wake() !== 0 || began >= drawnAt + PROGRESS) draw(session);
    return;
  }
  let json;
  while (queue.length > 0) {
    queue.shift()?.(session);
    handOver(session);
    // Each is drawn so that the next is judged against it, but only the last is worth showing.
    json = session.frame() ?? json;
    done += 1;
  }
  if (json) tell({ is: "frame", json });
  if (began >= saveFrom) save(session);
}

/** In how many milliseconds the next step is due, if ever. */
function nextStep(session: Session): number | undefined {
  if (queue.length > 0 || hasArrival || knownFault !== store.fault) return 0;
  const wait = session.wake();
  if (wait === undefined) return store.fault ? RETRY : undefined;
  return wait && Math.max(1, tickedAt + wait + 1 - performance.now());
}

/** Unlike a timer, a message to oneself is not delayed. */
const soon = new MessageChannel();
soon.port1.onmessage = run;

function afterStep(): void {
  running = false;
  if (!session) return;
  if (saysLoading) {
    saysLoading = false;
    session.redraw();
    draw(session);
  }
  // A frame drawn before a refusal may say that the game is saved. The next step draws another.
  const refused = store.fault !== undefined && knownFault === undefined;
  if (refused) session.redraw();
  for (const report of held.splice(0)) if (!refused || report.is !== "frame") postMessage(report);

  const wait = nextStep(session);
  const working = wait === 0 || session.isAwaiting();
  const status = { done, working, trail: session.trail(), stored: store.hasStored };
  const text = JSON.stringify(status);
  if (text !== lastStatus) tell({ is: "status", status });
  lastStatus = text;

  if (wait === 0) soon.port2.postMessage(null);
  else if (wait !== undefined) timer = setTimeout(run, wait);
}

function run(): void {
  if (running) return;
  running = true;
  clearTimeout(timer);
  store.transact(step).then(afterStep).catch(crash);
}

async function receive(request: Request): Promise<void> {
  if (request.is === "start") {
    address = request.address;
  } else if (request.is === "parts") {
    parts.supply(request.parts);
  } else if (request.is === "reconnect") {
    network.dropSockets();
  } else if (request.is === "command") {
    queue.push(await prepare(request.command));
  } else {
    if (!request.bytes) throw new Error("the games could not be fetched");
    addImports(parts.imports());
    const [exports] = await Promise.all([
      loadGames({ module_or_path: request.bytes }),
      storeOpened,
    ]);
    parts.primary = { ...exports };
    tickedAt = performance.now();
  }
}

addEventListener("message", ({ data: requests }: MessageEvent<Request[]>) => {
  // Requests keep their order, though some must first wait for a file or a module.
  arrivals = arrivals
    .then(async () => {
      for (const request of requests) await receive(request);
      run();
    })
    .catch(crash);
});
