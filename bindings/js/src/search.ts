import * as answer from "./answer.js";
import type { RawSearch } from "./core.js";
import { Handle } from "./handle.js";
import * as input from "./input.js";
import type { Pathfinder } from "./pathfinder.js";
import type { Path } from "./types.js";

/**
 * A search that advances a little each frame, and frees itself when done. It carries on across edits
 * and new weights: its path can then be walked, but need not be the cheapest.
 */
export class Search extends Handle<RawSearch> {
  readonly #pathfinder: Pathfinder;
  #path: Path | null | undefined;

  /** @internal */
  constructor(pathfinder: Pathfinder, raw: RawSearch) {
    super(raw);
    this.#pathfinder = pathfinder;
  }

  /** The path, `null` if there is none, or `undefined` until the search is done. */
  get path(): Path | null | undefined {
    return this.#path;
  }

  /** Expands up to this many nodes, and says whether the search is done. */
  advance(expansions: number): boolean {
    const count = input.limit("expansions", expansions);
    if (this.#path !== undefined) return true;
    const numbers = this.raw.advance(this.#pathfinder.raw, count);
    if (numbers.length === 0) return false;
    this.#path = answer.path(numbers);
    this.free();
    return true;
  }
}
