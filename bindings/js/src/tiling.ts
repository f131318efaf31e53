// Where tiles lie.

import { centre_of, core, hex_from_pixel, hex_to_pixel, tile_at } from "./core.js";
import * as input from "./input.js";
import type { Hex, Point, Tiling } from "./types.js";

function checked(radius: number): number {
  return Number.isFinite(radius) && radius > 0 ? radius : input.refuse("radius", radius, "above 0");
}

/** The centre of a hexagon of this radius, where that of tile (0, 0) is at zero. */
export function hexToPixel(hex: Hex, tile: Point, radius: number): Point {
  core.started();
  const [x = 0, y = 0] = hex_to_pixel(input.text("hex", hex), ...input.point("tile", tile), checked(radius));
  return { x, y };
}

/** The hexagon under a pixel. */
export function hexFromPixel(hex: Hex, pixel: Point, radius: number): Point {
  core.started();
  const at = input.position("pixel", pixel);
  const [x = 0, y = 0] = hex_from_pixel(input.text("hex", hex), ...at, checked(radius));
  return { x, y };
}

/** The middle of a tile as a real position, such as a follower has. A step across an edge is 1 long. */
export function centreOf(tiling: Tiling, tile: Point): Point {
  core.started();
  const [x = 0, y = 0] = centre_of(input.text("tiling", tiling), ...input.point("tile", tile));
  return { x, y };
}

/** The tile that holds a real position. */
export function tileAt(tiling: Tiling, position: Point): Point {
  core.started();
  const [x = 0, y = 0] = tile_at(input.text("tiling", tiling), ...input.position("position", position));
  return { x, y };
}
