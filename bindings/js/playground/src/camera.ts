// Where tiles lie on the screen. On the ground, neighbouring tiles' centres are 1 apart.

import { type Point, centreOf, tileAt } from "tilepath";
import type { Scene } from "./scene.js";

const HEX_RADIUS = 1 / Math.sqrt(3);
const HEX_PITCH = Math.sqrt(3) / 2;
const MAX_SCALE = 96;
/** With more tiles in sight than this, each is a pixel of a bitmap and has no detail. */
const DETAILED_TILES = 7000;

export class Camera {
  /** Pixels for each tile. */
  scale = 1;
  /** The pixel of the centre of tile (0, 0). */
  x = 0;
  y = 0;
  width = 1;
  height = 1;
  /** Whether it shows the whole map, and should go on doing so as the window changes. */
  isFitted = true;
  tiling: Scene["settings"]["tiling"] = "squares";
  columns = 1;
  rows = 1;

  /** The distance between columns, and between rows. */
  pitch: Point = { x: 1, y: 1 };

  get #isDiamonds(): boolean {
    return this.tiling.startsWith("diamonds");
  }

  /** Whether tiles have four sides, each of length 1. */
  get isFourSided(): boolean {
    return this.tiling === "squares" || this.#isDiamonds;
  }

  get isDetailed(): boolean {
    const across = Math.min(this.columns, this.width / this.scale);
    return across * Math.min(this.rows, this.height / this.scale) <= DETAILED_TILES;
  }

  /** The corners of a tile, from its centre. */
  get corners(): Point[] {
    const [count, radius] = this.isFourSided ? [4, Math.SQRT1_2] : [6, HEX_RADIUS];
    return Array.from({ length: count }, (_, corner) => {
      const angle = ((corner + (this.tiling.endsWith("q") || this.#isDiamonds ? 0 : 0.5)) * 2 * Math.PI) / count;
      return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
    });
  }

  follow({ width: columns, height: rows, settings: { tiling } }: Scene, width: number, height: number): void {
    const isNew = columns !== this.columns || rows !== this.rows;
    Object.assign(this, { columns, rows, tiling, width, height });
    const [along, between] = this.#isDiamonds ? [Math.SQRT2, Math.SQRT1_2] : [1, tiling === "squares" ? 1 : HEX_PITCH];
    this.pitch = tiling.endsWith("q") ? { x: between, y: along } : { x: along, y: between };
    if (isNew || this.isFitted) this.fit();
  }

  fit(): void {
    const { x, y } = this.pitch;
    this.scale = this.#fittingScale();
    this.x = (this.width - (this.columns - 1) * x * this.scale) / 2;
    this.y = (this.height - (this.rows - 1) * y * this.scale) / 2;
    this.isFitted = true;
  }

  #fittingScale(): number {
    const { x, y } = this.pitch;
    const margin = Math.min(this.width, this.height) * 0.04;
    const spare = this.tiling === "squares" ? 0 : 1;
    const [across, down] = [this.columns * x + spare, this.rows * y + spare];
    return Math.min(MAX_SCALE, (this.width - margin) / across, (this.height - margin) / down);
  }

  /** Part of the map always stays in sight. */
  pan(dx: number, dy: number): void {
    const { x, y } = this.pitch;
    this.x = Math.min(this.width - 40, Math.max(40 - this.columns * x * this.scale, this.x + dx));
    this.y = Math.min(this.height - 40, Math.max(40 - this.rows * y * this.scale, this.y + dy));
    this.isFitted = false;
  }

  zoom(factor: number, about: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const scale = Math.min(MAX_SCALE, Math.max(this.#fittingScale() / 2, this.scale * factor));
    const shrink = 1 - scale / this.scale;
    this.scale = scale;
    this.pan((about.x - this.x) * shrink, (about.y - this.y) * shrink);
  }

  /** The middle, on the ground, of a unit of this size. It is `centreOf`, without a call for each tile. */
  centre({ x, y }: Point, size = 1): Point {
    if (this.tiling === "squares") return { x: x + (size - 1) / 2, y: y + (size - 1) / 2 };
    const [shift, pitch] = [this.tiling.includes("odd") ? 0.5 : -0.5, this.pitch];
    return this.tiling.endsWith("r")
      ? { x: (x + (y & 1) * shift) * pitch.x, y: y * pitch.y }
      : { x: x * pitch.x, y: (y + (x & 1) * shift) * pitch.y };
  }

  /** Where one of the library's real positions is on the ground. */
  ground({ x, y }: Point): Point {
    const zero = centreOf(this.tiling, { x: 0, y: 0 });
    return { x: x - zero.x, y: y - zero.y };
  }

  pixelOf(tile: Point, size = 1): Point {
    const { x, y } = this.centre(tile, size);
    return { x: this.x + x * this.scale, y: this.y + y * this.scale };
  }

  /** The tile under a pixel or, for a large unit, the position that puts its middle there. */
  tileAt(pixel: Point, size = 1): Point {
    const [x, y] = [(pixel.x - this.x) / this.scale, (pixel.y - this.y) / this.scale];
    const [zero, reach] = [centreOf(this.tiling, { x: 0, y: 0 }), (size - 1) / 2];
    return tileAt(this.tiling, { x: x + zero.x - reach, y: y + zero.y - reach });
  }

  /** Visits every `stride`th row and column in sight. */
  eachTile(visit: (index: number, centre: Point, tile: Point) => void, stride = 1): void {
    const span = (origin: number, extent: number, pitch: number, count: number): [number, number] => [
      Math.max(0, Math.floor((-origin / this.scale / pitch - 1) / stride) * stride),
      Math.min(count, (extent - origin) / this.scale / pitch + 2),
    ];
    const [left, right] = span(this.x, this.width, this.pitch.x, this.columns);
    const [top, bottom] = span(this.y, this.height, this.pitch.y, this.rows);
    for (let y = top; y < bottom; y += stride) {
      for (let x = left; x < right; x += stride) visit(y * this.columns + x, this.centre({ x, y }), { x, y });
    }
  }
}
