// The scene, the library's objects that follow it, and its history.

import { Grid, Pathfinder, type PathfinderOptions, type Point } from "tilepath";
import { type End, settle } from "./ends.js";
import { type Opened, repaint } from "./files/source.js";
import { type Scene, type Settings, movement, optionsOf } from "./scene.js";

/** The most tiles that the history may hold in all. */
const HISTORY_TILES = 1 << 25;

/** What undoing brings back. */
interface State {
  readonly scene: Scene;
  /** The same for all the states of one map. */
  readonly map: symbol;
  /** The file that the map came from, with the choice of its walls. */
  readonly opened: Opened | null;
  /** What has been painted over that file's tiles, by index. */
  readonly painted: Map<number, number>;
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
  /** What views show: the work, with each end where the unit fits. */
  scene: Scene;
  pathfinder: Pathfinder;
  /** Counts changes to the tiles, so that pictures of them can be kept. */
  version = 0;
  #grid: Grid;
  #state: State;
  #past: State[] = [];
  #future: State[] = [];
  /** The state before the gesture under way, which is undone as one. */
  #before: State | null = null;
  readonly #changed: () => void;

  constructor(scene: Scene, changed: () => void) {
    this.#state = { scene, map: Symbol(), opened: null, painted: new Map() };
    [this.#grid, this.pathfinder] = build(scene);
    this.scene = this.#settled();
    this.#changed = changed;
  }

  /** The scene as the user made it, which is what is kept, saved and shared. */
  get work(): Scene {
    return this.#state.scene;
  }

  get map(): symbol {
    return this.#state.map;
  }

  get opened(): Opened | null {
    return this.#state.opened;
  }

  get isInGesture(): boolean {
    return this.#before !== null;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Another pathfinder on the same grid, for the caller to free. */
  pathfinderWith(options: PathfinderOptions): Pathfinder {
    return new Pathfinder(this.#grid, { ...optionsOf(this.work), ...options });
  }

  contains({ x, y }: Point): boolean {
    return x >= 0 && y >= 0 && x < this.work.width && y < this.work.height;
  }

  tileAt({ x, y }: Point): number | undefined {
    return this.work.tiles[y * this.work.width + x];
  }

  /** Opens another map. If the library refuses it, nothing changes. */
  open(scene: Scene, opened: Opened | null = null): void {
    this.#replace({ scene, map: Symbol(), opened, painted: new Map() });
  }

  /** Takes another reading of the same file, and keeps the painting and the ends. */
  reread(scene: Scene, opened: Opened): void {
    const { map, painted, opened: old } = this.#state;
    if (old === null) return this.open(scene, opened);
    this.#replace({ ...repaint({ scene: this.work, frame: old.frame, painted }, scene, opened.frame), map, opened });
  }

  configure(changes: Partial<Settings>): void {
    const settings = { ...this.work.settings, ...changes };
    this.pathfinder.configure(movement(settings));
    this.#edit({ settings });
  }

  paint(points: Point[], tile: number): void {
    const edits = points.filter((at) => this.contains(at) && this.tileAt(at) !== tile);
    if (edits.length === 0) return;
    this.#before ??= this.#state;
    if (this.work.tiles === this.#before.scene.tiles) {
      const scene = { ...this.work, tiles: this.work.tiles.slice() };
      this.#state = { ...this.#state, scene, painted: new Map(this.#state.painted) };
    }
    this.#grid.setMany(edits.map((at) => ({ ...at, tile })));
    for (const index of edits.map(({ x, y }) => y * this.work.width + x)) {
      this.work.tiles[index] = tile;
      if (this.opened !== null) this.#state.painted.set(index, tile);
    }
    this.version++;
    this.#edit({});
  }

  /** Moves an end to the nearest place where the unit fits. */
  move(end: End, to: Point): void {
    const at = this.pathfinder.nearestStanding(to);
    if (at === null || (at.x === this.scene[end].x && at.y === this.scene[end].y)) return;
    this.#before ??= this.#state;
    this.#edit({ [end]: at });
  }

  endGesture(): void {
    if (this.#before !== null) this.#remember(this.#before);
  }

  cancelGesture(): void {
    if (this.#before !== null) this.#restore(this.#before);
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #travel(from: State[], to: State[]): void {
    if (this.#before !== null) return this.cancelGesture();
    const [state, current] = [from.at(-1), this.#state];
    if (state === undefined) return;
    this.#restore(state);
    from.pop();
    to.push(current);
  }

  /** The settings stay as they are, but another map, or one with thin walls, has its own tiling. */
  #restore(state: State): void {
    const { tiling } = state.map === this.map && state.scene.links.length === 0 ? this.work.settings : state.scene.settings;
    this.#install({ ...state, scene: { ...state.scene, settings: { ...this.work.settings, tiling } } });
  }

  #replace(state: State): void {
    this.endGesture();
    const previous = this.#state;
    this.#install(state);
    this.#remember(previous);
  }

  #remember(state: State): void {
    this.#past.push(state);
    let tiles = this.#past.reduce((sum, past) => sum + past.scene.tiles.length, 0);
    while (tiles > HISTORY_TILES && this.#past.length > 1) tiles -= this.#past.shift()!.scene.tiles.length;
    this.#future = [];
    this.#before = null;
    this.#changed();
  }

  #install(state: State): void {
    const built = build(state.scene);
    this.#grid.free();
    this.pathfinder.free();
    [this.#grid, this.pathfinder] = built;
    this.#state = state;
    this.#before = null;
    this.version++;
    this.#edit({});
  }

  #edit(changes: Partial<Scene>): void {
    this.#state = { ...this.#state, scene: { ...this.work, ...changes } };
    this.scene = this.#settled();
    this.#changed();
  }

  #settled(): Scene {
    const at = (end: End): Point => settle(this.pathfinder, () => this.pathfinderWith({ size: 1 }), this.work[end]);
    return { ...this.work, start: at("start"), goal: at("goal") };
  }
}
