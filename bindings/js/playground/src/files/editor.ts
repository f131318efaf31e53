// Tiled maps and LDtk projects.

import type { Point, Tiling } from "tilepath";
import type * as Formats from "tilepath/formats";
import { attempt, element } from "../dom.js";
import { type End, endsOf } from "../ends.js";
import type { Settings } from "../scene.js";
import { type Source, terrainOf } from "./source.js";

type Mark = Formats.Suggestion;

/** A layer with more values than this is offered only as a whole. */
const MAX_VALUES = 16;
const MAX_OFFERS = 200;
const LABELS: Record<Mark["option"], string> = {
  walls: "Layer",
  wallsObjects: "Objects",
  wallsProperty: "Property",
  wallsShapes: "Collision shapes",
  wallsSides: "Closed sides from",
  oneWay: "One-way tiles from",
  floor: "All but the floor",
  bridge: "Bridge",
  weightProperty: "Weights from",
};

function labelOf({ option, value }: Mark): string {
  return value === true ? LABELS[option] : `${LABELS[option]}: ${value}`;
}

function marksOf(map: Formats.TileMap): Mark[] {
  const layers = map.layers.flatMap(({ name, values }) => {
    const apart = values.length > 1 && values.length <= MAX_VALUES ? values : [];
    return [name, ...apart.map((one) => `${name}:${one.name || one.value}`)];
  });
  const named = (option: Mark["option"], values: string[]): Mark[] => values.map((value) => ({ option, value }));
  return [
    ...map.suggestions,
    ...named("walls", layers),
    ...named("wallsObjects", map.objectLayers),
    ...named("wallsProperty", map.properties),
  ];
}

/** The playground counts from (0, 0), which swaps odd and even if the map began on an odd line. */
function shifted(tiling: Tiling, origin: Point): Tiling {
  const isSwapped = ((tiling.endsWith("r") ? origin.y : origin.x) & 1) === 1;
  return isSwapped ? (tiling.replace(/odd|even/, (word) => (word === "odd" ? "even" : "odd")) as Tiling) : tiling;
}

/** Opens the file anew, with whichever of its tilesets the user has given by now. */
type Open = (options: Formats.MapOptions) => Formats.TileMap;

/** What a level offers. */
interface Survey {
  readonly name: string;
  readonly open: Open;
  readonly level: string | undefined;
  readonly levels: string[];
  readonly missing: string[];
  readonly marks: ReadonlyMap<string, Mark>;
}

export class EditorSource implements Source {
  readonly name: string;
  readonly level: string | undefined;
  readonly #survey: Survey;
  /** The labels of the marks in use. */
  readonly #chosen: ReadonlySet<string>;

  private constructor(survey: Survey, chosen: Iterable<string>) {
    this.name = survey.name;
    this.level = survey.level;
    this.#survey = survey;
    this.#chosen = new Set(chosen);
  }

  /** A level with the walls that the library suggests, and those already `chosen`. */
  static of(name: string, open: Open, level?: string, chosen: Iterable<string> = []): EditorSource {
    const map = open({ level });
    const missing = map.missingFiles();
    map.free();
    const marks = new Map(marksOf(map).slice(0, MAX_OFFERS).map((mark) => [labelOf(mark), mark]));
    return new EditorSource({ name, open, level, levels: map.levels, missing, marks }, [...map.suggestions.map(labelOf), ...chosen]);
  }

  /** Whether a file of this name may change the level. */
  needs(file: string): boolean {
    return file.endsWith(".tiled-project") || this.#survey.missing.some((path) => `/${path}`.endsWith(`/${file}`));
  }

  /** The same level, after more of its files have arrived. */
  reopened(): EditorSource {
    return EditorSource.of(this.name, this.#survey.open, this.level, this.#chosen);
  }

  read(settings: Settings): ReturnType<Source["read"]> {
    const marks = [...this.#survey.marks].filter(([label]) => this.#chosen.has(label)).map(([, mark]) => mark);
    const hasWalls = marks.some(({ option }) => option !== "weightProperty" && option !== "bridge");
    const options: Record<string, unknown> = { level: this.level };
    for (const { option, value } of hasWalls ? marks : []) {
      const isWhole = value === true || option === "weightProperty";
      if (options[option] !== true) options[option] = isWhole ? value : [options[option] ?? [], value].flat();
    }
    const map = this.#survey.open(options);
    try {
      const grid = hasWalls ? map.grid() : null;
      const origin = grid?.bounds ?? map.bounds;
      const rows = grid?.rows() ?? Array.from({ length: origin.height }, () => Array<number>(origin.width).fill(1));
      grid?.free();
      const local = ({ x, y }: Point): Point => ({ x: x - origin.x, y: y - origin.y });
      const marked = (end: End): Point | undefined => {
        const object = map.objects.find((it) => [it.name, it.class].some((label) => label.toLowerCase() === end));
        return object && local(object.tile);
      };
      const links = (hasWalls ? map.settings().links : []).map((link) => ({ ...link, from: local(link.from), to: local(link.to) }));
      const [level, tiling] = [{ ...terrainOf(rows as number[][]), links }, shifted(map.tiling, origin)];
      const ends = endsOf(level, tiling, { start: marked("start"), goal: marked("goal") });
      const notes = [
        ...map.warnings(),
        ...(map.missingFiles().length > 0 ? ["Open or drop the missing files here too."] : []),
        ...(hasWalls ? [] : [`Nothing is marked as a wall. Choose under “Walls of ${this.name}”.`]),
      ];
      const tileSize = map.centreOf({ x: 2, y: 0 }).x - map.centreOf({ x: 0, y: 0 }).x;
      return { scene: { name: this.name, ...level, ...ends, settings: { ...settings, tiling } }, frame: { origin, tileSize }, notes };
    } finally {
      map.free();
    }
  }

  offers(choose: (source: Source) => void): HTMLElement[] {
    const { name, open, levels, marks } = this.#survey;
    const boxes = [...marks.keys()].map((label) => {
      const box = Object.assign(element("input"), { type: "checkbox", checked: this.#chosen.has(label) });
      const others = [...this.#chosen].filter((it) => it !== label);
      box.addEventListener("change", () => choose(new EditorSource(this.#survey, box.checked ? [...others, label] : others)));
      return element("label", box, label);
    });
    if (levels.length < 2) return boxes;
    const list = element("select", ...levels.map((level) => new Option(level, level, false, level === this.level)));
    list.addEventListener("change", () => void attempt(() => choose(EditorSource.of(name, open, list.value)), `${name}: `));
    return [element("label", "Level", list), ...boxes];
  }
}
