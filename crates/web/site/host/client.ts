// The page's one way to the games: it sends what the player does, and is given frames to draw.

import homeFrames from "virtual:home-frames";

import type { Frame, HostInput, Medium, Message } from "../generated";
import { notify } from "./alerts";
import { Channel } from "./channel";
import { copy, download, pickFile, watchFiles } from "./files";
import { History } from "./history";
import type { Command, Handover, Report, Status } from "./messages";
import { isInstalled, Offline } from "./offline";

export type { Frame, HostInput };

/**
 * `busy` until every input has been obeyed and stored, and then `working` while a computer player
 * or one of the workbench's tools goes on.
 */
export type ClientState = "busy" | "working" | "ready" | "stopped";

/** Makes what keeps the browser's address in step with the pages. It opens pages by `send`. */
type HistoryMaker = (
  send: (message: Message) => void,
) => Pick<History, "beginsAtHome" | "isMoving" | "show">;

type Listener = (frame: Frame) => void;

const NO_PAGES: Frame = { pages: [], notice: null, unsaved: false, typing: false };

export class Client {
  /** The latest frame. It has no pages while there is nothing to show but its notice. */
  frame: Frame = NO_PAGES;
  #listeners = new Set<Listener>();
  #channel = new Channel((report) => this.#receive(report));
  #history: ReturnType<HistoryMaker>;
  #offline = new Offline(() => this.#isIdle());
  #status: Status | undefined;
  /** How many commands had been sent after the latest move through the history. */
  #movedAt = 0;
  /** Whether the frame is the home page as the build drew it, with the games still on their way. */
  #isPreview = false;
  /** Closes the sheet that the site has put over the pages, if any. */
  #closeSheet: (() => void) | undefined;
  #hasInput = false;
  #hasStopped = false;
  /** Whether the workbench is about to take this page's place. */
  #isLeaving = false;

  constructor(medium: Medium, makeHistory: HistoryMaker) {
    this.setMedium(medium);
    this.#history = makeHistory((message) => {
      // The page that stopped the games may do so again, so there must be a way out of it.
      if (this.#hasStopped) location.reload();
      this.#closeSheet?.();
      this.#closeSheet = undefined;
      this.#command(message);
      this.#movedAt = this.#channel.sent;
    });
    // An installed site has its games at once, and their home page may differ from a newcomer's.
    if (this.#history.beginsAtHome && !isInstalled()) {
      this.frame = homeFrames[medium === "touch" ? "touch" : "desktop"];
      this.#isPreview = true;
    }
    for (const leaving of ["blur", "visibilitychange", "pagehide"]) {
      addEventListener(leaving, () => this.#command({ is: "save" }));
    }
    for (const change of ["online", "offline", "visibilitychange"]) {
      addEventListener(change, () => {
        if (change !== "visibilitychange" || !document.hidden) this.#channel.reconnect();
      });
    }
    // A page that is kept for Back has its worker frozen. WebKit does that even in the middle of a
    // transaction, which would lock every other page out of the store.
    addEventListener("pagehide", ({ persisted }) => {
      if (!persisted || this.frame.unsaved) return;
      this.#channel.close();
      addEventListener("pageshow", () => location.reload());
    });
    addEventListener("beforeunload", (event) => {
      this.#command({ is: "save" });
      if (this.frame.unsaved) event.preventDefault();
    });
  }

  get state(): ClientState {
    if (this.#hasStopped) return "stopped";
    if (this.#isLeaving || !this.#isSettled()) return "busy";
    return this.#status?.working ? "working" : "ready";
  }

  /** Takes what is dropped or pasted on the page. */
  watchFiles(): void {
    watchFiles(this.#command);
  }

  /** Calls `listener` with the present frame, if any, and each later one. Returns how to stop. */
  subscribe = (listener: Listener): (() => void) => {
    this.#listeners.add(listener);
    if (this.frame !== NO_PAGES) listener(this.frame);
    return () => void this.#listeners.delete(listener);
  };

  send = (input: HostInput): void => {
    const top = this.frame.pages.at(-1);
    if (!top) return;
    this.#hasInput = true;
    // Keys may be typed ahead, but a click means only what was under it.
    const isAimed = input.is === "trigger" || input.is === "square";
    const seen = isAimed ? { page: top.id, stage: top.scene.stage } : null;
    this.#command({ is: "input", input, seen });
    if (this.#isPreview && isAimed) this.#show({ ...this.frame, notice: "Loading…" });
  };

  setMedium = (medium: Medium): void => this.#command({ is: "medium", medium });

  openFile = (file: File): void => this.#command({ is: "file", file });

  /** Shows the browser's file picker, and opens what is chosen. */
  pickFile = (): void => pickFile(this.#command);

  /** Has Back call `close`, until the function that this returns is called. */
  closeOnBack = (close: () => void): (() => void) => {
    this.#closeSheet = close;
    this.#updateHistory();
    return () => {
      if (this.#closeSheet === close) this.#closeSheet = undefined;
      this.#updateHistory();
    };
  };

  #command = (command: Command): void => this.#channel.send(command);

  #show(frame: Frame): void {
    this.frame = frame;
    this.#listeners.forEach((listener) => listener(frame));
  }

  #receive(report: Report): void {
    switch (report.is) {
      case "frame":
        this.#isPreview = false;
        return this.#show(JSON.parse(report.json) as Frame);
      case "status":
        return this.#noteStatus(report.status);
      case "fetching":
        return this.#show({ ...this.frame, notice: "Loading…" });
      case "handover":
        return void this.#handOver(report.handover);
      case "download":
        return download(report.name, report.bytes);
      case "pick":
        return this.pickFile();
      case "copy":
        return void copy(report.text, this.#command);
      case "alert":
        return void notify(report.text);
      case "crash": {
        this.#hasStopped = true;
        const notice = `Quadrille has stopped (${report.cause}). Reload to go on from the last save.`;
        return this.#show({ ...this.frame, notice });
      }
    }
  }

  #isSettled(): boolean {
    return this.#status?.done === this.#channel.sent && !this.#history.isMoving;
  }

  async #handOver(handover: Handover): Promise<void> {
    this.#isLeaving = true;
    try {
      const address = await (await import("../workbench/model/inbox")).leave(handover);
      while (!this.#isSettled()) await new Promise((later) => setTimeout(later, 20));
      location.assign(address);
    } catch {
      const text =
        "The workbench could not be fetched. Check the connection, reload, and open the file again.";
      this.#command({ is: "show", title: handover.name, text });
      this.#isLeaving = false;
    }
  }

  #noteStatus(status: Status): void {
    const before = this.#status;
    this.#status = status;
    this.#updateHistory();
    // Its downloads would have competed with the games' own.
    if (!before) void this.#offline.install();
    // Firefox asks the player, so this waits until there is something to keep.
    if (status.stored && !before?.stored) navigator.storage?.persist?.().catch(() => {});
  }

  #updateHistory(): void {
    // Until the games have followed a move through the history, their trail is out of date.
    if (!this.#status || this.#status.done < this.#movedAt) return;
    this.#history.show([...this.#status.trail, ...(this.#closeSheet ? ["sheet"] : [])]);
  }

  #isIdle(): boolean {
    const isAtHome = this.#status?.trail.length === 0 && !this.frame.unsaved;
    return isAtHome && (document.hidden || !this.#hasInput);
  }
}

/** Starts the games. The client is also `window.quadrille`, for tests and the console. */
export function connect(medium: Medium): Client {
  const quadrille = new Client(medium, (send) => new History(send));
  quadrille.watchFiles();
  Object.assign(window, { quadrille });
  return quadrille;
}
