// The entry point `tilepath/formats`, whose module only those who import it have to load.

import { read } from "#read";
import init, { RawTileMap, read_csv, read_json, reserve } from "../generated/formats/raw.js";
import { Grid } from "./grid.js";
import { Handle } from "./handle.js";
import * as input from "./input.js";
import { MARKS, type FileContents, type MapOptions, type Suggestion, markList, suggestion } from "./marks.js";
import { Pathfinder } from "./pathfinder.js";
import { RawGrid } from "./core.js";
import type { Diagonal, PathfinderOptions, Point, Rect, Tile } from "./types.js";

export type { FileContents, MapOptions, Suggestion };

await init({ module_or_path: await read(new URL("../generated/formats/raw_bg.wasm", import.meta.url)) });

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
  return typeof contents === "string" ? new TextEncoder().encode(contents) : input.bytes(name, contents);
}

function textOf(contents: FileContents): string {
  const bytes = bytesOf("the file", contents);
  reserve(Math.min(bytes.length * GROWTH, 2 ** 31));
  return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
}

function gridOf(numbers: Float64Array): Grid {
  const [x = 0, y = 0, width = 0, height = 0] = numbers;
  RawGrid.check_size(width, height);
  return new Grid(RawGrid.from_tiles(x, y, width, height, numbers.subarray(4)));
}

/** Reads a table parted by commas, semicolons or tabs. `pad` is the tile of its blank cells. */
export function readCsv(contents: FileContents, options: { pad?: Tile } = {}): Grid {
  const { pad } = input.options(options, ["pad"]);
  return gridOf(read_csv(textOf(contents), pad === undefined ? null : input.tile("pad", pad)));
}

/** Reads a JSON list of rows, or `{"origin": [x, y], "rows": [...]}`. */
export function readJson(contents: FileContents): Grid {
  return gridOf(read_json(textOf(contents)));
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
    this.layers = held.layers;
    this.objectLayers = held.objectLayers;
    this.objects = held.objects;
    this.properties = held.properties;
    this.levels = held.levels;
    this.suggestions = held.suggestions.map(suggestion);
  }

  /** A pathfinder with the map's walls, weights, thin walls and neighbours. */
  pathfinder(options: Omit<PathfinderOptions, "walkable" | "weights" | "links"> = {}): Pathfinder {
    const settings = this.settings(input.object("options", options).diagonal);
    const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
    const isStaggered = [...settings.links].some((link) => link.kind !== "thin-wall");
    if (isStaggered && (given.hex || given.wrap || given.diagonalCost || Number(given.size) > 1)) {
      throw new Error("a staggered map cannot have large units, hexagons, wrapping or a diagonal cost");
    }
    if ("hex" in given && given.hex !== settings.hex && (settings.hex || [...settings.links].length > 0)) {
      throw new Error("the map's own hexagons or thin walls do not allow another layout");
    }
    const grid = this.grid();
    try {
      return new Pathfinder(grid, { ...settings, ...given, diagonal: settings.diagonal });
    } finally {
      grid.free();
    }
  }

  /** Each tile's weight, with 0 for a wall. To edit the map, give this and `settings` to a pathfinder. */
  grid(): Grid {
    return gridOf(this.raw.grid());
  }

  /** What a grid cannot hold. A staggered map's moves become links, by this rule for diagonals. */
  settings(diagonal?: Diagonal): Required<Pick<PathfinderOptions, "weights" | "diagonal" | "hex" | "links">> {
    const rule = diagonal === undefined ? null : input.text("diagonal", diagonal);
    return { weights: "tiles", ...JSON.parse(this.raw.settings(rule)) };
  }

  /** What may make the grid differ from the game's, each as a sentence. */
  warnings(): string[] {
    return this.raw.warnings();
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
