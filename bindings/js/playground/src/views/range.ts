import type { Path, Reach } from "tilepath";
import type { Figures } from "../dom.js";
import type { Painter } from "../painter.js";
import { unitSize } from "../scene.js";
import type { World } from "../world.js";
import { Tint } from "./tint.js";
import { type View, duration, timed, whole } from "./view.js";

/** Where the unit can get to in one turn. */
export class RangeView implements View {
  readonly hint = "Where S can go within the budget, and this turn's share of the way to G.";
  readonly ends = ["start", "goal"] as const;
  #tiles: Reach[] = [];
  #tint: Tint | null = null;
  #share: Path | null = null;
  #figures: Figures = "";

  update({ pathfinder, scene }: World): void {
    const { budget } = scene.settings;
    const [tiles, time] = timed(scene, () => pathfinder.range(scene.start, budget));
    this.#tiles = tiles ?? [];
    this.#tint = new Tint(scene);
    for (const { x, y, cost } of this.#tiles) this.#tint.set(y * scene.width + x, 1 - (0.7 * cost) / budget);
    this.#figures = { Budget: whole(budget), "In range": whole(this.#tiles.length), Time: duration(time) };
    this.#share = null;
    this.#share = pathfinder.findPath(scene.start, scene.goal, { budget });
  }

  draw(painter: Painter, { scene }: World): void {
    const { camera, colours } = painter;
    this.#tint?.draw(painter);
    if (camera.scale >= 12) {
      for (const tile of this.#tiles) {
        painter.label(String(Math.ceil(tile.cost - 1e-6)), camera.centre(tile), 0.48, colours.text);
      }
    } else this.#tint?.drawDotted(painter);
    if (this.#share !== null) painter.route(this.#share.waypoints, unitSize(scene.settings));
  }

  figures(): Figures {
    return this.#figures;
  }
}
