// Plays the site as a visitor would. Places on the canvas are for a window of 1280 by 720.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { Player, launch, sceneNamed, serve, site } from "./rig.js";

const place = {
  sky: [500, 300],
  lowSky: [500, 400],
  footOfFirstTower: [591, 424],
};
const linkTo = (text) => `${server.address}#scene=${gzipSync(text).toString("base64url")}`;
const total = (rows, column) => rows.reduce((sum, row) => sum + row[column], 0);

const server = await serve();
const browser = await launch();
after(async () => {
  await browser.close();
  server.close();
});

/** A test with a visitor who has never been here. Nothing may reach the console as an error. */
function visit(name, body, { address = server.address, prepare, ...device } = {}) {
  test(name, async (t) => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 720 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...device,
    });
    t.after(() => context.close());
    const player = await Player.at(context, address, prepare);
    await body(player, context);
    assert.deepEqual(player.errors, []);
  });
}

test("the whole site is at most 3.5 MB gzipped", () => {
  const files = readdirSync(site, { recursive: true }).map((name) => join(site, name));
  const sizes = files.filter((path) => statSync(path).isFile()).map((path) => gzipSync(readFileSync(path)).length);
  assert.ok(sizes.reduce((a, b) => a + b) <= 3.5e6);
});

visit("a visitor fires, resizes the pool, records and downloads", async (player) => {
  const rows = await player.record(async () => {
    await player.click(place.sky);
    await player.choose("##size", 0.97);
    await player.shoot("playground");
  });
  assert.equal(total(rows, "acquired"), 1);
  assert.equal(rows[0].setting_pool, 128);
  assert.ok(rows.at(-1).setting_pool > 1000);
  assert.ok(rows.at(-1).reserved > 1000);
});

visit("a visitor takes a shot back, and the line that was kept verifies", async (player) => {
  const rows = await player.record(async () => {
    await player.click(place.sky);
    await player.frames(10);
    await player.choose("Timeline", 0.005);
    await player.shoot("the-past");
    await player.click(place.lowSky);
    await player.frames(10);
    await player.page.keyboard.down("Backspace");
    await player.frames(6);
    await player.page.keyboard.up("Backspace");
    await player.press("c");
  });
  assert.equal(total(rows, "acquired"), 2);
  assert.ok(total(rows, "rewound") >= 4);
  assert.ok(rows.some((row) => row.rewound && row.active === 0));

  const replay = await player.download(() => player.press("F10"), ".replay");
  assert.equal(replay.match(/trigger down/g).length, 1);
  const file = join(mkdtempSync(join(tmpdir(), "salvo-")), "rewound.replay");
  writeFileSync(file, replay);
  const summary = JSON.parse(
    execFileSync(join(dirname(fileURLToPath(import.meta.url)), "salvo"), ["replay", "rewound.replay", "--json"], {
      cwd: dirname(file),
    }),
  );
  rmSync(dirname(file), { recursive: true });
  assert.equal(summary.replay.matched_through, summary.ticks);
});

visit("the stars of a level are still there after a reload", async (player) => {
  await player.choose("Levels");
  await player.press("Enter");
  // While the towers settle, whether one shot wins depends on the tick that it is fired on.
  await player.frames(120);
  await player.click(place.footOfFirstTower);
  const stars = async () => JSON.parse((await player.kept("progress.json")) ?? "{}").levels?.["01-first-light"]?.stars;
  await player.until("a win", stars);
  await player.shoot("won");
  await player.reload();
  // The list opens at the first level that is not yet won, so the game has read its stars.
  await player.choose("Levels");
  await player.shoot("stars");
  await player.press("Enter");
  assert.match(await player.sceneText(), /name = "Glasshouse"/);
});

visit("work in the sandbox is there again after a reload", async (player) => {
  await player.choose("Sandbox");
  await player.choose("Box");
  for (let x = 400; x < 650; x += 50) await player.click([x, 250]);
  const isKeptIn = async (folder) => (await player.keptPaths()).some((path) => path.match(`^${folder}/.*replay$`));
  await player.until("it is autosaved", () => isKeptIn("autosave"));
  await player.reload();
  await player.choose("Recover it");
  await player.placeOf("Cannonball");
  const replay = await player.download(() => player.press("F10"), ".replay");
  assert.equal(replay.match(/drop_box/g).length, 5);
  await player.until("it is a saved replay", async () => (await isKeptIn("replays")) && !(await isKeptIn("autosave")));
});

