import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { TileMap, readCsv, readJson } from "tilepath/formats";
import { ROOT, at, random } from "./support.js";

const map = (name: string): Buffer => readFileSync(`${ROOT}/maps/${name}`);

test("a Tiled map reads the same as XML and as JSON", () => {
  const options = { walls: "Walls", weightProperty: "cost", files: { "keep.tsx": map("keep.tsx") } };
  const [xml, json] = ["keep.tmx", "keep.tmj"].map((name) => new TileMap(map(name), options)) as [TileMap, TileMap];
  assert.deepEqual(xml.grid().rows(), json.grid().rows());
  assert.deepEqual(xml.suggestions[0], { option: "wallsProperty", value: "solid" });
  const path = xml.pathfinder({ finder: "jps" }).findPath(xml.locate("Start"), xml.locate("Goal"));
  assert.deepEqual(xml.centreOf(path!.steps[0]!), at(24, 24));
  assert.deepEqual(xml.tileAt(at(24, 24)), xml.locate("Start"));
  assert.throws(() => new TileMap(map("keep.tmx"), { ...options, files: {} }).grid(), /keep\.tsx/);
});

test("a fence becomes thin walls", () => {
  const yard = new TileMap(map("yard.tmx"), { wallsObjects: "Collision" });
  const fence = yard.settings().links[0]!;
  assert.equal(fence.kind, "thin-wall");
  assert.ok(!yard.pathfinder().canSee(fence.from, fence.to));
});

test("an LDtk level has its weights, and a wrong name lists the right ones", () => {
  const island = new TileMap(map("island.ldtk"), { walls: "Terrain", weights: { marsh: 3 } });
  assert.deepEqual(new Set(island.grid().rows().flat()), new Set([0, 1, 3]));
  assert.throws(() => new TileMap(map("island.ldtk"), { walls: "Nothing" }).grid(), /Terrain/);
});

test("no option of a map is dropped without a word", () => {
  const island = new TileMap(map("island.ldtk"), { walls: "Terrain", weights: new Map([["marsh", 3]]) });
  assert.ok(island.grid().rows().flat().includes(3));
  const shaped = (orientation: string): TileMap =>
    new TileMap(
      `<map orientation="${orientation}" staggeraxis="y" hexsidelength="8" width="3" height="3" tilewidth="16"
        tileheight="16"><layer name="A"><data encoding="csv">0,0,0,0,0,0,0,0,0</data></layer></map>`,
      { walls: "A" },
    );
  assert.equal(shaped("hexagonal").pathfinder({ hex: undefined }).neighbours(at(1, 1)).length, 6);
  assert.throws(() => shaped("hexagonal").pathfinder({ hex: "even-q" }), /another layout/);
  assert.throws(() => shaped("staggered").pathfinder({ wrap: "x" }), /diamonds/);
  const misspelt = { kind: "one-way", from: at(0, 0), to: at(1, 1), weight: 9 } as const;
  assert.throws(() => island.pathfinder().addLink(misspelt), /unknown option "weight"/);
});

test("tables and JSON rows read as people save them", () => {
  assert.deepEqual(readCsv("\uFEFF0;1\r\nS;2.5\r\n").rows(), [[0, 1], ["S", 2.5]]);
  assert.deepEqual(readCsv("0,,1\n1", { pad: 7 }).rows(), [[0, 7, 1], [1, 7, 7]]);
  assert.deepEqual(readJson('{"origin": [2, 3], "rows": [".#"]}').get(at(3, 3)), "#");
  assert.throws(() => readJson("[[0, 1], [0]]"), /line 1/);
});

test("damaged files throw ordinary errors", () => {
  const next = random(2);
  let refused = 0;
  for (const [name, walls] of [["keep.tmx", "Walls"], ["keep.tmj", "Walls"], ["island.ldtk", "Terrain"]] as const) {
    for (let round = 0; round < 200; round++) {
      const bytes = map(name);
      bytes[next(bytes.length)] = 32 + next(96);
      try {
        new TileMap(bytes, { walls }).pathfinder().free();
      } catch (error) {
        assert.equal((error as Error).constructor, Error, String(error));
        refused++;
      }
    }
  }
  assert.ok(refused > 100);
});
