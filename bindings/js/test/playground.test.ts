import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readJson } from "tilepath/formats";
import { javaScript, rust } from "../playground/src/code.js";
import { fragmentOf } from "../playground/src/link.js";
import { sample } from "../playground/src/sample.js";
import { rowsOf } from "../playground/src/scene.js";
import { PHONE, copied, drag, drop, figure, frames, locator, picture, sceneOf, shows, swipe, visit } from "./page.js";
import { ROOT, at } from "./support.js";

const map = (name: string): string => readFileSync(`${ROOT}/maps/${name}`, "utf8");

test("the path follows painting and dragging, and both can be undone", async (context) => {
  const page = await visit(context);
  const [tile, first] = [await locator(page), await figure(page, "Cost")];
  for (const [brush, isDearer] of [["Mud", true], ["Road", false]] as const) {
    await page.getByRole("radio", { name: brush }).check();
    await drag(page, isDearer ? tile(6, 29) : tile(6, 20), isDearer ? tile(6, 0) : tile(40, 14));
    assert.equal((await figure(page, "Cost")) > first, isDearer);
    await page.getByRole("button", { name: "Undo" }).click();
    assert.equal(await figure(page, "Cost"), first);
  }
  await page.getByRole("radio", { name: "Wall" }).check();
  await drag(page, tile(9, 0), tile(12, 29));
  await shows(page, "#figures", "No path: walls shut G off from S.");
  await drag(page, tile(47, 6), tile(3, 18), async () => assert.equal(await figure(page, "Cost"), 2));
  await page.keyboard.press("Control+z");
  await shows(page, "#figures", "No path");
  await page.getByRole("button", { name: "Redo" }).click();
  assert.equal(await figure(page, "Cost"), 2);
});

test("each setting changes the search, and a refusal is the library's", async (context) => {
  const page = await visit(context);
  const seen = new Set([await figure(page, "Expanded")]);
  const settings = { heuristic: "zero", diagonal: "never", size: "2", tiling: "odd-r", finder: "bibfs" };
  for (const [name, value] of Object.entries(settings)) {
    await page.selectOption(`#${name}`, value);
    seen.add(await figure(page, "Expanded"));
  }
  assert.equal(seen.size, 6);
  await page.selectOption("#finder", "thetastar");
  await shows(page, "#figures", /hexagon/);
});

test("the search steps, plays and pauses", async (context) => {
  const page = await visit(context);
  await page.getByRole("button", { name: "Step" }).click();
  assert.deepEqual([await figure(page, "Visited"), await figure(page, "Frontier")], [1, 8]);
  await page.getByRole("button", { name: "Step" }).click();
  assert.equal(await figure(page, "Visited"), 2);
  await page.getByRole("button", { name: "Play" }).click();
  await shows(page, "#figures", /Visited\d\d/);
  await page.locator("#play", { hasText: "Pause" }).click();
  assert.equal(await picture(page), await picture(page));
  await page.locator("#progress").fill("950");
  await page.getByRole("button", { name: "Play" }).click();
  await shows(page, "#figures", "Cost");
});

test("the finders, a range, a field and a crowd", async (context) => {
  const page = await visit(context);
  const [tile, cost] = [await locator(page), await figure(page, "Cost")];
  await page.getByRole("radio", { name: "Compare" }).check();
  await shows(page, "#cards article:nth-child(7)", /Cost.*Expanded.*Time/);
  assert.equal(await page.locator("#cards article:nth-child(-n + 3)", { hasText: `Cost${cost.toFixed(2)}` }).count(), 3);

  await page.getByRole("radio", { name: "Range" }).check();
  await page.locator("#budget").fill("1");
  assert.equal(await figure(page, "In range"), 5);
  await page.getByRole("radio", { name: "Flow field" }).check();
  assert.equal(await figure(page, "Cost from S"), cost);

  await page.getByRole("radio", { name: "Crowd" }).check();
  await drag(page, tile(5, 12), tile(5, 24));
  await page.mouse.move(tile(30, 5).x, tile(30, 5).y);
  await shows(page, "#figures", /Units300Moving[1-9]/);
  assert.equal(rowsOf(await sceneOf(page))[18]![5], "#");
});

test("every format opens, with walls to choose, and a bad file leaves the map", async (context) => {
  const page = await visit(context);
  const movingAi = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";
  const files = ["cave.txt", "town.json", "cellar.csv", "island.ldtk", "yard.tmx"].map((name) => ({ [name]: map(name) }));
  const tiled = ["keep.tmj", "keep.tmx"].map((name) => ({
    [name]: map(name).replace("keep.tsx", "../sets/keep.tsx"),
    "keep.tsx": map("keep.tsx"),
  }));
  for (const dropped of [{ "tiny.map": movingAi }, ...files, ...tiled]) {
    await drop(page, dropped);
    await shows(page, "#name", Object.keys(dropped)[0]!);
    await shows(page, "#figures", /Cost|No path/);
  }
  const walls = async (): Promise<number> => rowsOf(await sceneOf(page)).join("").split("#").length;
  const suggested = await walls();
  await page.locator("#offers input:not(:checked)").first().click();
  assert.ok((await walls()) > suggested);

  const before = await sceneOf(page);
  await drop(page, { "ragged.txt": "...\n..\n..." });
  await shows(page, "#message", /^ragged\.txt: line 2/);
  await drop(page, { "cut.tmx": map("keep.tmx").slice(0, 300) });
  await shows(page, "#message", /^cut\.tmx: ./);
  assert.deepEqual(await sceneOf(page), before);

  await drop(page, { "water.txt": "S.w.G" });
  await shows(page, "#figures", "No path");
  await page.locator("#offers label", { hasText: /^w/ }).locator("select").selectOption("Mud");
  assert.equal(await figure(page, "Cost"), 7);
});

