import * as answer from "./answer.js";
import type { RawFollower } from "./core.js";
import { Handle } from "./handle.js";
import * as input from "./input.js";
import type { Pathfinder } from "./pathfinder.js";
import type { Point } from "./types.js";

/**
 * A unit's progress along a path or a walk. Positions are real: tile (x, y) is the square up to
 * (x + 1, y + 1). For other tilings, see `centreOf`.
 */
export class Follower extends Handle<RawFollower> {
  readonly #pathfinder: Pathfinder;

  /** @internal */
  constructor(pathfinder: Pathfinder, raw: RawFollower) {
    super(raw);
    this.#pathfinder = pathfinder;
  }

  /** Goes a distance in tiles, without looking at the map, and gives back what is left at the end. */
  advance(distance: number): number {
    return this.raw.advance(input.amount("distance", distance));
  }

  /** Goes as far as `cost` pays for, and gives back what is left. It stops before a wall. */
  advanceByCost(cost: number): number {
    return this.raw.advance_by_cost(this.#pathfinder.raw, input.amount("cost", cost));
  }

  /** Where the unit's middle is. */
  get position(): Point {
    return answer.positions(this.raw.position())[0]!;
  }

  get tile(): Point {
    return answer.points(this.raw.tile())[0]!;
  }

  /** The way that it is going, at length 1. It is `null` at the end, and at the entrance of a link. */
  get heading(): Point | null {
    const numbers = this.raw.heading();
    return numbers === undefined ? null : answer.positions(numbers)[0]!;
  }

  get hasArrived(): boolean {
    return this.raw.has_arrived();
  }

  get remainingLength(): number {
    return this.raw.remaining_length();
  }

  /** The positions still to pass. */
  remainingPoints(): Point[] {
    return answer.positions(this.raw.remaining_points());
  }

  /** Whether what remains can be walked on the map as it is now. It is quick enough for every frame. */
  isWalkable(): boolean {
    return this.raw.is_walkable(this.#pathfinder.raw);
  }

  /** Leads round whatever an edit has put in the way, and says whether there still is a way. */
  mend(): boolean {
    return this.raw.mend(this.#pathfinder.raw);
  }
}
