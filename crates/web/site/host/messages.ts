// What the page and its worker say to each other, beside the messages that Rust defines.

import type { Message, Query } from "../generated";

/** Something for the games to do. Commands are obeyed in order. */
export type Command = Message | { is: "file"; file: File };

/** A scenario's file on its way to the workbench, and the view of it to show. */
export interface Handover {
  name: string;
  bytes: Uint8Array;
  address: string;
}

/** One game's code. The worker fetches it when it is first called, unless it has the bytes. */
export interface Part {
  name: string;
  url: string;
  bytes?: ArrayBuffer | undefined;
}

/** From the page to the worker. */
export type Request =
  | { is: "start"; address: string }
  | { is: "parts"; parts: Part[] }
  /** No bytes, if it could not be fetched. */
  | { is: "module"; bytes: ArrayBuffer | undefined }
  /** The device has woken, or its network has changed. */
  | { is: "reconnect" }
  | { is: "command"; command: Command };

/** How things stand once `done` commands have been obeyed and their saves have been tried. */
export interface Status {
  done: number;
  /** Whether a computer player is at work, or the referee has yet to answer. */
  working: boolean;
  /** The route's segment for each page over the home page. */
  trail: string[];
  /** Whether anything has been stored since the page was loaded. */
  stored: boolean;
}

/** From the worker to the page. */
export type Report =
  | { is: "frame"; json: string }
  | { is: "status"; status: Status }
  | { is: "handover"; handover: Handover }
  | { is: "fetching" }
  | { is: "download"; name: string; bytes: Uint8Array }
  | { is: "pick" }
  | { is: "copy"; text: string }
  | { is: "alert"; text: string }
  | { is: "crash"; cause: string };

/** From the workbench to one of its workers, once that has been sent the module. */
export interface ToolsRequest {
  query: Query;
  bytes: Uint8Array;
}

export interface ToolsAnswer {
  json: string;
  bytes: Uint8Array;
}
