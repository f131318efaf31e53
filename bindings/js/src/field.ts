import * as input from "./input.js";
import type { Point, Rect } from "./types.js";

/** The cost to go and the best next step from every tile, on the map as it was when asked. */
export class Field {
  readonly bounds: Rect;
  /** Each tile's cost in reading order, with `Infinity` where there is no way. */
  readonly costs: Float64Array;
  /** The index of each tile's next step, with -1 where there is none. */
  readonly next: Int32Array;

  /** @internal */
  constructor(bounds: Rect, numbers: Float64Array) {
    const tiles = bounds.width * bounds.height;
    this.bounds = bounds;
    this.costs = numbers.slice(0, tiles);
    this.next = new Int32Array(numbers.subarray(tiles));
  }

  #indexOf(at: Point): number {
    const [x, y] = input.point("the point", at);
    const { width, height } = this.bounds;
    const [column, row] = [x - this.bounds.x, y - this.bounds.y];
    return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : -1;
  }

  /** The least cost from here to a goal. */
  cost(at: Point): number | null {
    const cost = this.costs[this.#indexOf(at)] ?? Infinity;
    return cost === Infinity ? null : cost;
  }

  /** Where the best move leads, or `null` where there is no way or the way ends. */
  nextStep(at: Point): Point | null {
    const next = this.next[this.#indexOf(at)] ?? -1;
    const { x, y, width } = this.bounds;
    return next < 0 ? null : { x: x + (next % width), y: y + Math.floor(next / width) };
  }

  /** Every tile from here to where the way ends. */
  stepsFrom(at: Point): Point[] | null {
    if (this.cost(at) === null) return null;
    const steps = [{ x: at.x, y: at.y }];
    for (let step = this.nextStep(at); step !== null; step = this.nextStep(step)) steps.push(step);
    return steps;
  }
}
