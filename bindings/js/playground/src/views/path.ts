import type { Path, Pathfinder, Trace } from "tilepath";
import type { Figures } from "../dom.js";
import type { Painter } from "../painter.js";
import { type Scene, unitSize } from "../scene.js";
import type { World } from "../world.js";
import { Tint } from "./tint.js";
import { type View, duration, isSmall, timed, whole } from "./view.js";

const PLAY_SECONDS = 6;
const LEAST_VISITS_A_SECOND = 8;

export function pathFigures(pathfinder: Pathfinder, scene: Scene, path: Path | null, time: number): Figures {
  if (path !== null) return { Cost: path.cost.toFixed(2), Expanded: whole(path.expanded), Time: duration(time) };
  return `No path: ${pathfinder.whyNoPath(scene.start, scene.goal)?.replaceAll("-", " ")}`;
}

/** The path, and the search that finds it, one visit at a time. */
export class PathView implements View {
  readonly hint = "Drag S and G. Paint to get in their way, then play the search.";
  readonly ends = ["start", "goal"] as const;
  isPlaying = false;
  #path: Path | null = null;
  #figures: Figures = "";
  /** How many visits the whole search makes, once that is known. */
  #total: number | null = null;
  /** How many visits are shown; `Infinity` once the search is over. */
  #shown = Infinity;
  #moment: { trace: Trace; visited: Tint } | null = null;

  get progress(): number {
    return Math.min(1, this.#shown / (this.#total || 1));
  }

  update(world: World): void {
    const { pathfinder, scene } = world;
    this.#path = this.#moment = this.#total = null;
    this.#shown = Infinity;
    this.isPlaying = false;
    const [path, time] = timed(scene, () => pathfinder.findPath(scene.start, scene.goal));
    this.#path = path;
    this.#figures = pathFigures(pathfinder, scene, path, time);
    if (isSmall(scene)) this.#show(world, Infinity);
  }

  toggle(world: World): void {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && this.#shown === Infinity) this.#show(world, 1);
  }

  step(world: World): void {
    this.isPlaying = false;
    this.#show(world, this.#shown === Infinity ? 1 : Math.floor(this.#shown) + 1);
  }

  seek(world: World, progress: number): void {
    this.isPlaying = false;
    this.#show(world, Math.max(1, progress * this.#visits(world)));
  }

  animate(world: World, seconds: number): boolean {
    if (this.isPlaying) {
      const rate = Math.max(LEAST_VISITS_A_SECOND, this.#visits(world) / PLAY_SECONDS);
      this.#show(world, this.#shown + seconds * rate);
    }
    return this.isPlaying;
  }

  #visits({ pathfinder, scene }: World): number {
    return (this.#total ??= pathfinder.trace(scene.start, scene.goal).visited.length / 2);
  }

  #show(world: World, visits: number): void {
    const [{ pathfinder, scene }, total] = [world, this.#visits(world)];
    const trace = pathfinder.trace(scene.start, scene.goal, { maxExpansions: Math.floor(Math.min(visits, total)) });
    this.#moment = { trace, visited: Tint.of(scene, trace.visited) };
    this.#shown = visits < total ? visits : Infinity;
    this.isPlaying &&= visits < total;
  }

  draw(painter: Painter, { scene }: World): void {
    if (this.#moment !== null) {
      const { visited, frontier } = this.#moment.trace;
      this.#moment.visited.drawDotted(painter);
      const rings = new Path2D();
      for (let at = 0; at < frontier.length; at += 2) {
        const centre = painter.camera.centre({ x: frontier[at]!, y: frontier[at + 1]! });
        painter.addDisc(rings, centre, painter.atLeast(0.22, 1));
      }
      painter.fill(rings, painter.colours.ground);
      painter.stroke(rings, painter.colours.frontier, painter.atLeast(0.09, 1));
      if (this.#shown !== Infinity) painter.cursor({ x: visited.at(-2)!, y: visited.at(-1)! });
    }
    if (this.#shown === Infinity && this.#path !== null) painter.route(this.#path.waypoints, unitSize(scene.settings));
  }

  figures(): Figures {
    if (this.#shown === Infinity || this.#moment === null) return this.#figures;
    const { visited, frontier } = this.#moment.trace;
    return { Visited: whole(visited.length / 2), Frontier: whole(frontier.length / 2) };
  }
}
