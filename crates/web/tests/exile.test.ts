// Exile, by finger, mouse and keyboard.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";

import { audit, DESKTOP, PHONE, setUp, type Tab } from "./support";

const fresh = setUp();

const VAULT = `
title "The Vault"
special horn "Horn" "It is loud." held on-use=blow
item apple
monster rat level=1 health=1
flag open
blow: Display Message "Parp."
town vault "The Vault"
map
  ##########
  #T.@.$#r.#
  #.....+..#
  #*....#.>#
  ##########
legend
  T  rune    spot=password
  *  rune    spot=count
  >  stairs  spot=out
  $  item=apple
  r  creature=rat hostile
end
password: Text Response? answer="please" then=yes
yes:      Display Small Message "Accepted."
count:    Increment Flag open
          Increment Flag open
out:      End Scenario
`;

const MARCH = readFileSync(new URL("../../exile-ui/tests/exile/march.exile", import.meta.url));

async function focus(tab: Tab): Promise<string> {
  return String((await tab.scene()).boards[0]?.focus);
}

/** Taps a square, and waits for the walk to end. */
async function walk(tab: Tab, x: number, y: number): Promise<void> {
  await tab.tapSquare(x, y);
  await arrive(tab);
}

async function arrive(tab: Tab): Promise<void> {
  const isWalking = async () =>
    (await tab.scene()).boards[0]?.marks.some((it) => it.kind === "goal");
  await tab.until(async () => !(await isWalking()));
}

/** Presses a button that is under "More" where there is little room. */
async function choose(tab: Tab, name: string): Promise<void> {
  if (!(await (await tab.button(name)).isVisible())) await tab.tap(/^More$/);
  await tab.tap(name);
}

async function enter(tab: Tab, scenario: string | Buffer): Promise<void> {
  await tab.drop("mine.exile", scenario);
  await tab.follow(/^Play$/);
  await tab.tap("begin");
}

// Most of their time goes on pausing between taps.
describe("Exile", { concurrency: 2 }, () => {
  test("by touch: one tap starts the demo, and a reload keeps its messages and undo", async (t) => {
    const { profile } = await fresh(t, PHONE);
    const tab = await profile.open();
    await tab.tap(/^Exile/);
    await tab.sees(/Each spring the bell/);
    await audit(tab);
    await tab.tap("Begin");
    await tab.tap(/^(right|east)$/i);
    for (const answer of ["No", "Yes", "4", "OK", "combat"]) await tab.tap(answer);
    await walk(tab, 6, 5);
    await tab.sees(/Tap the human rune/);
    await audit(tab);
    await tab.tap(/^(up|north).(left|west)$/i);
    await tab.sees(/one human/);

    await tab.reload();
    await tab.sees(/one human/);
    await tab.tap("undo");
    assert.equal(await focus(tab), "6,5");
    await choose(tab, "messages");
    await tab.sees(/The doorway closes behind you.*The pen scratches/);
  });

  test("by touch: the party, an answer, the pack and a flag", async (t) => {
    const { profile } = await fresh(t, PHONE);
    const tab = await profile.open();
    await tab.drop("vault.exile", VAULT);
    await tab.follow(/^Play$/);
    await tab.tap("nobody");
    await audit(tab);
    await tab.tap("begin");
    await tab.reload();
    assert.equal((await tab.scene()).boards[0]?.pieces.at(-1)?.tile, "party:HHNSH");

    await walk(tab, 1, 1);
    await tab.page.getByRole("textbox").fill("Please");
    await audit(tab);
    await tab.tap("answer");
    await tab.sees(/Accepted/);

    await choose(tab, "items");
    await audit(tab);
    await tab.tap(/^use/i);
    await tab.sees(/Parp/);
    await tab.tap("OK");

    await choose(tab, "set a flag");
    await tab.page.getByRole("textbox").fill("7");
    await tab.tap(/^set/i);
    await tab.tap(/^More$/);
    await tab.sees(/open 7\*/);
    await audit(tab);
  });

  test("by touch: a shop, the road, a fight and a spell", async (t) => {
    const { profile } = await fresh(t, PHONE);
    const tab = await profile.open();
    await enter(tab, MARCH);
    await tab.tapSquare(2, 2);
    await tab.tap("job");
    await tab.reload();
    await tab.sees(/I sell lamps/);
    await audit(tab);
    await tab.tap("lamps");
    await tab.tap(/^buy/i);
    await tab.sees(/has 30 gold/);
    await tab.tap(/^Tap again/);
    await tab.sees(/has 20 gold/);
    await audit(tab);
    await tab.press("<Esc><Esc>");

    await tab.tapSquare(9, 2);
    await tab.sees(/That way leaves town/);
    assert.equal(await focus(tab), "5,2");
    await walk(tab, 9, 2);
    assert.match(await tab.page.locator("[data-announcer]").innerText(), /Millbrook, 1 west/);
    await audit(tab);
    await tab.tap("travel");
    await tab.tap("The Old Mine");
    await tab.sees(/Something howls/);
    for (const button of ["OK", "Fight", "go on"]) await tab.tap(button);
    await tab.sees(/Water drips/);
    await tab.tap("OK");
    await walk(tab, 6, 2);
    for (const button of ["cast", /^Unlock/]) await tab.tap(button);
    await walk(tab, 5, 1);
    await tab.tap(/^fight/i);
    await tab.sees(/The party wins/);
  });

  test("by mouse: getting, single-stepping, fighting and winning", async (t) => {
    const { profile } = await fresh(t, DESKTOP);
    const tab = await profile.open();
    await enter(tab, VAULT);
    await walk(tab, 4, 1);
    await tab.tap(/^get/i);
    await tab.sees(/Taken: Apple/);

    await choose(tab, "step by node");
    await walk(tab, 1, 3);
    await tab.sees(/open: 0 → 1/);
    assert.doesNotMatch(await tab.text(), /open: 1 → 2/);
    await audit(tab);
    await tab.tap("next node");
    await tab.sees(/open: 1 → 2/);
    await choose(tab, "stop stepping");

    await tab.tap(/^combat/i);
    const rat = async () => (await tab.scene()).boards[0]?.pieces.find((it) => it.side === 2);
    await tab.until(async () => {
      const foe = await rat();
      if (foe) await walk(tab, ...foe.at);
      return !foe;
    });
    await tab.tap("end combat");
    await walk(tab, 8, 3);
    assert.equal((await tab.scene()).dialog?.kind, "win");
  });
});
