import { element } from "../dom.js";
import { type Scene, writeScene } from "../scene.js";

/** Saves JSON that the library reads as a grid, and that the playground opens as the whole scene. */
export function save(scene: Scene): void {
  const href = URL.createObjectURL(new Blob([`${writeScene(scene, 1)}\n`], { type: "application/json" }));
  Object.assign(element("a"), { href, download: "map.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
