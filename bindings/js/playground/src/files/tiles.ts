// Maps with no layers: text, Moving AI, tables and JSON rows.

import type { Grid, Point, Tile } from "tilepath";
import { element } from "../dom.js";
import type { Scene } from "../scene.js";
import { type Source, cornersOf, terrainOf } from "./source.js";

const MAX_OFFERS = 64;
const MEANINGS = { Wall: 0, Ground: 1, Mud: 4, Road: 0.5 };

export class TileSource implements Source {
  readonly #name: string;
  readonly #rows: Tile[][];
  readonly #counts = new Map<Tile, number>();
  readonly #weights = new Map<Tile, number>([[".", 1], ["S", 1], ["G", 1], ["~", 4], ["=", 0.5]]);
  readonly #hasMarkers: boolean;

  /** In a Moving AI map, S and G are kinds of ground and mark nothing. */
  constructor(name: string, grid: Grid, hasMarkers = true) {
    [this.#name, this.#rows, this.#hasMarkers] = [name, grid.rows(), hasMarkers];
    grid.free();
    for (const row of this.#rows) for (const tile of row) this.#counts.set(tile, (this.#counts.get(tile) ?? 0) + 1);
    const floor = [".", -1, 0, " ", "0"].find((tile) => this.#counts.has(tile)) ?? this.#commonest()[0]![0];
    this.#weights.set(floor, 1);
  }

  #commonest(): [Tile, number][] {
    return [...this.#counts].toSorted((a, b) => b[1] - a[1]).slice(0, MAX_OFFERS);
  }

  #find(marker: string): Point | null {
    const y = this.#hasMarkers ? this.#rows.findIndex((row) => row.includes(marker)) : -1;
    return y < 0 ? null : { x: this.#rows[y]!.indexOf(marker), y };
  }

  read({ settings }: Scene): { scene: Scene; notes: string[] } {
    const terrain = terrainOf(this.#rows.map((row) => row.map((tile) => this.#weights.get(tile) ?? 0)));
    const corners = cornersOf(terrain);
    const [start, goal] = [this.#find("S") ?? corners.start, this.#find("G") ?? corners.goal];
    const notes = this.#counts.size > MAX_OFFERS ? [`Only the ${MAX_OFFERS} commonest tiles are listed.`] : [];
    return { scene: { name: this.#name, ...terrain, links: [], start, goal, settings }, notes };
  }

  offers(): HTMLElement[] {
    return this.#commonest().map(([tile, count]) => {
      const list = element("select", ...Object.entries(MEANINGS).map(([label, weight]) => new Option(label, `${weight}`)));
      list.value = String(this.#weights.get(tile) ?? 0);
      list.addEventListener("change", () => this.#weights.set(tile, Number(list.value)));
      return element("label", element("kbd", tile === " " ? "space" : String(tile)), `× ${count.toLocaleString("en")}`, list);
    });
  }
}
