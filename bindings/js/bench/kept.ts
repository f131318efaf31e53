// Times the tables that `keepPrepared` makes, on a weighted map of 512 x 512 that keeps changing.
//
// Usage: npm run bench:kept [-- ENTRY], where ENTRY is the dist/index.js of another build.
//
// Each figure is milliseconds of processor time, in the median of seven rounds.

import { pathToFileURL } from "node:url";
import type * as Tilepath from "tilepath";
import { at, random } from "../test/support.js";

const [SIDE, ROUNDS, EDITS, PATHS] = [512, 7, 200, 200];
const entry = process.argv[2];
const { Grid, Pathfinder }: typeof Tilepath = await import(entry === undefined ? "tilepath" : pathToFileURL(entry).href);

function timed(work: () => void): number {
  const began = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(began);
  return (user + system) / 1000;
}

function round(): Record<string, number> {
  const next = random(1);
  const anywhere = (): Tilepath.Point => at(next(SIDE), next(SIDE));
  const grid = new Grid({ width: SIDE, height: SIDE, tiles: 1 });
  for (let patch = 0; patch < 6000; patch++) grid.fill({ ...anywhere(), width: 1 + next(8), height: 1 + next(8) }, next(5));
  const pathfinder = new Pathfinder(grid, { weights: "tiles" });
  const times = {
    prepare: timed(() => {
      pathfinder.keepPrepared();
      pathfinder.repair();
    }),
    [`${EDITS} edits, each repaired`]: timed(() => {
      for (let edit = 0; edit < EDITS; edit++) {
        grid.set(anywhere(), next(5));
        pathfinder.repair();
      }
    }),
    [`${PATHS} paths`]: timed(() => {
      for (let path = 0; path < PATHS; path++) pathfinder.findPath(anywhere(), anywhere());
    }),
  };
  pathfinder.free();
  grid.free();
  return times;
}

const rounds = Array.from({ length: ROUNDS }, round);
for (const name of Object.keys(rounds[0]!)) {
  const times: number[] = rounds.map((it) => it[name]!);
  times.sort((a, b) => a - b);
  console.log(`${name}: ${times[times.length >> 1]!.toFixed(1)} ms`);
}
