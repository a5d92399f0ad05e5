// A plain file server on loopback, and a player at a browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";

export const site = process.env.SALVO_SITE;
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export async function serve() {
  const server = createServer(async (request, response) => {
    const name = basename(request.url.replace(/\/$/, "/index.html"));
    const bytes = await readFile(join(site, name)).catch(() => undefined);
    response.writeHead(bytes ? 200 : 404, { "Content-Type": types[extname(name)] ?? "application/octet-stream" });
    response.end(bytes);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return { address: `http://127.0.0.1:${server.address().port}/games/salvo/`, close: () => server.close() };
}

const onPath = (name) =>
  execFileSync("sh", ["-c", `command -v ${name}`])
    .toString()
    .trim();

export function launch(...flags) {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", ...flags],
  });
}

/**
 * Debian's own, by WebDriver BiDi. It has WebGL only on a display. From 1.65, Playwright sends a command that
 * Firefox 153 does not know (emulation.setMediaFeaturesOverride).
 */
export function launchFirefox(preferences = {}) {
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
    headless: false,
    firefoxUserPrefs: { "webgl.force-enabled": true, ...preferences },
  });
}

/** SDL counts a click as a double one within 500 ms of the last. */
const doubleClickMs = 550;

export const sceneNamed = (name) => `format = 1\nname = ${JSON.stringify(name)}\n`;

/** Rows of a recording, as objects. */
export function rowsOf(csv) {
  const [names, ...rows] = csv
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(names.map((name, i) => [name, Number(row[i])])));
}

export class Player {
  errors = [];
  clickedAt = -Infinity;

  static async at(context, address, prepare = () => {}) {
    const player = new this(await context.newPage());
    await player.page.addInitScript(() => {
      globalThis.AudioContext = class extends AudioContext {
        self = (globalThis.lastAudioContext = this);
      };
    });
    await player.page.addInitScript(prepare);
    await player.page.goto(address);
    await player.ready();
    return player;
  }

  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
  }

  async ready() {
    await this.page.locator("#cover").waitFor({ state: "hidden", timeout: 60_000 });
    await this.frames(3);
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /** Counted and not timed, since frames are slow without a GPU. */
  frames(count) {
    return this.page.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(4);
    }
  }

  async click([x, y]) {
    await this.page.mouse.move(x, y);
    await this.frames(2);
    await this.page.mouse.click(x, y);
    this.clickedAt = performance.now();
    await this.frames(4);
  }

  /** The panels and buttons, as the game last drew them. */
  layout() {
    return this.page.evaluate(() => document.querySelector("canvas").layout());
  }

  /** A point on the button with these words, less any key in brackets. `across` is a share of its width. */
  async placeOf(label, across = 0.5) {
    let target;
    await this.until(`${label} shows`, async () => {
      const isIt = (one) => one.label.replace(/ \([A-Z].*\)$/, "") === label && one.shown[3] - one.shown[1] > 8;
      return (target = (await this.layout()).targets.findLast(isIt));
    });
    const [left, top, right, bottom] = target.shown;
    return [left + across * (right - left), (top + bottom) / 2];
  }

  /** Never as the second half of a double click, which a screen that the first half opened would ignore. */
  async choose(label, across) {
    await sleep(Math.max(0, this.clickedAt + doubleClickMs - performance.now()));
    await this.click(await this.placeOf(label, across));
  }

  /** The text of the file that `action` downloads. */
  async download(action, ending) {
    const arrival = this.page.waitForEvent("download", (file) => file.suggestedFilename().endsWith(ending));
    await action();
    return readFile(await (await arrival).path(), "utf8");
  }

  /** The rows recorded while `action` ran. */
  async record(action) {
    await this.press("F9");
    await action();
    await this.press("F9");
    const csv = await this.download(() => this.press("Control+s"), ".csv");
    await this.press("Escape");
    return rowsOf(csv);
  }

  /** A replay is the way to ask the game what it is playing. */
  async replayHeader() {
    return JSON.parse((await this.download(() => this.press("F10"), ".replay")).split("\n")[1]);
  }

  async sceneText() {
    return (await this.replayHeader()).scene;
  }

  /** The text of a file that the browser has kept, or undefined. */
  kept(path) {
    return this.page.evaluate(async (key) => {
      const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
      const database = await result(indexedDB.open("salvo"));
      const file = await result(database.transaction("files").objectStore("files").get(key));
      database.close();
      return file && new TextDecoder().decode(file.bytes);
    }, `/browser/salvo/${path}`);
  }

  /** The paths of all that the browser has kept. */
  keptPaths() {
    return this.page.evaluate(async () => {
      const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
      const database = await result(indexedDB.open("salvo"));
      const paths = await result(database.transaction("files").objectStore("files").getAllKeys());
      database.close();
      return paths.map((path) => path.replace("/browser/salvo/", ""));
    });
  }

  async until(what, isSo) {
    for (let tries = 0; tries < 200; ++tries) {
      if (await isSo()) return;
      await this.frames(10);
    }
    await this.shoot(`never ${what.replaceAll("/", " ")}`);
    assert.fail(`never happened: ${what}`);
  }

  untilKept(path) {
    return this.until(`${path} kept`, () => this.kept(path));
  }

  async drop(name, bytes) {
    await this.page.evaluate(
      ([fileName, base64]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], fileName));
        dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
      },
      [name, Buffer.from(bytes).toString("base64")],
    );
    await this.frames(8);
  }

  /** For a person to look at, if SALVO_SHOTS names a folder. */
  async shoot(name) {
    if (process.env.SALVO_SHOTS) await this.page.screenshot({ path: join(process.env.SALVO_SHOTS, `${name}.png`) });
  }
}
