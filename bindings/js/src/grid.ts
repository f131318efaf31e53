import * as answer from "./answer.js";
import { RawGrid, core, reserve } from "./core.js";
import { Handle } from "./handle.js";
import * as input from "./input.js";
import type { Link, Point, Rect, Tile, Tiling } from "./types.js";

export interface GridOptions {
  width: number;
  height: number;
  /** Every tile in reading order, as in a typed array, or one tile for all. The default is 0. */
  tiles?: ArrayLike<Tile> | number;
  /** Where the top left tile is. The default is (0, 0). */
  origin?: Point;
}

/** What a level says about moving, which every pathfinder on its grid takes up. @internal */
export interface Level {
  readonly tiling: Tiling;
  links: readonly Link[];
  /** Whether each tile is its own weight, with 0 for a wall. */
  readonly isWeights: boolean;
}

const PLAIN: Level = { tiling: "squares", links: [], isWeights: false };

/** Checks that there is room to copy the text in and to read it. */
function source(text: string): string {
  core.started();
  reserve(Math.min(input.text("the text", text).length * 16, 2 ** 31));
  return text;
}

function create(options: GridOptions): RawGrid {
  const { tiles = 0, origin = { x: 0, y: 0 } } = input.options(options, ["width", "height", "tiles", "origin"]);
  const [width, height] = [input.count("width", options.width), input.count("height", options.height)];
  core.started();
  RawGrid.check_size(width, height);
  const codes = new Float64Array(width * height);
  if (typeof tiles === "number" || (typeof tiles === "string" && [...tiles].length === 1)) {
    codes.fill(input.tile("tiles", tiles));
  } else {
    const each = typeof tiles === "string" ? [...tiles] : tiles;
    if (each?.length !== codes.length) input.refuse("tiles.length", each?.length, `${width} x ${height}`);
    for (let index = 0; index < codes.length; index++) codes[index] = input.tile("a tile", each[index]);
  }
  return RawGrid.from_tiles(...input.point("origin", origin), width, height, codes);
}

/** A rectangular map of tiles. Edits reach every pathfinder made from it. */
export class Grid extends Handle<RawGrid> {
  /** @internal */
  readonly level: Level;
  #bounds: Rect;

  constructor(options: GridOptions);
  /** @internal */
  constructor(raw: RawGrid, level?: Level);
  constructor(options: GridOptions | RawGrid, level = PLAIN) {
    super(options instanceof RawGrid ? options : create(options));
    this.#bounds = answer.rect(this.raw.bounds());
    this.level = { ...(options instanceof RawGrid ? level : PLAIN) };
  }

  /** A grid from its rows, the top one first. Each is an array of tiles, or a string. */
  static fromRows(rows: Iterable<Iterable<Tile>>, options: { origin?: Point } = {}): Grid {
    const { origin } = input.options(options, ["origin"]);
    const table = input
      .list("rows", rows)
      .map((row, y): Tile[] => (typeof row === "string" ? [...row] : input.list(`row ${y}`, row)));
    const width = table[0]?.length ?? 0;
    const odd = table.findIndex((row) => row.length !== width);
    if (odd >= 0) input.refuse(`the length of row ${odd}`, table[odd]?.length, `${width}, as in row 0`);
    return new Grid({ width, height: table.length, tiles: table.flat(), origin });
  }

  /** A grid with a line for each row. `pad` fills short rows; if it is a space, all spaces are tiles. */
  static fromText(text: string, options: { pad?: string } = {}): Grid {
    const { pad } = input.options(options, ["pad"]);
    if (pad !== undefined) input.character("pad", pad);
    return new Grid(RawGrid.from_text(source(text), pad));
  }

  /** A grid from a Moving AI `.map`. */
  static fromMovingAi(text: string): Grid {
    return new Grid(RawGrid.from_moving_ai(source(text)));
  }

  get bounds(): Rect {
    return this.#bounds;
  }

  get width(): number {
    return this.bounds.width;
  }

  get height(): number {
    return this.bounds.height;
  }

  /** The tile at a point, or `null` outside the map. */
  get(at: Point): Tile | null {
    const [x, y] = input.point("the point", at);
    const code = this.raw.get(x, y);
    return code === undefined ? null : input.tileOf(code);
  }

  /** A copy of the tiles, the top row first. */
  rows(): Tile[][] {
    return Array.from({ length: this.height }, (_, y) => Array.from(this.raw.row(y), input.tileOf));
  }

  set(at: Point, tile: Tile): void {
    const [[x, y], code] = [input.point("the point", at), input.tile("the tile", tile)];
    this.raw.set(x, y, code);
  }

  /** Changes many tiles at once: all of them or, on an error, none. */
  setMany(edits: Iterable<Point & { tile: Tile }>): void {
    const numbers = input
      .list("edits", edits)
      .flatMap((edit) => [...input.point("an edit", edit), input.tile("an edit's tile", edit.tile)]);
    reserve(Math.min(numbers.length * 32, 2 ** 31));
    this.raw.set_many(Float64Array.from(numbers));
  }

  /** Grows or shrinks the map to `bounds`. Tiles keep their points, and new ones are `tile`. */
  resize(bounds: Rect, tile: Tile): void {
    const [corners, code] = [input.rect("bounds", bounds), input.tile("the tile", tile)];
    this.raw.resize(...corners, code);
    this.#bounds = answer.rect(this.raw.bounds());
    this.level.links = this.level.links.filter(({ from, to }) => this.get(from) !== null && this.get(to) !== null);
  }

  /** Sets every tile of the map that is in `area`. */
  fill(area: Rect, tile: Tile): void {
    const [corners, code] = [input.rect("area", area), input.tile("the tile", tile)];
    this.raw.fill(...corners, code);
  }
}
