import type { Figures } from "../dom.js";
import type { Painter } from "../painter.js";
import { TERRAIN } from "../scene.js";
import type { World } from "../world.js";
import { Tint } from "./tint.js";
import { type View, duration, timed, whole } from "./view.js";

/** The field of view from the start. */
export class SightView implements View {
  readonly hint = "Drag S, and see what the walls hide from it.";
  readonly ends = ["start"] as const;
  #tint: Tint | null = null;
  #figures: Figures = "";

  update({ pathfinder, scene }: World): void {
    const { sight } = scene.settings;
    const [seen, time] = timed(scene, () => pathfinder.fieldOfView(scene.start, sight, TERRAIN.wall));
    this.#tint = new Tint(scene);
    for (const { x, y } of seen) this.#tint.set(y * scene.width + x, 0.8);
    this.#figures = { Range: whole(sight), "In sight": whole(seen.length), Time: duration(time) };
  }

  draw(painter: Painter): void {
    this.#tint?.drawDotted(painter);
  }

  figures(): Figures {
    return this.#figures;
  }
}
