// Keeps the page's controls and the scene in step.

import { attempt, byId, element, notify, onClick } from "./dom.js";
import { CHOICES, type Scene, TERRAIN, WEIGHTS, idleSettings } from "./scene.js";
import type { Stage } from "./stage.js";
import { kindOf } from "./terrain.js";

const LISTS = ["finder", "heuristic", "diagonal", "size", "tiling", "orders"] as const;
const SLIDERS = ["budget", "units", "radius", "sight"] as const;
/** The key lists at most this many of a map's own weights. */
const LISTED_WEIGHTS = 8;
const ZOOM_STEP = 1.5;

export function radios(name: string): HTMLInputElement[] {
  return [...document.querySelectorAll<HTMLInputElement>(`input[name=${name}]`)];
}

/** The tile that the chosen brush paints, or `null` if it pans. */
export function brush(): number | null {
  const name = radios("brush").find((radio) => radio.checked)?.value;
  return name === undefined || name === "pan" ? null : TERRAIN[name as keyof typeof TERRAIN];
}

export function zoom(stage: Stage, direction: -1 | 0 | 1): void {
  if (direction === 0) stage.painter.camera.fit();
  else stage.painter.camera.zoom(ZOOM_STEP ** direction);
  stage.redraw();
}

export function connectControls(stage: Stage): void {
  const { world } = stage;
  const configure = (name: string, value: string | number): void => {
    void attempt(() => world.configure({ [name]: value }));
    stage.redraw();
  };
  for (const name of LISTS) {
    const list = byId<HTMLSelectElement>(name);
    list.append(...Object.entries(CHOICES[name]).map(([value, label]) => new Option(label, value)));
    list.addEventListener("change", () => configure(name, list.value));
  }
  for (const name of SLIDERS) {
    const slider = byId<HTMLInputElement>(name);
    slider.addEventListener("input", () => configure(name, slider.valueAsNumber));
  }
  for (const radio of radios("view")) radio.addEventListener("change", () => configure("view", radio.value));
  const progress = byId<HTMLInputElement>("progress");
  progress.addEventListener("input", () => stage.play(progress.valueAsNumber / Number(progress.max)));
  onClick("play", () => stage.play("toggle"));
  onClick("pause", () => stage.play("toggle"));
  onClick("step", () => stage.play("step"));
  onClick("undo", () => world.undo());
  onClick("redo", () => world.redo());
  onClick("zoom-in", () => zoom(stage, 1));
  onClick("zoom-out", () => zoom(stage, -1));
  onClick("fit", () => zoom(stage, 0));
  onClick("dismiss", () => notify());
}

/** Writes only what differs, since this runs in every frame and a write would close an open list. */
function set<T extends HTMLElement, Key extends keyof T>(control: T, key: Key, value: T[Key]): void {
  if (control[key] !== value) control[key] = value;
}

/** Adds the map's own weights to the key. */
function showWeights({ weights }: Scene): void {
  const own = Object.entries(weights).filter(([letter]) => !(letter in WEIGHTS)).map(([, weight]) => weight);
  const list = byId("weights");
  if (list.dataset["weights"] === own.join()) return;
  list.dataset["weights"] = own.join();
  const items = own.toSorted((a, b) => a - b).slice(0, LISTED_WEIGHTS).map((weight) => {
    return element("li", Object.assign(element("i"), { className: `swatch ${kindOf(weight)}` }), `Costs ${weight}`);
  });
  list.replaceChildren(...items, ...(own.length > items.length ? [element("li", `and ${own.length - items.length} more`)] : []));
  list.hidden = own.length === 0;
}

export function showControls({ world, view, views }: Stage): void {
  const { name, width, height, settings, links } = world.scene;
  for (const key of [...LISTS, ...SLIDERS]) set(byId<HTMLSelectElement>(key), "value", String(settings[key]));
  const tiling = links.length > 0 ? "This map's thin walls and links fit only its own tiles." : undefined;
  for (const [key, reason] of Object.entries({ ...idleSettings(settings), tiling })) {
    set(byId<HTMLSelectElement>(key), "disabled", reason !== undefined);
    set(byId(`${key}-reason`), "textContent", reason ?? "");
  }
  showWeights(world.scene);
  for (const radio of radios("view")) set(radio, "checked", radio.value === settings.view);
  for (const part of document.querySelectorAll<HTMLElement>("[data-views]")) {
    set(part, "hidden", !part.dataset["views"]!.split(" ").includes(settings.view));
  }
  for (const id of ["map", "tools"]) set(byId(id), "hidden", view === views.compare);
  set(byId("cards"), "hidden", view !== views.compare);
  set(byId<HTMLButtonElement>("undo"), "disabled", !world.canUndo);
  set(byId<HTMLButtonElement>("redo"), "disabled", !world.canRedo);
  set(byId<HTMLInputElement>("progress"), "value", String(Math.round(views.path.progress * 1000)));
  set(byId("play"), "textContent", views.path.isPlaying ? "Pause" : "Play");
  set(byId("pause"), "textContent", views.crowd.isPlaying ? "Pause" : "Play");
  set(byId("hint"), "textContent", view.hint);
  set(byId("name"), "textContent", `${name}, ${width} × ${height}`);
}
