// Reads the lists of numbers that rust/core/src/answer.rs writes.

import { reason_name } from "./core.js";
import type { NoPath, Path, Point } from "./types.js";

const PATH_FIGURES = 7;

export function points(numbers: Float64Array, from = 0, to = numbers.length): Point[] {
  const list: Point[] = [];
  // Small integers make smaller objects than the doubles that they arrive as.
  for (let at = from; at < to; at += 2) list.push({ x: numbers[at]! | 0, y: numbers[at + 1]! | 0 });
  return list;
}

export function isNone(numbers: Float64Array): boolean {
  return numbers.length === 1;
}

export function reason(numbers: Float64Array): NoPath | null {
  return isNone(numbers) ? (reason_name(numbers[0]!) as NoPath) : null;
}

export function path(numbers: Float64Array): Path | null {
  if (isNone(numbers)) return null;
  const [cost = 0, length = 0, expanded = 0, shortfall = 0, x = 0, y = 0, turns = 0] = numbers;
  const firstStep = PATH_FIGURES + 2 * turns;
  return {
    steps: points(numbers, firstStep),
    waypoints: points(numbers, PATH_FIGURES, firstStep),
    cost,
    length,
    goal: { x, y },
    shortfall: shortfall < 0 ? null : (reason_name(shortfall) as NoPath),
    expanded,
  };
}
