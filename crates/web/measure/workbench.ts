// Prints how long the workbench takes on a .exs file of 8,000 nodes. Run it on an idle machine.

import { readFileSync } from "node:fs";

import { chromium } from "playwright-core";

import { launchOptions, Profile } from "../tests/support/profile";
import type { Tab } from "../tests/support/tab";
import { Terminal } from "../tests/support/terminal";
import { openWorkbench, show } from "../tests/support/workbench";
import { largeScenario } from "./large-scenario";
import { report } from "./report";

const [TOWNS, OPENINGS, TRIES] = [80, 5, 20];

declare global {
  var times: number[];
  var large: File;
  /** In the page: the milliseconds from `act` until the page's heading has `words` in it. */
  var time: (act: () => void, words: string) => Promise<number>;
}

function defineTime(): void {
  globalThis.time = async (act, words) => {
    const began = performance.now();
    act();
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector("h2")?.textContent?.includes(words));
    await new Promise((painted) => setTimeout(painted));
    return performance.now() - began;
  };
}

function supply(tab: Tab, file: Buffer): Promise<void> {
  return tab.page.evaluate((base64) => {
    globalThis.large = new File(
      [Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))],
      "large.exs",
    );
  }, file.toString("base64"));
}

function search(tab: Tab, words: string): Promise<number> {
  return tab.page.getByRole("textbox").evaluate((box: HTMLInputElement, value) => {
    return time(() => Object.assign(box, { value }).dispatchEvent(new Event("input")), value);
  }, words);
}

function jump(tab: Tab, address: string, words: string): Promise<number> {
  const hash = `${tab.fragment().split("/", 2).join("/")}/${address}`;
  return tab.page.evaluate(({ hash, words }) => time(() => (location.hash = hash), words), {
    hash,
    words,
  });
}

const browser = await chromium.launch(launchOptions());
const devtools = await browser.newBrowserCDPSession();

/** The processor time that all of the browser has used, in milliseconds. */
async function used(): Promise<number> {
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime * 1000, 0);
}

/** The time that `act` gives, and the processor time that it took, which a busy machine keeps. */
async function sample(act: () => Promise<number>): Promise<[number, number]> {
  const before = await used();
  return [await act(), (await used()) - before];
}

function reportBoth(what: string, samples: [number, number][]): void {
  report(
    what,
    samples.map(([time]) => time),
  );
  report(
    "  processor time, in all processes",
    samples.map(([, time]) => time),
  );
}

async function repeat(tab: Tab, what: string, act: (index: number) => Promise<number>) {
  const samples = [];
  for (let index = 0; index < TRIES; index++) {
    await tab.page.waitForTimeout(200);
    samples.push(await sample(() => act(index)));
  }
  reportBoth(what, samples);
}

/** Types in bursts, so that the compiler is at work during most of them. */
async function timeTyping(tab: Tab): Promise<void> {
  await tab.page.locator(".cm-content").focus();
  await tab.page.keyboard.press("End");
  await tab.page.evaluate(() => {
    globalThis.times = [];
    addEventListener("keydown", ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - timeStamp))),
    );
  });
  for (let burst = 0; burst < TRIES / 2; burst++) {
    await tab.page.keyboard.type(" more words", { delay: 80 });
    await tab.page.waitForTimeout(300);
  }
  report("a key to its frame, while compiling", await tab.page.evaluate(() => times));
  const waits = [];
  await tab.page.keyboard.press("Control+End");
  for (const index of [0, 1, 2, 3, 4, 5]) {
    await tab.settle();
    const began = performance.now();
    await tab.page.keyboard.press(index % 2 ? "Backspace" : "7");
    await tab.page.getByText(index % 2 ? "It compiles" : /^\d+ errors?$/).waitFor();
    waits.push(performance.now() - began);
  }
  report("a key to the compiler's verdict", waits);
}

const terminal = new Terminal();
terminal.write("large.exile", largeScenario(TOWNS));
terminal.run("exile", "build", "large.exile", "-o", "large.exs");
const file = readFileSync(terminal.path("large.exs"));
const { nodes_in_use_total } = JSON.parse(terminal.run("exile", "info", "large.exs", "--json"));
terminal.close();
console.log(`${nodes_in_use_total} nodes in ${file.length} bytes`);
console.log(`${"Milliseconds".padEnd(40)}  median     95%    most  count`);

const openings = [];
for (let count = 1; count <= OPENINGS; count++) {
  const profile = await Profile.start(browser);
  await profile.context.addInitScript(defineTime);
  const tab = await openWorkbench(profile);
  await supply(tab, file);
  openings.push(
    await sample(() => tab.page.evaluate(() => time(() => quadrille.openFile(large), "Large"))),
  );
  if (count === OPENINGS) {
    reportBoth("opening, with the lint", openings);
    await tab.page.waitForTimeout(2000);
    const searches = [
      "lantern",
      "room 1234",
      "set flag",
      "town 70 node 12",
      "e",
      "45:3",
      "zeppelin",
    ];
    await repeat(tab, "a search", (it) => search(tab, searches[it % searches.length] ?? ""));
    await repeat(tab, "a jump to a node", (it) =>
      jump(tab, `node/town${it * 3}/${it * 5}`, `Node ${it * 5}:`),
    );
    await repeat(tab, "a jump to a flag", (it) =>
      jump(tab, `flag/${it + 1}:3`, `Flag ${it + 1}:3`),
    );
    await repeat(tab, "a jump to a town", (it) =>
      jump(tab, `place/town${it * 3}`, `Town ${it * 3} `),
    );
    await show(tab, "Text");
    await tab.page.locator(".cm-content").focus();
    await tab.page.keyboard.press("ArrowDown");
    await timeTyping(tab);
  }
  await profile.close();
}
await browser.close();
