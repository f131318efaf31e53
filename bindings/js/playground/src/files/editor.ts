// Tiled maps and LDtk projects.

import type { Hex, Point } from "tilepath";
import type * as Formats from "tilepath/formats";
import { element } from "../dom.js";
import type { Scene } from "../scene.js";
import { type Source, cornersOf, terrainOf } from "./source.js";

type Mark = Formats.Suggestion;

/** A layer with more values than this is offered only as a whole. */
const MAX_VALUES = 16;
const MAX_OFFERS = 200;
const LABELS: Record<Mark["option"], string> = {
  walls: "Layer",
  wallsObjects: "Objects",
  wallsProperty: "Property",
  wallsShapes: "Collision shapes",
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
function shifted(hex: Hex, origin: Point): Hex {
  const isSwapped = ((hex.endsWith("r") ? origin.y : origin.x) & 1) === 1;
  return `${hex.startsWith("odd") === isSwapped ? "even" : "odd"}-${hex.endsWith("r") ? "r" : "q"}`;
}

export class EditorSource implements Source {
  readonly #name: string;
  readonly #open: (options: Formats.MapOptions) => Formats.TileMap;
  #marks = new Map<string, Mark>();
  #chosen = new Set<string>();
  #levels: string[] = [];
  #level: string | undefined;
  #surveyed: string | undefined | null = null;

  constructor(name: string, open: (options: Formats.MapOptions) => Formats.TileMap) {
    [this.#name, this.#open] = [name, open];
    this.#survey();
  }

  /** Lists what the level offers, and begins with what the library suggests. */
  #survey(): void {
    if (this.#surveyed === this.#level) return;
    const map = this.#open({ level: this.#level });
    map.free();
    this.#marks = new Map(marksOf(map).slice(0, MAX_OFFERS).map((mark) => [labelOf(mark), mark]));
    this.#chosen = new Set(map.suggestions.map(labelOf));
    [this.#levels, this.#surveyed] = [map.levels, this.#level];
  }

  #options(): Formats.MapOptions {
    const options: Record<string, unknown> = { level: this.#level };
    for (const [label, { option, value }] of this.#marks) {
      if (!this.#chosen.has(label)) continue;
      options[option] = value === true || option === "weightProperty" ? value : [options[option] ?? [], value].flat();
    }
    return options;
  }

  read({ settings }: Scene): { scene: Scene; notes: string[] } {
    this.#survey();
    const map = this.#open(this.#options());
    try {
      const grid = map.grid();
      const [terrain, origin] = [terrainOf(grid.rows() as number[][]), grid.bounds];
      grid.free();
      const local = ({ x, y }: Point): Point => ({ x: x - origin.x, y: y - origin.y });
      const end = (word: "start" | "goal"): Point => {
        const object = map.objects.find((it) => [it.name, it.class].some((label) => label.toLowerCase() === word));
        return object === undefined ? cornersOf(terrain)[word] : local(object.tile);
      };
      const { diagonal, hex, links } = map.settings(settings.diagonal);
      const scene: Scene = {
        name: this.#name,
        ...terrain,
        links: links.map((link) => ({ ...link, from: local(link.from), to: local(link.to) })),
        start: end("start"),
        goal: end("goal"),
        settings: { ...settings, diagonal, hex: hex === null ? "squares" : shifted(hex, origin) },
      };
      return { scene, notes: map.warnings() };
    } finally {
      map.free();
    }
  }

  offers(): HTMLElement[] {
    const boxes = [...this.#marks.keys()].map((label) => {
      const box = Object.assign(element("input"), { type: "checkbox", checked: this.#chosen.has(label) });
      box.addEventListener("change", () => (box.checked ? this.#chosen.add(label) : this.#chosen.delete(label)));
      return element("label", box, label);
    });
    if (this.#levels.length < 2) return boxes;
    const list = element("select", ...this.#levels.map((level) => new Option(level, level, false, level === this.#level)));
    list.addEventListener("change", () => (this.#level = list.value));
    return [element("label", "Level", list), ...boxes];
  }
}
