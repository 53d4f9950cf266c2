// How a file that was opened on the games' page gets to the workbench's.

import type { Handover } from "../../host/messages";
import { token } from "./activity";
import { tryTo } from "./storage";

/** What stands for a project's id in the address of a file that waits. */
export const INBOX = "inbox:";

/** Leaves a file for the workbench, and gives the address that opens it. */
export async function leave(handover: Handover): Promise<string> {
  const key = token();
  await tryTo((it) => it.put("inbox", key, handover));
  return `workbench.html#/${INBOX}${key}`;
}

export function collect(id: string): Promise<Handover | undefined> {
  const key = id.slice(INBOX.length);
  return tryTo(
    async (it) => (await Promise.all([it.get("inbox", key), it.remove("inbox", key)]))[0],
  );
}