visit("a copied link opens its scene in another tab, and its text stays text", async (player, context) => {
  const scene = sceneNamed('</script><img src=x onerror="alert(1)"> Żółć #&%');
  await player.drop("mine.toml", Buffer.from(scene));
  await player.press("Alt+l");
  const link = await player.page.evaluate(() => navigator.clipboard.readText());
  const friend = await Player.at(context, link);
  assert.equal(await friend.sceneText(), scene);
  assert.equal(await friend.page.locator("img[src=x]").count(), 0);
  assert.equal(await friend.kept("scenes/mine.toml"), scene);
});

const cutLink = linkTo(sceneNamed("Cut short")).slice(0, -6);
visit(
  "a link that is damaged or too large is refused, and the game goes on",
  async (player) => {
    await player.shoot("damaged-link");
    assert.match(await player.sceneText(), /name = "Playground"/);
    const refusalOf = (link) =>
      player.page.evaluate(async (hash) => {
        const { sceneIn } = await import("./scene_link.js");
        return sceneIn(hash).catch((failure) => failure.message);
      }, new URL(link).hash);
    assert.match(await refusalOf(cutLink), /damaged/);
    assert.match(await refusalOf(linkTo(" ".repeat(20 << 20))), /larger than a link may hold/);
    assert.match(await refusalOf(`${server.address}#scene=${"A".repeat(70_000)}`), /larger than a link may hold/);
  },
  { address: cutLink },
);

visit("a file comes in by the picker, in any encoding, and a hidden tab pauses", async (player) => {
  await player.press("Control+o");
  await player.shoot("open");
  const choosing = player.page.waitForEvent("filechooser");
  await player.choose("From this device…");
  const scene = sceneNamed("Château");
  const buffer = Buffer.from(`\uFEFF${scene.replaceAll("\n", "\r\n")}`, "utf16le");
  await (await choosing).setFiles({ name: "château.toml", mimeType: "text/plain", buffer });
  await player.frames(8);
  assert.equal(await player.sceneText(), scene);

  const show = (visible) =>
    player.page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      Object.defineProperty(document, "visibilityState", { value: hidden ? "hidden" : "visible", configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }, !visible);
  const before = (await player.replayHeader()).ticks;
  await show(false);
  await player.frames(120); // Each would run a tick at least.
  await show(true);
  const gained = (await player.replayHeader()).ticks - before;
  assert.ok(gained > 0 && gained < 100, `${gained} ticks`);
});

