// Draws on one canvas, in the units of the ground.

import type { Point } from "tilepath";
import { Camera } from "./camera.js";
import { type Colours, LIGHT } from "./colours.js";
import { unitSize, type Scene } from "./scene.js";

export class Painter {
  readonly canvas: HTMLCanvasElement;
  readonly context: CanvasRenderingContext2D;
  readonly camera: Camera;
  colours: Colours = LIGHT;
  #corners: Point[] = [];

  constructor(canvas: HTMLCanvasElement, camera = new Camera()) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d")!;
    this.camera = camera;
  }

  /** Clears the canvas for a new picture. */
  begin(colours: Colours): void {
    const { canvas, context, camera } = this;
    const ratio = Math.min(2, devicePixelRatio);
    const [width, height] = [Math.ceil(camera.width * ratio), Math.ceil(camera.height * ratio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.setTransform(camera.scale * ratio, 0, 0, camera.scale * ratio, camera.x * ratio, camera.y * ratio);
    Object.assign(context, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    this.colours = colours;
    this.#corners = camera.corners;
  }

  /** A length on the ground that is never less than this many pixels. */
  atLeast(length: number, pixels: number): number {
    return Math.max(length, pixels / this.camera.scale);
  }

  fill(shape: Path2D, colour: string): void {
    this.context.fillStyle = colour;
    this.context.fill(shape);
  }

  stroke(shape: Path2D, colour: string, width: number): void {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width });
    this.context.stroke(shape);
  }

  addTile(shape: Path2D, centre: Point): void {
    if (this.camera.tiling === "squares") return shape.rect(centre.x - 0.5, centre.y - 0.5, 1, 1);
    const last = this.#corners.at(-1)!;
    shape.moveTo(centre.x + last.x, centre.y + last.y);
    for (const { x, y } of this.#corners) shape.lineTo(centre.x + x, centre.y + y);
  }

  addDisc(shape: Path2D, { x, y }: Point, radius: number): void {
    shape.moveTo(x + radius, y);
    shape.arc(x, y, radius, 0, 2 * Math.PI);
  }

  addArrow(shape: Path2D, at: Point, towards: Point, size: number): void {
    const length = Math.hypot(towards.x - at.x, towards.y - at.y) / (0.27 * size);
    const [dx, dy] = [(towards.x - at.x) / length, (towards.y - at.y) / length];
    shape.moveTo(at.x - dx, at.y - dy);
    shape.lineTo(at.x + dx, at.y + dy);
    shape.moveTo(at.x + 0.3 * dx - 0.6 * dy, at.y + 0.3 * dy + 0.6 * dx);
    shape.lineTo(at.x + dx, at.y + dy);
    shape.lineTo(at.x + 0.3 * dx + 0.6 * dy, at.y + 0.3 * dy - 0.6 * dx);
  }

  /** Browsers round small font sizes, so text is drawn large and scaled down. */
  label(text: string, { x, y }: Point, size: number, colour: string, weight = 600): void {
    const { context } = this;
    context.save();
    context.transform(size / 20, 0, 0, size / 20, x, y);
    Object.assign(context, { font: `${weight} 20px Inter, system-ui, sans-serif`, fillStyle: colour });
    context.fillText(text, 0, 1);
    context.restore();
  }

  /** Lays a picture with a pixel for each tile over the map. */
  bitmap(picture: HTMLCanvasElement): void {
    const { x, y } = this.camera.pitch;
    this.context.imageSmoothingEnabled = this.camera.scale < 1;
    this.context.drawImage(picture, -x / 2, -y / 2, picture.width * x, picture.height * y);
  }

  route(tiles: readonly Point[], size: number): void {
    this.line(tiles.map((tile) => this.camera.centre(tile, size)), size > 1 ? size - 0.2 : 0);
  }

  /** A line on the ground, over a faint band as wide as the body that follows it. */
  line(points: readonly Point[], band: number): void {
    const line = new Path2D();
    for (const { x, y } of points) line.lineTo(x, y);
    if (band > 0) this.stroke(line, `${this.colours.path}28`, band);
    this.stroke(line, this.colours.casing, this.atLeast(0.2, Math.min(9, 3 + this.camera.scale * 0.3)));
    this.stroke(line, this.colours.path, this.atLeast(0.12, Math.min(5, 1.6 + this.camera.scale * 0.18)));
  }

  /** The start is a disc and the goal a diamond. */
  marker(scene: Scene, end: "start" | "goal"): void {
    const size = unitSize(scene.settings);
    const centre = this.camera.centre(scene[end], size);
    const isSmall = this.camera.width < 340;
    const radius = this.atLeast(size * 0.4, isSmall ? 6 : 11);
    const shape = new Path2D();
    if (end === "start") this.addDisc(shape, centre, radius);
    else {
      const [{ x, y }, reach] = [centre, radius * 1.25];
      for (const [dx, dy] of [[1, 0], [0, 1], [-1, 0], [0, -1]] as const) shape.lineTo(x + dx * reach, y + dy * reach);
      shape.closePath();
    }
    this.stroke(shape, this.colours.casing, radius * 0.35);
    this.fill(shape, this.colours[end]);
    this.label(end === "start" ? "S" : "G", centre, radius * 1.15, this.colours.casing, 800);
  }

  cursor(tile: Point): void {
    const [shape, centre] = [new Path2D(), this.camera.centre(tile)];
    if (this.camera.scale > 8) this.addTile(shape, centre);
    else this.addDisc(shape, centre, this.atLeast(0, 7));
    this.stroke(shape, this.colours.casing, this.atLeast(0, 5));
    this.stroke(shape, this.colours.text, this.atLeast(0, 2));
  }
}
