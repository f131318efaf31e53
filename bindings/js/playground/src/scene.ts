// Everything that a link, a saved map or copied code has to reproduce.

import type { Link, PathfinderOptions, Point } from "tilepath";

/** Each choice of the settings, with its label. */
export const CHOICES = {
  view: { path: "Path", compare: "Compare", range: "Range", field: "Flow field", crowd: "Crowd", walk: "Walk", sight: "Sight" },
  finder: {
    astar: "A*",
    jps: "Jump point search",
    dijkstra: "Dijkstra",
    thetastar: "Theta*",
    bfs: "Breadth first",
    bibfs: "Two-way BFS",
    dfs: "Depth first",
  },
  heuristic: {
    auto: "Automatic",
    octile: "Octile",
    euclidean: "Euclidean",
    manhattan: "Manhattan",
    chebyshev: "Chebyshev",
    zero: "Zero",
  },
  diagonal: {
    "no-corner-cutting": "No corner cutting",
    "corner-cutting": "Cut corners",
    tunnelling: "Slip between walls",
    never: "Never",
  },
  size: { 1: "1 × 1", 2: "2 × 2", 3: "3 × 3", 4: "4 × 4" },
  tiling: {
    squares: "Squares",
    "odd-r": "Hexagons, odd rows",
    "even-r": "Hexagons, even rows",
    "odd-q": "Hexagons, odd columns",
    "even-q": "Hexagons, even columns",
    "diamonds-odd-r": "Diamonds, odd rows",
    "diamonds-even-r": "Diamonds, even rows",
    "diamonds-odd-q": "Diamonds, odd columns",
    "diamonds-even-q": "Diamonds, even columns",
  },
  orders: { gather: "Gather at G", swap: "Change places" },
} as const;

/** The least and the greatest value of each setting that is a number. */
export const LIMITS = { budget: [1, 60], units: [1, 1000], radius: [0, 2], sight: [1, 60] } as const;

type Choice<Name extends keyof typeof CHOICES> = `${keyof (typeof CHOICES)[Name] & (string | number)}`;
export type Settings = { [Name in keyof typeof CHOICES]: Choice<Name> } & Record<keyof typeof LIMITS, number>;

export const DEFAULTS: Settings = {
  view: "path",
  finder: "astar",
  heuristic: "auto",
  diagonal: "no-corner-cutting",
  size: "1",
  tiling: "squares",
  orders: "gather",
  budget: 14,
  units: 300,
  radius: 0.6,
  sight: 30,
};

/** The character of each kind of terrain that can be painted. */
export const TERRAIN = { wall: 35, ground: 46, mud: 126, road: 61 } as const;
export const WEIGHTS: Readonly<Record<string, number>> = { ".": 1, "~": 4, "=": 0.5 };

/** The letters for a map's other weights. None needs an escape in Rust or JavaScript. */
export const SPARE_LETTERS = [
  ..."abcdefghijklmnopqrstuvwxyz",
  ...Array.from({ length: 400 }, (_, index) => String.fromCharCode(0x100 + index)),
];

export interface Scene {
  name: string;
  width: number;
  height: number;
  /** Each tile's character, in reading order. */
  tiles: Uint16Array;
  /** The weight of each walkable character. */
  weights: Readonly<Record<string, number>>;
  links: readonly Link[];
  start: Point;
  goal: Point;
  settings: Settings;
}

export function isHexagonal({ tiling }: Settings): boolean {
  return tiling !== "squares" && !tiling.startsWith("diamonds");
}

/** Why each setting does nothing in this view and on these tiles, if so. */
export function idleSettings(settings: Settings): Partial<Record<"finder" | "heuristic" | "diagonal" | "size", string>> {
  const { view, finder, tiling } = settings;
  const ownSearch = view === "path" || view === "compare" ? undefined : `${CHOICES.view[view]} has its own method.`;
  const noSteps = view === "walk" ? "A walk goes at any angle." : view === "sight" ? "Sight takes no steps." : undefined;
  const noBody = view === "walk" ? "A walk has a radius instead." : view === "sight" ? "Sight is from one tile." : undefined;
  const isBlind = view === "path" && !["astar", "jps", "thetastar"].includes(finder);
  return {
    finder: view === "compare" ? "Compare runs them all." : ownSearch,
    heuristic: isBlind ? `${CHOICES.finder[finder]} uses no estimate.` : ownSearch,
    diagonal: isHexagonal(settings) ? "Hexagons have no diagonals." : noSteps,
    size: tiling === "squares" ? noBody : "Only squares have large units.",
  };
}

