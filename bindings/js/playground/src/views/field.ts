import type { Field, Point } from "tilepath";
import type { Figures } from "../dom.js";
import type { Painter } from "../painter.js";
import { unitSize } from "../scene.js";
import type { World } from "../world.js";
import { Tint } from "./tint.js";
import { type View, duration, timed } from "./view.js";

/** Arrows are at least this many pixels apart; further out, tiles share one. */
const ARROW_PIXELS = 13;

function addArrow(shape: Path2D, at: Point, towards: Point, size: number): void {
  const length = Math.hypot(towards.x - at.x, towards.y - at.y) / (0.27 * size);
  const [dx, dy] = [(towards.x - at.x) / length, (towards.y - at.y) / length];
  shape.moveTo(at.x - dx, at.y - dy);
  shape.lineTo(at.x + dx, at.y + dy);
  shape.moveTo(at.x + 0.3 * dx - 0.6 * dy, at.y + 0.3 * dy + 0.6 * dx);
  shape.lineTo(at.x + dx, at.y + dy);
  shape.lineTo(at.x + 0.3 * dx + 0.6 * dy, at.y + 0.3 * dy - 0.6 * dx);
}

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
    this.#figures =
      field === null
        ? "No field: goal blocked"
        : { "Cost from S": field.cost(scene.start)?.toFixed(2) ?? "none", Time: duration(time) };
  }

  draw(painter: Painter, { scene }: World): void {
    const [{ camera, colours }, field, arrows] = [painter, this.#field, new Path2D()];
    if (field === null) return;
    this.#tint?.draw(painter);
    const stride = Math.ceil((camera.isDetailed ? ARROW_PIXELS / 2 : ARROW_PIXELS * 2) / camera.scale);
    camera.eachTile((_, centre, tile) => {
      const next = field.nextStep(tile);
      if (next !== null) addArrow(arrows, centre, camera.centre(next), stride);
    }, stride);
    painter.stroke(arrows, `${colours.text}a0`, painter.atLeast(0.06, 1));
    painter.route(field.stepsFrom(scene.start) ?? [], unitSize(scene.settings));
  }

  figures(): Figures {
    return this.#figures;
  }
}
