// Opens dropped files. The module that reads editors' formats loads only when one is dropped.

import { Grid } from "tilepath";
import { attempt, byId, element, messageOf, notify, onClick } from "../dom.js";
import { readScene } from "../scene.js";
import type { Stage } from "../stage.js";
import type { World } from "../world.js";
import { EditorSource } from "./editor.js";
import { type Dropped, byPath, isCompanion, isWriting, rank, readFile } from "./kinds.js";
import type { Source } from "./source.js";
import { tileSource } from "./tiles.js";

/** The tilesets, templates and projects given so far, so that they may come before or after their map. */
const companions = new Map<string, Dropped>();
/** The source whose choices the panel shows. */
let offered: Source | undefined;

function readText(text: string): Grid {
  // The library has its own words for markup.
  if (isWriting(text) && !/^\s*(<svg|<html|<[?!]|\[gd_)/.test(text)) {
    throw new Error("this is writing, not a map; a map has one character for each tile");
  }
  // An editor may have trimmed the spaces that end the rows of a map whose floor is spaces.
  return Grid.fromText(text, text.includes(" ") && !/[.0]/.test(text) ? { pad: " " } : {});
}

async function sourceOf(file: Dropped, others: Dropped[]): Promise<Source> {
  const { name, extension, text, keys } = file;
  if (extension === "map") return tileSource(name, Grid.fromMovingAi(text), false);
  const isTable = ["csv", "tsv", "tab"].includes(extension);
  if (!isTable && !["world", "tmx", "tmj", "ldtk", "ldtkl", "json", "xml"].includes(extension)) return tileSource(name, readText(text));
  const { TileMap, readCsv, readJson } = await import("tilepath/formats");
  if (isTable) return tileSource(name, readCsv(text));
  if (extension === "json" && ("rows" in keys || !["layers", "levels", "worlds"].some((key) => key in keys))) {
    return tileSource(name, readJson(text));
  }
  return EditorSource.of(name, (options) => {
    const files = [...companions.values(), ...others];
    const project = extension.startsWith("ldtk") ? undefined : files.findLast((it) => it.extension === "tiled-project")?.name;
    try {
      return new TileMap(text, { ...options, files: byPath(file, files), project });
    } catch (cause) {
      if (!messageOf(cause).endsWith("it is missing")) throw cause;
      throw new Error(`${messageOf(cause)}. Open or drop them together.`, { cause });
    }
  });
}

function show(world: World, source: Source, isSameMap: boolean): void {
  const { scene, frame, notes } = source.read(world.work.settings);
  world[isSameMap ? "reread" : "open"](scene, { source, frame });
  notify(notes.join("\n"));
}

/** Shows the choices of the map as it is now, which undoing may have changed. */
export function showOffers(world: World, isForced = false): void {
  const [panel, source] = [byId("offers"), world.opened?.source];
  if (source === offered && !isForced) return;
  offered = source;
  const choose = (next: Source): void => {
    void attempt(() => show(world, next, next.level === source?.level), `${next.name}: `);
    // A choice that the library refuses is taken back.
    showOffers(world, true);
  };
  const focused = [...panel.children].findIndex((child) => child.contains(document.activeElement));
  const [controls, { scrollTop }] = [source?.offers(choose) ?? [], panel];
  panel.replaceChildren(element("legend", `Walls of ${source?.name ?? ""}`), ...controls);
  Object.assign(panel, { hidden: controls.length === 0, scrollTop });
  panel.children[focused]?.querySelector<HTMLElement>("input, select")?.focus();
}

async function open(world: World, given: File[]): Promise<void> {
  const withoutPictures = given.filter((file) => !file.type.startsWith("image/"));
  const files = await Promise.all((withoutPictures.length > 0 ? withoutPictures : given).map(readFile));
  for (const file of files.filter(isCompanion)) companions.set(file.name, file);
  const [map, ...others] = files.filter((file) => !isCompanion(file)).toSorted((a, b) => rank(a) - rank(b));
  const current = world.opened?.source;
  if (map !== undefined) {
    await attempt(async () => {
      if (!("rows" in map.keys && "settings" in map.keys)) return show(world, await sourceOf(map, others), false);
      world.open(readScene(map.keys));
      notify();
    }, `${map.name}: `);
  } else if (current instanceof EditorSource && files.some(({ name }) => current.needs(name))) {
    await attempt(() => show(world, current.reopened(), true), `${current.name}: `);
  } else if (files.length > 0) {
    notify(`${files.map((file) => file.name).join(", ")}: this belongs with a map. Now open the map that uses it.`);
  }
}

export function connectFiles({ world }: Stage): void {
  const picker = byId<HTMLInputElement>("file");
  onClick("open", () => picker.click());
  picker.addEventListener("change", () => {
    void attempt(() => open(world, [...(picker.files ?? [])]));
    picker.value = "";
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    void attempt(() => open(world, [...(event.dataTransfer?.files ?? [])]));
  });
}
