// The entry point `tilepath/lean`, which is a smaller download because its module stays a file.

import { core } from "./core.js";
import type { ModuleSource } from "./module.js";

export * from "./api.js";
export type { ModuleSource };

/** Starts the file `tilepath/tilepath.wasm`. Await it before you use anything else. */
export function init(source: ModuleSource): Promise<void> {
  return core.load(source);
}
