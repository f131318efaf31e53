export { memoryBytes } from "./core.js";
export { Crowd, type CrowdUnit, type UnitOptions } from "./crowd.js";
export { Field } from "./field.js";
export { Grid, type GridOptions } from "./grid.js";
export { hexFromPixel, hexToPixel } from "./hex.js";
export { Pathfinder } from "./pathfinder.js";
export { Search } from "./search.js";
export type * from "./types.js";
