import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { javaScript, rust } from "../playground/src/code.js";
import { sample } from "../playground/src/sample.js";
import type { Scene, Settings } from "../playground/src/scene.js";
import { World } from "../playground/src/world.js";
import { PACKAGE, ROOT, at, output, scratch } from "./support.js";

/** The scene as the playground holds it, with its ends where the unit fits. */
function world(settings: Partial<Settings>, changes: Partial<Scene> = {}): World {
  const scene = sample();
  return new World({ ...scene, ...changes, settings: { ...scene.settings, ...settings } }, () => {});
}

const links: Scene["links"] = [
  { kind: "thin-wall", from: at(3, 20), to: at(4, 20) },
  { kind: "two-way", from: at(5, 5), to: at(30, 3), cost: 2 },
];
const tiles = sample().tiles.map((tile) => (tile === "~".charCodeAt(0) ? 0x100 : tile));
const WORLDS = [
  world({}),
  world({ finder: "thetastar", heuristic: "euclidean", size: "2", diagonal: "corner-cutting" }),
  world({ finder: "jps", diagonal: "never" }, { links, tiles, weights: { ...sample().weights, Ā: 1.25 } }),
  world({ size: "4" }),
  world({ view: "compare", tiling: "even-q", size: "3" }),
  world({ view: "compare", diagonal: "tunnelling" }),
  world({ view: "range", tiling: "odd-r" }),
  world({ view: "field" }),
  world({ view: "crowd" }),
  world({ view: "crowd", size: "2", units: 50 }),
  world({ view: "crowd", units: 20 }, { start: at(0, 0) }),
  world({ view: "crowd", orders: "swap", units: 40 }),
  world({ tiling: "diamonds-even-q" }, { links: [{ kind: "one-way-tile", from: at(5, 5), to: at(6, 5) }] }),
  world({ view: "walk" }),
  world({ view: "sight", tiling: "odd-q" }),
];

test("the copied Rust and JavaScript run, and agree with each other and the playground", async () => {
  const folder = scratch();
  for (const part of ["src/bin", "node_modules"]) mkdirSync(`${folder}/${part}`, { recursive: true });
  symlinkSync(PACKAGE, `${folder}/node_modules/tilepath`);
  copyFileSync(`${ROOT}/Cargo.lock`, `${folder}/Cargo.lock`);
  const manifest = `[package]\nname = "copied"\nedition = "2024"\n[profile.dev]\ndebug = false
[dependencies]\ntilepath = { path = ${JSON.stringify(ROOT)}, default-features = false }\n`;
  writeFileSync(`${folder}/Cargo.toml`, manifest);
  for (const [index, { scene }] of WORLDS.entries()) {
    writeFileSync(`${folder}/src/bin/scene${index}.rs`, `#![deny(warnings)]\n${rust(scene)}`);
    writeFileSync(`${folder}/scene${index}.mjs`, javaScript(scene));
  }
  await output(folder, "cargo", "build", "--quiet", "--target-dir", `${PACKAGE}/target`);

  for (const [index, { scene, pathfinder }] of WORLDS.entries()) {
    const printed = await output(folder, process.execPath, `scene${index}.mjs`);
    assert.equal(await output(folder, `${PACKAGE}/target/debug/scene${index}`), printed);
    if (scene.settings.view !== "path") assert.match(printed, /[1-9]/);
    else {
      const path = pathfinder.findPath(scene.start, scene.goal);
      assert.equal(printed, path ? `cost ${path.cost.toFixed(3)}, ${path.expanded} expanded\n` : "no path\n");
    }
  }
});