export function unitSize(settings: Settings): number {
  return idleSettings(settings).size === undefined ? Number(settings.size) : 1;
}

type Movement = Required<Pick<PathfinderOptions, "finder" | "heuristic" | "diagonal" | "size" | "tiling">>;

/** A setting that does nothing has its default. */
export function movement(settings: Settings): Movement {
  const idle = idleSettings(settings);
  return {
    finder: idle.finder === undefined ? settings.finder : DEFAULTS.finder,
    heuristic: idle.heuristic === undefined && settings.heuristic !== "auto" ? settings.heuristic : null,
    diagonal: idle.diagonal === undefined ? settings.diagonal : DEFAULTS.diagonal,
    size: unitSize(settings),
    tiling: settings.tiling,
  };
}

export function optionsOf(scene: Pick<Scene, "weights" | "links" | "settings">): PathfinderOptions {
  const weights = new Map(Object.entries(scene.weights).map(([letter, weight]) => [letter.charCodeAt(0), weight]));
  return { walkable: [], weights, links: scene.links, ...movement(scene.settings) };
}

/** Whether a unit of this size, standing at `position`, is over a tile. */
export function covers(position: Point, size: number, { x, y }: Point): boolean {
  return x >= position.x && y >= position.y && x < position.x + size && y < position.y + size;
}

export function rowsOf({ width, height, tiles }: Scene): string[] {
  return Array.from({ length: height }, (_, y) => String.fromCharCode(...tiles.subarray(y * width, (y + 1) * width)));
}

/** JSON whose `rows` the library reads as a grid. */
export function writeScene(scene: Scene, indent = 0): string {
  const { name, weights, links, start, goal, settings } = scene;
  return JSON.stringify({ name, weights, start, goal, settings, links, rows: rowsOf(scene) }, null, indent);
}

function check(holds: boolean, part: string): asserts holds {
  if (!holds) throw new Error(`the scene has bad ${part}`);
}

function fields(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
}

function whole(value: unknown, least: number, most: number, part: string): number {
  check(typeof value === "number" && Number.isInteger(value) && value >= least && value <= most, part);
  return value;
}

/** Takes only what it knows, since parts of a scene end up in copied code. */
export function readScene(json: unknown): Scene {
  const { name, rows, weights, links = [], start, goal, settings } = fields(json);
  check(Array.isArray(rows) && typeof rows[0] === "string", "rows");
  const [width, height] = [rows[0].length, rows.length];
  check(rows.every((row) => typeof row === "string" && row.length === width), "rows");
  const letters = new Set([..."#.~=", ...SPARE_LETTERS].map((letter) => letter.charCodeAt(0)));
  const text = rows.join("");
  const tiles = new Uint16Array(text.length).map((_, index) => text.charCodeAt(index));
  check(tiles.every((tile) => letters.has(tile)), "tiles");

  const spare = Object.entries(fields(weights)).filter(([letter]) => SPARE_LETTERS.includes(letter));
  check(spare.every(([, weight]) => typeof weight === "number" && weight >= 0.01 && weight <= 1e4), "weights");
  const point = (value: unknown): Point => ({
    x: whole(fields(value)["x"], 0, width - 1, "points"),
    y: whole(fields(value)["y"], 0, height - 1, "points"),
  });
  const link = (value: unknown): Link => {
    const { kind, from, to, cost = 1 } = fields(value);
    check(kind === "one-way" || kind === "two-way" || kind === "thin-wall" || kind === "one-way-tile", "links");
    check(typeof cost === "number", "links");
    return { kind, from: point(from), to: point(to), cost };
  };
  check(Array.isArray(links), "links");

  // The first form of a scene called its tiling `hex`.
  const given = { ...DEFAULTS, tiling: fields(settings)["hex"] ?? DEFAULTS.tiling, ...fields(settings) };
  const chosen = Object.entries(CHOICES).map(([key, choices]) => {
    const value = given[key as keyof Settings];
    check(typeof value === "string" && Object.hasOwn(choices, value), "settings");
    return [key, value];
  });
  const numbers = Object.entries(LIMITS).map(([key, [least, most]]) => {
    const value = given[key as keyof Settings];
    check(typeof value === "number" && value >= least && value <= most, "settings");
    return [key, key === "radius" ? value : whole(value, least, most, "settings")];
  });
  return {
    name: typeof name === "string" ? name.slice(0, 120) : "Untitled",
    width,
    height,
    tiles,
    weights: { ...WEIGHTS, ...(Object.fromEntries(spare) as Record<string, number>) },
    links: links.map(link),
    start: point(start),
    goal: point(goal),
    settings: Object.fromEntries([...chosen, ...numbers]),
  };
}
