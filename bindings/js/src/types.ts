/** A tile's column and row. For `findWalk` and pixels, the numbers may have fractions. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A rectangle of tiles, whose top left one is at `x` and `y`. */
export interface Rect extends Point {
  readonly width: number;
  readonly height: number;
}

/** One character, or a number of up to 32 bits. */
export type Tile = string | number;

export type Finder = "astar" | "dijkstra" | "jps" | "bfs" | "bibfs" | "dfs" | "thetastar";
export type Heuristic = "manhattan" | "euclidean" | "chebyshev" | "octile" | "zero";
export type Diagonal = "never" | "no-corner-cutting" | "corner-cutting" | "tunnelling";
/** Which rows (`r`) are pushed right, or which columns (`q`) down. */
export type Hex = "odd-r" | "even-r" | "odd-q" | "even-q";
export type Wrap = "x" | "y" | "xy";
/** How far prepared tables hold on the map as it is now. Answers are exact in every state. */
export type Readiness = "unprepared" | "ready" | "partial" | "outdated" | "kept";

/** Why a goal was not reached. */
export type NoPath =
  | "start-outside"
  | "start-blocked"
  | "start-too-tight"
  | "goal-outside"
  | "goal-blocked"
  | "goal-too-tight"
  | "goal-occupied"
  | "unreachable"
  | "cost-limit"
  | "expansion-limit"
  | "area-limit";

/**
 * A passage between any two tiles, a ledge at `from` that points at its neighbour `to`, or a wall
 * along the edge that two tiles share.
 */
export interface Link {
  readonly kind: "one-way" | "two-way" | "one-way-tile" | "thin-wall";
  readonly from: Point;
  readonly to: Point;
  /** What a passage costs, in place of the weight entered. The default is 1. */
  readonly cost?: number;
}

export interface PathfinderOptions {
  /** The default is `"astar"`. */
  finder?: Finder;
  /** The tiles of weight 1. The default is `"."`, `"S"`, `"G"` and `0`. */
  walkable?: Tile | readonly Tile[];
  /**
   * More walkable tiles, with what entering each costs, from 0.01 to 10,000. With `"tiles"`, each
   * tile is its own weight and 0 is a wall.
   */
  weights?: Readonly<Record<Tile, number>> | ReadonlyMap<Tile, number> | "tiles";
  /** The default, `null`, is the tightest one that cannot overestimate. */
  heuristic?: Heuristic | null;
  /** Above 1, it trades length for speed: a path costs at most this many times the cheapest. */
  heuristicFactor?: number;
  /** The default is `"no-corner-cutting"`. */
  diagonal?: Diagonal;
  /** What a diagonal step costs, in place of the square root of 2. */
  diagonalCost?: number;
  /** The side of the unit, in tiles. Its position is its top left tile. */
  size?: number;
  /** Reads the grid as hexagons. */
  hex?: Hex | null;
  /** Joins opposite edges of the map. */
  wrap?: Wrap | null;
  links?: readonly Link[];
}

/** Where a path should end. */
export type Goal =
  | Point
  /** Whichever is cheapest to reach. */
  | { anyOf: Iterable<Point> }
  /** Beside a target that need not be walkable. */
  | { nextTo: Point | Rect }
  /** At most `range` away in a straight line. */
  | { inRangeOf: Point; range: number }
  /** In range, with no `opaque` tile between. */
  | { inSightOf: Point; range: number; opaque: Tile | readonly Tile[] }
  /** The nearest tile of this kind. */
  | { onTile: Tile | readonly Tile[] };

/** A field may also lead to goals with starting values: the lower, the further units come. */
export type FieldGoal = Goal | { valued: Iterable<Point & { value: number }> };

export interface QueryOptions {
  /** If the goal cannot be reached, get as near as possible. */
  nearest?: boolean;
  /** Let a unit that stands in a wall step out. */
  leaveBlockedStart?: boolean;
  /** The same, from however deep. */
  digOut?: boolean;
  /** Tiles to treat as walls, such as other units'. The start and the goal do not block. */
  blocked?: Iterable<Point>;
  /** Tiles with `extra` weight. */
  dearer?: Iterable<Point & { extra: number }>;
  /** Tiles to pass through but not to end on. */
  noStopping?: Iterable<Point>;
  /** Tiles that end the move. */
  zonesOfControl?: Iterable<Point>;
  /** What each change of direction costs. */
  turnCost?: number;
  maxCost?: number;
  maxExpansions?: number;
  /** Keep the whole unit in this rectangle. */
  within?: Rect;
  /** Let the last step cost more than is left of a budget. */
  overspend?: boolean;
}

export interface PathOptions extends QueryOptions {
  /** Put straight legs at any angle in place of detours. */
  smooth?: boolean;
  /** Give only as much of the path as this pays for. */
  budget?: number;
}

export interface FieldOptions extends QueryOptions {
  /** Lead away from the goal, with a daring from 1 to 100; 1.2 is usual. */
  flee?: number;
}

export interface Path {
  /** Every tile, both ends included. */
  steps: Point[];
  /** The ends, and each turn. */
  waypoints: Point[];
  /** Each step's length times the weight entered, added up. */
  cost: number;
  /** The distance walked, whatever the weights. */
  length: number;
  /** The tile that it is for: the one chosen among many, or the target that it ends near. */
  goal: Point;
  /** Why it stops short of its goal, if it does. */
  shortfall: NoPath | null;
  /** How many nodes the search expanded. */
  expanded: number;
}

/** Straight legs between real positions. Tile (x, y) is the square up to (x + 1, y + 1). */
export interface Walk {
  points: Point[];
  length: number;
}

/** A tile in a movement range, with the least cost of getting there. */
export interface Reach extends Point {
  readonly cost: number;
}

/** A search as it stood when it stopped. Tiles are listed as x, y, x, y and so on. */
export interface Trace {
  /** In the order of their visits. */
  visited: Int32Array;
  /** What still waited when `maxExpansions` stopped the search, the next first. */
  frontier: Int32Array;
  path: Path | null;
}
