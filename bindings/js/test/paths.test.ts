import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, Grid, Pathfinder, type Point, hexFromPixel, hexToPixel } from "tilepath";
import { at, random } from "./support.js";

const ROOM = "....\n.##.\n....";

function near(actual: number | null | undefined, expected: number): void {
  assert.ok(Math.abs((actual ?? NaN) - expected) < 1e-3, `${actual} is not ${expected}`);
}

/** The least costs from (0, 0) with no diagonals, by relaxing until nothing changes. */
function reference(weights: Float32Array, side: number): number[] {
  const costs: number[] = Array.from(weights, (_, index) => (index === 0 ? 0 : Infinity));
  for (let isChanged = true; isChanged; ) {
    isChanged = false;
    for (const [index, weight] of weights.entries()) {
      const x = index % side;
      const before = [index - side, index + side, x > 0 ? index - 1 : -1, x < side - 1 ? index + 1 : -1];
      const cost = Math.min(...before.map((other) => costs[other] ?? Infinity)) + (weight || Infinity);
      if (cost < costs[index]!) [costs[index], isChanged] = [cost, true];
    }
  }
  return costs;
}

test("a path is plain data, follows edits, and is null where there is none", () => {
  const grid = Grid.fromText(ROOM);
  const pathfinder = new Pathfinder(grid, { finder: "jps" });
  const { expanded, ...path } = pathfinder.findPath(at(0, 0), at(3, 1))!;
  const steps = [at(0, 0), at(1, 0), at(2, 0), at(3, 0), at(3, 1)];
  const waypoints = [at(0, 0), at(3, 0), at(3, 1)];
  assert.deepEqual(path, { steps, waypoints, cost: 4, length: 4, goal: at(3, 1), shortfall: null });
  assert.ok(expanded > 0);
  grid.fill({ x: 1, y: 0, width: 1, height: 9 }, "#");
  assert.equal(pathfinder.findPath(at(0, 0), at(3, 1)), null);
  assert.equal(pathfinder.whyNoPath(at(0, 0), at(3, 1)), "unreachable");
  assert.equal(pathfinder.whyNoPath(at(0, 0), at(9, 1)), "goal-outside");
  pathfinder.addLink({ kind: "one-way", from: at(0, 0), to: at(3, 0), cost: 7 });
  assert.equal(pathfinder.findPath(at(0, 0), at(3, 1))?.cost, 8);
  assert.ok(pathfinder.removeLink({ kind: "one-way", from: at(0, 0), to: at(3, 0) }));
  assert.ok(!pathfinder.canReach(at(0, 0), at(3, 1)));
});

test("exact finders agree with a plain reference, prepared or not, across edits", () => {
  const [next, side] = [random(1), 20];
  const weight = (): number => [0, 1, 1, 0.5, 3][next(5)]!;
  for (const mode of ["plain", "prepare", "keepPrepared"] as const) {
    const tiles = Float32Array.from({ length: side * side }, (_, index) => (index === 0 ? 1 : weight()));
    const grid = new Grid({ width: side, height: side, tiles });
    const pathfinder = new Pathfinder(grid, { weights: "tiles", diagonal: "never" });
    if (mode !== "plain") pathfinder[mode]();
    for (let round = 0; round < 30; round++) {
      const finder = (["astar", "jps", "dijkstra"] as const)[round % 3];
      pathfinder.configure({ finder });
      const [costs, goal] = [reference(tiles, side), at(next(side), next(side))];
      const cost = costs[goal.y * side + goal.x];
      assert.equal(pathfinder.findPath(at(0, 0), goal)?.cost ?? Infinity, cost);
      assert.equal(pathfinder.range(at(0, 0), 9)?.length, costs.filter((it) => it <= 9).length);
      const edit = { x: 1 + next(side - 1), y: next(side), tile: weight() };
      grid.setMany([edit]);
      tiles[edit.y * side + edit.x] = edit.tile;
    }
    if (mode === "keepPrepared") assert.deepEqual([pathfinder.readiness, pathfinder.repair()], ["kept", 0]);
  }
});

