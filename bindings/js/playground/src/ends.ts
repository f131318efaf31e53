// Where the start and the goal go.

import { Grid, Pathfinder, type Point } from "tilepath";
import { DEFAULTS, type Scene, optionsOf } from "./scene.js";

export type End = "start" | "goal";
type Level = Pick<Scene, "width" | "height" | "tiles" | "weights" | "links">;

/** Only this many of a map's largest rooms are considered for its ends. */
const ROOMS = 8;

/** The first tile that `accepts`, among those that can be walked to from one, the nearest first. */
export function nearestByFoot(pathfinder: Pathfinder, from: Point, accepts: (tile: Point) => boolean): Point | null {
  const room = pathfinder.region(from)?.size ?? 0;
  for (let [budget, seen] = [4, 0]; seen < room && budget < 1e9; budget *= 4) {
    const tiles = pathfinder.range(from, budget) ?? [];
    const found = tiles.slice(seen).find(accepts);
    if (found !== undefined) return { x: found.x, y: found.y };
    seen = tiles.length;
  }
  return null;
}

/** Where a unit stands for an end on which it does not fit. That is never beyond a wall. */
export function settle(unit: Pathfinder, oneTile: () => Pathfinder, end: Point): Point {
  if (unit.canStand(end)) return end;
  const walker = oneTile();
  try {
    const from = walker.nearestStanding(end) ?? end;
    return nearestByFoot(walker, from, (tile) => unit.canStand(tile)) ?? from;
  } finally {
    walker.free();
  }
}

/** Whether there is a wall in each of the four directions from a tile, however far away. */
function enclosure({ width, height, tiles, weights }: Level): (tile: Point) => boolean {
  const open = new Set(Object.keys(weights).map((letter) => letter.charCodeAt(0)));
  const [left, right] = [new Int32Array(height).fill(width), new Int32Array(height).fill(-1)];
  const [top, bottom] = [new Int32Array(width).fill(height), new Int32Array(width).fill(-1)];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (open.has(tiles[y * width + x]!)) continue;
      left[y] = Math.min(left[y]!, x);
      top[x] = Math.min(top[x]!, y);
      right[y] = x;
      bottom[x] = y;
    }
  }
  return ({ x, y }) => left[y]! < x && x < right[y]! && top[x]! < y && y < bottom[x]!;
}

/**
 * The ends of a newly opened map: those that it marks, or else far apart in one room. Editors leave
 * empty space round a level, so tiles between walls come first.
 */
export function endsOf(level: Level, tiling: Scene["settings"]["tiling"], marked: Partial<Record<End, Point>>): Record<End, Point> {
  const { width, height, tiles } = level;
  const [start, goal] = [marked.start, marked.goal].map((at) =>
    at !== undefined && at.x >= 0 && at.y >= 0 && at.x < width && at.y < height ? at : undefined,
  );
  if (start !== undefined && goal !== undefined) return { start, goal };
  const grid = new Grid({ width, height, tiles });
  const pathfinder = new Pathfinder(grid, optionsOf({ ...level, settings: { ...DEFAULTS, tiling } }));
  const known = start ?? goal;
  const largest = (): Point[] => pathfinder.regions().toSorted((a, b) => b.size - a.size).slice(0, ROOMS).map((it) => it.first);
  const rooms = (known !== undefined && pathfinder.canStand(known) ? [known] : largest()).map((at) => pathfinder.regionTiles(at));
  pathfinder.free();
  grid.free();

  const isEnclosed = enclosure(level);
  const inside = rooms.map((room) => room.filter(isEnclosed)).toSorted((a, b) => b.length - a.length)[0] ?? [];
  const places = inside.length >= Math.max(4, tiles.length / 100) ? inside : (rooms[0] ?? [{ x: 0, y: 0 }]);
  const farthest = (from: Point): Point => {
    const away = ({ x, y }: Point): number => Math.abs(x - from.x) + Math.abs(y - from.y);
    return places.reduce((best, at) => (away(at) > away(best) ? at : best));
  };
  const first = start ?? farthest(goal ?? { x: width, y: height });
  return { start: first, goal: goal ?? farthest(first) };
}
