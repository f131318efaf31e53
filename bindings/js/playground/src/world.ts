// The scene, the library's objects that follow it, and its history.

import { Grid, Pathfinder, type PathfinderOptions, type Point } from "tilepath";
import { type Scene, type Settings, movement } from "./scene.js";

/** The most tiles that the history may hold in all. */
const HISTORY_TILES = 1 << 25;

function optionsOf(scene: Scene): PathfinderOptions {
  const weights = new Map(Object.entries(scene.weights).map(([letter, weight]) => [letter.charCodeAt(0), weight]));
  return { walkable: [], weights, links: scene.links, ...movement(scene.settings) };
}

function build(scene: Scene): [Grid, Pathfinder] {
  const grid = new Grid({ width: scene.width, height: scene.height, tiles: scene.tiles });
  try {
    return [grid, new Pathfinder(grid, optionsOf(scene))];
  } catch (error) {
    grid.free();
    throw error;
  }
}

export class World {
  scene: Scene;
  pathfinder: Pathfinder;
  /** Counts changes to the tiles, so that pictures of them can be kept. */
  version = 0;
  #grid: Grid;
  #past: Scene[] = [];
  #future: Scene[] = [];
  /** The scene before the gesture under way, which is undone as one. */
  #before: Scene | null = null;
  readonly #changed: () => void;

  constructor(scene: Scene, changed: () => void) {
    this.scene = scene;
    [this.#grid, this.pathfinder] = build(scene);
    this.#changed = changed;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Another pathfinder on the same grid, for the caller to free. */
  pathfinderWith(options: PathfinderOptions): Pathfinder {
    return new Pathfinder(this.#grid, { ...optionsOf(this.scene), ...options });
  }

  contains({ x, y }: Point): boolean {
    return x >= 0 && y >= 0 && x < this.scene.width && y < this.scene.height;
  }

  tileAt({ x, y }: Point): number | undefined {
    return this.scene.tiles[y * this.scene.width + x];
  }

  /** Opens a scene. If the library refuses it, nothing changes. */
  open(scene: Scene): void {
    const previous = this.scene;
    this.#install(scene);
    this.#remember(previous);
  }

  configure(changes: Partial<Settings>): void {
    const settings = { ...this.scene.settings, ...changes };
    this.pathfinder.configure(movement(settings));
    this.scene = { ...this.scene, settings };
    this.#settleEnds();
    this.#changed();
  }

  paint(points: Point[], tile: number): void {
    const edits = points.filter((at) => this.contains(at) && this.tileAt(at) !== tile);
    if (edits.length === 0) return;
    this.#before ??= this.scene;
    if (this.scene.tiles === this.#before.tiles) this.scene = { ...this.scene, tiles: this.scene.tiles.slice() };
    this.#grid.setMany(edits.map((at) => ({ ...at, tile })));
    for (const { x, y } of edits) this.scene.tiles[y * this.scene.width + x] = tile;
    this.version++;
    this.#changed();
  }

  /** Moves an end to the nearest place where the unit fits. Unless `isEdit`, there is nothing to undo. */
  move(end: "start" | "goal", to: Point, isEdit = true): void {
    const at = this.pathfinder.nearestStanding(to);
    if (at === null || (at.x === this.scene[end].x && at.y === this.scene[end].y)) return;
    if (isEdit) this.#before ??= this.scene;
    this.scene = { ...this.scene, [end]: at };
    this.#changed();
  }

  endGesture(): void {
    if (this.#before !== null) this.#remember(this.#before);
  }

  cancelGesture(): void {
    if (this.#before !== null) this.#install(this.#before);
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #travel(from: Scene[], to: Scene[]): void {
    if (this.#before !== null) return this.cancelGesture();
    const [scene, current] = [from.pop(), this.scene];
    if (scene === undefined) return;
    // The settings stay as they are, unless the step back is to another map.
    this.#install(scene.links === current.links ? { ...scene, settings: current.settings } : scene);
    to.push(current);
  }

  #remember(scene: Scene): void {
    this.#past.push(scene);
    let tiles = this.#past.reduce((sum, past) => sum + past.tiles.length, 0);
    while (tiles > HISTORY_TILES && this.#past.length > 1) tiles -= this.#past.shift()!.tiles.length;
    this.#future = [];
    this.#before = null;
    this.#changed();
  }

  #install(scene: Scene): void {
    const built = build(scene);
    this.#grid.free();
    this.pathfinder.free();
    [this.#grid, this.pathfinder] = built;
    this.scene = scene;
    this.#before = null;
    this.version++;
    this.#settleEnds();
    this.#changed();
  }

  #settleEnds(): void {
    this.move("start", this.scene.start, false);
    this.move("goal", this.scene.goal, false);
  }
}
