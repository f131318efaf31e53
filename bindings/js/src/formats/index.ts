// The entry point `tilepath/formats`, which is ready as soon as it is imported.

import base64 from "../../generated/formats/inlined.js";
import { formats } from "./module.js";

// Its grids live in the main module.
// oxlint-disable-next-line import/no-unassigned-import
import "../index.js";

export * from "./api.js";

formats.startInlined(base64);
