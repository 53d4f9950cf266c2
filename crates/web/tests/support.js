// A static host, a browser and the terminal program, for the tests and the measurements.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join, resolve } from "node:path";
import { after } from "node:test";

import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

export const ROOT = resolve(import.meta.dirname, "../../..");
export const SITE = join(ROOT, "target/web");
const BINARY = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/quadrille");
/** The site must work from any sub-path, and on a host that knows no type for WebAssembly. */
const PATH = "/some/where/";
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};
/** Only a test that has failed waits this many milliseconds. */
const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

const CLIPBOARD = ["clipboard-read", "clipboard-write"];

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = {
  viewport: { width: 390, height: 720 },
  deviceScaleFactor: 3,
  isMobile: true,
  hasTouch: true,
};
export const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 844, height: 360 } };

function findChromium() {
  const places = (process.env.PATH ?? "").split(delimiter).map((dir) => join(dir, "chromium"));
  const found = process.env.CHROMIUM ?? places.find(existsSync);
  assert(found, "install chromium, or set CHROMIUM to a browser's path");
  return found;
}

export const launchOptions = () => ({
  executablePath: findChromium(),
  args: ["--disable-gpu", "--disable-quic"],
});

/** Serves the built site on loopback, and starts a browser. */
export async function startWorld() {
  assert(existsSync(SITE), "run `cargo xtask web` first");
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const file = join(SITE, pathname.slice(PATH.length) || "index.html");
    if (!pathname.startsWith(PATH) || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" });
    response.end(readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const browser = await chromium.launch(launchOptions());
  const address = `http://127.0.0.1:${server.address().port}${PATH}`;
  return {
    address,
    /** A browser with empty storage. @param {BrowserContextOptions} [device] */
    profile: async (device = DESKTOP) =>
      new Profile(await browser.newContext({ permissions: CLIPBOARD, ...device }), address),
    async stop() {
      await browser.close();
      server.close();
    },
  };
}

/**
 * Starts a browser for a file's tests. The function that it returns gives a test a profile and a
 * terminal of its own, and fails the test if the page misbehaves.
 */
export function setUp() {
  const world = startWorld();
  after(async () => (await world).stop());
  /** @param {import("node:test").TestContext} test @param {BrowserContextOptions} [device] */
  return async (test, device) => {
    const [profile, terminal] = [await (await world).profile(device), new Terminal()];
    test.after(() => terminal.close());
    test.after(() => profile.close());
    return { profile, terminal };
  };
}

/** Tabs that share their storage. */
export class Profile {
  /** Script errors, breaches of the page's policy and requests to anywhere else. @type {string[]} */
  faults = [];

  /** @param {import("playwright-core").BrowserContext} context @param {string} address */
  constructor(context, address) {
    [this.context, this.address] = [context, address];
    context.setDefaultTimeout(PATIENCE);
    context.on("weberror", (error) => this.faults.push(String(error.error())));
    context.on("console", (line) => line.type() === "error" && this.faults.push(line.text()));
    context.on("request", (request) => {
      if (!request.url().startsWith(address)) this.faults.push(`requested ${request.url()}`);
    });
  }

  /** @param {string} [fragment] with its `#` */
  async open(fragment = "") {
    const tab = new Tab(await this.context.newPage());
    await tab.page.goto(this.address + fragment);
    await tab.settle();
    return tab;
  }

  async close() {
    await this.context.close();
    assert.deepEqual(this.faults, []);
  }
}

export class Tab {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** Waits until the worker has obeyed everything, and has no long work left. */
  async settle(states = ["ready"]) {
    const wanted = (states) => {
      const { state } = document.getElementById("stage").dataset;
      return (state === "stopped" || states.includes(state)) && state;
    };
    const state = await this.page.waitForFunction(wanted, states);
    assert.notEqual(await state.jsonValue(), "stopped", await this.warning());
  }

  /** Presses keys written as for `--keys`. @param {string} keys */
  async press(keys, states = ["ready"]) {
    for (const [key, name] of keys.matchAll(/<(\w{2,})>|./g)) {
      await this.page.keyboard.press(name?.replace(/^(Up|Down|Left|Right)$/, "Arrow$1") ?? key);
      await this.settle(states);
    }
  }

  /** What a screen reader finds. @returns {Promise<string>} */
  async text() {
    return (await this.page.locator("#text div").allTextContents()).join("\n");
  }

  /** The screen's words, wherever its lines break. */
  async words() {
    return (await this.text()).replace(/\s+/g, " ");
  }

  /** Asserts that a message's words are shown in order: a dialog's lines have the page between them. @param {string} message */
  async says(message) {
    const [words, screen] = [message.toLowerCase().match(/\S+/g), await this.words()];
    const pattern = words.map((word) => word.replace(/\W/g, "\\$&")).join(".*");
    assert.match(screen, new RegExp(pattern, "i"));
  }

  warning() {
    return this.page.locator("#warning").textContent();
  }

  /** Waits for the screen's words to match, and returns the match. @param {RegExp} pattern */
  async sees(pattern) {
    const deadline = Date.now() + PATIENCE;
    for (;;) {
      const text = await this.text();
      const match = text.replace(/\s+/g, " ").match(pattern);
      if (match) return match;
      assert(Date.now() < deadline, `${pattern} is not on the screen:\n${text}`);
      await this.page.waitForTimeout(50);
    }
  }

  /** The middle of the first cell of `words`, in CSS pixels. @param {string} words */
  async find(words) {
    const lines = (await this.text()).split("\n");
    const row = lines.findIndex((line) => line.includes(words));
    assert(row >= 0, `${words} is not on the screen:\n${lines.join("\n")}`);
    const [box, { columns }] = [
      await this.page.locator("#canvas").boundingBox(),
      await this.grid(),
    ];
    return {
      x: box.x + ((lines[row].indexOf(words) + 0.5) * box.width) / columns,
      y: box.y + ((row + 0.5) * box.height) / lines.length,
    };
  }

  /** @returns {Promise<{ columns: number, rows: number }>} */
  grid() {
    return this.page.locator("#grid").evaluate(({ style }) => ({
      columns: Number(style.getPropertyValue("--columns")),
      rows: Number(style.getPropertyValue("--rows")),
    }));
  }

  /** Hides the tab, as switching away from it does, and waits for the save that follows. */
  async lookAway() {
    await this.page.evaluate(() => dispatchEvent(new Event("blur")));
    await this.settle();
  }

  async reload() {
    await this.lookAway();
    await this.page.reload();
    await this.settle();
  }

  /** @param {string} name @param {string | Buffer} contents */
  async drop(name, contents) {
    const drop = ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
      dataTransfer.items.add(new File([bytes], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    };
    await this.page.evaluate(drop, [name, Buffer.from(contents).toString("base64")]);
    await this.settle();
  }

  /** The file that pressing `keys` downloads. @param {string} keys */
  async download(keys) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(keys)]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The record of the game on the screen, by way of its menu. */
  async record() {
    for (let tries = 0; !(await this.text()).includes("Export a copy"); tries++) {
      assert(tries < 5, `there is no game menu:\n${await this.text()}`);
      await this.press("<Escape>");
    }
    return (await this.download("x")).text;
  }
}

/** The terminal program, in a folder of its own. */
export class Terminal {
  folder = mkdtempSync(join(tmpdir(), "quadrille-"));

  /** @param {...string} args */
  attempt(...args) {
    assert(existsSync(BINARY), "run `cargo build` first");
    const env = { ...process.env, QUADRILLE_HOME: join(this.folder, "home") };
    return spawnSync(BINARY, args, { cwd: this.folder, env, encoding: "utf8" });
  }

  /** What a command that must succeed prints. @param {...string} args */
  run(...args) {
    const { status, stdout, stderr } = this.attempt(...args);
    assert.equal(status, 0, `quadrille ${args.join(" ")}: ${stdout}${stderr}`);
    return stdout;
  }

  /** @param {string} name */
  path(name) {
    return join(this.folder, name);
  }

  /** @param {string} name */
  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  close() {
    rmSync(this.folder, { recursive: true });
  }
}
