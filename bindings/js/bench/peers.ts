// Times tilepath beside the npm packages `pathfinding` and `easystarjs` on eight Moving AI maps.
//
// Usage: TILEPATH_DATA=FOLDER npm run bench [-- ROWS [MAP...]]
//
// Everyone answers the same rows, spread evenly over each scenario, without cutting corners. The
// median of three rounds counts. A peer's time leaves out the resetting of its grid.

import { readFileSync } from "node:fs";
import EasyStar from "easystarjs";
import PF from "pathfinding";
import { type Finder, Grid, Pathfinder, type Point } from "tilepath";

const MAPS = [
  "dao/brc202d", "dao/orz900d", "bg512/AR0011SR", "sc1/AcrosstheCape",
  "rooms/8room_000", "mazes/maze512-1-0", "random/random512-10-0", "street/Paris_0_1024",
];
const [ROUNDS, TOLERANCE, WARM_UP_MILLISECONDS] = [3, 0.01, 100];

interface Row {
  start: Point;
  goal: Point;
  cost: number;
}

/** Answers a row, and gives the milliseconds that it took and the path. */
type Runner = (row: Row) => [milliseconds: number, path: Point[]];

function timed<T>(work: () => T): [number, T] {
  const began = performance.now();
  const answer = work();
  return [performance.now() - began, answer];
}

function ours(grid: Grid, finder: Finder): Runner {
  const pathfinder = new Pathfinder(grid, { finder });
  return ({ start, goal }) => timed(() => pathfinder.findPath(start, goal)?.steps ?? []);
}

function pathfindingJs(walls: number[][], finder: PF.Finder): Runner {
  const grid = new PF.Grid(walls);
  const nodes = (grid as unknown as { nodes: object[][] }).nodes.flat();
  return ({ start, goal }) => {
    // Its manual has you clone the grid for each search, which can take longer than the search.
    for (const node of nodes) {
      if ("opened" in node) Object.assign(node, { opened: false, closed: false, h: 0, parent: undefined });
    }
    const [time, path] = timed(() => finder.findPath(start.x, start.y, goal.x, goal.y, grid));
    return [time, path.map(([x, y]) => ({ x: x!, y: y! }))];
  };
}

function easyStar(walls: number[][]): Runner {
  const star = new EasyStar.js();
  star.setGrid(walls);
  star.setAcceptableTiles([0]);
  star.enableDiagonals();
  star.disableCornerCutting();
  star.enableSync();
  return ({ start, goal }) =>
    timed(() => {
      let found: Point[] = [];
      star.findPath(start.x, start.y, goal.x, goal.y, (path) => (found = path ?? []));
      star.calculate();
      return found;
    });
}

function rowsOf(scenario: string, count: number): Row[] {
  const lines = scenario.trim().split("\n").slice(1);
  const all = lines.map((line) => line.trim().split(/\s+/).slice(4).map(Number) as [number, number, number, number, number]);
  const rows = all.map(([x, y, toX, toY, cost]) => ({ start: { x, y }, goal: { x: toX, y: toY }, cost }));
  return Array.from({ length: count }, (_, index) => rows[Math.floor(((index + 0.5) * rows.length) / count)]!);
}

function lengthOf(path: Point[]): number {
  return path.slice(1).reduce((sum, { x, y }, index) => sum + Math.hypot(x - path[index]!.x, y - path[index]!.y), 0);
}

/** Each runner's mean milliseconds a row, in its median round. */
function measure(runners: Record<string, Runner>, rows: Row[]): Record<string, number> {
  // The engine optimises both JavaScript and WebAssembly only once they have run for a while.
  for (const run of Object.values(runners)) {
    for (let [index, spent] = [0, 0]; spent < WARM_UP_MILLISECONDS; index++) spent += run(rows[index % rows.length]!)[0];
  }
  const rounds = Array.from({ length: ROUNDS }, () =>
    Object.entries(runners).map(([name, run]) =>
      rows.reduce((sum, row) => {
        const [time, path] = run(row);
        // EasyStar counts a diagonal as 1.4 and may overestimate, so it need only arrive.
        const isRight = name === "easystarjs" ? path.length > 0 : Math.abs(lengthOf(path) - row.cost) < TOLERANCE;
        if (!isRight && row.cost > 0) throw new Error(`${name} is wrong on ${JSON.stringify(row)}`);
        return sum + time / rows.length;
      }, 0),
    ),
  );
  const median = (index: number): number => rounds.map((round) => round[index]!).toSorted((a, b) => a - b)[ROUNDS >> 1]!;
  return Object.fromEntries(Object.keys(runners).map((name, index) => [name, median(index)]));
}

const folder = process.env["TILEPATH_DATA"];
if (folder === undefined) throw new Error("set TILEPATH_DATA to the folder that holds movingai/");
const [rowCount = "10", ...named] = process.argv.slice(2);
const movement = { diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles, heuristic: PF.Heuristic.octile };
const ratios: Record<string, number[]> = {};

for (const name of named.length > 0 ? named : MAPS) {
  const file = `${folder}/movingai/${name}.map`;
  const grid = Grid.fromMovingAi(readFileSync(file, "utf8"));
  const walls = grid.rows().map((row) => row.map((tile) => (".GS".includes(`${tile}`) ? 0 : 1)));
  const runners = {
    jps: ours(grid, "jps"),
    astar: ours(grid, "astar"),
    "pathfinding A*": pathfindingJs(walls, new PF.AStarFinder(movement)),
    "pathfinding JPS": pathfindingJs(walls, PF.JumpPointFinder(movement)),
    easystarjs: easyStar(walls),
  };
  const times = measure(runners, rowsOf(readFileSync(`${file}.scen`, "utf8"), Number(rowCount)));
  console.log(name.padEnd(22), Object.entries(times).map(([who, time]) => `${who} ${time.toFixed(3)} ms`).join(", "));
  const exact = Math.min(times["pathfinding A*"]!, times["pathfinding JPS"]!);
  const rivals = { pathfinding: exact, easystarjs: times["easystarjs"]!, "the faster": Math.min(exact, times["easystarjs"]!) };
  for (const finder of ["jps", "astar"]) {
    for (const [rival, time] of Object.entries(rivals)) (ratios[`${finder} against ${rival}`] ??= []).push(time / times[finder]!);
  }
}
for (const [name, each] of Object.entries(ratios)) {
  const mean = Math.exp(each.reduce((sum, ratio) => sum + Math.log(ratio), 0) / each.length);
  console.log(`${name}: ${mean.toFixed(1)} times faster (${each.map((ratio) => ratio.toFixed(1)).join(", ")})`);
}
