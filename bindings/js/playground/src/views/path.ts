import type { Goal, Path, Trace } from "tilepath";
import type { Figures } from "../dom.js";
import type { Painter } from "../painter.js";
import { unitSize } from "../scene.js";
import type { World } from "../world.js";
import { judge, pathFigures } from "./finders.js";
import { Tint } from "./tint.js";
import { type View, isSmall, timed, whole } from "./view.js";

const PLAY_SECONDS = 6;
const LEAST_VISITS_A_SECOND = 8;

/** A goal that no tile is, so that a search visits all that it can reach. */
const NOWHERE: Goal = { onTile: [] };

/** The path, and the search that finds it, one visit at a time. */
export class PathView implements View {
  readonly hint = "Drag S and G. Paint to get in their way, then play the search.";
  readonly ends = ["start", "goal"] as const;
  isPlaying = false;
  remark = "";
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
    this.remark = judge(world, scene.settings.finder, path).remark;
    if (path === null && pathfinder.canStand(scene.start)) {
      this.remark = isSmall(scene) ? "The tinted tiles are all that S can reach." : "Play to see all that S can reach.";
    }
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

  /** The library knows that there is no path without a search, so one is made to show why. */
  #target({ goal }: World["scene"]): Goal {
    return this.#path === null ? NOWHERE : goal;
  }

  #visits({ pathfinder, scene }: World): number {
    return (this.#total ??= pathfinder.trace(scene.start, this.#target(scene)).visited.length / 2);
  }

  #show(world: World, visits: number): void {
    const [{ pathfinder, scene }, total] = [world, this.#visits(world)];
    const trace = pathfinder.trace(scene.start, this.#target(scene), { maxExpansions: Math.floor(Math.min(visits, total)) });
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
