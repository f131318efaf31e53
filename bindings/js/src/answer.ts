// Reads the lists of numbers that rust/core/src/answer.rs writes.

import { reason_name } from "./core.js";
import type { NoPath, Path, Point, Rect, Region, TurnPlan, Walk } from "./types.js";

const PATH_FIGURES = 7;

export function points(numbers: Float64Array, from = 0, to = numbers.length): Point[] {
  const list: Point[] = [];
  // Small integers make smaller objects than the doubles that they arrive as.
  for (let at = from; at < to; at += 2) list.push({ x: numbers[at]! | 0, y: numbers[at + 1]! | 0 });
  return list;
}

export function positions(numbers: Float64Array): Point[] {
  return Array.from({ length: numbers.length / 2 }, (_, index) => ({ x: numbers[2 * index]!, y: numbers[2 * index + 1]! }));
}

export function rect([x = 0, y = 0, width = 0, height = 0]: Int32Array): Rect {
  return Object.freeze({ x, y, width, height });
}

/** The lists that follow `from`, each after its length. */
function parts(numbers: Float64Array, from: number): Float64Array[] {
  const lists: Float64Array[] = [];
  for (let at = from; at < numbers.length; at += 1 + numbers[at]!) lists.push(numbers.subarray(at + 1, at + 1 + numbers[at]!));
  return lists;
}

function shortfallOf(index: number): NoPath | null {
  return index < 0 ? null : (reason_name(index) as NoPath);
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
    shortfall: shortfallOf(shortfall),
    expanded,
  };
}

export function plan(numbers: Float64Array): TurnPlan | null {
  if (isNone(numbers)) return null;
  const [whole, ...moves] = parts(numbers, 2).map((part) => path(part)!);
  return { turns: numbers[0]!, left: numbers[1]!, path: whole!, moves, ends: moves.map((move) => move.steps.at(-1)!) };
}

export function walk(numbers: Float64Array): Walk | null {
  if (isNone(numbers)) return null;
  const [length = 0, cost = 0, shortfall = 0] = numbers;
  const pieces = parts(numbers, 3).map(positions);
  return { points: pieces.flat(), parts: pieces, length, cost, shortfall: shortfallOf(shortfall) };
}

export function regions(numbers: Float64Array): Region[] {
  return Array.from({ length: numbers.length / 7 }, (_, index) => {
    const [firstX = 0, firstY = 0, size = 0, x = 0, y = 0, width = 0, height = 0] = numbers.subarray(7 * index);
    return { first: { x: firstX, y: firstY }, size, bounds: { x, y, width, height } };
  });
}
