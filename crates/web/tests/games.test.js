// Each game: played by keys, kept over a reload, and the same as in the terminal.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

import { blake3 } from "@noble/hashes/blake3";

import { course, GAMES, head } from "./games.js";
import { setUp } from "./support.js";

const fresh = setUp();

/** `record` with another first action, under a checksum that hides the change. @param {string} record */
function falsify(record) {
  const lines = record.trimEnd().split("\n").slice(0, -1);
  const moves = lines.flatMap((line, at) => (line.startsWith("1 ") ? [at] : []));
  const other = moves.find((at) => lines[at] !== lines[moves[0]]);
  lines[moves[0]] = lines[other];
  const body = lines.join("\n");
  return `${body}\nchecksum ${Buffer.from(blake3(body)).toString("hex").slice(0, 32)}\n`;
}

for (const { name, start, play, command } of GAMES) {
  test(`${name} is played by keys, and goes on after a reload`, async (t) => {
    const { profile, terminal } = await fresh(t);
    const tab = await profile.open();
    await tab.press(`${start}?`);
    await tab.sees(/next page/);
    await tab.press(`<Escape>${play}`);
    const before = await tab.record();
    assert.equal(head(before).game, name);
    assert(head(before).actions > 0);

    await tab.reload();
    await tab.press("c");
    const after = await tab.record();
    assert.equal(head(after).id, head(before).id);
    assert.deepEqual(course(after), course(before));

    writeFileSync(terminal.path("browser.qdr"), after);
    assert.match(terminal.run("replay", "browser.qdr", "--verify"), /verified/);
  });

  test(`a terminal's record of ${name} replays to the same state hashes`, async (t) => {
    const { profile, terminal } = await fresh(t);
    terminal.run(...command, "--save=native.qdr");
    const native = terminal.read("native.qdr");
    const { actions } = head(native);
    assert(actions > 5);

    const tab = await profile.open();
    await tab.drop("native.qdr", native);
    await tab.press("r<End>");
    await tab.sees(new RegExp(`end .*${actions}/${actions}`));
    // A game that is taken over is written from the state that the replay has worked out.
    await tab.press("t");
    assert.deepEqual(course(await tab.record()), course(native));
  });
}

test("a record that does not replay is found out", async (t) => {
  const { profile, terminal } = await fresh(t);
  terminal.run(...GAMES[0].command, "--save=native.qdr");
  const tab = await profile.open();
  await tab.drop("false.qdr", falsify(terminal.read("native.qdr")));
  await tab.press("r<End>");
  await tab.sees(/differs/);
});

test("Empire's computer player makes the same moves as in the terminal", async (t) => {
  const { profile, terminal } = await fresh(t);
  terminal.run(...GAMES[2].command, "--save=before.qdr");
  const keys = "ey".repeat(3);
  terminal.run("resume", "before.qdr", `--keys=${keys}`, "--save=after.qdr");

  const tab = await profile.open();
  await tab.drop("before.qdr", terminal.read("before.qdr"));
  await tab.press(`c${keys}`);
  const computer = (record) => course(record).filter((line) => line.startsWith("2 "));
  const moves = computer(await tab.record());
  assert(moves.length > computer(terminal.read("before.qdr")).length);
  assert.deepEqual(moves, computer(terminal.read("after.qdr")));
});

test("a record is picked from the menu, and one that is cut short is refused as in the terminal", async (t) => {
  const { profile, terminal } = await fresh(t);
  terminal.run(...GAMES[0].command, "--save=whole.qdr");
  writeFileSync(terminal.path("cut.qdr"), terminal.read("whole.qdr").slice(0, -60));
  const tab = await profile.open();
  const pick = async (name, ask) => {
    const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), ask()]);
    await chooser.setFiles(terminal.path(name));
  };

  await pick("whole.qdr", () => tab.press("o"));
  await tab.sees(/Watch the replay/);
  await pick("cut.qdr", () => tab.page.getByRole("button", { name: "Open a file" }).click());
  await tab.sees(/Cannot open cut.qdr/);
  await tab.says(terminal.attempt("replay", "cut.qdr").stderr.replace("quadrille: ", ""));
});
