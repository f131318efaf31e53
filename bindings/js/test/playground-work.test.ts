// The playground keeps the user's work, and looking at it changes nothing.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { fragmentOf } from "../playground/src/link.js";
import { sample } from "../playground/src/sample.js";
import { rowsOf } from "../playground/src/scene.js";
import { choose, drag, drop, figure, frames, locator, picture, press, sceneOf, shows, visit } from "./page.js";
import { PACKAGE, ROOT, at } from "./support.js";

const map = (name: string): string => readFileSync(`${ROOT}/maps/${name}`, "utf8");

async function open(page: Page, files: Record<string, string>, name = Object.keys(files)[0]!): Promise<void> {
  await drop(page, files);
  await shows(page, "#name", name);
}

test("a reload keeps the scene and the theme, and a link that has been edited does not come back", async (context) => {
  const page = await visit(context, {}, await fragmentOf({ ...sample(), name: "Linked" }));
  await page.reload();
  await shows(page, "#name", "Linked");
  const tile = await locator(page);
  await drag(page, tile(20, 5), tile(20, 9));
  await page.selectOption("#finder", "jps");
  await press(page, "Dark");
  const work = await sceneOf(page);
  await page.reload();
  await shows(page, "#name", "Linked");
  assert.deepEqual([await sceneOf(page), rowsOf(work)[7]![20]], [work, "#"]);
  assert.equal(await page.locator("html.dark").count(), 1);

  const address = page.url();
  await page.goto(address + (await fragmentOf({ ...sample(), name: "Only looked at" })));
  await shows(page, "#name", "Only looked at");
  await page.goto(address);
  await shows(page, "#name", "Linked");
});

test("the files and links of every form still open", async (context) => {
  for (const form of [1, 2]) {
    const frozen = (name: string): string => readFileSync(`${PACKAGE}/test/frozen/${name}`, "utf8").trim();
    const page = await visit(context, {}, frozen(`link-${form}.txt`));
    await shows(page, "#name", "Frozen");
    const scene = await sceneOf(page);
    assert.deepEqual([scene.settings.tiling, scene.settings.finder, await figure(page, "Cost")], ["odd-r", "dijkstra", 7]);
    await press(page, "Reset");
    await open(page, { "map.json": frozen(`scene-${form}.json`) }, "Frozen");
    assert.deepEqual(await sceneOf(page), scene);
  }
});

test("other walls keep the painting and the ends, and undoing takes the choice back", async (context) => {
  const page = await visit(context);
  await open(page, { "pond.txt": "S..w...\n...w...\n...w..G" });
  const tile = await locator(page);
  await choose(page, "Road");
  await drag(page, tile(2, 1), tile(3, 1));
  await drag(page, tile(6, 2), tile(5, 0));
  const water = page.locator("#offers label", { hasText: /^w/ }).locator("select");
  await water.selectOption("Mud");
  const scene = await sceneOf(page);
  assert.deepEqual([rowsOf(scene), scene.goal], [["...~...", "..==...", "...~..."], at(5, 0)]);
  await page.selectOption("#finder", "dfs");
  await choose(page, "Range");
  await press(page, "Undo");
  const undone = await sceneOf(page);
  assert.deepEqual([rowsOf(undone)[0], undone.goal, await water.inputValue()], ["...#...", at(5, 0), "0"]);
  for (let step = 0; step < 3; step++) await press(page, "Undo");
  const { name, settings } = await sceneOf(page);
  assert.deepEqual([name, settings.finder, settings.view, await page.locator("#offers").isVisible()], [sample().name, "dfs", "range", false]);
  await press(page, "Redo");
  assert.ok(await water.isVisible());
});

test("a large unit stands on its own side of a wall, and neither it nor a crowd moves the goal", async (context) => {
  const page = await visit(context);
  await open(page, { "nook.txt": "S.......G#....\n....######....\n....######....\n....######...." });
  const before = await sceneOf(page);
  await page.selectOption("#size", "4");
  assert.equal(await figure(page, "Cost"), 0);
  await page.selectOption("#size", "1");
  const tile = await locator(page);
  await choose(page, "Crowd");
  await page.mouse.move(tile(2, 2).x, tile(2, 2).y, { steps: 3 });
  await choose(page, "Path");
  assert.deepEqual([await sceneOf(page), await figure(page, "Cost")], [before, 8]);
});

