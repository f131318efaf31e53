import * as answer from "./answer.js";
import { RawPathfinder, reserve } from "./core.js";
import { Field } from "./field.js";
import { Grid } from "./grid.js";
import { Handle } from "./handle.js";
import * as input from "./input.js";
import * as record from "./record.js";
import { Search } from "./search.js";
import { SETTINGS, apply, weightTable } from "./settings.js";
import type {
  FieldGoal, FieldOptions, Goal, Link, NoPath, Path, PathOptions, PathfinderOptions,
  Point, QueryOptions, Reach, Readiness, Rect, Trace, Walk,
} from "./types.js";

type Question = [x: number, y: number, records: Float64Array];

function question(start: Point, goal: Goal, options: PathOptions | undefined, known: string[]): Question {
  const [x, y] = input.point("start", start);
  return [x, y, record.pack([record.goal(goal), ...record.options(options, known)])];
}

function ends(from: Point, to: Point): [number, number, number, number] {
  return [...input.point("the first point", from), ...input.point("the second point", to)];
}

/** Frees a pathfinder that could not be set up, which nobody else holds yet. */
function setUpOrFree(raw: RawPathfinder, setUp: (raw: RawPathfinder) => void): RawPathfinder {
  try {
    setUp(raw);
    return raw;
  } catch (error) {
    raw.free();
    throw error;
  }
}

/**
 * Finds paths for one kind of unit on one grid, and follows that grid's edits.
 *
 * Answers are plain values with nothing to free. Having no way gives `null`; bad input throws.
 */
export class Pathfinder extends Handle<RawPathfinder> {
  readonly bounds: Rect;
  #rule: Pick<PathfinderOptions, "walkable" | "weights">;

  constructor(grid: Grid, options: PathfinderOptions = {}) {
    if (!(grid instanceof Grid)) input.refuse("grid", grid, "a Grid");
    const weights = weightTable(input.options(options, SETTINGS));
    super(setUpOrFree(RawPathfinder.create(grid.raw, weights), (raw) => apply(raw, options)));
    this.bounds = grid.bounds;
    this.#rule = { walkable: options.walkable, weights: options.weights };
  }

