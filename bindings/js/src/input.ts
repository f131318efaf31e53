// Checks what users pass, since WebAssembly would turn a wrong value into 0 without a word.

import type { Point, Rect, Tile } from "./types.js";

/** A tile is a number. Characters lie from here up, as in rust/shared.rs. */
const FIRST_LETTER = 2 ** 40;
const MAX_UNSIGNED = 2 ** 32 - 1;

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (Array.isArray(value)) return "an array";
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function refuse(name: string, value: unknown, wanted: string): never {
  throw new TypeError(`${name} is ${shown(value)}; it must be ${wanted}`);
}

export function number(name: string, value: unknown): number {
  return typeof value === "number" && !Number.isNaN(value) ? value : refuse(name, value, "a number");
}

export function integer(name: string, value: unknown): number {
  const fits = typeof value === "number" && (value | 0) === value;
  return fits ? value : refuse(name, value, "a whole number of up to 32 bits");
}

export function count(name: string, value: unknown): number {
  const fits = typeof value === "number" && value >>> 0 === value;
  return fits ? value : refuse(name, value, `a whole number from 0 to ${MAX_UNSIGNED}`);
}

/** A count that may be `Infinity`. */
export function limit(name: string, value: unknown): number {
  return count(name, Math.min(number(name, value), MAX_UNSIGNED));
}

export function flag(name: string, value: unknown): boolean {
  return typeof value === "boolean" ? value : refuse(name, value, "true or false");
}

export function text(name: string, value: unknown): string {
  return typeof value === "string" ? value : refuse(name, value, "a string");
}

export function object<T>(name: string, value: T, wanted = "an object"): T & object {
  const fits = typeof value === "object" && value !== null && !Array.isArray(value);
  return fits ? value : refuse(name, value, wanted);
}

/** The keys and values of an object or a Map. */
export function entries<T>(name: string, value: Readonly<Record<string, T>> | ReadonlyMap<string, T>): [string, T][] {
  return value instanceof Map ? [...value].map(([key, one]) => [String(key), one]) : Object.entries(object(name, value));
}

/** Refuses a misspelt option, which would otherwise do nothing. */
export function options<T extends object>(given: T, known: readonly string[]): T {
  const unknown = Object.keys(object("options", given)).find((key) => !known.includes(key));
  if (unknown === undefined) return given;
  throw new TypeError(`unknown option ${shown(unknown)}; the options are ${known.join(", ")}`);
}

export function list<T>(name: string, value: Iterable<T>): T[] {
  const fits = typeof value === "object" && typeof value?.[Symbol.iterator] === "function";
  return fits ? Array.from(value) : refuse(name, value, "an array or another iterable");
}

export function point(name: string, value: Point): [number, number] {
  const { x, y } = object(name, value, "a point, such as {x: 1, y: 2}");
  return [integer(`${name}.x`, x), integer(`${name}.y`, y)];
}

/** A point that may lie between tiles. */
export function position(name: string, value: Point): [number, number] {
  const { x, y } = object(name, value, "a point, such as {x: 1.5, y: 2.5}");
  const finite = (axis: string, given: number): number =>
    Number.isFinite(given) ? given : refuse(`${name}.${axis}`, given, "a finite number");
  return [finite("x", x), finite("y", y)];
}

export function rect(name: string, value: Rect): [number, number, number, number] {
  const corner = point(name, value);
  return [...corner, count(`${name}.width`, value.width), count(`${name}.height`, value.height)];
}

export function character(name: string, value: unknown): number {
  const code = typeof value === "string" ? value.codePointAt(0) : undefined;
  const isOne = code !== undefined && String.fromCodePoint(code) === value;
  return isOne && (code < 0xd800 || code > 0xdfff) ? code : refuse(name, value, "one character");
}

export function tile(name: string, value: unknown): number {
  if (typeof value === "string") return FIRST_LETTER + character(name, value);
  // Adding zero makes -0 the same tile as 0.
  if (typeof value === "number" && Math.abs(value) <= MAX_UNSIGNED) return value + 0;
  return refuse(name, value, "one character, or a number of up to 32 bits");
}

/** The codes that a tile in a rule stands for. A digit is both the character and the number. */
export function alike(name: string, value: unknown): number[] {
  const code = tile(name, value);
  const isDigit = /^\d$/.test(String(value));
  return isDigit ? [tile(name, String(value)), Number(value)] : [code];
}

/** One tile, a string of them or an array. */
export function tiles(name: string, value: Tile | readonly Tile[]): number[] {
  const each = typeof value === "string" || Array.isArray(value) ? [...value] : [value];
  return each.flatMap((one) => alike(name, one));
}

export function points(name: string, value: Iterable<Point>): number[] {
  return list(name, value).flatMap((at) => point(`a tile of ${name}`, at));
}

/** A distance, a cost or a range, which may be `Infinity`. */
export function amount(name: string, value: unknown): number {
  return typeof value === "number" && value >= 0 ? value : refuse(name, value, "zero or more");
}

export function tileOf(code: number): Tile {
  return code >= FIRST_LETTER ? String.fromCodePoint(code - FIRST_LETTER) : code;
}

export function bytes(name: string, value: unknown): Uint8Array {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (!ArrayBuffer.isView(value)) refuse(name, value, "a Uint8Array or an ArrayBuffer");
  return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
}
