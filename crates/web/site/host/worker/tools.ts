// Answers the workbench's queries, in order, off the page's own thread.

import { initSync, Tools } from "../../built/tools.js";
import type { ToolsAnswer, ToolsRequest } from "../messages";

let tools: Tools | undefined;

/** Rust's strings cannot hold half of a surrogate pair. */
const wellFormed = (_key: string, value: unknown) =>
  typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;

function answer({ query, bytes }: ToolsRequest): ToolsAnswer {
  try {
    tools ??= Tools.start();
    return { json: tools.ask(JSON.stringify(query, wellFormed), bytes), bytes: tools.takeBytes() };
  } catch (error) {
    const value = `the tools have stopped (${String(error)}): reload the page to go on`;
    return { json: JSON.stringify({ is: "refusal", value }), bytes: new Uint8Array() };
  }
}

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | ToolsRequest>) => {
  if (data instanceof WebAssembly.Module) initSync({ module: data });
  else postMessage(answer(data));
});
