// Plays a duel by link between two browser profiles. If SALVO_LINK names a file, the last link is left in it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { Player, launch, serve } from "./rig.js";

const place = {
  overOwnCliff: [30, 130],
  underTeal: [1046, 600],
};
const contentOf = (link) => JSON.parse(inflateSync(Buffer.from(link.split("#play=")[1], "base64url")));

const server = await serve();
const browser = await launch();
after(async () => {
  await browser.close();
  server.close();
});

class Duellist extends Player {
  static async inNewProfile(t, address) {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 720 },
      permissions: ["clipboard-read", "clipboard-write"],
    });
    t.after(() => context.close());
    return this.at(context, address);
  }

  /** The match by link that the browser has kept, or undefined. */
  async match() {
    const path = (await this.keptPaths()).find((name) => /^matches\/link-.*json$/.test(name));
    return path && JSON.parse(await this.kept(path));
  }

  async turnsKept() {
    const match = await this.match();
    return match ? contentOf(match.link).turns.length : 0;
  }

  /** Clicks until the game takes it, which it does only once the other's shot has landed. Gives the link to send. */
  async takeTurn(turn, key, target) {
    await this.until(`the match is open for turn ${turn}`, async () => (await this.turnsKept()) === turn - 1);
    await this.until(`turn ${turn} is fired`, async () => {
      await this.press(key);
      await this.click(target);
      return (await this.turnsKept()) === turn || (await this.match())?.over;
    });
    await this.press("Control+c");
    const copied = () => this.page.evaluate(() => navigator.clipboard.readText());
    await this.until("its link is copied", async () => {
      const text = await copied();
      return text.includes("#play=") && contentOf(text).turns.length === (await this.turnsKept());
    });
    return copied();
  }

  async paste(link) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), link);
    await this.press("Control+v");
  }
}

test("two profiles play a match to its end by link, through a reload", async (t) => {
  const red = await Duellist.inNewProfile(t, server.address);
  await red.choose("Duel");
  await red.choose("Duel");
  await red.shoot("duel-menu");
  await red.choose("A friend by link");
  let link = await red.takeTurn(1, "1", place.overOwnCliff);
  assert.ok(link.startsWith(`${server.address}#play=`));

  // Red lobs its shells away, and Teal fires at its own tracks. One pastes each link, and the other follows it.
  const teal = await Duellist.inNewProfile(t, link);
  for (let turn = 2; !(await red.match()).over && !(await teal.match())?.over; ++turn) {
    const [player, rival] = turn % 2 === 0 ? [teal, red] : [red, teal];
    const key = player === teal ? ({ 2: "5", 4: "5", 6: "2", 8: "2" }[turn] ?? "1") : "1";
    link = await player.takeTurn(turn, key, player === teal ? place.underTeal : place.overOwnCliff);
    await player.shoot(`duel-turn-${turn}`);
    await (rival === red ? red.paste(link) : teal.page.goto(link));
    if (turn !== 2) continue;
    await red.until("the reply is kept", async () => (await red.turnsKept()) === 2);
    await red.reload();
    await red.choose("Duel");
  }
  for (const player of [red, teal]) await player.until("both see the end", async () => (await player.match()).over);
  await red.shoot("duel-end");
  assert.deepEqual(contentOf((await red.match()).link).turns, contentOf((await teal.match()).link).turns);
  assert.deepEqual([...red.errors, ...teal.errors], []);
  if (process.env.SALVO_LINK) writeFileSync(process.env.SALVO_LINK, link);
});

test("a long match from the desktop opens, and its names stay text", async (t) => {
  const match = contentOf(readFileSync(new URL("../replays/duel.link", import.meta.url), "utf8").trim());
  match.names = ["<img src=x>", "Żółć %s ##"];
  const visitor = await Duellist.inNewProfile(t, server.address);
  const start = performance.now();
  await visitor.page.goto(`${server.address}#play=${deflateSync(JSON.stringify(match)).toString("base64url")}`);
  await visitor.frames(3);
  await visitor.shoot("duel-opening");
  await visitor.until("it is open", async () => (await visitor.turnsKept()) === match.turns.length);
  const seconds = (performance.now() - start) / 1000;
  const { ticks } = await visitor.replayHeader();
  t.diagnostic(`${match.turns.length} turns opened at ${(ticks / 60 / seconds).toFixed(1)} times real speed`);
  assert.deepEqual(contentOf((await visitor.match()).link).names, match.names);
  assert.equal(await visitor.page.locator("img[src=x]").count(), 0);
  assert.deepEqual(visitor.errors, []);
});
