import { RawGrid } from "./core.js";
import { Grid, type Level } from "./grid.js";
import * as input from "./input.js";
import type { Link, Point } from "./types.js";

function stack(floors: Grid[]): [RawGrid, Level] {
  const ground = floors[0] ?? input.refuse("the number of floors", 0, "at least 1");
  const kind = ({ bounds, level }: Grid): string => JSON.stringify([bounds, level.tiling, level.isWeights]);
  for (const [index, floor] of floors.entries()) {
    if (!(floor instanceof Grid) || floor instanceof Floors) input.refuse(`floor ${index}`, floor, "a Grid of one floor");
    if (kind(floor) !== kind(ground)) {
      throw new Error(`floor ${index} differs from floor 0 in its bounds, its tiling or the meaning of its tiles`);
    }
  }
  const { x, y, width, height } = ground.bounds;
  RawGrid.check_size(width, height * floors.length);
  const tiles = new Float64Array(width * height * floors.length);
  const links = floors.flatMap((floor, index) => {
    for (let row = 0; row < height; row++) tiles.set(floor.raw.row(row), (index * height + row) * width);
    const raised = (at: Point): Point => ({ x: at.x, y: at.y + index * height });
    return floor.level.links.map((link) => ({ ...link, from: raised(link.from), to: raised(link.to) }));
  });
  const flat = RawGrid.from_tiles(x, y, width, height * floors.length, tiles);
  try {
    return [flat.as_floors(floors.length), { ...ground.level, links }];
  } finally {
    flat.free();
  }
}

/**
 * Copies of grids of one size, joined only by stairs and other links. It is one grid that has the
 * floors' rows one after another, so a point names a floor as well as a tile.
 */
export class Floors extends Grid {
  readonly count: number;

  constructor(floors: Iterable<Grid>) {
    const grids = input.list("floors", floors);
    super(...stack(grids));
    this.count = grids.length;
  }

  /** The point for a tile of a floor. Floors are numbered from 0. */
  at(floor: number, tile: Point): Point {
    const [[x, y], rows] = [input.point("tile", tile), this.height / this.count];
    const point = { x, y: y + input.count("floor", floor) * rows };
    if (this.locate(point)?.floor !== floor) throw new RangeError(`there is no tile (${x}, ${y}) on floor ${floor}`);
    return point;
  }

  /** The floor and tile of a point, or `null` outside the map. */
  locate(point: Point): { floor: number; tile: Point } | null {
    if (this.get(point) === null) return null;
    const rows = this.height / this.count;
    const floor = Math.floor((point.y - this.bounds.y) / rows);
    return { floor, tile: { x: point.x, y: point.y - floor * rows } };
  }

  /** A two-way link between the same tile of two floors. */
  stairs(tile: Point, from: number, to: number, cost = 1): Link {
    return { kind: "two-way", from: this.at(from, tile), to: this.at(to, tile), cost };
  }
}
