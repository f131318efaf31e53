import { Crowd, type CrowdUnit, type Pathfinder, type Point } from "tilepath";
import type { Figures } from "../dom.js";
import { type End, nearestByFoot } from "../ends.js";
import type { Painter } from "../painter.js";
import { type Scene, covers, unitSize } from "../scene.js";
import type { World } from "../world.js";
import { type View, duration, whole } from "./view.js";

const TURN_SECONDS = 0.09;

/** A unit that does not fit is refused with an error. */
function fits(put: () => unknown): boolean {
  try {
    put();
    return true;
  } catch {
    return false;
  }
}

/** Adds up to `count` units as near to a tile as they fit, and gives them. */
function muster(crowd: Crowd, pathfinder: Pathfinder, centre: Point, count: number, size: number): CrowdUnit[] {
  const units: CrowdUnit[] = [];
  if (count === 0) return units;
  nearestByFoot(pathfinder, centre, ({ x, y }) => {
    fits(() => units.push({ id: crowd.add({ x, y }, { size }), x, y }));
    return units.length === count;
  });
  return units;
}

/** Hundreds of units that gather at the goal, or two camps that change places through the same doors. */
export class CrowdView implements View {
  hint = "";
  remark = "";
  ends: readonly End[] = ["goal"];
  isPlaying = true;
  /** What the crowd was made for. Any other value makes a new one. */
  #made: { key: string; map: symbol; source: Pathfinder; pathfinder: Pathfinder; crowd: Crowd } | null = null;
  #units: CrowdUnit[] = [];
  /** The units that set out from the goal. */
  #returning = new Set<number>();
  #lure: Point | null = null;
  #previous = new Map<number, Point>();
  /** How much of the turn's movement has been shown, from 0 to 1. */
  #phase = 1;
  #moved = 0;
  #time = 0;

  update(world: World): void {
    const { scene, map, pathfinder: source } = world;
    const { diagonal, tiling, units, orders } = scene.settings;
    const isSwap = orders === "swap";
    this.ends = isSwap ? ["start", "goal"] : ["goal"];
    this.hint = isSwap
      ? "The camps at S and G change places. They jam in the doors, and work their way past each other."
      : "The crowd follows the mouse, or makes for G. Build walls as it comes.";
    const key = JSON.stringify([diagonal, tiling, units, unitSize(scene.settings), isSwap && [scene.start, scene.goal]]);
    const isSame = this.#made?.key === key && this.#made.map === map;
    if (!isSame || this.#made?.source !== source) {
      // An undo makes a new pathfinder, and the units should not jump back for that.
      const staying = isSame && !isSwap ? this.#units : [];
      this.leave();
      const pathfinder = world.pathfinderWith({ size: 1 });
      this.#made = { key, map, source, pathfinder, crowd: new Crowd(pathfinder) };
      this.#fill(this.#made.crowd, pathfinder, scene, staying);
    }
    if (!isSwap) this.#made.crowd.setAllGoals(this.#lure ?? scene.goal);
    this.#units = this.#made.crowd.units();
  }

  #fill(crowd: Crowd, pathfinder: Pathfinder, { start, goal, settings }: Scene, staying: Point[]): void {
    const size = unitSize(settings);
    if (settings.orders === "gather") {
      const stayed = staying.filter((tile) => fits(() => crowd.add(tile, { size })));
      muster(crowd, pathfinder, start, settings.units - stayed.length, size);
      return;
    }
    const [going, returning] = [start, goal].map((end) => muster(crowd, pathfinder, end, settings.units >> 1, size));
    for (const [index, other] of returning!.slice(0, going!.length).entries()) {
      crowd.setGoal(going![index]!.id, other);
      crowd.setGoal(other.id, going![index]!);
    }
    this.#returning = new Set(returning!.map((unit) => unit.id));
  }

  lure({ scene, pathfinder }: World, to: Point | null): void {
    if (scene.settings.orders === "swap") return;
    this.#lure = to === null ? null : pathfinder.nearestStanding(to);
    this.#made?.crowd.setAllGoals(this.#lure ?? scene.goal);
  }

  /** A unit goes only where it could have walked, so that none is thrown through a wall. */
  makeWay({ pathfinder, scene }: World, walls: Point[]): Point[] {
    const [crowd, size] = [this.#made?.crowd, unitSize(scene.settings)];
    if (crowd === undefined) return walls;
    const isClear = (at: Point): boolean => !walls.some((wall) => covers(at, size, wall));
    for (const unit of crowd.units().filter((it) => !isClear(it))) {
      const isFree = (tile: Point): boolean => isClear(tile) && [null, unit.id].includes(crowd.unitAt(tile));
      nearestByFoot(pathfinder, unit, (tile) => isFree(tile) && fits(() => crowd.place(unit.id, tile)));
      this.#previous.delete(unit.id);
    }
    this.#units = crowd.units();
    return walls.filter((wall) => crowd.unitAt(wall) === null);
  }

  animate({ scene }: World, seconds: number): boolean {
    if (!this.isPlaying || this.#made === null) return false;
    const { crowd } = this.#made;
    this.#phase += seconds / TURN_SECONDS;
    if (this.#phase >= 1) {
      this.#phase %= 1;
      this.#previous = new Map(this.#units.map((unit) => [unit.id, unit]));
      const began = performance.now();
      this.#moved = crowd.step();
      this.#time += (performance.now() - began - this.#time) / 8;
      this.#units = crowd.units();
      const statuses = scene.settings.orders === "swap" ? this.#units.map((unit) => crowd.status(unit.id)) : [];
      const counts = ["arrived", "waiting", "jammed", "cut-off"].flatMap((status) => {
        const count = statuses.filter((it) => it === status).length;
        return count > 0 ? [`${whole(count)} ${status.replace("-", " ")}`] : [];
      });
      this.remark = counts.join(", ");
    }
    return true;
  }

  draw(painter: Painter, { scene }: World): void {
    const [{ camera, colours }, size] = [painter, unitSize(scene.settings)];
    const [going, returning] = [new Path2D(), new Path2D()];
    const radius = painter.atLeast(size * 0.5 - 0.17, 1.2);
    for (const unit of this.#units) {
      const [from, to] = [camera.centre(this.#previous.get(unit.id) ?? unit, size), camera.centre(unit, size)];
      const at = { x: from.x + (to.x - from.x) * this.#phase, y: from.y + (to.y - from.y) * this.#phase };
      if (this.#returning.has(unit.id)) returning.rect(at.x - radius * 0.85, at.y - radius * 0.85, radius * 1.7, radius * 1.7);
      else painter.addDisc(going, at, radius);
    }
    for (const [shapes, colour] of [[going, colours.path], [returning, colours.goal]] as const) {
      painter.stroke(shapes, colours.casing, 0.14);
      painter.fill(shapes, colour);
    }
    if (this.#lure !== null) painter.cursor(this.#lure);
  }

  figures(): Figures {
    return { Units: whole(this.#units.length), Moving: whole(this.#moved), "A turn": duration(this.#time) };
  }

  leave(): void {
    this.#made?.crowd.free();
    this.#made?.pathfinder.free();
    this.#made = this.#lure = null;
    this.#previous.clear();
    this.#returning.clear();
    this.remark = "";
  }
}