test("a new map starts fitted, on its own tiling, with its ends inside the level", async (context) => {
  const page = await visit(context);
  const room = [".".repeat(12), "...######...", ...Array<string>(3).fill("...#....#..."), "...######...", ".".repeat(12)].join("\n");
  await open(page, { "first.txt": room });
  const fitted = await picture(page);
  await page.selectOption("#tiling", "odd-q");
  await press(page, "Zoom in");
  await open(page, { "second.txt": room });
  const { start, goal, settings } = await sceneOf(page);
  assert.deepEqual([start, goal, settings.tiling], [at(4, 2), at(7, 4), "squares"]);
  assert.equal(await picture(page), fitted);

  const staggered = `<map orientation="staggered" staggeraxis="y" staggerindex="odd" width="3" height="5" tilewidth="32" tileheight="16">
    <layer name="Walls"><data encoding="csv">${Array(15).fill(0).join()}</data></layer></map>`;
  await open(page, { "staggered.tmx": staggered });
  const tile = await locator(page);
  await drag(page, tile(1, 1), tile(1, 1));
  const scene = await sceneOf(page);
  assert.deepEqual([scene.settings.tiling, rowsOf(scene)[1]], ["diamonds-odd-r", ".#."]);
  await open(page, { "ledges.tmx": map("ledges.tmx") });
  assert.ok((await sceneOf(page)).links.some((link) => link.kind === "one-way-tile"));
});

test("a tileset may come before its map, with it or after it", async (context) => {
  const tiles = [{ id: 0, properties: [{ name: "collides", type: "bool", value: true }] }];
  const tileset = { "set.json": JSON.stringify({ type: "tileset", name: "set", tilewidth: 8, tileheight: 8, tilecount: 2, columns: 2, tiles }) };
  const layers = [{ type: "tilelayer", name: "Ground", width: 3, height: 1, data: [2, 1, 2] }];
  const fields = { type: "map", orientation: "orthogonal", width: 3, height: 1, tilewidth: 8, tileheight: 8, layers };
  const level = { "level.json": JSON.stringify({ ...fields, tilesets: [{ firstgid: 1, source: "sets/set.json" }] }) };
  for (const drops of [[{ ...tileset, ...level }], [tileset, level], [level, tileset]]) {
    const page = await visit(context);
    for (const [index, files] of drops.entries()) {
      await drop(page, files);
      if (index === drops.length - 1) break;
      await shows(page, "#message", /set\.json/);
      assert.doesNotMatch(await page.locator("#message").innerText(), /--|::/);
    }
    await shows(page, "#offers label", "collides");
    assert.deepEqual(rowsOf(await sceneOf(page)), [".#."]);
  }
});

test("a Tiled world opens with its maps, and asks for them without", async (context) => {
  const page = await visit(context);
  const maps = [0, 24].map((x) => ({ fileName: "room.tmx", x, y: 0, width: 24, height: 8 }));
  const world = { "land.world": JSON.stringify({ type: "world", maps }) };
  await drop(page, world);
  await shows(page, "#message", /room\.tmx.*together/);
  const room = `<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
    <layer name="Walls"><data encoding="csv">0,0,0</data></layer></map>`;
  await open(page, { "room.tmx": room, ...world }, "land.world, 6 × 1");
});

test("a drawing or a list does not replace the map", async (context) => {
  const page = await visit(context);
  const files = {
    "logo.svg": '<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9"/></svg>',
    "shopping.txt": "milk\neggs\nrice",
    "list.md": "- two eggs\n- some bread",
    "list.csv": "milk,2\neggs,12",
  };
  for (const [name, text] of Object.entries(files)) {
    await drop(page, { [name]: text });
    await shows(page, "#message", name);
  }
  await frames(page);
  assert.deepEqual(await sceneOf(page), sample());
});
