// The entry point `tilepath`, which holds its module and is ready as soon as it is imported.

import base64 from "../generated/core/inlined.js";
import { core } from "./core.js";

export * from "./api.js";

core.startInlined(base64);
