// Writes goals, options and links as the lists of numbers that rust/core/src/record.rs reads.

import { Tag, reserve } from "./core.js";
import * as input from "./input.js";
import type { FieldGoal, FieldOptions, Link, PathOptions, Point, Rect } from "./types.js";

type Entry = [tag: Tag, values: readonly number[]];
type Options = Required<PathOptions & Omit<FieldOptions, "directions">>;
type Writer<T> = (name: string, value: T) => Entry[];

const flag = (tag: Tag): Writer<boolean> => (name, value) => (input.flag(name, value) ? [[tag, []]] : []);
const number = (tag: Tag): Writer<number> => (name, value) => [[tag, [input.number(name, value)]]];
const points = (tag: Tag): Writer<Iterable<Point>> => (name, value) => [[tag, input.points(name, value)]];

const WRITERS: { [Name in keyof Options]: Writer<Options[Name]> } = {
  nearest: flag(Tag.Nearest),
  leaveBlockedStart: flag(Tag.LeaveBlockedStart),
  digOut: flag(Tag.DigOut),
  overspend: flag(Tag.Overspend),
  blocked: points(Tag.Blocked),
  noStopping: points(Tag.NoStopping),
  zonesOfControl: points(Tag.ZonesOfControl),
  dearer: (name, tiles) =>
    input.list(name, tiles).map((at) => {
      const tile = input.point(`a tile of ${name}`, at);
      return [Tag.Dearer, [input.number("extra", at.extra), ...tile]];
    }),
  avoid: (name, tiles) =>
    input.list(name, tiles).map((at) => {
      const tile = input.point(`a tile of ${name}`, at);
      return [Tag.Avoid, [input.number("penalty", at.penalty), ...tile]];
    }),
  facing: (name, direction) => [[Tag.Facing, input.position(name, direction)]],
  ruler: flag(Tag.Ruler),
  turnCost: number(Tag.TurnCost),
  maxCost: number(Tag.MaxCost),
  maxExpansions: (name, value) => [[Tag.MaxExpansions, [input.limit(name, value)]]],
  within: (name, area) => [[Tag.Within, input.rect(name, area)]],
  smooth: flag(Tag.Smooth),
  budget: number(Tag.Cut),
  flee: number(Tag.Flee),
};

export const PATH_OPTIONS = Object.keys(WRITERS).filter((name) => name !== "flee");
export const QUERY_OPTIONS = PATH_OPTIONS.filter((name) => name !== "smooth" && name !== "budget");
export const FIELD_OPTIONS = [...QUERY_OPTIONS, "flee", "directions"];
export const PLAN_OPTIONS = [...QUERY_OPTIONS, "perTurn", "left"];
export const WALK_OPTIONS = [...QUERY_OPTIONS, "radius"];

function write<Name extends keyof Options>(name: Name, value: Options[Name] | undefined): Entry[] {
  return value === undefined ? [] : WRITERS[name](name, value);
}

export function options(given: Partial<Options> | undefined, known: readonly string[]): Entry[] {
  if (given === undefined) return [];
  const names = Object.keys(input.options(given, known)) as (keyof Options)[];
  // The question itself reads the options that have no writer.
  return names.filter((name) => name in WRITERS).flatMap((name) => write(name, given[name]));
}

export function goal(given: FieldGoal): Entry {
  input.object("goal", given, "a point, such as {x: 1, y: 2}, or another kind of goal");
  // A game's own object counts as a point, whatever else it holds.
  if ("x" in given) return [Tag.To, input.point("goal", given)];
  if ("anyOf" in given) return [Tag.AnyOf, input.points("anyOf", given.anyOf)];
  if ("onTile" in given) return [Tag.OnTile, input.tiles("onTile", given.onTile)];
  if ("nextTo" in given) {
    const [x, y] = input.point("nextTo", given.nextTo);
    const { width = 1, height = 1 } = given.nextTo as Partial<Rect>;
    return [Tag.NextTo, input.rect("nextTo", { x, y, width, height })];
  }
  if ("inRangeOf" in given) {
    return [Tag.InRange, [...input.point("inRangeOf", given.inRangeOf), input.number("range", given.range)]];
  }
  if ("inSightOf" in given) {
    const target = input.point("inSightOf", given.inSightOf);
    return [Tag.InSight, [...target, input.number("range", given.range), ...input.tiles("opaque", given.opaque)]];
  }
  if ("valued" in given) {
    const goals = input.list("valued", given.valued);
    return [Tag.Valued, goals.flatMap((at) => [...input.point("a goal", at), input.number("value", at.value)])];
  }
  throw new TypeError("a goal needs x and y, anyOf, nextTo, inRangeOf, inSightOf or onTile");
}

const LINK_TAGS = new Map<string, Tag>([
  ["one-way", Tag.OneWay],
  ["two-way", Tag.TwoWay],
  ["one-way-tile", Tag.OneWayTile],
  ["thin-wall", Tag.ThinWall],
]);

export function link(given: Link): Entry {
  const { kind, from, to, cost = 1 } = input.options(input.object("a link", given), ["kind", "from", "to", "cost"]);
  const tag = LINK_TAGS.get(kind) ?? input.refuse("kind", kind, `one of ${[...LINK_TAGS.keys()].join(", ")}`);
  return [tag, [...input.point("from", from), ...input.point("to", to), input.number("cost", cost)]];
}

export function pack(entries: readonly Entry[]): Float64Array {
  const length = entries.reduce((sum, entry) => sum + 2 + entry[1].length, 0);
  if (length > 4096) reserve(Math.min(length * 64, 2 ** 31));
  const numbers = new Float64Array(length);
  let at = 0;
  for (const [tag, values] of entries) {
    numbers[at] = tag;
    numbers[at + 1] = values.length;
    numbers.set(values, at + 2);
    at += 2 + values.length;
  }
  return numbers;
}
