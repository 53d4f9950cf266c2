// A check, a solve or the adding of a room, in a worker of its own.

import type { Tool, ToolProgress } from "../../generated";
import { changed } from "./activity";
import type { Project } from "./project";
import { Tools } from "./tools";

/** Milliseconds between two drawings of the progress. */
const DRAWN_EVERY = 150;

export class Run {
  progress: ToolProgress = { words: "Starting", percent: null };
  seconds = 0;
  /** Whether it has been asked to report what it has. */
  isStopping = false;
  isCancelled = false;
  #tools = new Tools();

  /** Gives the report, the stamp of the text that it is about, and any file that it comes with. */
  async finish(project: Project, tool: Tool, settings: Record<string, string>) {
    project.flush();
    const { entry, original, text } = project.saver;
    const tools = this.#tools;
    try {
      await tools.ask({ is: "open", name: entry.name }, original);
      if (text !== undefined) await tools.ask({ is: "edit", text });
      await tools.ask({ is: "start", tool, settings });
      for (let began = performance.now(), drawn = -Infinity; ;) {
        const elapsed = Math.floor(performance.now() - began);
        const { value, bytes } = await tools.askWithFile({
          is: "advance",
          elapsed,
          stop: this.isStopping,
        });
        if (value.is === "done") return { report: value.value, stamp: entry.stamp, bytes };
        [this.progress, this.seconds] = [value.value, Math.floor(elapsed / 1000)];
        if (elapsed < drawn + DRAWN_EVERY) continue;
        drawn = elapsed;
        changed();
      }
    } finally {
      tools.close();
    }
  }

  stop(): void {
    this.isStopping = true;
    changed();
  }

  cancel(): void {
    this.isCancelled = true;
    this.#tools.close();
  }
}
