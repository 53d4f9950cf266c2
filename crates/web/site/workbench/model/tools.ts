// The Rust tools, each set of them in a worker of its own.

import toolsUrl from "../../built/tools_bg.wasm?url";
import type { Query, Reply } from "../../generated";
import type { ToolsAnswer, ToolsRequest } from "../../host/messages";
// A worker made from a blob inherits the page's content security policy.
import ToolsWorker from "../../host/worker/tools?worker&inline";

export type Answer<Q extends Query> = Extract<Reply, { is: Q["is"] }>["value"];

let compiled: Promise<WebAssembly.Module> | undefined;

/** Fetches and compiles the module once, unless that fails. */
export function loadTools(): Promise<WebAssembly.Module> {
  async function compile() {
    try {
      return await WebAssembly.compile(await (await fetch(toolsUrl)).arrayBuffer());
    } catch {
      compiled = undefined;
      throw new Error("the tools could not be fetched: check the connection, and try again");
    }
  }
  return (compiled ??= compile());
}

export class Tools {
  #worker: Worker | undefined;
  #waiting: { resolve: (answer: ToolsAnswer) => void; reject: (cause: Error) => void }[] = [];
  #isClosed = false;

  /** Queries are answered in the order in which they are asked. A refusal is thrown. */
  async ask<Q extends Query>(query: Q, bytes?: Uint8Array): Promise<Answer<Q>> {
    return (await this.askWithFile(query, bytes)).value;
  }

  /** The same, with the file that the reply comes with. */
  async askWithFile<Q extends Query>(query: Q, bytes: Uint8Array = new Uint8Array()) {
    const module = await loadTools();
    if (this.#isClosed) throw new Error("it was cancelled");
    this.#worker ??= this.#start(module);
    this.#worker.postMessage({ query, bytes } satisfies ToolsRequest);
    const answer = await new Promise<ToolsAnswer>((resolve, reject) =>
      this.#waiting.push({ resolve, reject }),
    );
    const reply = JSON.parse(answer.json) as Reply;
    if (reply.is === "refusal") throw new Error(reply.value);
    return { value: reply.value as Answer<Q>, bytes: answer.bytes };
  }

  /** Ends the worker at once, whatever it is doing. */
  close(cause = "it was cancelled"): void {
    this.#isClosed = true;
    this.#worker?.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(new Error(cause));
  }

  #start(module: WebAssembly.Module): Worker {
    const worker = new ToolsWorker();
    worker.onmessage = ({ data }: MessageEvent<ToolsAnswer>) =>
      this.#waiting.shift()?.resolve(data);
    worker.onerror = () => this.close("the tools did not start: reload the page");
    worker.postMessage(module);
    return worker;
  }
}

/** For what is about no scenario. It never compiles, so typing never waits behind that. */
export const quickTools = new Tools();
