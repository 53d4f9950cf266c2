// Taxi, by finger and by mouse.

import assert from "node:assert/strict";
import { test } from "node:test";

import type { Program, Scene } from "../site/generated";
import { audit, course, DESKTOP, PHONE, PHONE_ON_ITS_SIDE, setUp, type Tab } from "./support";

const fresh = setUp();
const link = (level: string, options = "") => `#taxi=${encodeURIComponent(level)}${options}`;
/** It is won by `^3 >1 ^2`. */
const CORNER = ">###\n...#\n...P\n";
/** Player 1 wins a round with `^2`, and player 2 is too far away to. */
const DUEL = ">#P#######<\n";

const DEVICES = [
  ["finger", PHONE],
  ["mouse", DESKTOP],
] as const;

function programOf({ panels }: Scene): Program | undefined {
  return panels.flatMap(({ blocks }) => blocks).find((block) => block.is === "program")?.of;
}

/** The written cards of the first program, such as `drive 3, right 1; drive 2`. */
async function cards(tab: Tab): Promise<string> {
  const lists = programOf(await tab.scene())?.lists.map(({ cards }) =>
    cards.filter(({ states }) => !states.includes("blank")).map((it) => `${it.verb} ${it.count}`),
  );
  return (lists ?? []).flatMap((list) => list.join(", ") || []).join("; ");
}

const key = (tab: Tab, name: string) =>
  tab.page.locator(".keypad:visible").getByRole("button", { name, exact: true });
const place = (tab: Tab, list: number, index: number) =>
  tab.page.locator(".card-list").nth(list).getByRole("button").nth(index);

async function write(tab: Tab, ...names: string[]): Promise<void> {
  for (const name of names) await tab.tap(key(tab, name));
}

const cab = ({ boards }: Scene) => boards[0]?.pieces.find(({ tile }) => tile === "cab")?.at;
const lit = (scene: Scene) =>
  programOf(scene)?.lists[0]?.cards.findIndex(({ states }) => states.includes("running"));
const played = async (tab: Tab, action: string) =>
  course(await tab.record()).filter((line) => line.endsWith(` ${action}`)).length;

for (const [name, device] of DEVICES) {
  test(`by ${name}: one tap starts the campaign, whose first level teaches the cards`, async (t) => {
    const { profile } = await fresh(t, device);
    const tab = await profile.open();
    await tab.tap(/^Taxi/);
    await tab.sees(/First fare.*card below to make the taxi drive/);
    assert(await (await tab.button(/^run/)).isDisabled());
    await write(tab, "drive");
    await tab.sees(/How many cells/);
    await write(tab, "4");
    await audit(tab, "the first level");
    await tab.tap(/^run/);
    await tab.page.getByRole("dialog", { name: "Cleared with a star!" }).waitFor();
    await audit(tab, "a win");

    await tab.doubleTap("next level");
    await tab.sees(/2\. Corner/);
    await tab.choose("levels");
    await tab.sees(/1 of 40 cleared/);
    await audit(tab, "the levels");
    await tab.tap(/First fare/);
    assert.equal(await cards(tab), "drive 4");
    assert.equal(await played(tab, "run"), 1);
  });

  test(`by ${name}: cards are dragged in, about, to another list and away`, async (t) => {
    const { profile } = await fresh(t, device);
    const tab = await profile.open(link(CORNER, "&mode=campaign"));
    const before = async (list: number, index: number) => {
      const { x, y } = await tab.middle(place(tab, list, index));
      return { x: x - 10, y };
    };
    await write(tab, "drive", "3");
    await tab.drag(await tab.middle(key(tab, "right")), await before(0, 0));
    assert.equal(await cards(tab), "right 1, drive 3");
    await tab.drag(await tab.middle(place(tab, 0, 0)), await before(0, 2));
    assert.equal(await cards(tab), "drive 3, right 1");
    await tab.drag(await tab.middle(place(tab, 0, 1)), await before(1, 0));
    assert.equal(await cards(tab), "drive 3; right 1");
    await tab.drag(await tab.middle(place(tab, 0, 0)), await tab.middle());
    assert.equal(await cards(tab), "right 1");
    await tab.tap("undo");
    assert.equal(await cards(tab), "drive 3; right 1");

    await tab.tap(place(tab, 0, 0));
    await write(tab, "if");
    await audit(tab, "the guards");
    await write(tab, "road ahead");
    assert.equal(programOf(await tab.scene())?.lists[0]?.cards[0]?.guard, "guard:f");
    await audit(tab, "three lists");
    await write(tab, "delete card");
    await tab.reload();
    assert.equal(await cards(tab), "right 1");
  });

  test(`by ${name}: the cab drives with its card lit, and the run can be scrubbed`, async (t) => {
    const { profile } = await fresh(t, device);
    const tab = await profile.open(link(CORNER, "&mode=campaign"));
    await write(tab, "drive", "3", "right", "drive", "2");
    const [x = 0, y = 0] = cab(await tab.scene()) ?? [];
    const scenes = await tab.watch();
    await tab.tap(/^run/);
    await tab.sees(/Everyone picked up/);
    assert((await scenes()).some((scene) => Number(lit(scene)) >= 0));

    // A key stops it at once, where a tap might come after the run's end.
    await tab.press("<Left>");
    await audit(tab, "a paused run");
    const moment = async () => {
      const scene = await tab.scene();
      assert.equal(await tab.page.locator(".place.running").count(), Number(lit(scene) !== -1));
      return [cab(scene), lit(scene)];
    };
    await tab.scrub(2 / 6);
    assert.deepEqual(await moment(), [[x + 2, y], 0]);
    await tab.scrub(4 / 6);
    assert.deepEqual(await moment(), [[x + 3, y], 1]);
    await tab.tap(/^step/);
    assert.deepEqual(await moment(), [[x + 3, y + 1], 2]);
    await tab.scrub(0);
    assert.deepEqual(await moment(), [[x, y], -1]);
    await tab.tap(/^skip/);
    await tab.sees(/Everyone picked up/);
  });

  test(`by ${name}: a double tap on "next round" locks nothing`, async (t) => {
    const { profile } = await fresh(t, device);
    const tab = await profile.open(link(DUEL, "&players=human,easy"));
    await write(tab, "drive", "2");
    await audit(tab, "a duel");
    await tab.tap(/^lock/);
    if (tab.hasTouch) await tab.tap("Tap again");
    await tab.sees(/Player 1 arrives first/);
    await tab.doubleTap("next round");
    await tab.sees(/Round 2 of/i);
    assert(await (await tab.button(/^lock/)).isDisabled());
    assert.equal(course(await tab.record()).filter((line) => line === "1 lock").length, 1);
  });
}

