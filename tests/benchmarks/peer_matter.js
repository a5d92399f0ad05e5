// @ts-check
// A scene in Matter.js with the pool that tutorials teach: a released body stays in the world, with
// its collisions off, off-screen. Started by peer_matter.cpp with a package folder and the scene.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const { Bodies, Body, Composite, Engine, Events } = require(
  path.resolve(process.argv[2], "node_modules/matter-js"),
);

/** @typedef {[number, number, number, number]} Box Left, bottom, right and top, in metres. */
/** @type {{gravity: number, bounds: Box, area: Box, perTick: number, angle: [number, number],
 *   speed: [number, number], radius: number, lifetimeTicks: number, walls: Box[]}} */
const scene = JSON.parse(process.argv[3]);

// Matter.js is tuned for pixels and milliseconds.
const pixelsPerMetre = 30;
const engine = Engine.create({ gravity: { x: 0, y: scene.gravity * pixelsPerMetre, scale: 1e-6 } });
for (const wall of scene.walls) {
  const [left, bottom, right, top] = wall.map((metres) => metres * pixelsPerMetre);
  const centre = [(left + right) / 2, (bottom + top) / 2];
  Composite.add(engine.world, Bodies.rectangle(...centre, right - left, top - bottom, { isStatic: true }));
}

/** @type {any[]} */
let flying = [];
/** @type {any[]} */
const reserve = [];
let ticks = 0;
let seed = 1;

/** @type {(low: number, high: number) => number} */
function between(low, high) {
  seed = (seed * 48271) % 2147483647;
  return low + ((high - low) * seed) / 2147483647;
}

/** @returns {void} */
function fire() {
  let body = reserve.pop();
  if (body === undefined) {
    body = Bodies.circle(0, 0, scene.radius * pixelsPerMetre, { frictionAir: 0 });
    body.collisionFilter.group = -1;
    Composite.add(engine.world, body);
  }
  const [left, bottom, right, top] = scene.area.map((metres) => metres * pixelsPerMetre);
  const angle = (between(...scene.angle) * Math.PI) / 180;
  const speed = (between(...scene.speed) * pixelsPerMetre) / 60;
  body.collisionFilter.mask = 0xffffffff;
  body.isSleeping = false;
  body.plugin.lastTick = ticks + scene.lifetimeTicks;
  Body.setPosition(body, { x: between(left, right), y: between(bottom, top) });
  Body.setVelocity(body, { x: speed * Math.cos(angle), y: speed * Math.sin(angle) });
  flying.push(body);
}

/** @type {(body: any) => boolean} Releases the body if its shot has ended. */
function fliesOn(body) {
  const [x, y] = [body.position.x / pixelsPerMetre, body.position.y / pixelsPerMetre];
  const [left, bottom, right, top] = scene.bounds;
  if (ticks < body.plugin.lastTick && x >= left && x <= right && y >= bottom && y <= top) return true;
  body.collisionFilter.mask = 0;
  body.isSleeping = true;
  Body.setPosition(body, { x: -10000, y: -10000 });
  reserve.push(body);
  return false;
}

Events.on(engine, "collisionStart", (/** @type {{pairs: any[]}} */ { pairs }) => {
  for (const { bodyA, bodyB } of pairs) bodyA.plugin.lastTick = bodyB.plugin.lastTick = 0;
});

while (fs.readSync(0, Buffer.alloc(1)) === 1) {
  for (let i = 0; i < scene.perTick; ++i) fire();
  Engine.update(engine, 1000 / 60);
  ++ticks;
  flying = flying.filter(fliesOn);
  fs.writeSync(1, new Uint32Array([flying.length]));
}
