import type { NoPath, Point } from "tilepath";
import type { Figures } from "../dom.js";
import type { Painter } from "../painter.js";
import type { Scene } from "../scene.js";
import type { World } from "../world.js";

/** One way of looking at the scene. */
export interface View {
  readonly hint: string;
  /** The ends that it shows, and that can be dragged. */
  readonly ends: readonly ("start" | "goal")[];
  /** A sentence about the answer, such as why a finder fell back. */
  readonly remark?: string;
  /** Asks the library again, after the scene has changed. */
  update(world: World): void;
  /** Lets time pass, and says whether there is more to come. */
  animate?(world: World, seconds: number): boolean;
  draw(painter: Painter, world: World): void;
  figures(): Figures;
  /** Moves its units off the tiles where walls are to be, and gives the tiles that are then free. */
  makeWay?(world: World, walls: Point[]): Point[];
  /** Frees what it holds when another view takes over. */
  leave?(): void;
}

/** On a large map nothing is searched twice unasked, so that dragging stays quick. */
export function isSmall(scene: Scene): boolean {
  return scene.tiles.length <= 1 << 16;
}

const CAUSES: Partial<Record<NoPath, string>> = {
  "start-blocked": "S is in a wall",
  "goal-blocked": "G is in a wall",
  "start-too-tight": "the unit is too large to stand at S",
  "goal-too-tight": "the unit is too large to stand at G",
};

export function whyNot(cause: NoPath | null, isLarge: boolean): string {
  const walls = isLarge ? "no gap between S and G is wide enough for the unit" : "walls shut G off from S";
  return `No path: ${CAUSES[cause ?? "unreachable"] ?? walls}.`;
}

export function whole(count: number): string {
  return count.toLocaleString("en");
}

export function duration(milliseconds: number): string {
  return milliseconds < 1 ? `${Math.max(1, Math.round(milliseconds * 1000))} µs` : `${milliseconds.toFixed(1)} ms`;
}

/** A browser's clock is coarse, so quick work is repeated for this long. */
const BATCH_MILLISECONDS = 2;

/** An answer and its mean time, in the best of the batches that fit in `milliseconds`. */
export function timed<T>(scene: Scene, work: () => T, milliseconds = BATCH_MILLISECONDS): [answer: T, milliseconds: number] {
  // On a small map, a first run would mostly time the compiling of the module.
  if (isSmall(scene)) work();
  const began = performance.now();
  for (let [best, batch, runs] = [Infinity, began, 1]; ; runs++) {
    const [answer, now] = [work(), performance.now()];
    if (now - batch < BATCH_MILLISECONDS) continue;
    [best, batch, runs] = [Math.min(best, (now - batch) / runs), now, 0];
    if (now - began >= milliseconds) return [answer, best];
  }
}
