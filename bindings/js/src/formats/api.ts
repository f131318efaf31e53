// Reads Tiled, LDtk, CSV and JSON.

import { RawGrid, core } from "../core.js";
import { Grid, type Level } from "../grid.js";
import { Handle } from "../handle.js";
import * as input from "../input.js";
import { Pathfinder } from "../pathfinder.js";
import type { Diagonal, Hex, Link, PathfinderOptions, Point, Rect, Tile, Tiling } from "../types.js";
import { MARKS, type FileContents, type MapOptions, type Suggestion, markList, suggestion } from "./marks.js";
import { RawTileMap, formats, read_csv, read_json, read_json_shape, reserve } from "./module.js";

export type { FileContents, MapOptions, Suggestion };

/** What a map holds besides its tiles, as options for a pathfinder. */
export interface MapSettings {
  weights: "tiles";
  tiling: Tiling;
  /** The tiling again, if it is one of hexagons. */
  hex: Hex | null;
  /** Thin walls and one-way tiles. */
  links: Link[];
  diagonal: Diagonal;
}

/** A tile layer or an IntGrid layer, with the first 256 values that it uses. */
export interface MapLayer {
  name: string;
  values: { value: number; name: string | null }[];
}

/** A Tiled object or an LDtk entity. */
export interface MapObject {
  name: string;
  class: string;
  tile: Point;
}

/** Reading takes up to this many times a file's size. */
const GROWTH = 16;

function bytesOf(name: string, contents: FileContents): Uint8Array {
  formats.started();
  return typeof contents === "string" ? new TextEncoder().encode(contents) : input.bytes(name, contents);
}

function textOf(contents: FileContents): string {
  const bytes = bytesOf("the file", contents);
  reserve(Math.min(bytes.length * GROWTH, 2 ** 31));
  return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
}

/** `shape` is the JSON of rust/formats/src/shape.rs. */
function gridOf(numbers: Float64Array, shape = "{}", isWeights = false): Grid {
  const [x = 0, y = 0, width = 0, height = 0] = numbers;
  const { floors = 1, tiling = "squares", links = [] } = JSON.parse(shape) as Partial<Level & { floors: number }>;
  core.started();
  RawGrid.check_size(width, height);
  const raw = RawGrid.from_tiles(x, y, width, height, numbers.subarray(4));
  if (floors === 1) return new Grid(raw, { tiling, links, isWeights });
  try {
    return new Grid(raw.as_floors(floors), { tiling, links, isWeights });
  } finally {
    raw.free();
  }
}

/** Reads a table parted by commas, semicolons or tabs. `pad` is the tile of its blank cells. */
export function readCsv(contents: FileContents, options: { pad?: Tile } = {}): Grid {
  const { pad } = input.options(options, ["pad"]);
  return gridOf(read_csv(textOf(contents), pad === undefined ? null : input.tile("pad", pad)));
}

/** Reads a JSON list of rows, or `{"origin": [x, y], "rows": [...]}`. */
export function readJson(contents: FileContents): Grid {
  const text = textOf(contents);
  // Only a grid that Rust saved with floors or a level's tiling has a shape.
  return gridOf(read_json(text), text.includes('"shape"') ? read_json_shape(text) : undefined);
}

function open(contents: FileContents, options: MapOptions): RawTileMap {
  const { files = {}, ...marks } = input.options(options, ["files", ...MARKS]);
  const others = input.entries<FileContents>("files", files).map(([name, file]) => ({
    name,
    bytes: bytesOf(`the file ${name}`, file),
  }));
  const parts = [bytesOf("the map", contents), ...others.map((file) => file.bytes)];
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  reserve(Math.min(length * GROWTH, 2 ** 31));
  const joined = new Uint8Array(length);
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  const request = { files: others.map((file) => [file.name, file.bytes.length]), marks: markList(marks) };
  return RawTileMap.open(joined, parts[0]!.length, JSON.stringify(request));
}

/** A Tiled map (TMX or JSON) or a level of an LDtk project. Neither marks walls, so you name yours. */
export class TileMap extends Handle<RawTileMap> {
  readonly bounds: Rect;
  readonly tiling: Tiling;
  readonly layers: MapLayer[];
  readonly objectLayers: string[];
  readonly objects: MapObject[];
  /** The names of the properties of layers and tiles. */
  readonly properties: string[];
  /** The levels of an LDtk project. */
  readonly levels: string[];
  /** The options that the map's names and shapes make likely. */
  readonly suggestions: Suggestion[];

  constructor(contents: FileContents, options: MapOptions = {}) {
    super(open(contents, options));
    const held = JSON.parse(this.raw.contents());
    this.bounds = held.bounds;
    this.tiling = held.tiling;
    this.layers = held.layers;
    this.objectLayers = held.objectLayers;
    this.objects = held.objects;
    this.properties = held.properties;
    this.levels = held.levels;
    this.suggestions = held.suggestions.map(suggestion);
  }

  /** A pathfinder with the map's walls, weights, thin walls and neighbours. */
  pathfinder(options: PathfinderOptions = {}): Pathfinder {
    const grid = this.grid();
    try {
      return new Pathfinder(grid, options);
    } finally {
      grid.free();
    }
  }

  /**
   * Each tile's weight, with 0 for a wall. A pathfinder on this grid reads it so, and takes up the
   * map's tiling, thin walls and one-way tiles.
   */
  grid(): Grid {
    return gridOf(this.raw.grid(), this.raw.shape(), true);
  }

  /** The map's own rules, for a pathfinder on a grid that you made yourself. */
  settings(diagonal: Diagonal = "no-corner-cutting"): MapSettings {
    const { tiling, links } = JSON.parse(this.raw.shape()) as MapSettings;
    return { weights: "tiles", tiling, hex: /^(odd|even)/.test(tiling) ? (tiling as Hex) : null, links, diagonal };
  }

  /** What may make the grid differ from the game's, each as a sentence. */
  warnings(): string[] {
    return this.raw.warnings();
  }

  /** The tilesets and templates that the map names, and that are not among `files`. */
  missingFiles(): string[] {
    return this.raw.missing_files();
  }

  /** The tile of the one object with this name, or else class. */
  locate(name: string): Point {
    const [x = 0, y = 0] = this.raw.locate(input.text("name", name));
    return { x, y };
  }

  /** The tile under a pixel, as the editor draws the map. */
  tileAt(pixel: Point): Point {
    const at = input.position("pixel", pixel);
    const [x = 0, y = 0] = this.raw.tile_at(...at);
    return { x, y };
  }

  /** The pixel in the middle of a tile. */
  centreOf(tile: Point): Point {
    const at = input.point("tile", tile);
    const [x = 0, y = 0] = this.raw.centre_of(...at);
    return { x, y };
  }
}
