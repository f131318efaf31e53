import { Crowd, type CrowdUnit, type Pathfinder, type Point } from "tilepath";
import type { Figures } from "../dom.js";
import type { Painter } from "../painter.js";
import { unitSize } from "../scene.js";
import type { World } from "../world.js";
import { type View, duration, whole } from "./view.js";

const TURN_SECONDS = 0.09;

/** The tiles that can be reached from one, the nearest first, until there are `count` or no more. */
function around(pathfinder: Pathfinder, centre: Point, count: number): Point[] {
  const from = pathfinder.nearestStanding(centre);
  if (from === null) return [];
  for (let budget = 8; ; budget *= 4) {
    const tiles = pathfinder.range(from, budget) ?? [];
    if (tiles.length >= count || budget > 1e8) return tiles;
  }
}

/** A unit that does not fit is refused with an error. */
function fits(put: () => unknown): boolean {
  try {
    put();
    return true;
  } catch {
    return false;
  }
}

/** Hundreds of units that make for the goal, which follows the pointer. */
export class CrowdView implements View {
  readonly hint = "The crowd follows your pointer. Build walls as it comes.";
  readonly ends = ["goal"] as const;
  isPlaying = true;
  /** What the crowd was made for. Any other value makes a new one. */
  #made: { key: string; source: Pathfinder; pathfinder: Pathfinder; crowd: Crowd } | null = null;
  #units: CrowdUnit[] = [];
  #previous = new Map<number, Point>();
  /** How much of the turn's movement has been shown, from 0 to 1. */
  #phase = 1;
  #moved = 0;
  #time = 0;

  update(world: World): void {
    const { scene } = world;
    const { diagonal, hex, units } = scene.settings;
    const [size, source] = [unitSize(scene.settings), world.pathfinder];
    const key = [diagonal, hex, units, size].join();
    if (this.#made?.key !== key || this.#made.source !== source) {
      // An undo makes a new pathfinder, and the units should not jump back for that.
      const staying = this.#made?.key === key ? this.#units.filter((unit) => world.contains(unit)) : [];
      this.leave();
      const pathfinder = world.pathfinderWith({ size: 1 });
      const crowd = new Crowd(pathfinder);
      let count = 0;
      for (const tile of [...staying, ...around(pathfinder, scene.start, units * size * size * 2)]) {
        if (count < units && fits(() => crowd.add(tile, { size }))) count++;
      }
      this.#made = { key, source, pathfinder, crowd };
    }
    const { crowd, pathfinder } = this.#made;
    // A wall built on a unit throws it to the nearest free tile.
    for (const unit of crowd.units().filter((it) => !source.canStand(it))) {
      const places = around(pathfinder, unit, units * size * size * 2);
      const isFree = (tile: Point): boolean => crowd.unitAt(tile) === null && source.canStand(tile);
      if (!places.some((tile) => isFree(tile) && fits(() => crowd.place(unit.id, tile)))) crowd.remove(unit.id);
      this.#previous.delete(unit.id);
    }
    crowd.setAllGoals(scene.goal);
    this.#units = crowd.units();
  }

  animate(_: World, seconds: number): boolean {
    if (!this.isPlaying || this.#made === null) return false;
    this.#phase += seconds / TURN_SECONDS;
    if (this.#phase >= 1) {
      this.#phase %= 1;
      this.#previous = new Map(this.#units.map((unit) => [unit.id, unit]));
      const began = performance.now();
      this.#moved = this.#made.crowd.step();
      this.#time += (performance.now() - began - this.#time) / 8;
      this.#units = this.#made.crowd.units();
    }
    return true;
  }

  draw(painter: Painter, { scene }: World): void {
    const [{ camera, colours }, size, discs] = [painter, unitSize(scene.settings), new Path2D()];
    for (const unit of this.#units) {
      const [from, to] = [camera.centre(this.#previous.get(unit.id) ?? unit, size), camera.centre(unit, size)];
      const at = { x: from.x + (to.x - from.x) * this.#phase, y: from.y + (to.y - from.y) * this.#phase };
      painter.addDisc(discs, at, painter.atLeast(size * 0.5 - 0.17, 1.2));
    }
    painter.stroke(discs, colours.casing, 0.14);
    painter.fill(discs, colours.path);
  }

  figures(): Figures {
    return { Units: whole(this.#units.length), Moving: whole(this.#moved), "A turn": duration(this.#time) };
  }

  leave(): void {
    this.#made?.crowd.free();
    this.#made?.pathfinder.free();
    this.#made = null;
    this.#previous.clear();
  }
}