visit(
  "on a phone the canvas has the display's pixels, a tap fires and starts the sound",
  async (player) => {
    assert.deepEqual(await player.page.evaluate(() => document.querySelector("canvas").width), 2 * 844);
    const rows = await player.record(async () => {
      await player.page.touchscreen.tap(380, 200);
      await player.frames(8);
      await player.shoot("phone");
    });
    assert.equal(total(rows, "acquired"), 1);
    assert.equal(await player.page.evaluate(() => globalThis.lastAudioContext.state), "running");
  },
  { viewport: { width: 844, height: 390 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
);

const savedByTheSecondRelease = (name) =>
  readFileSync(new URL(`../hardening/saved-by-0.2/${name}`, import.meta.url), "utf8");

visit(
  "a link from version 0.2 opens whole, and only once",
  async (player) => {
    assert.equal(await player.sceneText(), savedByTheSecondRelease("scene.toml"));
    assert.equal(player.page.url(), server.address);
    await player.reload();
    assert.match(await player.sceneText(), /name = "Playground"/);
  },
  { address: server.address + savedByTheSecondRelease("scene-link.txt").trim() },
);

visit("a recording says that the display paces it", async (player) => {
  await player.press("F9", "F9");
  const about = JSON.parse(await player.download(() => player.press("Control+s"), ".json"));
  assert.match(about.display, /paced by the display/);
});

visit("Cmd works as Ctrl, text from outside is pasted, and shortcuts follow the layout", async (player, context) => {
  await player.page.evaluate(() => navigator.clipboard.writeText("pasted é"));
  await player.press("Meta+s", "Shift", "Control+v", "Enter");
  await player.until("a save under the pasted name", () => player.kept("scenes/pasted é.toml"));

  const hasBody = async () => (await player.kept("scenes/box.toml")).includes("[[body]]");
  await player.drop(
    "box.toml",
    Buffer.from(`${sceneNamed("Box")}[[body]]\nbox = [1, 1]\nposition = [0, 0]\nkind = "static"\n`),
  );
  await player.untilKept("scenes/box.toml");
  await player.press("e", "Meta+a", "Delete", "Meta+s");
  await player.until("the empty scene", async () => !(await hasBody()));
  // On AZERTY the letter Z is where a US keyboard has W.
  const session = await context.newCDPSession(player.page);
  await player.page.keyboard.down("Control");
  for (const type of ["rawKeyDown", "keyUp"]) {
    await session.send("Input.dispatchKeyEvent", {
      type,
      modifiers: 2,
      key: "z",
      code: "KeyW",
      windowsVirtualKeyCode: 90,
    });
  }
  await player.page.keyboard.up("Control");
  await player.frames(4);
  await player.press("Meta+s");
  await player.until("the undone scene", hasBody);
});

visit(
  "the picker and the clipboard are asked inside the gesture's own handler, as Safari requires",
  async (player) => {
    await player.press("Alt+l", "Control+o");
    await player.choose("From this device…");
    assert.deepEqual(await player.page.evaluate(() => globalThis.askedIn), ["keydown", "mouseup"]);
  },
  {
    prepare: () => {
      globalThis.askedIn = [];
      const note = async () => void globalThis.askedIn.push(globalThis.event?.type);
      HTMLInputElement.prototype.click = Clipboard.prototype.write = note;
    },
  },
);

visit("in a frame, a click gives the game the keyboard", async (player) => {
  await player.page.setContent(`<input autofocus><iframe src="${server.address}" width=900 height=600></iframe>`);
  await player.page.frameLocator("iframe").locator("#cover").waitFor({ state: "hidden", timeout: 60_000 });
  await player.page.locator("input").click();
  await player.click([700, 350]);
  assert.match(await player.sceneText(), /name = "Playground"/);
});

visit(
  "a touch that the system cancels fires nothing",
  async (player, context) => {
    const session = await context.newCDPSession(player.page);
    const rows = await player.record(async () => {
      await Promise.all([
        session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 480, y: 300 }] }),
        session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 520, y: 300 }] }),
      ]);
      await player.frames(4);
      await session.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
      await player.frames(8);
    });
    assert.equal(total(rows, "acquired"), 0);
    // SDL tries to cancel every event, and Chromium remarks on it.
    player.errors = player.errors.filter((error) => !error.includes("cancel a touchcancel"));
  },
  { hasTouch: true },
);

visit(
  "a gamepad fires, and opens a level from the list",
  async (player) => {
    const push = async (...buttons) => {
      for (const button of buttons.flatMap((one) => [one, undefined])) {
        await player.page.evaluate((index) => globalThis.holdButton(index), button);
        await player.frames(4);
      }
    };
    const [a, b] = [0, 1];
    await player.page.evaluate(() => globalThis.plugIn());
    await player.frames(4);
    assert.equal(total(await player.record(() => push(a)), "acquired"), 1);
    await push(b);
    await player.shoot("gamepad");
    await push(a);
    assert.match(await player.sceneText(), /name = "First Light"/);
  },
  {
    prepare: () => {
      const pads = [];
      const gamepad = { id: "Pad", index: 0, connected: true, mapping: "standard", timestamp: 1, axes: [0, 0, 0, 0] };
      navigator.getGamepads = () => pads;
      globalThis.holdButton = (held) => {
        gamepad.buttons = Array.from({ length: 17 }, (_, i) => ({ pressed: i === held, value: Number(i === held) }));
        ++gamepad.timestamp;
      };
      globalThis.plugIn = () => {
        globalThis.holdButton();
        pads.push(gamepad);
        dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad }));
      };
    },
  },
);

test("without WebGL the page says so", async (t) => {
  const plain = await launch("--disable-webgl", "--disable-3d-apis");
  t.after(() => plain.close());
  const page = await plain.newPage();
  await page.goto(server.address);
  await page.getByText("Salvo needs WebGL").waitFor();
});
