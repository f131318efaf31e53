// What any opened file comes down to.

import type { Point } from "tilepath";
import { SPARE_LETTERS, type Scene, type Settings, TERRAIN, WEIGHTS } from "../scene.js";

/** Where a reading's tiles lie in its file, since other walls may give other bounds or cells. */
export interface Frame {
  readonly origin: Point;
  readonly tileSize: number;
}

/** A file's map with one choice of its walls. It never changes, so undoing can bring it back. */
export interface Source {
  readonly name: string;
  /** The level within the file. Another level is another map. */
  readonly level?: string;
  /** The scene, with anything worth telling. Its settings are `settings`, but for the tiling. */
  read(settings: Settings): { scene: Scene; frame: Frame; notes: string[] };
  /** The controls for the choice, which give `choose` the source for another. */
  offers(choose: (source: Source) => void): HTMLElement[];
}

export interface Opened {
  readonly source: Source;
  readonly frame: Frame;
}

interface Painted {
  scene: Scene;
  painted: Map<number, number>;
}

/** Carries the painting, the ends and any chosen tiling over to another reading of the same file. */
export function repaint(old: Painted & { frame: Frame }, read: Scene, frame: Frame): Painted {
  const moved = (at: Point): Point => {
    const along = (axis: "x" | "y"): number =>
      Math.floor(((at[axis] + old.frame.origin[axis] + 0.5) * old.frame.tileSize) / frame.tileSize) - frame.origin[axis];
    return { x: along("x"), y: along("y") };
  };
  const isInside = ({ x, y }: Point): boolean => x >= 0 && y >= 0 && x < read.width && y < read.height;
  const [tiles, painted] = [read.tiles.slice(), new Map<number, number>()];
  for (const [index, tile] of old.painted) {
    const at = moved({ x: index % old.scene.width, y: Math.floor(index / old.scene.width) });
    if (isInside(at)) painted.set(at.y * read.width + at.x, tile);
  }
  for (const [index, tile] of painted) tiles[index] = tile;
  const end = (name: "start" | "goal"): Point => [moved(old.scene[name])].find(isInside) ?? read[name];
  const isPlain = read.settings.tiling === "squares" && read.links.length === 0;
  const settings = isPlain ? old.scene.settings : read.settings;
  return { scene: { ...read, tiles, settings, start: end("start"), goal: end("goal") }, painted };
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
