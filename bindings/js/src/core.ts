// Loads the main module as the package is imported, so that users have nothing to await.

import { read } from "#read";
import init from "../generated/core/raw.js";

export * from "../generated/core/raw.js";

const { memory } = await init({
  module_or_path: await read(new URL("../generated/core/raw_bg.wasm", import.meta.url)),
});

/** The size of the WebAssembly memory that holds every grid, pathfinder and crowd. */
export function memoryBytes(): number {
  return memory.buffer.byteLength;
}