test("on its side, a phone has every digit, and a run that can end the game takes two taps", async (t) => {
  const { profile } = await fresh(t, PHONE_ON_ITS_SIDE);
  const tab = await profile.open("#taxi&seed=7");
  await write(tab, "left");
  for (const digit of "987654321") {
    await write(tab, digit);
    assert.equal(await cards(tab), `left ${digit}`);
  }
  await audit(tab, "the arcade");
  await tab.doubleTap(/^run/);
  assert.equal(await played(tab, "run"), 0);
  await tab.press("c");
  await tab.pause();
  await tab.tap(/^run/);
  await tab.tap("Tap again");
  await tab.page.getByRole("dialog", { name: "Game over" }).waitFor();
  await audit(tab, "a loss");
});

test("two players at one phone share the keypad", async (t) => {
  const { profile } = await fresh(t, PHONE);
  const tab = await profile.open(link(DUEL));
  await write(tab, "drive");
  await tab.tap(place(tab, 1, 0));
  await write(tab, "drive", "8");
  await audit(tab, "a duel of two people");
  for (const player of [1, 2]) {
    await tab.tap(`lock player ${player}`);
    await tab.tap("Tap again");
  }
  await tab.sees(/Player 1 arrives first/);
  assert.match(await tab.record(), /^2 .*\^8/m);
});

test("a double press of Enter after a duel's round locks nothing", async (t) => {
  const { profile } = await fresh(t, DESKTOP);
  const tab = await profile.open(link(DUEL));
  await tab.press("x<Tab><Enter>");
  await tab.sees(/Player 1 arrives first/);
  await Promise.all([tab.page.keyboard.press("Enter"), tab.page.keyboard.press("Enter")]);
  await tab.sees(/Round 2 of/i);
  assert.equal(await played(tab, "lock"), 2);
});

test("a double click on the notice of a copied link plays nothing", async (t) => {
  const { profile } = await fresh(t, DESKTOP);
  const tab = await profile.open("#taxi&seed=7");
  await write(tab, "drive");
  await tab.choose("copy link");
  await tab.doubleTap(tab.page.locator(".notice"));
  await tab.page.locator(".notice").waitFor({ state: "detached" });
  assert.equal(await played(tab, "run"), 0);
});
