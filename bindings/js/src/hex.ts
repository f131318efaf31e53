import { hex_from_pixel, hex_to_pixel } from "./core.js";
import * as input from "./input.js";
import type { Hex, Point } from "./types.js";

function checked(radius: number): number {
  return Number.isFinite(radius) && radius > 0 ? radius : input.refuse("radius", radius, "above 0");
}

/** The centre of a hexagon of this radius, where that of tile (0, 0) is at zero. */
export function hexToPixel(hex: Hex, tile: Point, radius: number): Point {
  const [x = 0, y = 0] = hex_to_pixel(input.text("hex", hex), ...input.point("tile", tile), checked(radius));
  return { x, y };
}

/** The hexagon under a pixel. */
export function hexFromPixel(hex: Hex, pixel: Point, radius: number): Point {
  const at = input.position("pixel", pixel);
  const [x = 0, y = 0] = hex_from_pixel(input.text("hex", hex), ...at, checked(radius));
  return { x, y };
}
