// Opens dropped files. The module that reads editors' formats loads only when one is dropped.

import { Grid } from "tilepath";
import { attempt, byId, element, messageOf, notify, onClick } from "../dom.js";
import { readScene } from "../scene.js";
import type { Stage } from "../stage.js";
import { EditorSource } from "./editor.js";
import type { Source } from "./source.js";
import { TileSource } from "./tiles.js";

/** Of several files, the map is the one whose extension comes first here. */
const EXTENSIONS = ["tmx", "tmj", "ldtk", "json", "xml", "ldtkl", "map", "csv", "tsv", "tab", "txt", "tsx", "tsj"];
const MAX_FILE_BYTES = 128 << 20;

const extensionOf = (file: File): string => file.name.split(".").at(-1)!.toLowerCase();

function keysOf(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    // The library will say what is wrong with it.
    return {};
  }
}

/** A drop has no folders, so each file is also given every path by which the others seem to call it. */
async function companions(map: string, files: File[]): Promise<Record<string, string>> {
  const texts = await Promise.all(files.map((file) => file.text()));
  const quoted = [map, ...texts].flatMap((text) => text.match(/"[^"\n]{1,300}\.[a-z]{2,5}"/gi) ?? []);
  const paths = [...new Set(quoted)].map((path) => path.slice(1, -1).replaceAll("\\/", "/"));
  return Object.fromEntries(
    files.flatMap(({ name }, index) =>
      [name, ...paths.filter((path) => path.endsWith(`/${name}`))].map((path) => [path, texts[index]!]),
    ),
  );
}

/** An editor may have trimmed the spaces that end the rows of a map whose floor is spaces. */
function readText(text: string): Grid {
  return Grid.fromText(text, text.includes(" ") && !/[.0]/.test(text) ? { pad: " " } : {});
}

async function sourceOf(file: File, others: File[]): Promise<Source> {
  if ([file, ...others].some(({ size }) => size > MAX_FILE_BYTES)) throw new Error("a file may have at most 128 MB");
  const [name, extension, bytes] = [file.name, extensionOf(file), await file.arrayBuffer()];
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error("this is not UTF-8 text", { cause });
  }
  if (extension === "map") return new TileSource(name, Grid.fromMovingAi(text), false);
  if (extension === "txt" || !EXTENSIONS.includes(extension)) return new TileSource(name, readText(text));
  const keys = extension === "json" ? keysOf(text) : {};
  if ("rows" in keys && "settings" in keys) {
    return { read: () => ({ scene: readScene(keys), notes: [] }), offers: () => [] };
  }
  const { TileMap, readCsv, readJson } = await import("tilepath/formats");
  if (["csv", "tsv", "tab"].includes(extension)) return new TileSource(name, readCsv(text));
  if (extension === "json" && ("rows" in keys || !["layers", "levels", "worlds"].some((key) => key in keys))) {
    return new TileSource(name, readJson(text));
  }
  const files = await companions(text, others);
  const project = others.find((other) => extensionOf(other) === "tiled-project")?.name;
  return new EditorSource(name, (options) => new TileMap(text, { ...options, files, project }));
}

export function withdrawOffers(): void {
  byId("offers").hidden = true;
}

export function connectFiles(stage: Stage): void {
  const [offers, picker] = [byId("offers"), byId<HTMLInputElement>("file")];
  let opened: { source: Source; name: string } | null = null;

  /** A choice that the library refuses leaves the map as it is, and the choices there to mend. */
  const show = ({ source, name }: { source: Source; name: string }): void => {
    try {
      const { scene, notes } = source.read(stage.world.scene);
      stage.world.open(scene);
      notify(notes.join("\n"));
    } catch (error) {
      notify(`${name}: ${messageOf(error)}`);
    }
    const focused = [...offers.children].findIndex((child) => child.contains(document.activeElement));
    const [controls, { scrollTop }] = [source.offers(), offers];
    offers.replaceChildren(element("legend", `Walls of ${name}`), ...controls);
    Object.assign(offers, { hidden: controls.length === 0, scrollTop });
    offers.children[focused]?.querySelector<HTMLElement>("input, select")?.focus();
  };
  const open = (dropped: File[]): void => {
    const rank = (file: File): number => [...EXTENSIONS, extensionOf(file)].indexOf(extensionOf(file));
    const [file, ...others] = dropped.toSorted((a, b) => rank(a) - rank(b));
    if (file === undefined) return;
    const texts = others.filter((other) => !other.type.startsWith("image/"));
    void attempt(async () => {
      opened = { source: await sourceOf(file, texts), name: file.name };
      show(opened);
    }, `${file.name}: `);
  };

  offers.addEventListener("change", () => opened !== null && show(opened));
  onClick("open", () => picker.click());
  picker.addEventListener("change", () => {
    open([...(picker.files ?? [])]);
    picker.value = "";
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    open([...(event.dataTransfer?.files ?? [])]);
  });
}
