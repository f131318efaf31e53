// What any opened file comes down to.

import type { Point } from "tilepath";
import { SPARE_LETTERS, type Scene, TERRAIN, WEIGHTS } from "../scene.js";

/** A file's map, and the choices that it offers about what its walls are. */
export interface Source {
  /** Reads the scene by the choices as they stand, with anything worth telling. */
  read(current: Scene): { scene: Scene; notes: string[] };
  /** The controls for those choices. */
  offers(): HTMLElement[];
}

/** Gives each weight a character, where 0 is a wall. */
export function terrainOf(weights: number[][]): Pick<Scene, "width" | "height" | "tiles" | "weights"> {
  const [width, height] = [weights[0]!.length, weights.length];
  const [table, tiles] = [{ ...WEIGHTS }, new Uint16Array(width * height)];
  const codes = new Map(Object.entries(WEIGHTS).map(([letter, weight]) => [weight, letter.charCodeAt(0)]));
  codes.set(0, TERRAIN.wall);
  const spare = [...SPARE_LETTERS];
  const codeOf = (weight: number): number => {
    if (!codes.has(weight)) {
      const letter = spare.shift();
      if (letter === undefined) throw new Error(`the playground shows at most ${SPARE_LETTERS.length} different weights`);
      table[letter] = weight;
      codes.set(weight, letter.charCodeAt(0));
    }
    return codes.get(weight)!;
  };
  weights.forEach((row, y) => tiles.set(row.map(codeOf), y * width));
  return { width, height, tiles, weights: table };
}

/** The ends of a map that marks none: near opposite corners. */
export function cornersOf({ width, height }: { width: number; height: number }): { start: Point; goal: Point } {
  const [x, y] = [Math.floor(width / 10), Math.floor(height / 10)];
  return { start: { x, y }, goal: { x: width - 1 - x, y: height - 1 - y } };
}
