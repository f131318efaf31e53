import * as answer from "./answer.js";
import { RawField, RawFollower, RawPathfinder, reserve } from "./core.js";
import { Field } from "./field.js";
import { Follower } from "./follower.js";
import { Grid, type Level } from "./grid.js";
import { Handle } from "./handle.js";
import * as input from "./input.js";
import * as record from "./record.js";
import { Search } from "./search.js";
import { type Rule, SETTINGS, apply, changedRule, weightTable, withLevel } from "./settings.js";
import type {
  FieldGoal, FieldOptions, Goal, Link, NoPath, Path, PathOptions, PathfinderOptions,
  PlanOptions, Point, QueryOptions, Reach, Readiness, Rect, Region, Tile, Trace, TurnPlan, Walk, WalkOptions,
} from "./types.js";

type Question = [x: number, y: number, records: Float64Array];

function question(start: Point, goal: Goal, options: PathOptions | undefined, known: string[]): Question {
  const [x, y] = input.point("start", start);
  return [x, y, record.pack([record.goal(goal), ...record.options(options, known)])];
}

function walkQuestion(start: Point, goal: Point, options: WalkOptions): [body: Float64Array, records: Float64Array] {
  const records = record.pack(record.options(options, record.WALK_OPTIONS));
  const { radius = 0 } = options;
  return [Float64Array.of(...input.position("start", start), ...input.position("goal", goal), input.number("radius", radius)), records];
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
  readonly #level: Level;
  #rule: Rule;

  constructor(grid: Grid, options: PathfinderOptions = {}) {
    if (!(grid instanceof Grid)) input.refuse("grid", grid, "a Grid");
    const [rule, { level }] = [changedRule({}, input.options(options, SETTINGS)), grid];
    const table = weightTable(rule, level);
    super(setUpOrFree(RawPathfinder.create(grid.raw, ...table), (raw) => apply(raw, withLevel(options, level), level)));
    this.#level = level;
    this.#rule = rule;
  }

  /** Those of its grid. */
  get bounds(): Rect {
    return answer.rect(this.raw.bounds());
  }

  /** Changes the options given and keeps the rest. On an error nothing changes. */
  configure(options: PathfinderOptions): void {
    const { walkable, walls, weights } = input.options(options, SETTINGS);
    const rule = changedRule(this.#rule, options);
    this.raw = setUpOrFree(this.raw.copy(), (raw) => {
      if ([walkable, walls, weights].some((it) => it !== undefined)) raw.set_weights(...weightTable(rule, this.#level));
      apply(raw, options, this.#level);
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

  /** As `findPath`, but gives a follower at the start of the path, which keeps to the options. */
  follow(start: Point, goal: Goal, options?: PathOptions): Follower | null {
    const asked = question(start, goal, options, record.PATH_OPTIONS);
    const raw = RawFollower.on_path(this.raw, ...asked);
    return raw === undefined ? null : new Follower(this, raw);
  }

  /** The way that takes the fewest turns, where points that are not spent in a turn are lost. */
  planTurns(start: Point, goal: Goal, options: PlanOptions): TurnPlan | null {
    const { perTurn, left = perTurn } = input.object("options", options, "an object with perTurn");
    const [x, y, records] = question(start, goal, options, record.PLAN_OPTIONS);
    return answer.plan(this.raw.plan_turns(x, y, input.number("perTurn", perTurn), input.number("left", left), records));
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
    const hasDirections = input.flag("directions", options?.directions ?? false);
    const raw = RawField.create(this.raw, records);
    return raw === undefined ? null : new Field(this.bounds, raw, hasDirections);
  }

  /** The cheapest way at any angle for a disc, between real positions. */
  findWalk(start: Point, goal: Point, options: WalkOptions = {}): Walk | null {
    const asked = walkQuestion(start, goal, options);
    return answer.walk(this.raw.find_walk(...asked));
  }

  /** Why `findWalk` gives `null`, or `null` if it gives a walk. It searches again. */
  whyNoWalk(start: Point, goal: Point, options: WalkOptions = {}): NoPath | null {
    const asked = walkQuestion(start, goal, options);
    return answer.reason(this.raw.find_walk(...asked));
  }

  /** As `findWalk`, but gives a follower at the start of the walk. */
  followWalk(start: Point, goal: Point, options: WalkOptions = {}): Follower | null {
    const asked = walkQuestion(start, goal, options);
    const raw = RawFollower.on_walk(this.raw, ...asked);
    return raw === undefined ? null : new Follower(this, raw);
  }

  /** The tiles seen within `range`, in reading order, with the `opaque` ones that stop the view. */
  fieldOfView(from: Point, range: number, opaque: Tile | readonly Tile[]): Point[] {
    const [at, tiles] = [input.point("the point", from), Float64Array.from(input.tiles("opaque", opaque))];
    return answer.points(this.raw.field_of_view(...at, input.amount("range", range), tiles));
  }

  /** The tiles within `range` of one, by the map's tiling, whatever they hold. */
  disc(centre: Point, range: number): Point[] {
    const at = input.point("centre", centre);
    return answer.points(this.raw.disc(...at, input.amount("range", range)));
  }

  /** The outermost tiles of that disc. */
  ring(centre: Point, range: number): Point[] {
    const at = input.point("centre", centre);
    return answer.points(this.raw.ring(...at, input.amount("range", range)));
  }

  /** The tiles along the straight line between two. */
  line(from: Point, to: Point): Point[] {
    const tiles = ends(from, to);
    return answer.points(this.raw.line(...tiles));
  }

  /** The room that a tile is in, or `null` if the unit cannot stand there. */
  region(at: Point): Region | null {
    const tile = input.point("the point", at);
    return answer.regions(this.raw.region(...tile))[0] ?? null;
  }

  /** Every room, in the reading order of their first tiles. */
  regions(): Region[] {
    return answer.regions(this.raw.regions());
  }

  /** Every tile of the room that a tile is in, in reading order. */
  regionTiles(at: Point): Point[] {
    const tile = input.point("the point", at);
    return answer.points(this.raw.region_tiles(...tile));
  }

  /** Whether walls on these tiles would leave some route without the path that it has now. */
  wouldCutOff(walls: Iterable<Point>, routes: Iterable<{ from: Point; to: Point }>): boolean {
    const listed = input.list("routes", routes).map((route) => input.object("a route", route, "an object with from and to"));
    const lists = [walls, listed.map((route) => route.from), listed.map((route) => route.to)];
    const [tiles, starts, goals] = lists.map((list, index) => Float64Array.from(input.points(index ? "routes" : "walls", list)));
    reserve(Math.min((tiles!.length + starts!.length) * 64, 2 ** 31));
    return this.raw.would_cut_off(tiles!, starts!, goals!);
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

  /** About how many more bytes the kept tables would need to cover the whole map, or 0. */
  get preparedShortfall(): number {
    return this.raw.prepared_shortfall();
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
