import * as answer from "./answer.js";
import type { RawField } from "./core.js";
import * as input from "./input.js";
import type { Point, Rect } from "./types.js";

/** The cost to go and the best next step from every tile, on the map as it was when asked. */
export class Field {
  readonly bounds: Rect;
  /** Each tile's cost in reading order, with `Infinity` where there is no way. */
  readonly costs: Float64Array;
  /** The index of each tile's next step, with -1 where there is none. */
  readonly next: Int32Array;
  #raw: RawField | null;

  /** @internal */
  constructor(bounds: Rect, raw: RawField, hasDirections: boolean) {
    this.bounds = bounds;
    this.costs = raw.costs();
    this.next = raw.next();
    this.#raw = raw;
    if (!hasDirections) this.free();
  }

  /**
   * The way to steer from a real position, at length 1. It turns gradually and keeps off walls. It
   * is `null` where there is no next step, or that is a link. The field needs `directions: true`.
   */
  direction(position: Point): Point | null {
    const at = input.position("position", position);
    if (this.#raw === null) throw new Error("direction needs a field that was made with directions: true, and not freed");
    const numbers = this.#raw.direction(...at);
    return numbers === undefined ? null : answer.positions(numbers)[0]!;
  }

  /** Gives back the WebAssembly memory that `directions` takes. Costs and steps stay. */
  free(): void {
    this.#raw?.free();
    this.#raw = null;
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
