// Plays the site on phones, by touch alone, and measures every screen on the way.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Player, launch, rowsOf, serve } from "./rig.js";

const leastTextPx = 12;
const leastTargetPx = 40;

const server = await serve();
const browser = await launch();
after(async () => {
  await browser.close();
  server.close();
});

const overlap = (a, b) =>
  Math.min(a[2], b[2]) - Math.max(a[0], b[0]) > 0.5 && Math.min(a[3], b[3]) - Math.max(a[1], b[1]) > 0.5;
const pairsOf = (list) => list.flatMap((one, i) => list.slice(i + 1).map((other) => [one, other]));

class Thumb extends Player {
  static async onPhone(t, width, height) {
    const context = await browser.newContext({ viewport: { width, height }, hasTouch: true, isMobile: true });
    t.after(() => context.close());
    const thumb = await this.at(context, server.address);
    return Object.assign(thumb, { width, height, screen: await context.newCDPSession(thumb.page) });
  }

  async touch(type, ...points) {
    await this.screen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
    await this.frames(2);
  }

  async drag(...points) {
    await this.touch("touchStart", points[0]);
    for (const point of points.slice(1)) await this.touch("touchMove", point);
    await this.touch("touchEnd");
    await this.frames(3);
  }

  click(point) {
    return this.drag(point);
  }

  /** A point that no panel covers, as shares of the window. */
  at(across, down) {
    return [across * this.width, down * this.height];
  }

  async measure(name) {
    await this.frames(3);
    await this.shoot(`${this.width}x${this.height}-${name}`);
    const { text_px, panels, targets } = await this.layout();
    assert.ok(text_px >= leastTextPx, `${name}: text of ${text_px} px`);
    assert.ok(panels.length > 0 && targets.length > 0);
    for (const { name: panel, box, is_cut } of panels) {
      assert.ok(
        box[0] >= 0 && box[1] >= 0 && box[2] <= this.width && box[3] <= this.height,
        `${name}: ${panel} is off the screen`,
      );
      assert.ok(!is_cut, `${name}: ${panel} is too narrow`);
    }
    for (const { label, box, is_cut } of targets) {
      assert.ok(Math.min(box[2] - box[0], box[3] - box[1]) >= leastTargetPx, `${name}: ${label} is ${box}`);
      assert.ok(!is_cut, `${name}: ${label} does not fit`);
    }
    for (const [a, b] of pairsOf(panels)) assert.ok(!overlap(a.box, b.box), `${name}: ${a.name} overlaps ${b.name}`);
    for (const [a, b] of pairsOf(targets))
      assert.ok(!overlap(a.shown, b.shown), `${name}: ${a.label} overlaps ${b.label}`);
  }

  async show(label) {
    await this.choose(label);
    await this.measure(label);
  }
}

for (const [width, height] of [
  [360, 640],
  [390, 664],
  [844, 390],
]) {
  test(`at ${width}×${height} a finger plays, paints, resizes, records and duels, and all is large enough`, async (t) => {
    const thumb = await Thumb.onPhone(t, width, height);
    await thumb.measure("playground");
    await thumb.choose("Record");
    await thumb.touch("touchStart", thumb.at(0.4, 0.45));
    await thumb.frames(30);
    await thumb.touch("touchEnd");
    await thumb.drag(await thumb.placeOf("##size"), await thumb.placeOf("##size", 0.7));
    await thumb.show("More");
    thumb.page.once("dialog", (field) => field.accept("77"));
    await thumb.choose("##typed size");
    await thumb.frames(12);
    await thumb.choose("Less");
    await thumb.show("Sandbox");
    await thumb.choose("Sand");
    await thumb.drag(thumb.at(0.55, 0.33), thumb.at(0.6, 0.33), thumb.at(0.65, 0.33));
    await thumb.choose("Sandbox");
    await thumb.choose("Stop");
    await thumb.placeOf("Details");
    await thumb.measure("card");
    const rows = rowsOf(await thumb.download(() => thumb.choose("Download"), ".csv"));
    assert.equal(
      rows.reduce((sum, row) => sum + row.acquired, 0),
      1,
    );
    assert.ok(rows.some((row) => row.setting_pool > 1000));
    assert.equal(rows.at(-1).setting_pool, 77);
    assert.ok(rows.at(-1).live > rows[0].live + 5, "sand was poured");
    await thumb.choose("Close");

    await thumb.show("Levels");
    const first = await thumb.placeOf("1  First Light");
    await thumb.drag(thumb.at(0.5, 0.8), thumb.at(0.5, 0.7), thumb.at(0.5, 0.7), thumb.at(0.5, 0.7));
    assert.ok((await thumb.placeOf("1  First Light"))[1] < first[1] - 10, "the list has scrolled");
    await thumb.show("1  First Light");
    await thumb.until("the level is decided", async () => {
      await thumb.drag(thumb.at(0.1, 0.5), thumb.at(0.01, 0.5));
      return (await thumb.layout()).panels.some((panel) => panel.name === "result");
    });
    await thumb.measure("result");

    await thumb.show("Menu");
    await thumb.show("Settings");
    await thumb.choose("Close");
    await thumb.show("Duel");
    await thumb.until("a turn is saved", async () => {
      await thumb.click(thumb.at(0.5, 0.45));
      return (await thumb.keptPaths()).some((path) => path.startsWith("matches/"));
    });
    await thumb.show("Duel");
    await thumb.show("Build");
    assert.deepEqual(thumb.errors, []);
  });
}
