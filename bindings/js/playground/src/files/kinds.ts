// Tells what a dropped file is.

export interface Dropped {
  readonly name: string;
  readonly extension: string;
  readonly text: string;
  /** What it holds, if it is a JSON object. */
  readonly keys: Record<string, unknown>;
}

/** Of several files, the map is the one whose extension comes first here. */
const MAPS = ["world", "tmx", "tmj", "ldtk", "json", "xml", "ldtkl", "map", "csv", "tsv", "tab", "txt"];
const COMPANIONS = ["tsx", "tsj", "tx", "tj", "tiled-project"];
const MAX_FILE_BYTES = 128 << 20;

function keysOf(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    // The library will say what is wrong with it.
    return {};
  }
}

export async function readFile(file: File): Promise<Dropped> {
  const { name, size } = file;
  if (size > MAX_FILE_BYTES) throw new Error(`${name}: a file may have at most 128 MB`);
  if (file.type.startsWith("image/")) throw new Error(`${name}: this is a picture, and the playground opens only maps`);
  const [extension, bytes] = [name.split(".").at(-1)!.toLowerCase(), await file.arrayBuffer()];
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return { name, extension, text, keys: extension === "json" ? keysOf(text) : {} };
  } catch (cause) {
    throw new Error(`${name}: this is not UTF-8 text`, { cause });
  }
}

/** Whether it is a tileset, a template or a project, which only a map gives a use. */
export function isCompanion({ extension, text, keys }: Dropped): boolean {
  if (extension === "xml") return /^\s*(<[?!][^>]*>\s*)*<(tileset|template)\b/.test(text);
  const isTileset = keys["type"] === "tileset" || ("tilecount" in keys && !("layers" in keys));
  return COMPANIONS.includes(extension) || isTileset || keys["type"] === "template";
}

/** The lower, the likelier it is to be the map. */
export function rank({ extension }: Dropped): number {
  return [...MAPS, extension].indexOf(extension);
}

/** A map is mostly a few kinds of tile, where writing has many letters and none that prevails. */
export function isWriting(text: string): boolean {
  const [marks, counts] = [[...text.slice(0, 1 << 16).replace(/\s/g, "")], new Map<string, number>()];
  for (const mark of marks) counts.set(mark, (counts.get(mark) ?? 0) + 1);
  const letters = [...counts].filter(([mark]) => /\p{L}/u.test(mark)).map(([, count]) => count);
  const isMostlyLetters = 2 * letters.reduce((sum, count) => sum + count, 0) > marks.length;
  const repeats = marks.filter((mark, index) => mark === marks[index - 1]).length;
  return letters.length >= 4 && isMostlyLetters && 4 * repeats < marks.length && 3 * Math.max(...counts.values()) < marks.length;
}

/** A drop has no folders, so each file is also given every path by which the others seem to call it. */
export function byPath(map: Dropped, files: Dropped[]): Record<string, string> {
  const quoted = [map, ...files].flatMap(({ text }) => text.match(/"[^"\n]{1,300}\.[a-z]{2,5}"/gi) ?? []);
  const paths = [...new Set(quoted)].map((path) => path.slice(1, -1).replaceAll("\\/", "/"));
  return Object.fromEntries(
    files.flatMap(({ name, text }) => [name, ...paths.filter((path) => path.endsWith(`/${name}`))].map((path) => [path, text])),
  );
}
