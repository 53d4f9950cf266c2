// The page itself: its picture, the mouse, the pad and what a screen reader finds.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fit } from "../site/fit.js";
import { look, THEMES } from "../site/palette.js";
import { course } from "./games.js";
import { PHONE, PHONE_ON_ITS_SIDE, setUp } from "./support.js";

const fresh = setUp();

/** @param {import("./support.js").Tab} tab */
const picture = (tab) => tab.page.locator("#canvas").evaluate((canvas) => canvas.toDataURL());

test("at least 80x24 whole cells fit any room", () => {
  for (const density of [1, 1.25, 2, 2.625, 3]) {
    for (let width = 320; width < 4000; width += 53) {
      for (let height = 160; height < 2200; height += 47) {
        const room = { width: width * density, height: height * density };
        const { cell, columns, rows } = fit(room, density, 0);
        const fits = columns * cell.width <= room.width && rows * cell.height <= room.height;
        const whole = Number.isInteger(cell.width) && Number.isInteger(cell.height);
        assert(columns >= 80 && rows >= 24 && fits && whole, `${width}x${height} at ${density}`);
      }
    }
  }
});

test("every basic colour but black, and dim text, reads on both papers", () => {
  const luminance = (css) => {
    const linear = css.match(/\d+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05;
  };
  const inks = [...Array.from({ length: 15 }, (_, index) => index + 1), 256, 256 | (2 << 18)];
  for (const [name, theme] of Object.entries(THEMES)) {
    for (const style of inks) {
      const { ink, paper } = look(style | (256 << 9), theme);
      const ratio = luminance(ink) / luminance(paper);
      assert(Math.max(ratio, 1 / ratio) >= 4.5, `${ink} on ${name}`);
    }
  }
});

for (const deviceScaleFactor of [1, 1.25, 2]) {
  test(`at density ${deviceScaleFactor}, pixels are the display's and lines have no gaps`, async (t) => {
    const { profile } = await fresh(t, {
      viewport: { width: 1111, height: 707 },
      deviceScaleFactor,
    });
    const tab = await profile.open();
    // The logo's top rule runs over this letter and the eight after it.
    const letter = await tab.find("Q   U");
    const measure = (canvas, { letter, columns, rows }) => {
      const box = canvas.getBoundingClientRect();
      const [x, y] = [letter.x - box.x, letter.y - box.y].map((css) => css * devicePixelRatio);
      const [length, height] = [(32 * canvas.width) / columns, canvas.height / rows];
      const strip = (top) => canvas.getContext("2d").getImageData(x, top, length, 1).data.buffer;
      const colours = (top) => [...new Set(new Uint32Array(strip(top)))];
      const strips = Array.from({ length: height }, (_, down) => colours(y - 1.5 * height + down));
      const solid = new Set(strips.filter((found) => found.length === 1).flat());
      return { stretch: box.width * devicePixelRatio - canvas.width, solid: solid.size };
    };
    const found = await tab.page
      .locator("#canvas")
      .evaluate(measure, { letter, ...(await tab.grid()) });
    assert(Math.abs(found.stretch) < 0.1);
    assert.equal(found.solid, 2, "paper, and one unbroken ink");
  });
}

test("painting only what has changed leaves the same picture as painting it all", async (t) => {
  const { profile } = await fresh(t);
  const tab = await profile.open("#taxi&seed=3");
  await tab.press("^3<Down>>?<Down><Escape><Escape>");
  const piecemeal = await picture(tab);
  const theme = tab.page.getByRole("button", { name: "Dark theme" });
  await theme.click();
  assert((await picture(tab)) !== piecemeal);
  await theme.click();
  assert((await picture(tab)) === piecemeal);
});

test("the grid follows the window and the text size, which outlasts a reload", async (t) => {
  const { profile } = await fresh(t);
  const tab = await profile.open();
  const usual = await tab.grid();
  await tab.page.getByRole("button", { name: "Larger text" }).click();
  await tab.reload();
  assert((await tab.grid()).columns < usual.columns);
  await tab.page.setViewportSize({ width: 400, height: 260 });
  await tab.page.waitForFunction(() => document.getElementById("text").children.length === 24);
  await tab.sees(/four classic games/);
});

test("the mouse chooses from the menu and scrolls the help", async (t) => {
  const { profile } = await fresh(t);
  const tab = await profile.open();
  const { x, y } = await tab.find("Taxi");
  await tab.page.mouse.click(x, y);
  await tab.sees(/Choose a mode/);
  await tab.press("?");
  const top = await tab.text();
  await tab.page.mouse.wheel(0, 120);
  await tab.page.waitForFunction(
    (top) =>
      [...document.getElementById("text").children].map((row) => row.textContent).join("\n") !==
      top,
    top,
  );
});

test("a screen reader finds the text, hears what changes, and can reach the buttons", async (t) => {
  const { profile } = await fresh(t);
  const tab = await profile.open();
  const text = await tab.page.getByRole("region", { name: "The screen as text" }).ariaSnapshot();
  assert.match(text, /outrun the cave/);
  assert.doesNotMatch(text, /[─│]/);

  await tab.page.locator("[aria-live]", { hasText: "four classic games" }).waitFor();
  await tab.press("<Down>");
  const news = await tab.page.locator("[aria-live]", { hasText: "Write a few rows" }).textContent();
  assert.doesNotMatch(news, /four classic games/);

  await tab.press("<F10><Tab><Tab><Tab><Enter>");
  assert.equal(await tab.page.locator("html").getAttribute("data-theme"), "dark");
});

for (const [how, device] of Object.entries({ upright: PHONE, "on its side": PHONE_ON_ITS_SIDE })) {
  test(`on a phone ${how}, taps and the pad are enough to play`, async (t) => {
    const { profile } = await fresh(t, device);
    const tab = await profile.open();
    const tap = async (...names) => {
      for (const name of names) {
        await tab.page.locator("#pad").getByRole("button", { name, exact: true }).last().tap();
        await tab.settle();
      }
    };
    const { x, y } = await tab.find("Rogue   outrun");
    await tab.page.touchscreen.tap(x, y);
    await tab.sees(/Save string/);
    await tap("Down", "Down", "Down", "All keys", "4", "2", "All keys");
    await tab.page.locator("#fixed [data-key=Enter]").tap();
    await tab.sees(/Argv\{:2a:/);
    await tap("Right", "wait (.)", "Up");

    const outside = (element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      return left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5;
    };
    for (const part of ["#canvas", "#tools", "#arrows", "#keys", "#fixed"]) {
      assert(!(await tab.page.locator(part).evaluate(outside)), `${part} is cut off`);
    }
    const moves = course(await tab.record()).filter((line) => line.startsWith("1 "));
    assert.deepEqual(moves, ["1 d", "1 .", "1 w"]);
  });
}

test("where the clipboard is refused, a link is shown to be copied by hand", async (t) => {
  const { profile } = await fresh(t, { permissions: [] });
  const tab = await profile.open("#rogue=1");
  await tab.press("l");
  await tab.page.getByRole("dialog").waitFor();
  assert.match(await tab.page.getByRole("textbox").inputValue(), /\/some\/where\/#rogue=:1:/);
});
