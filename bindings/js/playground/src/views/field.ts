import type { Field } from "tilepath";
import type { Figures } from "../dom.js";
import type { Painter } from "../painter.js";
import { unitSize } from "../scene.js";
import type { World } from "../world.js";
import { Tint } from "./tint.js";
import { type View, duration, timed, whyNot } from "./view.js";

/** Arrows are at least this many pixels apart; further out, tiles share one. */
const ARROW_PIXELS = 13;

/** The best next step from everywhere. */
export class FieldView implements View {
  readonly hint = "One search gives every tile its next step towards G.";
  readonly ends = ["start", "goal"] as const;
  #field: Field | null = null;
  #tint: Tint | null = null;
  #figures: Figures = "";

  update({ pathfinder, scene }: World): void {
    const [field, time] = timed(scene, () => pathfinder.field(scene.goal));
    const [costs, tint] = [field?.costs ?? new Float64Array(), new Tint(scene)];
    const farthest = costs.reduce((most, cost) => (cost > most && cost < Infinity ? cost : most), 1);
    for (let index = 0; index < costs.length; index++) {
      if (costs[index]! < Infinity) tint.set(index, 1 - costs[index]! / farthest);
    }
    [this.#field, this.#tint] = [field, tint];
    const cost = field?.cost(scene.start) ?? null;
    this.#figures =
      cost === null
        ? whyNot(pathfinder.whyNoPath(scene.start, scene.goal), unitSize(scene.settings) > 1)
        : { "Cost from S": cost.toFixed(2), Time: duration(time) };
  }

  draw(painter: Painter, { scene }: World): void {
    const [{ camera, colours }, field, arrows] = [painter, this.#field, new Path2D()];
    if (field === null) return;
    this.#tint?.draw(painter);
    const stride = Math.ceil((camera.isDetailed ? ARROW_PIXELS / 2 : ARROW_PIXELS * 2) / camera.scale);
    camera.eachTile((_, centre, tile) => {
      const next = field.nextStep(tile);
      if (next !== null) painter.addArrow(arrows, centre, camera.centre(next), stride);
    }, stride);
    painter.stroke(arrows, `${colours.text}a0`, painter.atLeast(0.06, 1));
    painter.route(field.stepsFrom(scene.start) ?? [], unitSize(scene.settings));
  }

  figures(): Figures {
    return this.#figures;
  }
}