test("prepared tables are saved and loaded, and refused for another map", () => {
  const [first, second] = [new Pathfinder(Grid.fromText(ROOM)), new Pathfinder(Grid.fromText(ROOM))];
  first.prepare();
  second.loadPrepared(first.savePrepared());
  assert.deepEqual([second.readiness, second.preparedBytes > 0], ["ready", true]);
  assert.throws(() => new Pathfinder(Grid.fromText("....\n.#..\n....")).loadPrepared(first.savePrepared()), Error);
  second.unprepare();
  assert.equal(second.readiness, "unprepared");
});

test("tiles may be characters or numbers, at any origin", () => {
  const grid = Grid.fromRows([[0, 2, "2"], "🌲.."], { origin: at(-1, 5) });
  assert.deepEqual(grid.rows(), [[0, 2, "2"], ["🌲", ".", "."]]);
  assert.deepEqual([grid.get(at(0, 5)), grid.get(at(0, 0))], [2, null]);
  const weights = (pathfinder: Pathfinder): unknown[] => [-1, 0, 1].map((x) => pathfinder.weight(at(x, 5)));
  const pathfinder = new Pathfinder(grid, { weights: { 2: 5 } });
  assert.deepEqual(weights(pathfinder), [1, 5, 5]);
  assert.deepEqual(pathfinder.field(at(1, 6))?.stepsFrom(at(0, 6)), [at(0, 6), at(1, 6)]);
  pathfinder.configure({ walkable: "." });
  assert.deepEqual(weights(pathfinder), [null, 5, 5]);
  assert.deepEqual(weights(new Pathfinder(grid, { weights: new Map<string | number, number>([[2, 3], ["2", 4]]) })), [1, 3, 4]);
});

test("each kind of goal ends where it should", () => {
  const pathfinder = new Pathfinder(Grid.fromText("......~\n...#...\n......."), { walkable: ".~", diagonal: "never" });
  const end = (goal: Parameters<Pathfinder["findPath"]>[1]): Point | undefined =>
    pathfinder.findPath(at(0, 1), goal)?.steps.at(-1);
  assert.deepEqual(end({ anyOf: new Set([at(6, 1), at(2, 2)]) }), at(2, 2));
  assert.deepEqual(end({ nextTo: at(3, 1) }), at(2, 1));
  assert.deepEqual(end({ nextTo: { x: 2, y: 0, width: 2, height: 3 } }), at(1, 1));
  assert.deepEqual(end({ inRangeOf: at(4, 1), range: 2 }), at(2, 1));
  assert.equal(end({ inSightOf: at(4, 1), range: 2, opaque: "#" })?.x, 4);
  assert.deepEqual(end({ onTile: "~" }), at(6, 0));
});

test("each option has its effect", () => {
  const pathfinder = new Pathfinder(Grid.fromText(ROOM));
  const [start, goal] = [at(0, 0), at(3, 0)];
  const cost = (options: Parameters<Pathfinder["findPath"]>[2]): unknown =>
    pathfinder.findPath(start, goal, options)?.cost ?? pathfinder.whyNoPath(start, goal, options);
  assert.equal(cost({ blocked: [at(1, 0)] }), 7);
  assert.equal(cost({ zonesOfControl: [at(1, 0)], turnCost: 1 }), 9);
  assert.equal(cost({ dearer: [{ x: 1, y: 0, extra: 2 }] }), 5);
  assert.equal(cost({ noStopping: [goal] }), "goal-occupied");
  assert.equal(cost({ maxCost: 2 }), "cost-limit");
  assert.equal(cost({ maxExpansions: 1, blocked: [at(1, 0)] }), "expansion-limit");
  assert.equal(cost({ within: { x: 0, y: 0, width: 2, height: 3 } }), "area-limit");
  assert.deepEqual([cost({ budget: 1.5 }), cost({ budget: 1.5, overspend: true })], [1, 2]);
  assert.equal(pathfinder.findPath(start, at(1, 1), { nearest: true })?.shortfall, "goal-blocked");
  for (const options of [{ leaveBlockedStart: true }, { digOut: true }]) {
    assert.equal(pathfinder.findPath(at(1, 1), at(1, 0), options)?.cost, 1);
  }
});

