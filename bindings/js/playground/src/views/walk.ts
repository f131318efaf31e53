import { type Walk, centreOf } from "tilepath";
import type { Figures } from "../dom.js";
import type { Painter } from "../painter.js";
import type { World } from "../world.js";
import { type View, duration, timed, whyNot } from "./view.js";

/** The way of a round body, at any angle. */
export class WalkView implements View {
  readonly hint = "A round body keeps its radius from every wall. Widen it until a door is too narrow.";
  readonly ends = ["start", "goal"] as const;
  #walk: Walk | null = null;
  #figures: Figures = "";

  update({ pathfinder, scene }: World): void {
    const { radius, tiling } = scene.settings;
    const [start, goal] = [centreOf(tiling, scene.start), centreOf(tiling, scene.goal)];
    const [walk, time] = timed(scene, () => pathfinder.findWalk(start, goal, { radius }));
    this.#walk = walk;
    this.#figures =
      walk === null
        ? whyNot(pathfinder.whyNoWalk(start, goal, { radius }), pathfinder.canReach(scene.start, scene.goal))
        : { Radius: radius.toFixed(2), Length: walk.length.toFixed(2), Cost: walk.cost.toFixed(2), Time: duration(time) };
  }

  draw(painter: Painter, { scene }: World): void {
    const [{ camera, colours }, { radius }, body] = [painter, scene.settings, new Path2D()];
    for (const part of this.#walk?.parts ?? []) painter.line(part.map((at) => camera.ground(at)), 2 * radius);
    for (const end of this.ends) painter.addDisc(body, camera.centre(scene[end]), radius);
    painter.stroke(body, colours.path, painter.atLeast(0.06, 1.5));
  }

  figures(): Figures {
    return this.#figures;
  }
}