  /** Changes the options given and keeps the rest. On an error nothing changes. */
  configure(options: PathfinderOptions): void {
    const { walkable, weights } = input.options(options, SETTINGS);
    const rule = { walkable: walkable ?? this.#rule.walkable, weights: weights ?? this.#rule.weights };
    this.raw = setUpOrFree(this.raw.copy(), (raw) => {
      if (walkable !== undefined || weights !== undefined) raw.set_weights(weightTable(rule));
      apply(raw, options);
    });
    this.#rule = rule;
  }

  /** Adds a link, in place of any of its kind between the same tiles. */
  addLink(link: Link): void {
    const records = record.pack([record.link(link)]);
    this.raw.add_links(records);
  }

  /** Removes a link, whatever its cost, and says whether it was there. */
  removeLink(link: Link): boolean {
    const records = record.pack([record.link(link)]);
    return this.raw.remove_link(records);
  }

  /** A path from `start` to a tile or another kind of goal. */
  findPath(start: Point, goal: Goal, options?: PathOptions): Path | null {
    const asked = question(start, goal, options, record.PATH_OPTIONS);
    return answer.path(this.raw.find_path(...asked));
  }

  /** Why `findPath` gives `null`, or `null` if it gives a path. It searches again. */
  whyNoPath(start: Point, goal: Goal, options?: PathOptions): NoPath | null {
    const asked = question(start, goal, options, record.PATH_OPTIONS);
    return answer.reason(this.raw.find_path(...asked));
  }

  /** The search behind `findPath`. With `maxExpansions`, it is as it stood at that moment. */
  trace(start: Point, goal: Goal, options?: QueryOptions): Trace {
    const asked = question(start, goal, options, record.QUERY_OPTIONS);
    const numbers = this.raw.trace(...asked);
    const frontierAt = 2 + 2 * numbers[0]!;
    const pathAt = frontierAt + 2 * numbers[1]!;
    return {
      visited: new Int32Array(numbers.subarray(2, frontierAt)),
      frontier: new Int32Array(numbers.subarray(frontierAt, pathAt)),
      path: answer.path(numbers.subarray(pathAt)),
    };
  }

  /** Sets up a search to spread over frames. */
  search(start: Point, goal: Goal, options?: QueryOptions): Search {
    const asked = question(start, goal, options, record.QUERY_OPTIONS);
    return new Search(this, this.raw.search(...asked));
  }

  /** The tiles that the unit can stop on within `budget`, the cheapest first. */
  range(start: Point, budget: number, options?: QueryOptions): Reach[] | null {
    const records = record.pack(record.options(options, record.QUERY_OPTIONS));
    const [x, y] = input.point("start", start);
    const numbers = this.raw.range(x, y, input.number("budget", budget), records);
    if (answer.isNone(numbers)) return null;
    const tiles: Reach[] = [];
    for (let at = 0; at < numbers.length; at += 3) {
      tiles.push({ x: numbers[at]!, y: numbers[at + 1]!, cost: numbers[at + 2]! });
    }
    return tiles;
  }

  /** A flow field: the cost and the best next step from every tile, for any number of units. */
  field(goal: FieldGoal, options?: FieldOptions): Field | null {
    const records = record.pack([record.goal(goal), ...record.options(options, record.FIELD_OPTIONS)]);
    const numbers = this.raw.field(records);
    return answer.isNone(numbers) ? null : new Field(this.bounds, numbers);
  }

  /** The shortest way at any angle for a disc, between real positions. Weights do not count. */
  findWalk(start: Point, goal: Point, options: { radius?: number } = {}): Walk | null {
    const { radius = 0 } = input.options(options, ["radius"]);
    const [from, to] = [input.position("start", start), input.position("goal", goal)];
    const numbers = this.raw.find_walk(...from, ...to, input.number("radius", radius));
    if (answer.isNone(numbers)) return null;
    const points: Point[] = [];
    for (let at = 1; at < numbers.length; at += 2) points.push({ x: numbers[at]!, y: numbers[at + 1]! });
    return { points, length: numbers[0]! };
  }

  /** What a straight step onto this tile costs, or `null` if the unit cannot stand there. */
  weight(at: Point): number | null {
    const tile = input.point("the point", at);
    return this.raw.weight(...tile) ?? null;
  }

  canStand(at: Point): boolean {
    return this.weight(at) !== null;
  }

  /** The nearest tile at which the unit fits. */
  nearestStanding(at: Point): Point | null {
    const tile = input.point("the point", at);
    return answer.points(this.raw.nearest_standing(...tile))[0] ?? null;
  }

  /** The tiles one legal move away. */
  neighbours(at: Point): Point[] {
    const tile = input.point("the point", at);
    return answer.points(this.raw.neighbours(...tile));
  }

  /** Whether there is a path. This needs no search unless something is one-way. */
  canReach(from: Point, to: Point): boolean {
    const tiles = ends(from, to);
    return this.raw.can_reach(...tiles);
  }

  /** Whether the line between two tiles' centres crosses only walkable ones. */
  canSee(from: Point, to: Point): boolean {
    const tiles = ends(from, to);
    return this.raw.can_see(...tiles);
  }

  /** A straight line on squares, and steps on hexagons. `null` if a tile is off the map. */
  distance(from: Point, to: Point): number | null {
    const tiles = ends(from, to);
    return this.raw.distance(...tiles) ?? null;
  }

  /** Spends seconds, and up to 128 MB, for paths in microseconds on a map that seldom changes. */
  prepare(): void {
    this.raw.prepare();
  }

  /** Prepares tables that follow every later edit, for weighted maps that keep changing. */
  keepPrepared(): void {
    this.raw.keep_prepared();
  }

  /** Mends up to this many 16 x 16 blocks of the kept tables now, and says how many still wait. */
  repair(blocks = Infinity): number {
    return this.raw.repair(input.limit("blocks", blocks));
  }

  unprepare(): void {
    this.raw.unprepare();
  }

  get readiness(): Readiness {
    return this.raw.readiness() as Readiness;
  }

  get preparedBytes(): number {
    return this.raw.prepared_bytes();
  }

  /** The prepared tables, in the same form as the Rust crate saves them. */
  savePrepared(): Uint8Array {
    return this.raw.save_prepared();
  }

  /** Uses saved tables. Throws if they are damaged, or for other tiles or rules. */
  loadPrepared(saved: Uint8Array | ArrayBuffer): void {
    const bytes = input.bytes("the saved tables", saved);
    reserve(Math.min(bytes.length * 4, 2 ** 31));
    this.raw.load_prepared(bytes);
  }
}
