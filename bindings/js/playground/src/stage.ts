// Runs the view that is chosen, and draws a frame whenever something has changed.

import type { Point } from "tilepath";
import { type Colours, LIGHT } from "./colours.js";
import { type Figures, byId, messageOf, showFigures } from "./dom.js";
import { Painter } from "./painter.js";
import { type Scene, TERRAIN, covers, unitSize } from "./scene.js";
import { Terrain } from "./terrain.js";
import { CompareView } from "./views/compare.js";
import { CrowdView } from "./views/crowd.js";
import { FieldView } from "./views/field.js";
import { PathView } from "./views/path.js";
import { RangeView } from "./views/range.js";
import { SightView } from "./views/sight.js";
import type { View } from "./views/view.js";
import { WalkView } from "./views/walk.js";
import { World } from "./world.js";

export class Stage {
  readonly world: World;
  readonly painter = new Painter(byId<HTMLCanvasElement>("map"));
  readonly views = {
    path: new PathView(),
    compare: new CompareView(),
    range: new RangeView(),
    field: new FieldView(),
    crowd: new CrowdView(),
    walk: new WalkView(),
    sight: new SightView(),
  };
  view: View = this.views.path;
  colours: Colours = LIGHT;
  /** The keyboard's cursor, while it is in use. */
  cursor: Point | null = null;
  /** Called after each change to the scene. */
  onChange = (): void => {};
  readonly #terrain = new Terrain();
  readonly #showControls: (stage: Stage) => void;
  #isStale = true;
  #isDue = false;
  #lastFrame: number | null = null;
  /** Why the library refused the view's question. */
  #refusal: string | null = null;
  #figures = "";
  /** The map that the camera last saw. */
  #map: symbol | null = null;

  constructor(scene: Scene, showControls: (stage: Stage) => void) {
    this.#showControls = showControls;
    this.world = new World(scene, () => {
      this.#isStale = true;
      this.redraw();
      this.onChange();
    });
    new ResizeObserver(() => this.redraw()).observe(byId("stage"));
  }

  /** However many changes come before the next frame, the library is asked once. */
  redraw(): void {
    if (!this.#isDue) requestAnimationFrame((now) => this.#frame(now));
    this.#isDue = true;
  }

  /** Paints tiles, but no wall over a marker or over a unit that has nowhere to go. */
  paint(tiles: Point[], tile: number): void {
    if (tile !== TERRAIN.wall) return this.world.paint(tiles, tile);
    this.#refresh();
    const [{ world, view }, size] = [this, unitSize(this.world.scene.settings)];
    const ends = view.ends.map((end) => world.scene[end]);
    const walls = tiles.filter((at) => !ends.some((end) => covers(end, size, at)));
    world.paint(view.makeWay?.(world, walls) ?? walls, tile);
  }

  /** Sends the crowd after the pointer or, with `null`, back to its goal. That is no edit. */
  lure(to: Point | null): void {
    if (this.view !== this.views.crowd) return;
    this.views.crowd.lure(this.world, to);
    this.redraw();
  }

  /** Works the player of the search or of the crowd. */
  play(action: "toggle" | "step" | number): void {
    this.#refresh();
    const { path, crowd } = this.views;
    if (this.view === crowd && action === "toggle") crowd.isPlaying = !crowd.isPlaying;
    if (this.view === path && this.#refusal === null) {
      if (typeof action === "number") path.seek(this.world, action);
      else path[action](this.world);
    }
    this.redraw();
  }

  #refresh(): void {
    if (!this.#isStale) return;
    this.#isStale = false;
    const view = this.views[this.world.scene.settings.view];
    if (view !== this.view) this.view.leave?.();
    this.view = view;
    this.#refusal = null;
    this.#guard(() => view.update(this.world));
  }

  #guard<T>(ask: () => T): T | undefined {
    try {
      return ask();
    } catch (error) {
      this.#refusal = messageOf(error);
      return undefined;
    }
  }

  #frame(now: number): void {
    this.#isDue = false;
    this.#refresh();
    const { world, view, painter } = this;
    const seconds = Math.min(0.25, (now - (this.#lastFrame ?? now)) / 1000);
    const isMoving = this.#refusal === null && this.#guard(() => view.animate?.(world, seconds)) === true;
    this.#lastFrame = isMoving ? now : null;
    this.#showControls(this);
    this.#showFigures(this.#refusal ?? view.figures(), isMoving);
    const remark = this.#refusal === null ? (view.remark ?? "") : "";
    if (byId("remark").textContent !== remark) byId("remark").textContent = remark;

    const { clientWidth, clientHeight } = byId("stage");
    painter.camera.isFitted ||= this.#map !== world.map;
    this.#map = world.map;
    painter.camera.follow(world.scene, clientWidth, clientHeight);
    painter.begin(this.colours);
    if (view !== this.views.compare) this.#terrain.draw(painter, world);
    if (this.#refusal === null || view === this.views.compare) view.draw(painter, world);
    for (const end of view.ends) painter.marker(world.scene, end);
    if (this.cursor !== null) painter.cursor(this.cursor);
    if (isMoving) this.redraw();
  }

  #showFigures(figures: Figures, isMoving: boolean): void {
    // A screen reader should not read out every frame.
    byId("figures").ariaBusy = String(isMoving);
    const key = JSON.stringify(figures);
    if (key !== this.#figures) showFigures(byId("figures"), figures);
    this.#figures = key;
  }
}
