// Whatever says "Saved" is there after a reload, however the browser's storage misbehaves.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { after, describe, test } from "node:test";

import { Player, launch, launchFirefox, sceneNamed, serve } from "./rig.js";

const quotaKb = 2000;
/** Small, since frames are slow without a GPU. */
const device = { viewport: { width: 640, height: 400 } };

const server = await serve();
after(() => server.close());

/** Runs in the page before its own code. `fault` says how the next writes go wrong. */
function sabotage() {
  if (!isSecureContext) return; // The blank page that a tab starts with.
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (record) {
    globalThis.lastConnection = this.transaction.db;
    const fault = record.path.includes(globalThis.faultyFolder ?? "") && globalThis.fault;
    if (fault === "throw") throw new DOMException("", "UnknownError");
    const request = put.call(this, record);
    if (fault === "abort") this.transaction.abort();
    return request;
  };
  const open = IDBFactory.prototype.open;
  IDBFactory.prototype.open = function (name, version) {
    if (version && sessionStorage.getItem("cannot open")) throw new DOMException("", "UnknownError");
    return open.call(this, name, version);
  };
  globalThis.persistsAsked = 0;
  StorageManager.prototype.persist = async () => ++globalThis.persistsAsked > 0;
}

/** A FileStore over a table of files in place of the game's, which is quick enough to reload often. */
async function startBareStore() {
  const { FileStore } = await import("./file_store.js");
  const files = new Map();
  let nodes = 0;
  const table = {
    analyzePath: (path) => ({ exists: files.has(path) }),
    isDir: () => false,
    mkdirTree() {},
    readdir: (folder) => [...files.keys()].map((path) => path.slice(folder.length + 1)),
    readFile: (path) => files.get(path).bytes,
    stat: (path) => ({ ...files.get(path), size: files.get(path).bytes.length }),
    unlink: (path) => files.delete(path),
    utime() {},
    writeFile: (path, bytes) => files.set(path, { bytes, ino: ++nodes, mtime: new Date() }),
  };
  const store = new FileStore(table, () => {});
  await store.open();
  Object.assign(globalThis, { files, table, store });
}

class Keeper extends Player {
  setFault(fault, faultyFolder = "") {
    return this.page.evaluate((settings) => Object.assign(globalThis, settings), { fault, faultyFolder });
  }

  /** What the page has last told the game to keep on screen. */
  warning() {
    return this.page.evaluate(() => globalThis.lastWarning ?? "");
  }

  async ready() {
    await super.ready();
    await this.page.evaluate(async () => {
      const { GameLink } = await import("./game_link.js");
      const warn = GameLink.prototype.warnOfStorage;
      GameLink.prototype.warnOfStorage = function (text) {
        warn.call(this, (globalThis.lastWarning = text));
      };
    });
  }

  async saveAs(name) {
    await this.press("Control+Shift+s", "Shift");
    await this.page.keyboard.type(name);
    await this.frames(2 * name.length);
    await this.press("Enter");
  }

  /** Opens a small scene, and adds to it. */
  async edit() {
    await this.drop(
      "start.toml",
      Buffer.from(`${sceneNamed("Work")}[[body]]\nkind = "static"\nbox = [1, 1]\nposition = [0, 0]\n`),
    );
    await this.press("e", "Control+a", "Control+d");
    await this.until("an autosave", () => this.hasAutosave());
  }

  async keptScenes() {
    return (await this.keptPaths()).filter((path) => path.startsWith("scenes/"));
  }

  async hasAutosave() {
    return (await this.keptPaths()).some((path) => /^autosave.*toml$/.test(path));
  }
}

