import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Crowd, Grid, Pathfinder } from "tilepath";
import { PACKAGE, at } from "./support.js";

test("the ruler, a facing and ground to avoid choose among paths", () => {
  const pathfinder = new Pathfinder(new Grid({ width: 9, height: 5 }));
  const ruled = pathfinder.findPath(at(0, 0), at(8, 4), { ruler: true })!.steps;
  assert.ok(ruled.every(({ x, y }) => Math.abs(y - x / 2) <= 0.5));
  assert.equal(pathfinder.findPath(at(0, 0), at(2, 0), { turnCost: 0.5, facing: at(0, 1) })?.cost, 2.5);
  const wary = pathfinder.findPath(at(0, 0), at(4, 0), { avoid: [{ x: 2, y: 0, penalty: 5 }] })!;
  assert.ok(wary.steps.some(({ y }) => y > 0) && wary.cost < 5);
});

test("a plan says where each turn ends", () => {
  const pathfinder = new Pathfinder(Grid.fromText("...M..."), { weights: { M: 3 } });
  assert.equal(pathfinder.planTurns(at(0, 0), at(6, 0), { perTurn: 2 }), null);
  const plan = pathfinder.planTurns(at(0, 0), at(6, 0), { perTurn: 2, left: 1, overspend: true, zonesOfControl: [at(4, 0)] })!;
  assert.deepEqual([plan.turns, plan.ends.map(({ x }) => x), plan.path.cost, plan.left], [4, [1, 3, 4, 6], 8, 0]);
});

test("a follower advances, and is mended after an edit", () => {
  const grid = Grid.fromText(".....\n.....");
  const pathfinder = new Pathfinder(grid, { weights: { "~": 4 } });
  const unit = pathfinder.follow(at(0, 0), at(4, 0))!;
  unit.advance(1.25);
  assert.deepEqual([unit.position, unit.heading, unit.tile], [at(1.75, 0.5), at(1, 0), at(1, 0)]);
  grid.set(at(3, 0), "#");
  assert.deepEqual([unit.isWalkable(), unit.mend(), unit.remainingLength], [false, true, 4.75]);
  grid.set(at(3, 1), "#");
  assert.deepEqual([unit.mend(), unit.hasArrived, pathfinder.follow(at(0, 0), at(4, 0))], [false, false, null]);

  grid.set(at(1, 0), "~");
  const wader = pathfinder.follow(at(0, 0), at(1, 0))!;
  assert.deepEqual([wader.advanceByCost(1), wader.position], [0, at(0.75, 0.5)]);
  const disc = pathfinder.followWalk(at(0.5, 1.5), at(2.5, 1.5), { radius: 0.4 })!;
  assert.deepEqual([disc.remainingPoints(), disc.advance(5), disc.hasArrived], [[at(2.5, 1.5)], 3, true]);
});

test("a field made with directions steers", () => {
  const pathfinder = new Pathfinder(Grid.fromText("...\n...\n..."));
  const field = pathfinder.field(at(2, 1), { directions: true })!;
  assert.deepEqual([field.direction(at(0.7, 1.5)), field.direction(at(2.5, 1.5))], [at(1, 0), null]);
  assert.throws(() => pathfinder.field(at(2, 1))!.direction(at(0.7, 1.5)), /directions: true/);
});

test("a walk has a cost, takes links and options, and says why there is none", () => {
  const pathfinder = new Pathfinder(Grid.fromText(".#~."), { weights: { "~": 3 } });
  const [start, goal] = [at(0.5, 0.5), at(3.5, 0.5)];
  assert.equal(pathfinder.whyNoWalk(start, goal), "unreachable");
  assert.equal(pathfinder.findWalk(start, goal, { radius: 0.25, nearest: true })?.shortfall, "unreachable");
  pathfinder.addLink({ kind: "two-way", from: at(0, 0), to: at(2, 0), cost: 5 });
  const walk = pathfinder.findWalk(start, goal)!;
  assert.deepEqual([walk.cost, walk.length, walk.parts.length], [7, 1, 2]);
});

test("sight and rooms follow the map", () => {
  const grid = Grid.fromText(".~M..");
  const pathfinder = new Pathfinder(grid);
  assert.deepEqual(pathfinder.fieldOfView(at(0, 0), Infinity, "M"), [at(0, 0), at(1, 0), at(2, 0)]);
  assert.deepEqual([pathfinder.disc(at(2, 0), 1).length, pathfinder.ring(at(2, 0), 2)], [3, [at(0, 0), at(4, 0)]]);
  assert.equal(pathfinder.line(at(0, 0), at(3, 0)).length, 4);
  assert.deepEqual(pathfinder.region(at(4, 0)), { first: at(3, 0), size: 2, bounds: { x: 3, y: 0, width: 2, height: 1 } });
  assert.deepEqual([pathfinder.regions().length, pathfinder.region(at(1, 0))], [2, null]);
  grid.set(at(2, 0), ".");
  assert.deepEqual(pathfinder.regionTiles(at(4, 0)), [at(2, 0), at(3, 0), at(4, 0)]);
  const routes = [{ from: at(2, 0), to: at(4, 0) }];
  assert.deepEqual([3, 0].map((x) => pathfinder.wouldCutOff([at(x, 0)], routes)), [true, false]);
});

/** Guests, and staff who may pass the door. */
function shop(): Pathfinder[] {
  const grid = Grid.fromText("..+..$\n..#...");
  return [".", ".+"].map((walkable) => new Pathfinder(grid, { walkable }));
}

function opened(): Crowd {
  const crowd = new Crowd(shop(), { seed: 3 });
  crowd.remove(crowd.add(at(0, 0)));
  crowd.add(at(0, 0), { goal: { nextTo: at(5, 0) }, rules: 1, priority: 2 });
  crowd.add(at(1, 0), { goal: at(4, 1) });
  crowd.step();
  return crowd;
}

test("each unit of a crowd has its own rules and status", () => {
  const crowd = opened();
  const arrivals = Array.from({ length: 9 }, () => (crowd.step(), crowd.arrivals())).flat();
  assert.deepEqual([arrivals, crowd.status(1), crowd.status(2), crowd.isAtRest], [[1], "arrived", "cut-off", true]);
  assert.throws(() => crowd.add(at(0, 1), { rules: 2 }), /one of the crowd's 2 pathfinders/);
});

test("a saved crowd goes on as it would have, with the same numbers", () => {
  const saved = opened().save();
  for (const bytes of [saved, readFileSync(`${PACKAGE}/test/frozen/crowd-1.bin`)]) {
    const [crowd, loaded] = [opened(), Crowd.load(shop(), bytes)];
    for (let turn = 0; turn < 6; turn++) assert.deepEqual([loaded.step(), loaded.units()], [crowd.step(), crowd.units()]);
    assert.equal(loaded.add(at(5, 1)), 3);
  }
  for (let length = 0; length < saved.length; length++) assert.throws(() => Crowd.load(shop(), saved.slice(0, length)), /not a saved crowd/);
});