test("shapes and angles", () => {
  const pathfinder = new Pathfinder(new Grid({ width: 8, height: 6 }));
  const [start, goal] = [at(0, 0), at(4, 3)];
  near(pathfinder.findPath(start, goal, { smooth: true })?.cost, 5);
  near(pathfinder.findWalk(at(0.5, 0.5), at(4.5, 3.5), { radius: 0.4 })?.length, 5);
  assert.equal(pathfinder.findWalk(at(0.5, 0.5), at(4.5, 3.5), { radius: 2 }), null);
  pathfinder.configure({ finder: "thetastar", size: 2 });
  assert.deepEqual(pathfinder.findPath(start, goal)?.waypoints, [start, goal]);
  assert.deepEqual(pathfinder.nearestStanding(at(7, 5)), at(6, 4));
  pathfinder.configure({ finder: "astar", size: 1, hex: "odd-r", wrap: "x" });
  assert.deepEqual([pathfinder.findPath(start, at(7, 0))?.cost, pathfinder.neighbours(at(3, 3)).length], [1, 6]);
  assert.deepEqual([pathfinder.distance(start, at(0, 4)), pathfinder.canSee(start, goal)], [4, true]);
  assert.deepEqual(hexFromPixel("odd-r", hexToPixel("odd-r", goal, 10), 10), goal);
});

test("a traced search and a sliced one end as findPath does", () => {
  const pathfinder = new Pathfinder(Grid.fromText(ROOM));
  const ends = [at(0, 0), at(3, 2)] as const;
  assert.deepEqual(pathfinder.trace(...ends).path?.steps, pathfinder.findPath(...ends)?.steps);
  const first = pathfinder.trace(...ends, { maxExpansions: 1 });
  assert.deepEqual([[...first.visited], first.frontier.length, first.path], [[0, 0], 4, null]);
  const search = pathfinder.search(...ends);
  assert.deepEqual([search.advance(1), search.path], [false, undefined]);
  assert.deepEqual([search.advance(Infinity), search.path?.cost], [true, 5]);
});

test("fields lead to goals, and away from them", () => {
  const pathfinder = new Pathfinder(Grid.fromText(".....#."));
  const field = pathfinder.field(at(0, 0))!;
  assert.deepEqual([field.cost(at(3, 0)), field.nextStep(at(3, 0)), field.cost(at(6, 0))], [3, at(2, 0), null]);
  assert.deepEqual(pathfinder.field(at(0, 0), { flee: 2 })?.nextStep(at(3, 0)), at(4, 0));
  const valued = [{ x: 0, y: 0, value: -9 }, { x: 4, y: 0, value: 0 }];
  assert.equal(pathfinder.field({ valued })?.cost(at(3, 0)), -6);
  assert.equal(pathfinder.field(at(5, 0)), null);
});

test("a crowd's units pass each other without meeting", () => {
  const crowd = new Crowd(new Pathfinder(Grid.fromText(".....\n##.##")), { seed: 3 });
  crowd.remove(crowd.add(at(1, 0)));
  assert.throws(() => crowd.add(at(0, 0), { size: 2 }), Error);
  const units = [crowd.add(at(0, 0), { goal: at(4, 0) }), crowd.add(at(4, 0), { goal: at(0, 0), speed: 0.5 })];
  for (let turn = 0; turn < 40; turn++) {
    crowd.step();
    assert.notDeepEqual(crowd.position(units[0]!), crowd.position(units[1]!));
  }
  assert.deepEqual(crowd.units(), [{ id: units[0], x: 4, y: 0 }, { id: units[1], x: 0, y: 0 }]);
  assert.deepEqual([crowd.hasArrived(units[0]!), crowd.unitAt(at(0, 0))], [true, units[1]]);
});
