// Maps with no layers: text, Moving AI, tables and JSON rows.

import type { Grid, Point, Tile } from "tilepath";
import { element } from "../dom.js";
import { endsOf } from "../ends.js";
import { type Source, terrainOf } from "./source.js";

const MAX_OFFERS = 64;
const MEANINGS = { Wall: 0, Ground: 1, Mud: 4, Road: 0.5 };

/** In a Moving AI map, S and G are kinds of ground and mark nothing. */
export function tileSource(name: string, grid: Grid, hasMarkers = true): Source {
  const [rows, counts] = [grid.rows(), new Map<Tile, number>()];
  grid.free();
  for (const row of rows) for (const tile of row) counts.set(tile, (counts.get(tile) ?? 0) + 1);
  const commonest = [...counts].toSorted((a, b) => b[1] - a[1]).slice(0, MAX_OFFERS);
  const find = (marker: string): Point | undefined => {
    const y = hasMarkers ? rows.findIndex((row) => row.includes(marker)) : -1;
    return y < 0 ? undefined : { x: rows[y]!.indexOf(marker), y };
  };

  const withWeights = (weights: ReadonlyMap<Tile, number>): Source => ({
    name,
    read(settings) {
      const level = { ...terrainOf(rows.map((row) => row.map((tile) => weights.get(tile) ?? 0))), links: [] };
      const ends = endsOf(level, "squares", { start: find("S"), goal: find("G") });
      return {
        scene: { name, ...level, ...ends, settings: { ...settings, tiling: "squares" } },
        frame: { origin: { x: 0, y: 0 }, tileSize: 1 },
        notes: counts.size > MAX_OFFERS ? [`Only the ${MAX_OFFERS} commonest tiles are listed.`] : [],
      };
    },
    offers: (choose) =>
      commonest.map(([tile, count]) => {
        const list = element("select", ...Object.entries(MEANINGS).map(([label, weight]) => new Option(label, `${weight}`)));
        list.value = String(weights.get(tile) ?? 0);
        list.addEventListener("change", () => choose(withWeights(new Map(weights).set(tile, Number(list.value)))));
        return element("label", element("kbd", tile === " " ? "space" : String(tile)), `× ${count.toLocaleString("en")}`, list);
      }),
  });
  const floor = [".", -1, 0, " ", "0"].find((tile) => counts.has(tile)) ?? commonest[0]![0];
  return withWeights(new Map<Tile, number>([[".", 1], ["S", 1], ["G", 1], ["~", 4], ["=", 0.5], [floor, 1]]));
}
