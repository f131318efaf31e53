// The mouse, a pen or fingers: one paints or drags, and two pan and pinch.

import type { Point } from "tilepath";
import { brush } from "./controls.js";
import { unitSize } from "./scene.js";
import type { Stage } from "./stage.js";

type Gesture = { kind: "pan" } | { kind: "paint"; tile: number } | { kind: "drag"; end: "start" | "goal" };

/** How many pixels from a marker a press still takes hold of it. */
const GRIP = { mouse: 13, touch: 24 };

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

export function connectPointer(stage: Stage): void {
  const { world } = stage;
  const { canvas, camera } = stage.painter;
  const pressed = new Map<number, Point>();
  let gesture: Gesture | null = null;

  const pixelOf = (event: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const markerAt = (event: PointerEvent): "start" | "goal" | undefined => {
    const size = unitSize(world.scene.settings);
    const grip = Math.max(camera.scale * size * 0.6, event.pointerType === "touch" ? GRIP.touch : GRIP.mouse);
    const away = (end: "start" | "goal"): number => distance(camera.pixelOf(world.scene[end], size), pixelOf(event));
    return stage.view.ends.filter((end) => away(end) <= grip).toSorted((a, b) => away(a) - away(b))[0];
  };
  /** Every tile that the pointer has passed over, joined edge to edge so that nothing slips through. */
  const tilesBetween = (from: Point, to: Point): Point[] => {
    const count = Math.ceil((3 * distance(from, to)) / camera.scale) || 1;
    const tiles = [camera.tileAt(from)];
    for (let step = 1; step <= count; step++) {
      const share = step / count;
      const tile = camera.tileAt({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
      if (camera.tiling === "squares") tiles.push({ x: tile.x, y: tiles.at(-1)!.y });
      tiles.push(tile);
    }
    return tiles;
  };
  const follow = (from: Point, to: Point): void => {
    const position = camera.tileAt(to, unitSize(world.scene.settings));
    if (gesture?.kind === "drag") world.move(gesture.end, position);
    if (gesture?.kind === "paint") stage.paint(tilesBetween(from, to), gesture.tile);
    if (gesture?.kind === "pan") {
      camera.pan(to.x - from.x, to.y - from.y);
      stage.redraw();
    }
  };

  canvas.addEventListener("pointerdown", (event) => {
    const [at, end, tile] = [pixelOf(event), markerAt(event), brush()];
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, at);
    stage.cursor = null;
    // The first finger of a pinch was not meant to paint.
    if (pressed.size > 1) world.cancelGesture();
    if (pressed.size > 1 || event.button !== 0) gesture = { kind: "pan" };
    else if (end !== undefined) gesture = { kind: "drag", end };
    else gesture = tile === null ? { kind: "pan" } : { kind: "paint", tile };
    if (gesture.kind !== "drag") follow(at, at);
  });
  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), pixelOf(event)];
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (from !== undefined) pressed.set(event.pointerId, to);
    if (from !== undefined && other !== undefined) {
      camera.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
      const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
      camera.zoom(distance(to, other) / Math.max(1, distance(from, other)), middle);
      stage.redraw();
    } else follow(from ?? to, to);
    // A finger cannot hover, so it drags the crowd's goal instead.
    if (event.pointerType !== "touch") stage.lure(gesture?.kind === "drag" ? null : camera.tileAt(to, unitSize(world.scene.settings)));
    canvas.style.cursor = markerAt(event) !== undefined || brush() === null ? "grab" : "";
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, (event) => {
      pressed.delete(event.pointerId);
      if (pressed.size === 0) gesture = null;
      world.endGesture();
    });
  }
  canvas.addEventListener("pointerleave", () => stage.lure(null));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
    camera.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), pixelOf(event));
    stage.redraw();
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}
