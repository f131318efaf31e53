// Applies a pathfinder's options.

import type { RawPathfinder } from "./core.js";
import * as input from "./input.js";
import * as record from "./record.js";
import type { PathfinderOptions, Tile } from "./types.js";

export const SETTINGS = [
  "finder", "walkable", "weights", "heuristic", "heuristicFactor",
  "diagonal", "diagonalCost", "size", "hex", "wrap", "links",
];

/** An object's keys are strings, so the key "1" stands for both the character and the number. */
function tilesOfKey(key: string): Tile[] {
  if (String(Number(key)) !== key) return [key];
  return key.length === 1 ? [key, Number(key)] : [Number(key)];
}

/** Each walkable tile and its weight, or nothing if tiles are their own weights. */
export function weightTable({ walkable, weights = {} }: PathfinderOptions): Float64Array | undefined {
  if (weights === "tiles") return undefined;
  input.object("weights", weights, 'an object, a Map or "tiles"');
  const table = new Map(input.tiles("walkable", walkable ?? [".", "S", "G", 0]).map((tile) => [tile, 1]));
  const pairs: (readonly [Tile, unknown])[] =
    weights instanceof Map
      ? [...weights]
      : Object.entries(weights).flatMap(([key, weight]) => tilesOfKey(key).map((tile) => [tile, weight] as const));
  for (const [tile, weight] of pairs) {
    table.set(input.tile("a key of weights", tile), input.number(`the weight of ${tile}`, weight));
  }
  return Float64Array.from([...table].flat());
}

/** Applies all but the weights. Shapes are taken off first and put on last, since they limit the rest. */
export function apply(raw: RawPathfinder, options: PathfinderOptions): void {
  const { finder, heuristic, heuristicFactor, diagonal, diagonalCost, size, hex, wrap, links } = options;
  if (hex === null) raw.set_hex(null);
  if (wrap === null) raw.set_wrap(null);
  if (links !== undefined) raw.clear_links();
  if (finder !== undefined) raw.set_finder(input.text("finder", finder));
  if (heuristic !== undefined) raw.set_heuristic(heuristic === null ? null : input.text("heuristic", heuristic));
  if (heuristicFactor !== undefined) raw.set_heuristic_factor(input.number("heuristicFactor", heuristicFactor));
  if (diagonal !== undefined) raw.set_diagonal(input.text("diagonal", diagonal));
  if (diagonalCost !== undefined) raw.set_diagonal_cost(input.number("diagonalCost", diagonalCost));
  if (size !== undefined) raw.set_size(input.count("size", size));
  if (hex !== undefined && hex !== null) raw.set_hex(input.text("hex", hex));
  if (wrap !== undefined && wrap !== null) raw.set_wrap(input.text("wrap", wrap));
  if (links !== undefined) raw.add_links(record.pack(input.list("links", links).map(record.link)));
}
