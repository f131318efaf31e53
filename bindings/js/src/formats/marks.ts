// The options that say which parts of a Tiled or LDtk map are walls.

import * as input from "../input.js";

export type FileContents = string | Uint8Array | ArrayBuffer;
type Names = string | readonly string[];

export interface MapOptions {
  /** Tilesets, templates and level files, each under its path from the map's folder. */
  files?: Readonly<Record<string, FileContents>> | ReadonlyMap<string, FileContents>;
  /** Layers whose cells block, or `Layer:value` for one value. */
  walls?: Names;
  /** Properties that block where they are true, or `name=value`. */
  wallsProperty?: Names;
  /** Layers whose objects block, or `Layer:class`. Their lines are thin walls. */
  wallsObjects?: Names;
  /** Tiled's collision shapes block: everywhere, or in these layers. */
  wallsShapes?: boolean | Names;
  /** Properties that list the sides of a tile that are closed, such as `left, top`. */
  wallsSides?: Names;
  /** Properties that make a tile one-way, in the direction that they name. */
  oneWay?: Names;
  /** Layers without which a tile blocks. */
  floor?: Names;
  /** Layers that are walkable whatever else is there. */
  bridge?: Names;
  /** The property that holds a Tiled tile's or layer's weight. */
  weightProperty?: string;
  /** Values, by number or name, that are walkable at these weights. */
  weights?: Readonly<Record<string, number>> | ReadonlyMap<string, number>;
  /** A shape covers every tile that it overlaps, and not only those whose centres it holds. */
  anyOverlap?: boolean;
  /** Splits each tile into this many cells a side. */
  subdivide?: number;
  /** The LDtk level, in place of the first. */
  level?: string;
  /** Joins the levels of an LDtk world into one grid. */
  world?: boolean;
  /** Which of `files` is the `.tiled-project`, or the `.ldtk` of a Super Simple Export. */
  project?: string;
}

/** An option to try: `{[option]: value}`. */
export interface Suggestion {
  option:
    | "walls" | "wallsProperty" | "wallsObjects" | "wallsShapes" | "wallsSides" | "oneWay"
    | "floor" | "bridge" | "weightProperty";
  value: string | true;
}

export const MARKS = [
  "walls", "wallsProperty", "wallsObjects", "wallsShapes", "floor", "bridge", "weightProperty",
  "wallsSides", "oneWay", "weights", "anyOverlap", "subdivide", "level", "world", "project",
];

type Mark = [method: string, text: string, number: number];

function marksOf(name: string, value: unknown): Mark[] {
  if (value === undefined) return [];
  if (name === "subdivide") return [[name, "", input.count(name, value)]];
  if (name === "weights") {
    return input.entries(name, value as Record<string, number>).map(([key, weight]) =>
      Number.isFinite(weight) ? [name, key, weight] : input.refuse(`the weight of ${key}`, weight, "a number"),
    );
  }
  if (name === "anyOverlap" || name === "world" || (name === "wallsShapes" && typeof value === "boolean")) {
    return input.flag(name, value) ? [[name, "", 0]] : [];
  }
  return [value].flat().map((one) => [name === "wallsShapes" ? "wallsShapesIn" : name, input.text(name, one), 0]);
}

export function markList(marks: Omit<MapOptions, "files">): Mark[] {
  return Object.entries(marks).flatMap(([name, value]) => marksOf(name, value));
}

/** From the name of a method in Rust, and its argument. */
export function suggestion([method, argument]: [string, string | null]): Suggestion {
  const option = method.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  return { option: option as Suggestion["option"], value: argument ?? true };
}
