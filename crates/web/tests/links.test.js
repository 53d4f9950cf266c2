// Links of each kind, and Empire by mail between a browser and a terminal.

import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { course } from "./games.js";
import { setUp } from "./support.js";

const fresh = setUp();
const CODE = ":69879ddb:00:0a:10:43:00:";
const LEVEL = ">####\n..#.#\n..#P#\n";
/** Ends the go, though units are idle. */
const GO = "ey";

/** @param {string} screen */
const cave = (screen) =>
  screen
    .split("\n")
    .slice(0, 24)
    .map((line) => line.slice(0, 80).trimEnd());

test("a link opens a rogue save string or seed, as the command line does", async (t) => {
  const { profile, terminal } = await fresh(t);
  for (const [text, argument] of [
    [CODE, CODE],
    ["0x2a", "--seed=42"],
  ]) {
    const tab = await profile.open(`#rogue=${text}`);
    await tab.press("d");
    assert.deepEqual(cave(await tab.text()), cave(terminal.run("rogue", argument, "--keys=d")));
    assert.equal(tab.page.url(), profile.address, "a reload must not start the game afresh");
  }
});

test("a link that is followed in an open tab leaves its game saved", async (t) => {
  const { profile } = await fresh(t);
  const tab = await profile.open("#rogue=1");
  await tab.press(".");
  await tab.page.goto(`${profile.address}#rogue=${CODE}`);
  await tab.sees(/69879ddb/);
  await tab.press(".");
  await tab.reload();
  await tab.sees(/Saved games \(2\)/);
});

test("a taxi level is dropped, shared as a link, and played from that", async (t) => {
  const { profile } = await fresh(t);
  const sender = await profile.open();
  await sender.drop("city.txt", LEVEL);
  await sender.press("c");
  const link = await sender.clipboard();
  assert(link.startsWith(`${profile.address}#taxi=`), link);

  const friend = await profile.open(new URL(link).hash);
  await friend.press("^4");
  assert.match(course(await friend.record())[0], /"level":\[">####","..#.#","..#P#"\]/);
});

test("a bad link is refused as in the terminal, and its text stays text", async (t) => {
  const { profile, terminal } = await fresh(t);
  const tab = await profile.open("#rogue=:69879ddb:00:zz:10:43:00:");
  const { stderr } = terminal.attempt("rogue", ":69879ddb:00:zz:10:43:00:", "--keys=.");
  await tab.says(stderr.replace("quadrille: ", ""));
  await tab.press("<Escape>");
  await tab.sees(/four classic games/);

  const marked = await profile.open(`#${encodeURIComponent("<b id=x>hello</b>")}`);
  await marked.sees(/unknown kind .?<b id=x>hello<\/b>/);
  await marked.drop("<i id=x>.txt", "");
  await marked.sees(/<i id=x>.txt: it is empty/);
  assert.equal(await marked.page.locator("#x").count(), 0);
});

test("a game by mail goes to and fro between a terminal and a browser", async (t) => {
  const { profile, terminal } = await fresh(t);
  /** Plays a go in the terminal, and returns the turn that it writes. */
  const terminalGo = (folder, ...args) => {
    terminal.run("empire", "mail", ...args, `--keys=${GO}`, `--out=${folder}`);
    return terminal.read(`${folder}/${readdirSync(terminal.path(folder))[0]}`);
  };

  const invitation = terminalGo("1", "new", "--name=Ada", "--opponent=Bob", "--note=Hello Bob");
  const tab = await profile.open(`#turn=${encodeURIComponent(invitation)}`);
  await tab.sees(/Ada writes: Hello Bob/);
  const reply = await tab.download(`g${GO}`);
  writeFileSync(terminal.path(reply.name), reply.text);
  const third = terminalGo("3", "open", reply.name, "--note=Your move");

  // The browser's secret must outlast the page for its next go to be accepted.
  await tab.reload();
  await tab.drop("turn.txt", third);
  await tab.sees(/Ada writes: Your move/);
  await tab.download(`g${GO}`);
  await tab.press("l");
  const link = await tab.clipboard();
  writeFileSync(terminal.path("linked.txt"), decodeURIComponent(link.split("#turn=")[1]));
  const fifth = terminalGo("5", "open", "linked.txt", "--note=Once more");

  await tab.page.evaluate((text) => navigator.clipboard.writeText(text), fifth);
  await tab.page.keyboard.press("ControlOrMeta+V");
  await tab.sees(/Ada writes: Once more/);

  const cut = await profile.open(`#turn=${encodeURIComponent(invitation).slice(0, -200)}`);
  await cut.sees(/cut short/);
});
