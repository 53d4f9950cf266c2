// Prints how much each first use of the site downloads, gzipped, and fails if one is over its limit.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";

import { ROOT, SITE } from "../tests/support/host";
import { launchOptions, PHONE, Profile } from "../tests/support/profile";

const LIMITS = { home: 150_000, game: 1_200_000 };

const gzipped = (name: string): number => gzipSync(readFileSync(join(SITE, name))).length;

function report(what: string, names: string[], limit?: number): void {
  const size = [...new Set(names)].map(gzipped).reduce((sum, size) => sum + size, 0);
  const verdict = limit ? `${size <= limit ? "within" : "OVER"} ${limit}` : "";
  console.log(`${what.padEnd(30)}${String(size).padStart(9)}  ${verdict}`);
  if (limit && size > limit) process.exitCode = 1;
}

const browser = await chromium.launch(launchOptions());
console.log("Bytes fetched with an empty cache, gzipped at level 6");

for (const game of ["Rogue", "Taxi", "Empire", "Exile"]) {
  const profile = await Profile.start(browser, PHONE);
  const { requests } = profile.host;
  const tab = await profile.open();
  // The home page is drawn, and takes a tap, without the module.
  const home = requests.filter((name) => !name.endsWith(".wasm"));
  if (game === "Rogue") report("the home page", home, LIMITS.home);

  await tab.tap(new RegExp(`^${game}`));
  await tab.board().waitFor();
  report(game, requests, LIMITS.game);
  const strays = requests.filter((it) => it.includes(".part") && !it.includes(game.toLowerCase()));
  if (strays.length > 0) report("  of which for other games", strays);

  if (game === "Exile") {
    const before = requests.length;
    await tab.drop(
      "a.exile",
      readFileSync(join(ROOT, "crates/exile-scenario/scenarios/demo.exile")),
    );
    await tab.follow("Edit the text");
    report("the workbench, on top of that", requests.slice(before));
  }
  await profile.close();
}
await browser.close();
