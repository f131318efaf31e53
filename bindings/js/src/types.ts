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

/** One character, or a number of up to 32 bits. In a rule, a digit stands for both. */
export type Tile = string | number;

export type Finder = "astar" | "dijkstra" | "jps" | "bfs" | "bibfs" | "dfs" | "thetastar";
export type Heuristic = "manhattan" | "euclidean" | "chebyshev" | "octile" | "zero";
export type Diagonal = "never" | "no-corner-cutting" | "corner-cutting" | "tunnelling";
/** Which rows (`r`) are pushed right, or which columns (`q`) down. */
export type Hex = "odd-r" | "even-r" | "odd-q" | "even-q";
/** The shape of the tiles. Diamonds are those of a staggered map. */
export type Tiling = "squares" | Hex | `diamonds-${Hex}`;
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

/** What a step between two kinds of tile costs, on top of the weight entered. */
export interface StepCost {
  /** The tile left. The default is any. */
  readonly from?: Tile | readonly Tile[];
  /** The tile entered. The default is any. */
  readonly to?: Tile | readonly Tile[];
  /** From 0 to 10,000, or `null` to forbid the step. */
  readonly cost: number | null;
}

export interface PathfinderOptions {
  /** The default is `"astar"`. */
  finder?: Finder;
  /** The tiles of weight 1. The default is `"."`, `"S"`, `"G"` and `0`. */
  walkable?: Tile | readonly Tile[];
  /** In place of `walkable`: every tile but these is walkable. */
  walls?: Tile | readonly Tile[];
  /**
   * More walkable tiles, with what entering each costs, from 0.01 to 10,000. With `"tiles"`, each
   * tile is its own weight and 0 is a wall.
   */
  weights?: Readonly<Record<Tile, number>> | ReadonlyMap<Tile, number> | "tiles";
  /** For slopes, fords and boarding. The first entry that fits a step counts. */
  stepCosts?: readonly StepCost[];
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
  /** The default is that of the level, or `"squares"`. */
  tiling?: Tiling;
  /** Reads the grid as hexagons, as `tiling` can. */
  hex?: Hex | null;
  /** Joins opposite edges of the map. */
  wrap?: Wrap | null;
  /** Portals, ledges and thin walls, besides those of the level. */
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
  /** Tiles to go round as if they were dearer by `penalty`, which is never charged. */
  avoid?: Iterable<Point & { penalty: number }>;
  /** Tiles to pass through but not to end on. */
  noStopping?: Iterable<Point>;
  /** Tiles that end the move. */
  zonesOfControl?: Iterable<Point>;
  /** What each change of direction costs. */
  turnCost?: number;
  /** The direction that the unit starts in, so that a first step any other way is a turn. */
  facing?: Point;
  /** Of the cheapest paths, take the one nearest to the straight line. */
  ruler?: boolean;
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
  /** Let `direction` be asked. The field then holds WebAssembly memory, as a grid does. */
  directions?: boolean;
}

export interface PlanOptions extends QueryOptions {
  /** The points that the unit has in each turn. */
  perTurn: number;
  /** Those that it has left in this one. The default is all. */
  left?: number;
}

export interface WalkOptions extends QueryOptions {
  /** That of the disc, in tiles. The default is 0. */
  radius?: number;
}

/** A way, cut into turns. */
export interface TurnPlan {
  turns: number;
  /** The move of each turn. */
  moves: Path[];
  /** Where each turn ends. */
  ends: Point[];
  /** The whole way. */
  path: Path;
  /** The points that remain on arrival. */
  left: number;
}

/** A room: tiles that moves and links join. Two are the same if their `first` tiles are. */
export interface Region {
  /** Its first tile in reading order. */
  first: Point;
  /** The number of its tiles. */
  size: number;
  bounds: Rect;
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
  /** The same points, parted at each link. */
  parts: Point[][];
  length: number;
  /** Its length in each tile times that tile's weight, and the cost of its links. */
  cost: number;
  /** Why it stops short of its goal, if it does. */
  shortfall: NoPath | null;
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
