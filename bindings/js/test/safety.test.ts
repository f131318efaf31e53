import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, Grid, Pathfinder, memoryBytes } from "tilepath";
import { at, random } from "./support.js";

test("memory does not grow over 100,000 queries, with nothing freed by hand", () => {
  const next = random(3);
  const tiles = Uint8Array.from({ length: 32 * 32 }, () => Number(next(5) === 0));
  const grid = new Grid({ width: 32, height: 32, tiles });
  const pathfinder = new Pathfinder(grid, { finder: "jps" });
  const anywhere = (): { x: number; y: number } => at(next(32), next(32));
  const questions: (() => unknown)[] = [
    () => pathfinder.findPath(anywhere(), anywhere()),
    () => pathfinder.findPath(anywhere(), { nextTo: anywhere() }, { blocked: [anywhere()], smooth: true }),
    () => pathfinder.range(anywhere(), 4),
    () => pathfinder.field(anywhere(), { maxCost: 5 }),
    () => pathfinder.findWalk(at(next(32) + 0.5, 0.5), at(next(32) + 0.5, 5.5)),
    () => pathfinder.trace(anywhere(), anywhere(), { maxExpansions: 9 }),
    () => pathfinder.search(anywhere(), anywhere()).advance(Infinity),
    () => assert.throws(() => pathfinder.findPath(anywhere(), anywhere(), { maxCost: -1 })),
    () => grid.set(anywhere(), Number(next(5) === 0)),
  ];
  const ask = (count: number): void => {
    for (let index = 0; index < count; index++) questions[index % questions.length]!();
  };
  ask(10_000);
  const before = memoryBytes();
  ask(115_000);
  assert.equal(memoryBytes(), before);
});

test("an error says what was wrong, and changes nothing", () => {
  const grid = Grid.fromText("...\n...");
  const pathfinder = new Pathfinder(grid);
  assert.throws(() => pathfinder.findPath(at(0.5, 0), at(1, 0)), /^TypeError: start\.x is 0\.5; it must be a whole/);
  assert.throws(() => pathfinder.findPath(at(0, 0), at(1, 0), { maxcost: 1 } as never), /unknown option "maxcost"/);
  assert.throws(() => pathfinder.configure({ size: 2, hex: "odd-r" }), /hexagon/);
  assert.throws(() => pathfinder.configure({ finder: "best" as never }), /unknown finder "best".*jps/);
  assert.throws(() => grid.setMany([{ x: 0, y: 0, tile: "#" }, { x: 9, y: 0, tile: "#" }]), /outside the map/);
  assert.throws(() => new Grid({ width: 5000, height: 5000 }), /too large/);
  assert.throws(() => Grid.fromRows(["..", "."]), /row 1/);
  assert.equal(pathfinder.findPath(at(0, 1), at(2, 1))?.cost, 2);
  grid.free();
  assert.throws(() => grid.get(at(0, 0)), /freed/);
  assert.ok(pathfinder.canStand(at(0, 0)));
});

test("no call traps or leaves anything broken, whatever it is given", () => {
  const next = random(4);
  const pick = <T>(list: readonly T[]): T => list[next(list.length)]!;
  const numbers = [0, 1, 1, 2, 3, -1, 0.5, 17, 1e4, 2 ** 31 - 1, -(2 ** 31), 2 ** 32 - 1, 1e300, NaN, Infinity];
  const words = ["", ".", "#", "\ud800", "jps", "dfs", "thetastar", "odd-q", "xy", "never", "tiles", "thin-wall", "two-way"];
  const keys = `width height tiles origin finder walkable weights heuristicFactor diagonal diagonalCost size hex wrap
    links anyOf nextTo onTile valued nearest digOut blocked dearer zonesOfControl turnCost maxCost maxExpansions within
    smooth budget flee radius goal speed walls stepCosts tiling ruler avoid facing perTurn directions rules priority`.split(/\s+/);
  const place = (): object => (next(4) > 0 ? at(next(6), next(6)) : at(pick(numbers), pick(numbers)));
  const makers: (() => unknown)[] = [
    place, place, place,
    () => pick(numbers), () => pick(numbers),
    () => pick([...words, null, undefined, true, 1n, Symbol.iterator, new Uint8Array(9)]),
    () => ({ ...place(), width: pick(numbers), height: pick(numbers), extra: pick(numbers), value: pick(numbers), tile: 1 }),
    () => ({ kind: pick(words), from: place(), to: place(), cost: pick(numbers) }),
    () => ({ [pick(["inRangeOf", "inSightOf"])]: place(), range: pick(numbers), opaque: 1 }),
    () => ({ [pick(keys)]: any() }), () => ({ [pick(keys)]: any() }), () => ({ [pick(keys)]: any() }),
    () => [any()],
  ];
  const any = (): unknown => pick(makers)();
  let [answered, refused] = [0, 0];
  for (let round = 0; round < 40; round++) {
    const grid = new Grid({ width: 6, height: 6 });
    const pathfinder = new Pathfinder(grid);
    const crowd = new Crowd(pathfinder);
    for (let call = 0; call < 2000; call++) {
      const target = pick([grid, pathfinder, pathfinder, pathfinder, crowd]);
      const methods = Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(target)));
      const [name, { value: method }] = pick(methods);
      if (typeof method !== "function") continue;
      const given = Array.from({ length: method.length + next(2) }, any);
      try {
        if (name === "constructor") Reflect.construct(method, given);
        else Reflect.apply(method, target, given);
        answered++;
      } catch (error) {
        assert.ok(error instanceof Error && !(error instanceof WebAssembly.RuntimeError), `${name}: ${String(error)}`);
        assert.doesNotMatch(error.message, /recursive use|null pointer/);
        refused++;
      }
    }
    pathfinder.configure({ size: 1, hex: null, wrap: null, links: [], stepCosts: [], walkable: 0, weights: {} });
    grid.resize({ x: 0, y: 0, width: 6, height: 6 }, 0);
    grid.fill(grid.bounds, 0);
    pathfinder.configure({ walkable: 0, weights: {}, size: 1, hex: null, wrap: null, links: [], finder: "astar" });
    assert.equal(pathfinder.findPath(at(0, 0), at(1, 0))?.cost, 1);
  }
  assert.ok(answered > 10_000 && refused > 10_000, `${answered} answered and ${refused} refused`);
});

test("an argument that frees the pathfinder midway gets an error", () => {
  const pathfinder = new Pathfinder(Grid.fromText(".."));
  const blocked = { *[Symbol.iterator](): Generator<never> { yield* (pathfinder.free(), []); } };
  assert.throws(() => pathfinder.findPath(at(0, 0), at(1, 0), { blocked }), /freed/);
});
