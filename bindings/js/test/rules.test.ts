import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Floors, Grid, Pathfinder, centreOf, tileAt } from "tilepath";
import { TileMap, readJson } from "tilepath/formats";
import { ROOT, at } from "./support.js";

const level = (name: string, options: ConstructorParameters<typeof TileMap>[1]): TileMap =>
  new TileMap(readFileSync(`${ROOT}/maps/${name}`), options);
const weightsOf = (pathfinder: Pathfinder): (number | null)[] =>
  Array.from({ length: pathfinder.bounds.width }, (_, x) => pathfinder.weight(at(x, 0)));

test("a pathfinder on a level's grid has the level's walls, weights and thin walls", () => {
  const island = level("island.ldtk", { walls: "Terrain", weights: { marsh: 3 } }).grid();
  const tiles = island.rows().flatMap((row, y) => row.map((tile, x) => ({ x, y, tile })));
  for (const [options, marsh] of [[{}, 3], [{ weights: { 3: 7 } }, 7], [{ walls: 3 }, null]] as const) {
    const pathfinder = new Pathfinder(island, options);
    assert.deepEqual(tiles.map((it) => pathfinder.weight(it)), tiles.map(({ tile }) => (tile === 3 ? marsh : tile || null)));
  }
  const yard = level("yard.tmx", { wallsObjects: "Collision" });
  const fence = yard.settings().links[0]!;
  for (const options of [{}, { links: [] }, yard.settings()]) assert.ok(!new Pathfinder(yard.grid(), options).canSee(fence.from, fence.to));
});

test("a level's one-way tiles and staggered diamonds reach the pathfinder", () => {
  const ledges = new Pathfinder(level("ledges.tmx", { wallsSides: "fence", oneWay: "ledge" }).grid());
  assert.deepEqual([ledges.canReach(at(0, 0), at(0, 2)), ledges.canReach(at(0, 2), at(0, 0))], [true, false]);
  const staggered = new TileMap(
    `<map orientation="staggered" staggeraxis="y" staggerindex="odd" width="2" height="3" tilewidth="32" tileheight="16">
    <layer name="A"><data encoding="csv">0,0,0,0,0,0</data></layer></map>`,
    { walls: "A" },
  );
  assert.deepEqual([staggered.tiling, staggered.settings().links], ["diamonds-odd-r", []]);
  assert.equal(new Pathfinder(staggered.grid()).findPath(at(1, 0), at(1, 2))?.cost, Math.SQRT2);
  assert.deepEqual(tileAt(staggered.tiling, centreOf(staggered.tiling, at(1, 1))), at(1, 1));
});

test("a digit in a rule is both the character and the number", () => {
  for (const grid of [Grid.fromText("012"), Grid.fromRows([[0, 1, 2]])]) {
    const rules = [{}, { walkable: [0] }, { walkable: "0" }, { walls: [1, "2"] }, { walkable: [], weights: new Map([[0, 1]]) }];
    for (const rule of rules) assert.deepEqual(weightsOf(new Pathfinder(grid, rule)), [1, null, null]);
    const own = new Pathfinder(grid, { weights: "tiles" });
    assert.deepEqual(weightsOf(own), [null, 1, 2]);
    assert.deepEqual(own.findPath(at(1, 0), { onTile: 2 })?.goal, at(2, 0));
  }
});

test("walls leaves every other tile walkable, until walkable takes its place", () => {
  const grid = Grid.fromText("a#~b");
  const pathfinder = new Pathfinder(grid, { walls: "#", weights: { "~": 4 } });
  grid.set(at(3, 0), "c");
  assert.deepEqual(weightsOf(pathfinder), [1, null, 4, 1]);
  assert.throws(() => pathfinder.configure({ walls: "#", walkable: "a" }), /walkable cannot be given with walls/);
  pathfinder.configure({ walkable: "a" });
  assert.deepEqual(weightsOf(pathfinder), [1, null, 4, null]);
});

test("the first step cost that fits counts, and they outlast new weights", () => {
  const stepCosts = [{ from: ".", to: "=", cost: 0.75 }, { from: "=", to: "~", cost: 2 }, { from: "~", cost: 0 }, { to: "~", cost: null }];
  const pathfinder = new Pathfinder(Grid.fromText(".===~~."), { stepCosts });
  pathfinder.configure({ weights: { "=": 0.25, "~": 1 } });
  assert.deepEqual([pathfinder.findPath(at(0, 0), at(6, 0))?.cost, pathfinder.canReach(at(6, 0), at(0, 0))], [6.5, false]);
  assert.throws(() => pathfinder.configure({ stepCosts: [{ cost: -1 }] }), /zero or more/);
  pathfinder.configure({ stepCosts: [] });
  assert.equal(pathfinder.findPath(at(0, 0), at(6, 0))?.cost, 3.75);
});

test("only stairs join floors, also those that Rust saved", () => {
  const tower = new Floors([Grid.fromText("...\n..."), Grid.fromText("...\n...")]);
  const saved = readJson('{"rows": ["...", "...", "...", "..."], "shape": {"version": 1, "origin": [0, 0], "floors": 2, "fixtures": null}}');
  for (const grid of [tower, saved]) {
    const [pathfinder, upstairs] = [new Pathfinder(grid), tower.at(1, at(0, 0))];
    assert.equal(pathfinder.findPath(at(0, 0), upstairs), null);
    pathfinder.addLink(tower.stairs(at(2, 0), 0, 1, 3));
    assert.deepEqual([pathfinder.findPath(at(0, 0), upstairs)?.cost, tower.locate(upstairs)], [7, { floor: 1, tile: at(0, 0) }]);
  }
  assert.throws(() => tower.at(0, at(0, 2)), /no tile \(0, 2\) on floor 0/);
  assert.throws(() => new Floors([Grid.fromText(".."), Grid.fromText(".")]), /floor 1 differs/);
});

test("a pathfinder follows its grid to other bounds", () => {
  const grid = Grid.fromText("..");
  const pathfinder = new Pathfinder(grid);
  pathfinder.keepPrepared();
  grid.resize({ x: -3, y: 0, width: 5, height: 1 }, ".");
  assert.deepEqual([pathfinder.bounds, pathfinder.field(at(1, 0))?.cost(at(-3, 0)), pathfinder.preparedShortfall], [grid.bounds, 4, 0]);
  assert.throws(() => grid.resize({ x: 0, y: 0, width: 5000, height: 5000 }, "."), /too large/);
  assert.equal(grid.width, 5);
});
