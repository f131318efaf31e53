// What both `tilepath` and `tilepath/lean` export.

export { memoryBytes } from "./core.js";
export { Crowd, type CrowdGoal, type CrowdUnit, type Status, type UnitOptions } from "./crowd.js";
export { Field } from "./field.js";
export { Floors } from "./floors.js";
export { Follower } from "./follower.js";
export { Grid, type GridOptions } from "./grid.js";
export { Pathfinder } from "./pathfinder.js";
export { Search } from "./search.js";
export { centreOf, hexFromPixel, hexToPixel, tileAt } from "./tiling.js";
export type * from "./types.js";
