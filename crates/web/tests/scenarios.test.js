// Exile scenarios that are dropped on the page: linting, walking and checking them.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { head } from "./games.js";
import { setUp } from "./support.js";

const fresh = setUp();
const REFERENCE = process.env.QUADRILLE_REFERENCE;
/** The states of a page that may be in the middle of long work. */
const UNHURRIED = ["ready", "working"];

/** A tab on which a bundled scenario's text has been dropped. */
async function dropped(t, name) {
  const { profile, terminal } = await fresh(t);
  const tab = await profile.open();
  await tab.drop(`${name}.exile`, terminal.run("exile", "source", name));
  return { tab, terminal };
}

test("a check gives the terminal's verdicts, and a failing trace replays", async (t) => {
  const { tab, terminal } = await dropped(t, "register-1.0");
  await tab.press("cH<Down>no-looking<Enter>");
  const check = ["exile", "check", "register-1.0", "--party=H", "--assume=no-looking"];
  const { stdout } = terminal.attempt(...check);
  assert.match(stdout, /FAILS/);
  await tab.says(stdout.match(/[A-Z]+ +(FAILS|holds)|over \d+ states/g).join(" "));
  await tab.press("1<End>");
  await tab.sees(/end .* (\d+)\/\1 /);
});

test("a long check runs in the worker, shows its progress, and can be cancelled", async (t) => {
  const { tab } = await dropped(t, "register-repaired");
  assert.equal(tab.page.workers().length, 1);
  await tab.press("cHHNNSS<Enter>", UNHURRIED);
  const [, count] = await tab.sees(/ ([1-9][\d,]*) states.*stop and report/);
  await tab.sees(new RegExp(` (?!${count} )[\\d,]+ states.*stop and report`));
  await tab.press("<Escape>");
  await tab.sees(/The whole scenario/);
});

test("a scenario with a mistake is refused as in the terminal", async (t) => {
  const { profile, terminal } = await fresh(t);
  const text = terminal.run("exile", "source", "levers").replace(/^town/m, "twon");
  writeFileSync(terminal.path("bad.exile"), text);
  const [, cause] = terminal.attempt("exile", "lint", "bad.exile").stderr.match(/error: (.{20})/);
  const tab = await profile.open();
  await tab.drop("bad.exile", text);
  await tab.says(cause);
});

test("a file that is over the limit is refused", async (t) => {
  const { profile } = await fresh(t);
  const tab = await profile.open();
  await tab.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(70 << 20)], "film.exs"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await tab.sees(/film.exs: it is larger than the limit/);
});

const skip = !REFERENCE && "real scenarios are not in the repository: set QUADRILLE_REFERENCE";
test("a reference .exs file is linted and walked", { skip }, async (t) => {
  const { profile, terminal } = await fresh(t);
  const path = join(REFERENCE, "exile/valleydy.exs");
  const { title } = JSON.parse(terminal.run("exile", "info", path, "--json"));
  const tab = await profile.open();
  await tab.drop("valleydy.exs", readFileSync(path));
  assert((await tab.words()).includes(title));

  await tab.press("l");
  const [summary] = terminal.attempt("exile", "lint", path).stdout.match(/\w+ defects?/);
  await tab.sees(new RegExp(`Lint: .*${summary}`));

  await tab.press(`<Escape><Enter><Enter>${"<Enter><Up><Left>".repeat(3)}`);
  const record = await tab.record();
  assert(head(record).actions > 0);
  writeFileSync(terminal.path("walk.qdr"), record);
  assert.match(terminal.run("replay", "walk.qdr", "--verify"), /verified/);
});
