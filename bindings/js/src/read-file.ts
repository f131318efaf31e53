import { readFile } from "node:fs/promises";

/** Reads a module in Node, whose `fetch` opens no files. */
export function read(url: URL): Promise<BufferSource> {
  return readFile(url);
}
