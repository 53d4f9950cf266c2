// Starts the worker, fetches its module for it, and carries messages both ways.

import gamesUrl from "../built/games_bg.wasm?url";
import type { Command, Part, Report, Request } from "./messages";
import { isInstalled, onceInstalled } from "./offline";
// A worker made from a blob inherits the page's content security policy. One from a file would not.
import GamesWorker from "./worker/main?worker&inline";

const PART_URLS = import.meta.glob<string>("../built/*.part.wasm", {
  query: "?url",
  import: "default",
  eager: true,
});

async function download(url: string): Promise<ArrayBuffer | undefined> {
  try {
    const response = await fetch(url);
    return response.ok ? await response.arrayBuffer() : undefined;
  } catch {
    return undefined;
  }
}

/** An installed site has every part at hand, and its worker may not be able to reach that copy. */
function listParts(): Promise<Part[]> {
  const parts = Object.entries(PART_URLS).map(async ([path, url]) => ({
    name: path.replace(/.*\/|\..*/g, ""),
    url: new URL(url, location.href).href,
    bytes: isInstalled() ? await download(url) : undefined,
  }));
  return Promise.all(parts);
}

export class Channel {
  /** How many commands have been sent. */
  sent = 0;
  #worker = new GamesWorker();
  /** The commands that wait for the games to arrive. */
  #early: Command[] | undefined = [];

  constructor(listener: (report: Report) => void) {
    this.#worker.addEventListener("message", ({ data }: MessageEvent<Report>) => listener(data));
    this.#worker.addEventListener("error", (event) => {
      listener({ is: "crash", cause: event.message ?? "its worker did not start" });
    });
    void this.#start();
    onceInstalled(async () => this.#post([{ is: "parts", parts: await listParts() }]));
  }

  send(command: Command): void {
    this.sent += 1;
    if (this.#early) this.#early.push(command);
    else this.#post([{ is: "command", command }]);
  }

  /** Has the games replace their sockets. */
  reconnect(): void {
    if (!this.#early) this.#post([{ is: "reconnect" }]);
  }

  /** Ends the worker, and with it any transaction that it has open. */
  close(): void {
    this.#worker.terminate();
  }

  #post(requests: Request[], bytes?: ArrayBuffer): void {
    this.#worker.postMessage(requests, bytes ? [bytes] : []);
  }

  async #start(): Promise<void> {
    const [bytes, parts] = await Promise.all([download(gamesUrl), listParts()]);
    const early = (this.#early ?? []).map((command): Request => ({ is: "command", command }));
    this.#early = undefined;
    const address = location.origin + location.pathname;
    this.#post(
      [{ is: "start", address }, { is: "parts", parts }, { is: "module", bytes }, ...early],
      bytes,
    );
  }
}
