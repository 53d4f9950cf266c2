// Prints how long the first frame takes on loopback, and how long a key takes to reach the canvas.

import { GAMES } from "../tests/games.js";
import { DESKTOP, PHONE, startWorld, Tab } from "../tests/support.js";

const [LOADS, PRESSES] = [10, 60];

/** Runs in the page. Notes when each frame has been painted, counting from the key that led to it. */
function instrument() {
  let since = 0;
  window.delays = [];
  addEventListener("keydown", (event) => (since = event.timeStamp), true);
  const listen = Worker.prototype.addEventListener;
  Worker.prototype.addEventListener = function (type, listener) {
    listen.call(this, type, (event) => {
      listener(event);
      if (event.data?.is !== "frame" || since === undefined) return;
      // A canvas puts off its painting until something needs the pixels.
      document.getElementById("canvas").getContext("2d").getImageData(0, 0, 1, 1);
      window.delays.push(performance.now() - since);
      since = undefined;
    });
  };
}

/** @param {string} what @param {number[]} times */
function report(what, times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(1).padStart(7);
  console.log(`${what.padEnd(32)}${at(0)}${at(0.5)}${at(0.95)}${String(times.length).padStart(7)}`);
}

/** The delays in a new browser profile while `use` runs. */
async function delays(device, use) {
  const profile = await world.profile(device);
  await profile.context.addInitScript(instrument);
  const tab = new Tab(await profile.context.newPage());
  // A new window is busy with its own toolbar for a while, which is no cost of the page's.
  await tab.page.waitForTimeout(1500);
  await tab.page.goto(world.address);
  await tab.settle();
  await use(tab);
  const times = await tab.page.evaluate(() => window.delays);
  await profile.close();
  return times;
}

const world = await startWorld();
console.log(`${"milliseconds".padEnd(32)}fastest median    95%  count`);

const loads = [];
for (let load = 0; load < LOADS; load++) loads.push(...(await delays(DESKTOP, () => {})));
report("first frame, empty cache", loads);

for (const [kind, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  for (const { name, start, pace } of GAMES) {
    const times = await delays(device, async (tab) => {
      await tab.press(start);
      await tab.page.evaluate(() => (window.delays = []));
      for (let press = 0; press < PRESSES; press++) await tab.press(pace[press % pace.length]);
    });
    report(`key to frame, ${name}, ${kind}`, times);
  }
}
await world.stop();
