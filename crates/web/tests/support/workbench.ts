// What tests of the workbench share.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { ROOT } from "./host";
import type { Profile } from "./profile";
import type { Tab } from "./tab";

/** A bundled scenario's text. */
export const source = (name: string) =>
  readFileSync(join(ROOT, `crates/exile-scenario/scenarios/${name}.exile`), "utf8");

/** A tab at a view of a scenario, such as `levers/text`, or at the first page. */
export async function openWorkbench(profile: Profile, address = ""): Promise<Tab> {
  const tab = await profile.blank();
  await tab.page.goto(`${profile.host.address}workbench.html${address && `#/${address}`}`);
  await tab.settle();
  return tab;
}

/** Presses one of the tabs, which a phone keeps under a menu. */
export async function show(tab: Tab, name: string): Promise<void> {
  const link = tab.page.getByRole("navigation").getByRole("link", { name });
  if (!(await link.isVisible())) await tab.tap("Menu", ["ready", "working"]);
  await tab.tap(link, ["ready", "working"]);
}

/** Types at the editor's cursor, after pressing `keys`. It does not wait for the compiler. */
export async function type(tab: Tab, keys: string[], text: string): Promise<void> {
  await tab.page.locator(".cm-content").focus();
  for (const key of keys) await tab.page.keyboard.press(key);
  await tab.page.keyboard.type(text);
}

/** The lines of the editor that are in sight. */
export const editorText = (tab: Tab) => tab.page.locator(".cm-content").innerText();
