// What can be said of a finder's answer.

import type { Finder, Path, Pathfinder } from "tilepath";
import type { Figures } from "../dom.js";
import { CHOICES, type Scene, isHexagonal, unitSize } from "../scene.js";
import type { World } from "../world.js";
import { duration, whole, whyNot } from "./view.js";

export function pathFigures(pathfinder: Pathfinder, scene: Scene, path: Path | null, time: number): Figures {
  if (path !== null) return { Cost: path.cost.toFixed(2), Expanded: whole(path.expanded), Time: duration(time) };
  return whyNot(pathfinder.whyNoPath(scene.start, scene.goal), unitSize(scene.settings) > 1);
}

/** Whether the path of A* or jump point search is dearer than it need be, and whether the latter fell back. */
export function judge(world: World, finder: Finder, path: Path | null): { isDearer: boolean; remark: string } {
  if (path === null || (finder !== "astar" && finder !== "jps")) return { isDearer: false, remark: "" };
  const { start, goal, settings } = world.scene;
  const ask = (heuristic: "chosen" | "exact", maxExpansions: number): Path | null => {
    const other = world.pathfinderWith(heuristic === "exact" ? { finder, heuristic: null } : { finder: "astar" });
    const found = other.findPath(start, goal, heuristic === "exact" ? {} : { maxExpansions });
    other.free();
    return found;
  };
  const excess = settings.heuristic === "auto" ? 0 : path.cost - (ask("exact", Infinity)?.cost ?? path.cost);
  const isDearer = excess > 1e-6;
  // A search that leaps expands fewer tiles than its path has steps, or at least fewer than A* does.
  const mayStep = finder === "jps" && path.steps.length > 3 && path.expanded >= path.steps.length - 1;
  const steps = mayStep && ask("chosen", path.expanded + 1)?.expanded === path.expanded;
  const cause = isHexagonal(settings) ? "it cannot leap on hexagons" : "it cannot leap beside mud, roads or thin walls";
  const remarks = [
    isDearer && `${CHOICES.heuristic[settings.heuristic]} overestimates, so this costs ${excess.toFixed(2)} more than it need.`,
    steps && `Jump point search runs as plain A* here: ${cause}.`,
  ];
  return { isDearer, remark: remarks.filter(Boolean).join(" ") };
}
