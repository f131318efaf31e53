// What the playground's views show and say, on a desk and on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { fragmentOf } from "../playground/src/link.js";
import { sample } from "../playground/src/sample.js";
import { type Settings, WEIGHTS, rowsOf } from "../playground/src/scene.js";
import { CrowdView } from "../playground/src/views/crowd.js";
import { World } from "../playground/src/world.js";
import { PHONE, choose, drag, drop, figure, frames, locator, press, sceneOf, shows, swipe, visit } from "./page.js";
import { at } from "./support.js";

/** A scene from rows of text, with its ends in the first and the last corner. */
function sceneFrom(rows: string[], settings: Partial<Settings> = {}): ReturnType<typeof sample> {
  const [width, height] = [rows[0]!.length, rows.length];
  const tiles = Uint16Array.from(rows.join(""), (letter) => letter.charCodeAt(0));
  const ends = { start: at(0, 0), goal: at(width - 1, height - 1) };
  return { ...sample(), name: "Test", width, height, tiles, ...ends, settings: { ...sample().settings, ...settings } };
}

async function card(page: Page, name: string): Promise<string> {
  await shows(page, "#cards article:nth-child(7)", "Expanded");
  return (await page.locator("#cards article", { has: page.locator("h3", { hasText: name }) }).first().textContent())!;
}

test("the finders differ on the opening scene, and each says when it falls back or costs more", async (context) => {
  const page = await visit(context);
  const astar = await figure(page, "Expanded");
  await page.selectOption("#finder", "jps");
  assert.ok(3 * (await figure(page, "Expanded")) < astar);
  assert.equal(await page.locator("#remark").textContent(), "");
  await page.selectOption("#tiling", "odd-r");
  await shows(page, "#remark", "runs as plain A* here: it cannot leap on hexagons");
  await page.selectOption("#tiling", "squares");

  const tile = await locator(page);
  await drag(page, tile(3, 20), tile(4, 24));
  await choose(page, "Compare");
  assert.match(await card(page, "A*"), /cheapest/);
  await page.selectOption("#heuristic", "manhattan");
  await frames(page);
  assert.match(await card(page, "A*"), /^A\*dearer.*Manhattan overestimates/);

  const muddy = sceneFrom(Array<string>(8).fill(".~".repeat(6)), { view: "compare" });
  const other = await visit(context, {}, await fragmentOf(muddy));
  await shows(other, "#name", "Test");
  await shows(other, "#cards article:nth-child(2)", "runs as plain A*");
});

test("a setting that does nothing is disabled, with its reason", async (context) => {
  const page = await visit(context);
  const disabled = async (): Promise<string[]> => {
    await frames(page);
    const ids = await page.locator("aside select:disabled").evaluateAll((lists) => lists.map((list) => list.id));
    assert.equal(await page.locator(".reason:visible").count(), ids.length);
    return ids;
  };
  assert.deepEqual(await disabled(), []);
  await page.selectOption("#finder", "bfs");
  await page.selectOption("#tiling", "odd-r");
  assert.deepEqual(await disabled(), ["heuristic", "diagonal", "size"]);
  await page.selectOption("#tiling", "squares");
  await choose(page, "Flow field");
  assert.deepEqual(await disabled(), ["finder", "heuristic"]);
});

test("with no path it says why, and plays all that can be reached", async (context) => {
  const page = await visit(context, {}, await fragmentOf(sceneFrom(["...#.", "...#."])));
  await shows(page, "#figures", "No path: walls shut G off from S.");
  await shows(page, "#remark", "all that S can reach");
  for (let step = 0; step < 5; step++) await press(page, "Step");
  assert.deepEqual([await figure(page, "Visited"), await figure(page, "Frontier")], [5, 1]);
});

test("a map's own weights are in the key", async (context) => {
  const page = await visit(context, {}, await fragmentOf({ ...sceneFrom([".ab."]), weights: { ...WEIGHTS, a: 9, b: 2 } }));
  await shows(page, "#weights", "Costs 2Costs 9");
});

test("it shows a walk, a field of view, and camps that change places through a door", async (context) => {
  const rows = [".......#.......", ".......#.......", "...............", ".......#.......", ".......#......."];
  const scene = { ...sceneFrom(rows, { view: "walk", radius: 0.4, units: 24 }), start: at(2, 2), goal: at(12, 2) };
  const page = await visit(context, {}, await fragmentOf(scene));
  await shows(page, "#figures", "Length10.00");
  await page.locator("#radius").fill("0.6");
  await shows(page, "#figures", "no gap between S and G is wide enough");
  await choose(page, "Sight");
  const seen = await figure(page, "In sight");
  assert.ok(seen >= 47 && seen < 60, `${seen}`);
  await choose(page, "Crowd");
  await page.selectOption("#orders", "swap");
  await page.locator("#remark", { hasText: /^24 arrived$/ }).waitFor({ timeout: 120_000 });
});

test("a new wall moves units only where they could walk, and deletes none", () => {
  const world = new World(sceneFrom(["...#....", "...#...."], { view: "crowd", units: 5 }), () => {});
  const view = new CrowdView();
  for (const [wall, isBuilt] of [[at(0, 0), true], [at(2, 0), false]] as const) {
    view.update(world);
    const built = view.makeWay(world, [wall]);
    world.paint(built, "#".charCodeAt(0));
    view.update(world);
    assert.deepEqual([built.length > 0, (view.figures() as Record<string, string>)["Units"]], [isBuilt, "5"]);
  }
});

test("the map shows its keys when it has focus, and Space draws a line that is one edit", async (context) => {
  const page = await visit(context);
  assert.ok(!(await page.locator("#keys").isVisible()));
  await page.keyboard.press("Tab");
  await page.locator("#map").focus();
  assert.ok(await page.locator("#keys").isVisible());
  await page.keyboard.press("ArrowUp");
  await page.keyboard.down("Space");
  for (const key of ["ArrowRight", "ArrowRight", "Shift+ArrowUp"]) await page.keyboard.press(key);
  await page.keyboard.up("Space");
  await page.keyboard.press("ArrowLeft");
  const rows = rowsOf(await sceneOf(page));
  assert.deepEqual([rows[19]!.slice(2, 7), rows.slice(8, 20).map((row) => row[5]).join(""), rows[9]![4]], [".###.", ".###########", "."]);
  await press(page, "Undo");
  assert.deepEqual(await sceneOf(page), sample());
});

test("on a phone a finger drags the crowd's goal, and a message is on the screen", async (context) => {
  const page = await visit(context, PHONE);
  await choose(page, "Crowd");
  const tile = await locator(page);
  await swipe(page, [tile(6, 47)], [tile(14, 32)]);
  const scene = await sceneOf(page);
  assert.deepEqual([scene.goal, scene.tiles], [at(14, 32), sample(true).tiles]);
  await page.locator("#copy-js").scrollIntoViewIfNeeded();
  await drop(page, { "empty.txt": "" });
  await shows(page, "#message", "empty.txt");
  const box = (await page.locator("#notice").boundingBox())!;
  assert.ok(box.y >= 0 && box.y + box.height < PHONE.viewport.height);
});

test("on a phone on its side the map has most of the screen", async (context) => {
  for (const viewport of [{ width: 667, height: 340 }, { width: 900, height: 400 }]) {
    const page = await visit(context, { ...PHONE, viewport });
    const box = (await page.locator("#map").boundingBox())!;
    assert.ok(box.height > 0.6 * viewport.height && box.y + box.height < viewport.height, JSON.stringify(box));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
  }
});
