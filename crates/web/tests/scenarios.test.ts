// Scenario files: how they reach the workbench, and how edits to them are kept.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { DESKTOP, head, ROOT, setUp } from "./support";
import { plantStore } from "./support/store";
import { editorText, openWorkbench, show, source, type } from "./support/workbench";

const fresh = setUp();
const LEVERS = source("levers");
const titled = (title: string) => LEVERS.replace(/^title .*/m, `title "${title}"`);
const isOfWorkbench = (name: string) => /tools_bg|workbench/.test(name);

test("the workbench is fetched only when it is used, and then works offline", async (t) => {
  const { profile } = await fresh(t, { ...DESKTOP, serviceWorkers: "allow" });
  const tab = await profile.open("#/new-exile");
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller);
  assert.deepEqual(profile.host.requests.filter(isOfWorkbench), []);
  await tab.follow("Scenario workbench");
  await tab.follow("levers");
  await show(tab, "Text");
  profile.host.isDown = true;
  await tab.reload();
  assert.match(await editorText(tab), /The Gatehouse/);
});

test("a scenario dropped on a game opens in the workbench, and Back returns to the game", async (t) => {
  const { profile } = await fresh(t);
  const tab = await profile.open("#rogue=1");
  await tab.press(".");
  const game = tab.fragment();
  await tab.drop("shopping.txt", "Eggs, and some milk.");
  await tab.sees(/shopping.txt: it is not a file that Quadrille opens/);
  await tab.press("<Esc>");
  await tab.drop("mine.exile", titled("Mine"));
  await tab.sees(/Mine mine\.exile.*No defects/);
  await tab.back();
  assert.equal(tab.fragment(), game);
  assert.equal(head(await tab.record()).actions, 1);
});

test("the address of a file that an earlier release remembered opens its report", async (t) => {
  const { profile } = await fresh(t);
  await plantStore(profile, [
    { name: "recent/00000000001-1a2b", revision: 1, text: `old.exile\n${titled("Old")}` },
  ]);
  const tab = await profile.open("#/file:1a2b/flags");
  await tab.sees(/Old old\.exile.*200:0 \(lifted\)/);
});

test("a text opens however it was saved, even with errors, and what is no scenario is refused", async (t) => {
  const { profile } = await fresh(t);
  const tab = await openWorkbench(profile);
  for (const [name, contents, words] of [
    ["wide.exile", Buffer.from(`\ufeff${titled("Пещера")}`, "utf16le"), /Пещера/],
    [
      "ansi.exile",
      Buffer.from(titled("Caf\xe9 \x80").replaceAll("\n", "\r\n"), "latin1"),
      /Café €/,
    ],
    ["tags.exile", titled("<img src=x onerror=alert(1)>"), /<img src=x/],
    [
      "stray.exile",
      Buffer.concat([Buffer.from(titled("Café")), Buffer.of(0xff)]),
      /not valid in UTF-8/,
    ],
    ["shopping.txt", "Eggs, and some milk.", /shopping.txt: it is not an Exile scenario/],
    ["bad.exile", LEVERS.replace(/^party/m, "prty"), /Line 4.*did you mean `party`/],
  ] as const) {
    await tab.drop(name, contents);
    await tab.sees(words);
  }
  await tab.page.evaluate(() => quadrille.openFile(new File([new Uint8Array(70 << 20)], "a.exs")));
  await tab.sees(/a.exs: it is larger than the limit/);
});

test("a modern scenario's folder is opened by the picker", async (t) => {
  const { profile } = await fresh(t);
  const tab = await openWorkbench(profile);
  const [picker] = await Promise.all([
    tab.page.waitForEvent("filechooser"),
    tab.tap("Open a folder"),
  ]);
  await picker.setFiles(join(ROOT, "crates/exile-scenario/tests/boes/tower"));
  await tab.sees(/tower\.boes.*Open Blades of Exile/);
});

test("edits outlast an instant reload, errors, and another file of the same name", async (t) => {
  const { profile } = await fresh(t);
  const tab = await openWorkbench(profile);
  await tab.drop("mine.exile", titled("First"));
  await show(tab, "Text");
  await type(tab, [], "oops ");
  await tab.page.reload();
  await tab.sees(/1 error/);
  assert.match(await editorText(tab), /^oops # A puzzle/);

  await tab.drop("mine.exile", titled("Second"));
  await tab.sees(/Second mine\.exile/);
  await tab.drop("mine.exile", titled("First"));
  await tab.sees(/opened before/);
  assert.match(await editorText(tab), /^oops /);
  await show(tab, "Download");
  assert.equal((await tab.download(() => tab.tap("Download the original"))).text, titled("First"));
});

test("two tabs that edit one scenario keep both texts", async (t) => {
  const { profile } = await fresh(t);
  const [first, second] = [
    await openWorkbench(profile, "levers/text"),
    await openWorkbench(profile, "levers/text"),
  ];
  // A tab that is returned to takes up the other's edits, unless it already has its own.
  await second.page.evaluate(() =>
    addEventListener("focus", (it) => it.stopImmediatePropagation(), true),
  );
  await type(first, ["End"], " one");
  await first.sees(/edits saved/);
  await type(second, ["End"], " two");
  await second.sees(/goes on with a copy/);
  for (const [tab, words] of [
    [first, /lock\. one\n/],
    [second, /lock\. two\n/],
  ] as const) {
    await tab.reload();
    assert.match(await editorText(tab), words);
  }
});

test("storage that is full is reported, loses no edit, and is used again when it has room", async (t) => {
  const { profile } = await fresh(t);
  const devtools = await profile.context.newCDPSession((await profile.blank()).page);
  const { origin } = new URL(profile.host.address);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  const tab = await openWorkbench(profile, "levers/text");
  await type(tab, ["End"], " kept");
  await tab.sees(/Not saved/);
  assert.match((await tab.download(() => tab.tap("Download the text"))).text, /lock\. kept\n/);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await tab.sees(/edits saved/);
  await tab.reload();
  assert.match(await editorText(tab), /lock\. kept\n/);
});
