// What the page and its worker say to each other.

/** A row of the grid. `src/frame.rs` writes these. */
export interface Row {
  y: number;
  /** One to a cell. A cell that a wide character covers has an empty one. */
  symbols: string[];
  styles: number[];
}

/** The top page's keys, and how it wants to be treated. `src/pad.rs` writes this. */
export interface Keys {
  buttons: { key: string; does: string }[];
  arrows: string;
  diagonals: boolean;
  typing: boolean;
  selectable: boolean;
}

export interface Frame {
  columns: number;
  rows: number;
  changed: Row[];
  pad: Keys;
}

export type Motion = "down" | "repeat" | "up";

/** From the page to the worker. */
export type Command =
  | { is: "start"; module: WebAssembly.Module; address: string }
  | { is: "key"; name: string; motion: Motion }
  | { is: "click"; column: number; row: number }
  | { is: "scroll"; notches: number }
  | { is: "paste"; text: string }
  | { is: "file"; file: File }
  | { is: "link"; fragment: string }
  | { is: "resize"; columns: number; rows: number }
  | { is: "save" };

export type Send = (command: Command) => void;

/** From the worker to the page. */
export type Report =
  | { is: "frame"; json: string }
  /** `done` commands have been obeyed and what they saved is stored, unless there is a `fault`. */
  | { is: "status"; done: number; working: boolean; fault: string | undefined }
  | { is: "download"; name: string; bytes: Uint8Array }
  | { is: "pick" }
  | { is: "copy"; text: string }
  | { is: "crash"; cause: string };

/** A cell's size, in the display's own pixels. */
export interface Cell {
  width: number;
  height: number;
}