test("a link, a saved map and the copied code all hold the scene", async (context) => {
  const page = await visit(context);
  await drop(page, { "yard.tmx": map("yard.tmx") });
  await shows(page, "#name", "yard.tmx");
  await page.selectOption("#finder", "jps");
  const [scene, link] = [await sceneOf(page), await copied(page, "Share link")];
  assert.ok(scene.links.length > 0);
  assert.deepEqual([await copied(page, "Copy Rust"), await copied(page, "Copy JavaScript")], [rust(scene), javaScript(scene)]);

  const other = await visit(context, {}, new URL(link).hash);
  await shows(other, "#name", "yard.tmx");
  assert.equal(await figure(other, "Cost"), await figure(page, "Cost"));

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Save" }).click()]);
  const saved = readFileSync(await download.path(), "utf8");
  assert.deepEqual(readJson(saved).rows().map((row) => row.join("")), rowsOf(scene));
  await page.getByRole("button", { name: "Reset" }).click();
  await shows(page, "#name", sample().name);
  await page.setInputFiles("#file", { name: "map.json", mimeType: "application/json", buffer: Buffer.from(saved) });
  await shows(page, "#name", "yard.tmx");
  assert.deepEqual(await sceneOf(page), scene);

  await shows(await visit(context, {}, new URL(link).hash.slice(0, -20)), "#message", "the link is damaged");
});

test("names from files and links stay text", async (context) => {
  const name = "<img src=x><b id=bold>";
  const page = await visit(context, {}, await fragmentOf({ ...sample(), name }));
  await shows(page, "#name", name);
  await drop(page, { [`${name}.tmj`]: map("keep.tmj").replace('"Walls"', `"Walls${name}"`) });
  await shows(page, "#offers label", `Walls${name}`);
  await drop(page, { [`${name}.txt`]: "" });
  await shows(page, "#message", `${name}.txt`);
  assert.equal(await page.locator("img, #bold").count(), 0);
});

test("zooming and panning a map of 1024 x 1024 draws only what is in sight", async (context) => {
  const page = await visit(context);
  await drop(page, { "city.txt": map("city.txt") });
  await shows(page, "#name", "1024 × 1024");
  const whole = await picture(page);
  // Counts the tiles drawn, and the bitmaps made, from here on.
  await page.evaluate(`for (const [owner, name] of [[Path2D, "rect"], [CanvasRenderingContext2D, "putImageData"]]) {
    const draw = owner.prototype[name];
    window[name] = 0;
    owner.prototype[name] = function (...given) { window[name]++; draw.apply(this, given); };
  }`);
  await page.getByRole("radio", { name: "Pan" }).check();
  await page.mouse.move(500, 400);
  for (let turn = 0; turn < 8; turn++) {
    await page.mouse.wheel(0, -200);
    await frames(page);
  }
  const close = await picture(page);
  await drag(page, at(500, 400), at(300, 300));
  assert.equal(new Set([whole, close, await picture(page)]).size, 3);
  const [tiles, bitmaps] = await page.evaluate<[number, number]>("[rect, putImageData]");
  assert.ok(tiles > 0 && tiles < 50_000 && bitmaps === 0, `${tiles} tiles and ${bitmaps} bitmaps`);
  await page.getByRole("button", { name: "Fit" }).click();
  assert.equal(await picture(page), whole);
  await page.reload();
  await shows(page, "#name", "1024 × 1024");
});

test("the keyboard alone paints and moves the ends", async (context) => {
  const page = await visit(context);
  const focused = (): Promise<unknown> => page.evaluate(() => document.activeElement?.id);
  for (let press = 0; press < 12 && (await focused()) !== "map"; press++) await page.keyboard.press("Tab");
  for (const key of ["ArrowUp", "2", "Space"]) await page.keyboard.press(key);
  await shows(page, "#cursor", "3, 19: mud");
  await page.keyboard.press("g");
  assert.equal(await figure(page, "Cost"), 4);
  await page.keyboard.press("n");
  assert.equal(await figure(page, "Visited"), 1);
});

test("on a phone, one finger paints or drags and two zoom", async (context) => {
  const page = await visit(context, PHONE);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  const tile = await locator(page);
  await swipe(page, [tile(20, 3)], [tile(14, 8)]);
  await swipe(page, [tile(3, 20)], [tile(9, 20)]);
  const [scene, before] = [await sceneOf(page), await picture(page)];
  assert.deepEqual([scene.start, rowsOf(scene)[20]!.slice(3, 10)], [at(14, 8), "#######"]);
  await swipe(page, [tile(12, 22), tile(18, 30)], [tile(6, 14), tile(24, 38)]);
  assert.notEqual(await picture(page), before);
  assert.deepEqual(await sceneOf(page), scene);
});

test("it is dark where the system is, and can be switched", async (context) => {
  const page = await visit(context, { colorScheme: "dark" });
  const background = (): Promise<string> => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await picture(page);
  assert.equal(await background(), "rgb(22, 27, 35)");
  await page.getByRole("button", { name: "Dark" }).click();
  assert.equal(await background(), "rgb(255, 255, 255)");
  assert.notEqual(await picture(page), dark);
});
