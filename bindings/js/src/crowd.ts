import * as answer from "./answer.js";
import { RawCrowd, reserve } from "./core.js";
import { Handle } from "./handle.js";
import * as input from "./input.js";
import { Pathfinder } from "./pathfinder.js";
import * as record from "./record.js";
import type { Goal, Point } from "./types.js";

/** A tile, any of some tiles, or beside or in range of something. */
export type CrowdGoal = Exclude<Goal, { inSightOf: Point } | { onTile: unknown }>;

/** What a unit did in the last turn, or why it did not move. */
export type Status = "idle" | "moving" | "arrived" | "waiting" | "jammed" | "cut-off";

export interface UnitOptions {
  goal?: CrowdGoal;
  /** Which of the crowd's pathfinders it moves by. The default is 0. */
  rules?: number;
  /** It has the right of way over units with a lower one. The default is 0. */
  priority?: number;
  /** Its side in tiles, up to 16. Its position is its top left tile. */
  size?: number;
  /** The cost that it can pay in a turn. Without one, every move takes one turn. */
  speed?: number;
  /** It neither walks nor gives way. */
  immovable?: boolean;
}

const UNIT_OPTIONS = ["goal", "rules", "priority", "size", "speed", "immovable"];

export interface CrowdUnit extends Point {
  readonly id: number;
}

/** Units that move together, a turn at a time, and never collide. Each is named by a number. */
export class Crowd extends Handle<RawCrowd> {
  readonly #pathfinders: [Pathfinder, ...Pathfinder[]];

  /**
   * Each pathfinder is for a unit of one tile. Give several for units with different `rules`. The
   * same seed and calls give the same moves.
   */
  constructor(pathfinders: Pathfinder | readonly Pathfinder[], options: { seed?: number } = {}) {
    const [first, ...others] = [pathfinders].flat();
    for (const one of [first, ...others]) if (!(one instanceof Pathfinder)) input.refuse("pathfinder", one, "a Pathfinder");
    super(RawCrowd.create(input.count("seed", input.options(options, ["seed"]).seed ?? 0)));
    this.#pathfinders = [first!, ...others];
  }

  /** A crowd that goes on exactly as the saved one would have, given the same map and pathfinders. */
  static load(pathfinders: Pathfinder | readonly Pathfinder[], saved: Uint8Array | ArrayBuffer): Crowd {
    const [bytes, crowd] = [input.bytes("the saved crowd", saved), new Crowd(pathfinders)];
    reserve(Math.min(bytes.length * 64, 2 ** 31));
    crowd.raw = RawCrowd.load(bytes);
    return crowd;
  }

  /** The units with their numbers and goals. The map is not saved. */
  save(): Uint8Array {
    return this.raw.save();
  }

  #pathfinder(rules: number): Pathfinder {
    const wanted = `the index of one of the crowd's ${this.#pathfinders.length} pathfinders`;
    return this.#pathfinders[input.count("rules", rules)] ?? input.refuse("rules", rules, wanted);
  }

  #pathfinderOf(unit: number): Pathfinder {
    return this.#pathfinder(this.raw.rules(input.count("unit", unit)));
  }

  /** Adds a unit and gives its number. Throws if the tile is blocked or taken. */
  add(at: Point, options: UnitOptions = {}): number {
    const { goal, size, speed, immovable, rules = 0, priority } = input.options(options, UNIT_OPTIONS);
    const tile = input.point("the point", at);
    const unit = this.raw.add(this.#pathfinder(rules).raw, ...tile);
    try {
      if (rules !== 0) this.setRules(unit, rules);
      if (priority !== undefined) this.setPriority(unit, priority);
      if (goal !== undefined) this.setGoal(unit, goal);
      if (size !== undefined) this.setSize(unit, size);
      if (speed !== undefined) this.setSpeed(unit, speed);
      if (immovable !== undefined) this.setImmovable(unit, immovable);
    } catch (error) {
      this.remove(unit);
      throw error;
    }
    return unit;
  }

  remove(unit: number): void {
    this.raw.remove(input.count("unit", unit));
  }

  /** Puts a unit on any free tile. */
  place(unit: number, at: Point): void {
    const tile = input.point("the point", at);
    this.raw.place(this.#pathfinderOf(unit).raw, input.count("unit", unit), ...tile);
  }

  /** Sends a unit to a goal or, with `null`, nowhere. */
  setGoal(unit: number, goal: CrowdGoal | null): void {
    if (goal === null) return this.raw.clear_goal(input.count("unit", unit));
    const records = record.pack([record.goal(goal)]);
    this.raw.set_goal(this.#pathfinderOf(unit).raw, unit, records);
  }

  /** Sends every unit to one tile, round which they come to rest. */
  setAllGoals(goal: Point): void {
    const tile = input.point("goal", goal);
    this.raw.set_all_goals(...tile);
  }

  setSize(unit: number, size: number): void {
    this.raw.set_size(this.#pathfinderOf(unit).raw, input.count("unit", unit), input.count("size", size));
  }

  setRules(unit: number, rules: number): void {
    this.#pathfinder(rules);
    this.raw.set_rules(input.count("unit", unit), rules);
  }

  setPriority(unit: number, priority: number): void {
    this.raw.set_priority(input.count("unit", unit), input.integer("priority", priority));
  }

  setSpeed(unit: number, speed: number | null): void {
    this.raw.set_speed(input.count("unit", unit), speed === null ? null : input.number("speed", speed));
  }

  setImmovable(unit: number, immovable: boolean): void {
    this.raw.set_immovable(input.count("unit", unit), input.flag("immovable", immovable));
  }

  /** Plays one turn, and says how many units moved. Throws if an edit has left one in a wall. */
  step(): number {
    const [first, ...others] = this.#pathfinders.map((pathfinder) => pathfinder.raw);
    for (const other of others) this.raw.lend(other);
    return this.raw.step(first!);
  }

  status(unit: number): Status {
    return this.raw.status(input.count("unit", unit)) as Status;
  }

  /** The units that arrived in the last turn. */
  arrivals(): number[] {
    return [...this.raw.arrivals()];
  }

  /** Whether no unit will move until a goal, a unit or the map changes. */
  get isAtRest(): boolean {
    return this.raw.is_at_rest();
  }

  position(unit: number): Point {
    return answer.points(this.raw.position(input.count("unit", unit)))[0]!;
  }

  hasArrived(unit: number): boolean {
    return this.raw.has_arrived(input.count("unit", unit));
  }

  unitAt(at: Point): number | null {
    const tile = input.point("the point", at);
    return this.raw.unit_at(...tile) ?? null;
  }

  /** Each unit with its position, in the order added. */
  units(): CrowdUnit[] {
    const numbers = this.raw.units();
    const units: CrowdUnit[] = [];
    for (let at = 0; at < numbers.length; at += 3) {
      units.push({ id: numbers[at]!, x: numbers[at + 1]!, y: numbers[at + 2]! });
    }
    return units;
  }
}
