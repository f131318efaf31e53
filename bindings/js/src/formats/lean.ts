// The entry point `tilepath/formats/lean`.

import type { ModuleSource } from "../module.js";
import { formats } from "./module.js";

export * from "./api.js";

/** Starts the file `tilepath/formats.wasm`. Await this and the `init` of `tilepath/lean` before use. */
export function init(source: ModuleSource): Promise<void> {
  return formats.load(source);
}
