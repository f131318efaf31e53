import * as answer from "./answer.js";
import { RawCrowd } from "./core.js";
import { Handle } from "./handle.js";
import * as input from "./input.js";
import { Pathfinder } from "./pathfinder.js";
import type { Point } from "./types.js";

export interface UnitOptions {
  goal?: Point;
  /** Its side in tiles, up to 16. Its position is its top left tile. */
  size?: number;
  /** The cost that it can pay in a turn. Without one, every move takes one turn. */
  speed?: number;
  /** It neither walks nor gives way. */
  immovable?: boolean;
}

export interface CrowdUnit extends Point {
  readonly id: number;
}

/** Units that move together, a turn at a time, and never collide. Each is named by a number. */
export class Crowd extends Handle<RawCrowd> {
  readonly #pathfinder: Pathfinder;

  /** The pathfinder is one for a single tile. The same seed and calls give the same moves. */
  constructor(pathfinder: Pathfinder, options: { seed?: number } = {}) {
    if (!(pathfinder instanceof Pathfinder)) input.refuse("pathfinder", pathfinder, "a Pathfinder");
    super(RawCrowd.create(input.count("seed", input.options(options, ["seed"]).seed ?? 0)));
    this.#pathfinder = pathfinder;
  }

  /** Adds a unit and gives its number. Throws if the tile is blocked or taken. */
  add(at: Point, options: UnitOptions = {}): number {
    const { goal, size, speed, immovable } = input.options(options, ["goal", "size", "speed", "immovable"]);
    const tile = input.point("the point", at);
    const unit = this.raw.add(this.#pathfinder.raw, ...tile);
    try {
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
    this.raw.place(this.#pathfinder.raw, input.count("unit", unit), ...tile);
  }

  /** Sends a unit to a tile or, with `null`, nowhere. */
  setGoal(unit: number, goal: Point | null): void {
    if (goal === null) return this.raw.clear_goal(input.count("unit", unit));
    const tile = input.point("goal", goal);
    this.raw.set_goal(input.count("unit", unit), ...tile);
  }

  /** Sends every unit to one tile, round which they come to rest. */
  setAllGoals(goal: Point): void {
    const tile = input.point("goal", goal);
    this.raw.set_all_goals(...tile);
  }

  setSize(unit: number, size: number): void {
    this.raw.set_size(this.#pathfinder.raw, input.count("unit", unit), input.count("size", size));
  }

  setSpeed(unit: number, speed: number | null): void {
    this.raw.set_speed(input.count("unit", unit), speed === null ? null : input.number("speed", speed));
  }

  setImmovable(unit: number, immovable: boolean): void {
    this.raw.set_immovable(input.count("unit", unit), input.flag("immovable", immovable));
  }

  /** Plays one turn, and says how many units moved. Throws if an edit has left one in a wall. */
  step(): number {
    return this.raw.step(this.#pathfinder.raw);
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
