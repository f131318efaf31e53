import { bitmap, rgba } from "../colours.js";
import type { Painter } from "../painter.js";
import { type Scene, TERRAIN } from "../scene.js";

const LEVELS = 8;

/** A wash over some tiles, each at a strength of its own. */
export class Tint {
  readonly #levels: Uint8Array;
  readonly #tiles: Uint16Array;
  readonly #width: number;
  #overview: HTMLCanvasElement | null = null;
  #colour = "";

  constructor({ width, height, tiles }: Scene) {
    this.#tiles = tiles;
    this.#levels = new Uint8Array(width * height);
    this.#width = width;
  }

  /** The tint of tiles listed as x, y, x, y. */
  static of(scene: Scene, tiles: Int32Array): Tint {
    const tint = new Tint(scene);
    for (let at = 0; at < tiles.length; at += 2) tint.set(tiles[at + 1]! * scene.width + tiles[at]!, 0.25);
    return tint;
  }

  /** The strength runs from 0 to 1. */
  set(index: number, strength: number): void {
    this.#levels[index] = 1 + Math.round(strength * (LEVELS - 1));
  }

  has(index: number): boolean {
    return this.#levels[index]! > 0;
  }

  draw(painter: Painter): void {
    const colour = painter.colours.tint;
    const opacity = (level: number): number => (level === 0 ? 0 : 0.02 + level * 0.045);
    if (painter.camera.isDetailed) {
      const shapes = Array.from({ length: LEVELS }, () => new Path2D());
      painter.camera.eachTile((index, centre) => {
        // More than the faintest wash would turn mud and roads grey.
        const level = this.#tiles[index] === TERRAIN.ground ? this.#levels[index]! : 1;
        if (this.has(index)) painter.addTile(shapes[level - 1]!, centre);
      });
      for (const [level, shape] of shapes.entries()) {
        painter.context.globalAlpha = opacity(level + 1);
        painter.fill(shape, colour);
      }
      painter.context.globalAlpha = 1;
      return;
    }
    if (this.#overview === null || this.#colour !== colour) {
      const palette = Uint32Array.from({ length: LEVELS + 1 }, (_, level) => rgba(colour, opacity(level) * 1.6));
      this.#overview = bitmap(this.#width, this.#levels.length / this.#width, (pixels) => {
        for (let index = 0; index < pixels.length; index++) pixels[index] = palette[this.#levels[index]!]!;
      });
      this.#colour = colour;
    }
    painter.bitmap(this.#overview);
  }

  /** As `draw`, with a dot on each tile. */
  drawDotted(painter: Painter): void {
    this.draw(painter);
    if (!painter.camera.isDetailed || painter.camera.scale < 5) return;
    const dots = new Path2D();
    painter.camera.eachTile((index, { x, y }) => {
      // Mud and roads have marks of their own in the middle.
      const lift = this.#tiles[index] === TERRAIN.ground ? 0 : 0.3;
      if (this.has(index)) dots.rect(x - 0.06, y - 0.06 - lift, 0.12, 0.12);
    });
    painter.fill(dots, painter.colours.visited);
  }
}
