// Everything that a pointer does on the map, by keys.

import type { Point } from "tilepath";
import { brush, radios, zoom } from "./controls.js";
import { byId } from "./dom.js";
import type { Stage } from "./stage.js";
import { describe } from "./terrain.js";

const ARROWS: Record<string, Point> = {
  arrowleft: { x: -1, y: 0 },
  arrowright: { x: 1, y: 0 },
  arrowup: { x: 0, y: -1 },
  arrowdown: { x: 0, y: 1 },
};
const ZOOMS: Record<string, -1 | 0 | 1> = { "+": 1, "=": 1, "-": -1, "0": 0 };
/** The camera keeps the cursor this many pixels from the edge. */
const MARGIN = 30;

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

function moveCursor(stage: Stage, dx: number, dy: number): Point {
  const [{ scene }, { camera }] = [stage.world, stage.painter];
  const from = stage.cursor ?? scene.start;
  const to = { x: clamp(from.x + dx, 0, scene.width - 1), y: clamp(from.y + dy, 0, scene.height - 1) };
  const { x, y } = camera.pixelOf(to);
  if (!camera.isFitted) {
    camera.pan(clamp(x, MARGIN, camera.width - MARGIN) - x, clamp(y, MARGIN, camera.height - MARGIN) - y);
  }
  if (dx !== 0 || dy !== 0) stage.lure(to);
  stage.cursor = to;
  return to;
}

/** Says whether the key means anything. While `isDrawing`, the cursor paints all that it passes. */
function press(stage: Stage, key: string, stride: number, isDrawing: boolean): boolean {
  const [arrow, direction, radio, tile] = [ARROWS[key], ZOOMS[key], radios("brush")[Number(key) - 1], brush()];
  if (arrow !== undefined) {
    const passed = Array.from({ length: stride }, () => moveCursor(stage, arrow.x, arrow.y));
    if (isDrawing && tile !== null) stage.paint(passed, tile);
  } else if (direction !== undefined) zoom(stage, direction);
  else if (radio !== undefined) radio.checked = true;
  else if (key === "s" || key === "g") stage.world.move(key === "s" ? "start" : "goal", moveCursor(stage, 0, 0));
  else if (key === "p" || key === "n") stage.play(key === "p" ? "toggle" : "step");
  else if (key !== " " && key !== "enter") return false;
  else if (tile !== null) stage.paint([moveCursor(stage, 0, 0)], tile);
  return true;
}

export function connectKeyboard(stage: Stage): void {
  const [{ world }, { canvas }] = [stage, stage.painter];
  let isDrawing = false;
  const stopDrawing = (): void => {
    if (isDrawing) world.endGesture();
    isDrawing = false;
  };
  canvas.addEventListener("keyup", (event) => event.key === " " && stopDrawing());
  canvas.addEventListener("blur", stopDrawing);
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    isDrawing ||= event.key === " ";
    if (!press(stage, event.key.toLowerCase(), event.shiftKey ? 10 : 1, isDrawing)) return;
    event.preventDefault();
    if (!isDrawing) world.endGesture();
    const { cursor } = stage;
    if (cursor !== null) byId("cursor").textContent = `${cursor.x}, ${cursor.y}: ${describe(world, cursor)}`;
    stage.redraw();
  });
  canvas.addEventListener("focus", () => {
    if (canvas.matches(":focus-visible")) moveCursor(stage, 0, 0);
    stage.redraw();
  });
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) world.redo();
    else world.undo();
  });
}