function storageTests(name, start, limitQuota) {
  describe(name, async () => {
    const browser = await start();
    after(() => browser.close());

    const visit = (title, body) =>
      test(title, async (t) => {
        const context = await browser.newContext(device);
        t.after(() => context.close());
        const player = await Keeper.at(context, server.address, sabotage);
        player.page.on("dialog", (dialog) => dialog.accept());
        await body(player, context);
        assert.deepEqual(player.errors, []);
      });

    visit("a scene under any name is kept, and persistence is asked for at the first", async (player) => {
      await player.press("m");
      await player.untilKept("settings.json");
      assert.equal(await player.page.evaluate(() => globalThis.persistsAsked), 0);

      await player.drop("beach.toml.txt", Buffer.from(sceneNamed("Beach")));
      await player.press("Control+s");
      await player.saveAs("~/mine");
      await player.untilKept("scenes/mine.toml");
      assert.equal(await player.page.evaluate(() => globalThis.persistsAsked), 1);
      await player.reload();
      for (const file of ["beach", "mine"]) assert.equal(await player.kept(`scenes/${file}.toml`), sceneNamed("Beach"));
    });

    visit("a write that fails or aborts is retried, under a warning, and the autosave goes last", async (player) => {
      await player.edit();
      for (const fault of ["throw", "abort"]) {
        await player.setFault(fault, "/scenes/");
        await player.saveAs(fault);
        await player.until("a warning", () => player.warning());
        await player.frames(30);
        assert.match(await player.warning(), /not saved/);
        await player.shoot(`${name}-warning`);
        assert.equal(await player.kept(`scenes/${fault}.toml`), undefined);
        assert.ok(await player.hasAutosave());

        await player.setFault(null);
        await player.untilKept(`scenes/${fault}.toml`);
        await player.until(
          "no autosave or warning",
          async () => !(await player.hasAutosave()) && !(await player.warning()),
        );
        await player.press("Control+a", "Control+d");
        await player.until("an autosave", () => player.hasAutosave());
      }
    });

    visit("work that could not be stored is offered after a reload", async (player) => {
      await player.edit();
      await player.setFault("abort", "/scenes/");
      await player.press("Control+s");
      await player.until("a warning", () => player.warning());
      await player.reload();
      await player.shoot(`${name}-recovery`);
      await player.press("Enter", "Control+s");
      await player.until(
        "both bodies",
        async () => (await player.kept("scenes/start.toml")).split("[[body]]").length === 3,
      );
    });

    visit("a renamed file keeps its old record until it has its new one", async (player) => {
      await player.drop("old.toml", Buffer.from(sceneNamed("Mine")));
      await player.untilKept("scenes/old.toml");
      await player.setFault("abort", "/scenes/");
      await player.press("F3", "F2", "Shift", "x", "Enter");
      await player.until("a warning", () => player.warning());
      await player.frames(60);
      assert.equal(await player.kept("scenes/old.toml"), sceneNamed("Mine"));

      await player.setFault(null);
      await player.untilKept("scenes/x.toml");
      await player.until("the removal", async () => !(await player.kept("scenes/old.toml")));
    });

    visit("a closed connection is opened again, and a cleared database is filled again", async (player) => {
      await player.drop("one.toml", Buffer.from(sceneNamed("One")));
      await player.untilKept("scenes/one.toml");
      await player.page.evaluate(() => globalThis.lastConnection.close());
      await player.drop("two.toml", Buffer.from(sceneNamed("Two")));
      await player.untilKept("scenes/two.toml");

      await player.page.evaluate(async () => {
        await new Promise((done) => (indexedDB.deleteDatabase("salvo").onsuccess = done));
        while ((await indexedDB.databases()).length === 0) await new Promise((done) => setTimeout(done, 100));
      });
      await player.untilKept("scenes/one.toml");
    });

    visit("a database that opens late loses neither its files nor those made meanwhile", async (player) => {
      await player.drop("a.toml", Buffer.from(sceneNamed("Earlier")));
      await player.untilKept("scenes/a.toml");
      await player.page.evaluate(() => sessionStorage.setItem("cannot open", "yes"));
      await player.reload();
      await player.drop("a.toml", Buffer.from(sceneNamed("Later")));
      await player.page.evaluate(() => sessionStorage.clear());

      await player.until("both", async () => (await player.keptScenes()).length === 2);
      const texts = await Promise.all((await player.keptScenes()).map((path) => player.kept(path)));
      assert.deepEqual(texts.sort(), [sceneNamed("Earlier"), sceneNamed("Later")]);
    });

    visit("with the quota full the player is warned, and a delete makes room", async (player, context) => {
      await limitQuota(player, context);
      const isKept = async (scene) => (await player.keptPaths()).includes(`scenes/${scene}.toml`);
      const dropShare = (scene, share) => {
        const filling = randomBytes(Math.round(0.75 * share * 1024 * quotaKb)).toString("base64");
        return player.drop(`${scene}.toml`, Buffer.from(`${sceneNamed(scene)}# ${filling}\n`));
      };
      // A file may count twice while it is written, so none takes half of the quota.
      for (const scene of ["a", "b", "c"]) {
        await dropShare(scene, 0.2);
        await player.until(`${scene} kept`, () => isKept(scene));
      }
      await dropShare("large", 0.42);
      await player.until("a warning", () => player.warning());
      await dropShare("small", 0);
      assert.match(await player.warning(), /full/);
      assert.ok(!(await isKept("large")));

      // The oldest is the last row.
      await player.press("F3", ...Array(4).fill("ArrowDown"), "Delete", "ArrowUp", "Delete", "ArrowUp", "Delete");
      // The first removal may make room enough, so the warning can go before the others have been stored.
      await player.until("no warning", async () => !(await player.warning()));
      await player.until("the removals", async () => (await player.keptScenes()).length <= 2);
      assert.deepEqual(await player.keptScenes(), ["scenes/large.toml", "scenes/small.toml"]);
    });

    visit("everything is exported, and imported in another profile", async (player) => {
      await player.drop("mine.toml", Buffer.from(sceneNamed("Mine")));
      await player.page.evaluate(() => {
        const address = URL.createObjectURL;
        URL.createObjectURL = (blob) => address((globalThis.lastBlob = blob));
        HTMLAnchorElement.prototype.click = () => {};
      });
      await player.press("F3");
      await player.shoot(`${name}-files`);
      await player.choose("Export all");
      await player.until("an export", () => player.page.evaluate(() => Boolean(globalThis.lastBlob)));
      const zip = await player.page.evaluate(async () => [...new Uint8Array(await globalThis.lastBlob.arrayBuffer())]);

      const elsewhere = await browser.newContext(device);
      const other = await Keeper.at(elsewhere, server.address);
      await other.drop("cut.zip", zip.slice(0, -30));
      assert.equal(await other.kept("scenes/mine.toml"), undefined);
      await other.drop("all.zip", zip);
      assert.equal(
        await other.untilKept("scenes/mine.toml").then(() => other.kept("scenes/mine.toml")),
        sceneNamed("Mine"),
      );
      await elsewhere.close();
    });

    test("a reload at any moment loses nothing that was called stored, nor a file that is being renamed", async (t) => {
      const context = await browser.newContext(device);
      t.after(() => context.close());
      const page = await context.newPage();
      let seed = 1;
      const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

      let promised = 0;
      for (let round = 0; round < 25; ++round) {
        await page.goto(`${server.address}salvo.svg`);
        await page.evaluate(startBareStore);
        const found = await page.evaluate(() =>
          [...globalThis.files].map(([path, { bytes }]) => ({
            path,
            version: Number(new TextDecoder().decode(bytes)),
          })),
        );
        const versionOf = (pattern) =>
          Math.max(0, ...found.filter(({ path }) => pattern.test(path)).map((file) => file.version));
        assert.ok(versionOf(/scene/) >= promised, `round ${round}: ${versionOf(/scene/)} after ${promised} was stored`);
        if (round > 0) assert.equal(versionOf(/renamed/), 7);

        // It goes on saving and renaming until the page is left.
        promised = await page.evaluate(
          async ([version, waitMs]) => {
            const { files, table, store } = globalThis;
            const pause = () => new Promise((done) => setTimeout(done, 1));
            const save = async (path, number) => {
              table.writeFile(path, new TextEncoder().encode(`${number}`.padEnd(20_000)));
              while (!store.isStored(path)) await pause();
            };
            const renamed = () => [...files.keys()].findLast((path) => path.includes("renamed"));
            if (!renamed()) await save("/browser/salvo/renamed", 7);

            let stored = version;
            (async () => {
              for (;;) {
                const old = renamed();
                files.set(`/browser/salvo/renamed ${stored}`, files.get(old));
                if (old !== `/browser/salvo/renamed ${stored}`) files.delete(old);
                store.save();
                await save("/browser/salvo/scene", stored + 1);
                ++stored;
              }
            })();
            await new Promise((done) => setTimeout(done, waitMs));
            return stored;
          },
          [versionOf(/scene/), 120 * random()],
        );
      }
      assert.ok(promised > 5);
    });

    visit("the game, reloaded at any moment of a save, has the work in its file or in its autosave", async (player) => {
      await player.edit();
      for (const [round, waitMs] of [0, 30, 150].entries()) {
        const bodies = 2 ** (round + 1);
        const hasWork = async (path) => (await player.kept(path))?.split("[[body]]").length === bodies + 1;
        const isKept = async () => (await Promise.all((await player.keptPaths()).map(hasWork))).includes(true);
        await player.until("the latest autosave", isKept);
        await player.page.keyboard.press("Control+s");
        await new Promise((done) => setTimeout(done, waitMs));
        await player.reload();
        assert.ok(await isKept());

        if (await player.hasAutosave()) await player.press("Enter");
        else await player.press("F3", "Enter");
        await player.press("e", "Control+a", "Control+d");
      }
    });
  });
}

storageTests("chromium", launch, async (player, context) => {
  const session = await context.newCDPSession(player.page);
  const { origin } = new URL(server.address);
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1024 * quotaKb });
});
storageTests(
  "firefox",
  () => launchFirefox({ "dom.quotaManager.temporaryStorage.fixedLimit": quotaKb }),
  () => {},
);
