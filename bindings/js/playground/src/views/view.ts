import type { Figures } from "../dom.js";
import type { Painter } from "../painter.js";
import type { Scene } from "../scene.js";
import type { World } from "../world.js";

/** One way of looking at the scene. */
export interface View {
  readonly hint: string;
  /** The ends that it shows, and that can be dragged. */
  readonly ends: readonly ("start" | "goal")[];
  /** Asks the library again, after the scene has changed. */
  update(world: World): void;
  /** Lets time pass, and says whether there is more to come. */
  animate?(world: World, seconds: number): boolean;
  draw(painter: Painter, world: World): void;
  figures(): Figures;
  /** Frees what it holds when another view takes over. */
  leave?(): void;
}

/** On a large map nothing is searched twice unasked, so that dragging stays quick. */
export function isSmall(scene: Scene): boolean {
  return scene.tiles.length <= 1 << 16;
}

export function whole(count: number): string {
  return count.toLocaleString("en");
}

export function duration(milliseconds: number): string {
  return milliseconds < 1 ? `${Math.max(1, Math.round(milliseconds * 1000))} µs` : `${milliseconds.toFixed(1)} ms`;
}

/** An answer and its mean time. A browser's clock is coarse, so quick work is repeated. */
export function timed<T>(scene: Scene, work: () => T, milliseconds = 2): [answer: T, milliseconds: number] {
  // On a small map, a first run would mostly time the compiling of the module.
  if (isSmall(scene)) work();
  const began = performance.now();
  for (let runs = 1; ; runs++) {
    const answer = work();
    const spent = performance.now() - began;
    if (spent >= milliseconds) return [answer, spent / runs];
  }
}
