// The main module, which an entry point starts.

import start, { initSync } from "../generated/core/raw.js";
import { Module } from "./module.js";

export * from "../generated/core/raw.js";

export const core = new Module("tilepath/lean", start, initSync);

/** The size of the WebAssembly memory that holds every grid, pathfinder and crowd. */
export function memoryBytes(): number {
  return core.started().buffer.byteLength;
}
