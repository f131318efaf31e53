// Applies a pathfinder's options.

import { type RawPathfinder, Unlisted, reserve } from "./core.js";
import type { Level } from "./grid.js";
import * as input from "./input.js";
import * as record from "./record.js";
import type { PathfinderOptions, StepCost, Tile } from "./types.js";

export const SETTINGS = [
  "finder", "walkable", "walls", "weights", "stepCosts", "heuristic", "heuristicFactor",
  "diagonal", "diagonalCost", "size", "tiling", "hex", "wrap", "links",
];

/** The options that say which tiles are walkable, and at what weight. */
export type Rule = Pick<PathfinderOptions, "walkable" | "walls" | "weights">;

/** The rule after a change. `walkable` and `walls` each take the other's place. */
export function changedRule(old: Rule, { walkable, walls, weights }: Rule): Rule {
  if (walkable !== undefined && (walls !== undefined || weights === "tiles")) {
    throw new TypeError(`walkable cannot be given with ${walls === undefined ? 'weights: "tiles"' : "walls"}`);
  }
  if (walkable !== undefined) return { walkable, weights: weights ?? (old.weights === "tiles" ? {} : old.weights) };
  if (walls !== undefined) return { walls, weights: weights ?? old.weights };
  return { ...old, weights: weights ?? old.weights };
}

/** The listed tiles with their weights, where NaN is a wall, and what the other tiles are. */
export function weightTable({ walkable, walls, weights = {} }: Rule, level: Level): [Float64Array, Unlisted] {
  const isOwn = weights === "tiles" || (level.isWeights && walkable === undefined);
  const unlisted = isOwn ? Unlisted.Weights : walls === undefined ? Unlisted.Walls : Unlisted.Ground;
  const table = new Map<number, number>();
  if (unlisted === Unlisted.Walls) {
    for (const code of input.tiles("walkable", walkable ?? [".", "S", "G", 0])) table.set(code, 1);
  }
  if (weights !== "tiles") {
    input.object("weights", weights, 'an object, a Map or "tiles"');
    // An object's keys are strings, even those that were written as numbers.
    const tileOf = (key: string): Tile => (String(Number(key)) === key ? Number(key) : key);
    const pairs: (readonly [Tile, unknown])[] =
      weights instanceof Map ? [...weights] : Object.entries(weights).map(([key, weight]) => [tileOf(key), weight]);
    // A Map may give a digit's character and its number a weight each, so those that it names come last.
    for (const codesOf of [input.alike, (name: string, tile: Tile) => [input.tile(name, tile)]]) {
      for (const [tile, weight] of pairs) {
        for (const code of codesOf("a key of weights", tile)) table.set(code, input.number(`the weight of ${tile}`, weight));
      }
    }
  }
  for (const code of input.tiles("walls", walls === undefined ? [] : walls)) table.set(code, NaN);
  return [Float64Array.from([...table].flat()), unlisted];
}

/** The tile left, the tile entered and the cost, as rust/core/src/rule.rs reads them. */
function stepTable(costs: readonly StepCost[]): Float64Array {
  const numbers = input.list("stepCosts", costs).flatMap((entry) => {
    const { from, to, cost } = input.options(entry, ["from", "to", "cost"]);
    const price = cost === null ? NaN : input.amount("a step's cost", cost);
    const [left, entered] = [from, to].map((tiles) => (tiles === undefined ? [NaN] : input.tiles("a step's tile", tiles)));
    return left!.flatMap((a) => entered!.flatMap((b) => [a, b, price]));
  });
  reserve(Math.min(numbers.length * 64, 2 ** 31));
  return Float64Array.from(numbers);
}

/** The tiling that the options ask for, if any. */
function tilingOf({ tiling, hex }: PathfinderOptions, level: Level): string | undefined {
  if (hex !== undefined && hex !== null && (tiling ?? hex) !== hex) throw new TypeError("hex and tiling differ; give one");
  const asked = tiling ?? (hex === null ? (level.tiling.startsWith("diamonds") ? level.tiling : "squares") : hex);
  if (asked === undefined) return undefined;
  if (asked !== level.tiling && (level.tiling !== "squares" || level.links.length > 0)) {
    throw new Error("the map's own tiling or thin walls do not allow another layout");
  }
  return input.text("tiling", asked);
}

/** Applies all but the rule. Shapes are taken off first and put on last, since they limit the rest. */
export function apply(raw: RawPathfinder, options: PathfinderOptions, level: Level): void {
  const { finder, heuristic, heuristicFactor, diagonal, diagonalCost, size, wrap, links, stepCosts } = options;
  const tiling = tilingOf(options, level);
  if (wrap === null) raw.set_wrap(null);
  if (links !== undefined) raw.clear_links();
  if (tiling === "squares") raw.set_tiling(tiling);
  if (finder !== undefined) raw.set_finder(input.text("finder", finder));
  if (heuristic !== undefined) raw.set_heuristic(heuristic === null ? null : input.text("heuristic", heuristic));
  if (heuristicFactor !== undefined) raw.set_heuristic_factor(input.number("heuristicFactor", heuristicFactor));
  if (diagonal !== undefined) raw.set_diagonal(input.text("diagonal", diagonal));
  if (diagonalCost !== undefined) raw.set_diagonal_cost(input.number("diagonalCost", diagonalCost));
  if (size !== undefined) raw.set_size(input.count("size", size));
  if (tiling !== undefined && tiling !== "squares") raw.set_tiling(tiling);
  if (wrap !== undefined && wrap !== null) raw.set_wrap(input.text("wrap", wrap));
  if (stepCosts !== undefined) raw.set_step_costs(stepTable(stepCosts));
  if (links !== undefined) raw.add_links(record.pack([...level.links, ...input.list("links", links)].map(record.link)));
}

/** The options of a new pathfinder, with the level's tiling and links where none are given. */
export function withLevel(options: PathfinderOptions, level: Level): PathfinderOptions {
  const { links = level.links.length > 0 ? [] : undefined } = options;
  const hasTiling = level.tiling === "squares" || options.tiling !== undefined || options.hex !== undefined;
  return { ...options, links, tiling: hasTiling ? options.tiling : level.tiling };
}
