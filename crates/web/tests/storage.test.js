// Storage that is shared between tabs, full or blocked.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { chromium } from "playwright-core";

import { head } from "./games.js";
import { launchOptions, Profile, setUp } from "./support.js";

const fresh = setUp();

test("a tab that is closed without warning has saved its game", async (t) => {
  const { profile } = await fresh(t);
  const tab = await profile.open("#rogue=1");
  await tab.press(".");
  const other = await profile.open();
  while (!/Saved games +\(1\)/.test(await other.text())) await other.reload();
  await tab.page.close();
  await other.press("c");
  assert.equal(head(await other.record()).actions, 1);
});

test("two tabs that play on from one save both keep their game", async (t) => {
  const { profile } = await fresh(t);
  const first = await profile.open("#rogue=1");
  await first.press(".");
  await first.lookAway();
  const second = await profile.open();
  await second.press("c");
  await Promise.all([first.press("."), second.press("..")]);
  await first.reload();
  await second.reload();

  await second.sees(/Saved games \(2\)/);
  await second.press("s<Enter>");
  const one = head(await second.record());
  await second.press("<Escape>");
  await second.reload();
  await second.press("s<Down><Enter>");
  const other = head(await second.record());
  assert.deepEqual([one.actions, other.actions].sort(), [2, 3]);
});

test("scores set in several tabs at once all outlast a reload", async (t) => {
  const { profile } = await fresh(t);
  const tabs = await Promise.all([1, 2, 3].map(() => profile.open("#rogue=0x69879ddb")));
  await Promise.all(tabs.map((tab) => tab.page.keyboard.type("dadadadawwaassdd..t.")));
  await Promise.all(tabs.map((tab) => tab.sees(/U lose/)));
  await Promise.all(tabs.map((tab) => tab.reload()));
  await tabs[0].press("b");
  assert.equal((await tabs[0].text()).match(/1 coin, died/g).length, 3);
});

test("the campaign's progress outlasts a reload", async (t) => {
  const { profile } = await fresh(t);
  const tab = await profile.open("#taxi&mode=campaign");
  await tab.press("^4<Space>");
  await tab.sees(/next level/);
  await tab.reload();
  await tab.press("2<Right><Enter>");
  await tab.sees(/1 of 20 cleared/);
});

test("full storage is reported, play goes on, and saving resumes when there is room", async (t) => {
  const { profile } = await fresh(t);
  const blank = await profile.context.newPage();
  const devtools = await profile.context.newCDPSession(blank);
  const { origin } = new URL(profile.address);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  const tab = await profile.open("#rogue=1");
  await tab.press(".");
  await tab.lookAway();
  assert.match(await tab.warning(), /Not saved: the browser's storage is full/);
  await tab.press("..<Escape>");
  await tab.sees(/NOT SAVED\. Cannot write/);
  assert.equal(head(await tab.record()).actions, 3);

  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  while (await tab.warning()) await tab.lookAway();
  await tab.reload();
  await tab.sees(/Saved games \(1\)/);
  await tab.press("c");
  assert.equal(head(await tab.record()).actions, 3);
});

test("blocked storage is reported, and play goes on", async (t) => {
  const { profile, terminal } = await fresh(t);
  const blockSiteData = { profile: { default_content_setting_values: { cookies: 2 } } };
  mkdirSync(terminal.path("browser/Default"), { recursive: true });
  writeFileSync(terminal.path("browser/Default/Preferences"), JSON.stringify(blockSiteData));
  const context = await chromium.launchPersistentContext(terminal.path("browser"), launchOptions());
  const blocked = new Profile(context, profile.address);
  try {
    const tab = await blocked.open("#rogue=1");
    assert.match(await tab.warning(), /Not saved: the browser blocks storage/);
    await tab.page.getByRole("button", { name: "Dark theme" }).click();
    await tab.press("..");
    assert.equal(head(await tab.record()).actions, 2);
  } finally {
    await blocked.close();
  }
});
