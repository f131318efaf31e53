// Draws the map itself, and keeps the picture until the map or the camera changes.

import type { Point } from "tilepath";
import { type Colours, bitmap, rgba } from "./colours.js";
import { Painter } from "./painter.js";
import { type Scene, WEIGHTS } from "./scene.js";
import type { World } from "./world.js";

const KINDS = ["wall", "ground", "mud", "road", "heavy", "light"] as const;
type Kind = (typeof KINDS)[number];

/** Mud and roads have the weights that the brushes paint. Any other weight shows its number. */
export function kindOf(weight: number): Kind {
  if (weight === WEIGHTS["~"]) return "mud";
  if (weight === WEIGHTS["="]) return "road";
  return weight > 1 ? "heavy" : weight < 1 ? "light" : "ground";
}

/** The kind of each character, as an index into `KINDS`. */
function kindsOf(scene: Scene): Uint8Array {
  const kinds = new Uint8Array(1024);
  for (const [letter, weight] of Object.entries(scene.weights)) {
    kinds[letter.charCodeAt(0)] = KINDS.indexOf(kindOf(weight));
  }
  return kinds;
}

export function describe({ scene }: World, { x, y }: Point): string {
  const weight = scene.weights[String.fromCharCode(scene.tiles[y * scene.width + x]!)];
  if (weight === undefined) return "wall";
  return ["heavy", "light"].includes(kindOf(weight)) ? `costs ${weight}` : kindOf(weight);
}

/** Adds a square whose corners are round where it has no neighbour like itself. */
function addJoined(shape: Path2D, { x, y }: Point, isLike: (dx: number, dy: number) => boolean): void {
  const [left, right, up, down] = [isLike(-1, 0), isLike(1, 0), isLike(0, -1), isLike(0, 1)];
  const radii = [left || up, right || up, right || down, left || down].map((isJoined) => (isJoined ? 0 : 0.32));
  if (radii.some(Boolean)) shape.roundRect(x - 0.5, y - 0.5, 1, 1, radii);
  else shape.rect(x - 0.5, y - 0.5, 1, 1);
}

function drawTiles(painter: Painter, scene: Scene): void {
  const { camera, colours, context } = painter;
  const kinds = kindsOf(scene);
  const shapes = Object.fromEntries(KINDS.map((kind) => [kind, new Path2D()])) as Record<Kind, Path2D>;
  const numbers: [weight: number, centre: Point][] = [];
  const [waves, bars] = [new Path2D(), new Path2D()];
  camera.eachTile((index, centre, tile) => {
    const code = kinds[scene.tiles[index]!]!;
    const [kind, { x, y }] = [KINDS[code]!, centre];
    painter.addTile(shapes.ground, centre);
    if (kind === "ground") return;
    if (camera.tiling !== "squares") painter.addTile(shapes[kind], centre);
    else {
      addJoined(shapes[kind], centre, (dx, dy) => {
        const isOff = tile.x + dx < 0 || tile.x + dx >= scene.width || tile.y + dy < 0 || tile.y + dy >= scene.height;
        return isOff || kinds[scene.tiles[index + dy * scene.width + dx]!] === code;
      });
    }
    if (kind === "mud") {
      waves.moveTo(x - 0.24, y + 0.04);
      waves.bezierCurveTo(x - 0.06, y - 0.26, x + 0.06, y + 0.26, x + 0.24, y - 0.04);
    } else if (kind === "road") {
      for (const dy of [-0.1, 0.1]) {
        bars.moveTo(x - 0.16, y + dy);
        bars.lineTo(x + 0.16, y + dy);
      }
    } else if (kind !== "wall" && camera.scale >= 10) {
      numbers.push([scene.weights[String.fromCharCode(scene.tiles[index]!)]!, centre]);
    }
  });
  painter.fill(shapes.ground, colours.ground);
  if (camera.scale > 7) painter.stroke(shapes.ground, colours.lines, 1 / camera.scale);
  for (const kind of ["mud", "road", "heavy", "light"] as const) painter.fill(shapes[kind], colours[kind]);
  for (const [weight, centre] of numbers) painter.label(`${+weight.toPrecision(3)}`, centre, 0.4, `${colours.text}a0`);
  painter.stroke(waves, colours.mudMark, 0.06);
  painter.stroke(bars, colours.roadMark, 0.06);
  // The shadow falls on the map alone.
  context.save();
  context.globalCompositeOperation = "source-atop";
  context.translate(0.08, 0.16);
  painter.fill(shapes.wall, colours.shadow);
  context.restore();
  painter.fill(shapes.wall, colours.wall);
}

/** Thin walls, and an arrow on each one-way tile. */
function drawLinks(painter: Painter, scene: Scene): void {
  const shape = new Path2D();
  const half = painter.camera.isFourSided ? 0.5 : 0.29;
  for (const { from, to } of scene.links.filter((link) => link.kind === "thin-wall")) {
    const [a, b] = [painter.camera.centre(from), painter.camera.centre(to)];
    const [x, y, dx, dy] = [(a.x + b.x) / 2, (a.y + b.y) / 2, (b.y - a.y) * half, (a.x - b.x) * half];
    shape.moveTo(x - dx, y - dy);
    shape.lineTo(x + dx, y + dy);
  }
  painter.stroke(shape, painter.colours.wall, 0.18);
  const arrows = new Path2D();
  for (const { from, to } of scene.links.filter((link) => link.kind === "one-way-tile")) {
    painter.addArrow(arrows, painter.camera.centre(from), painter.camera.centre(to), 1);
  }
  painter.stroke(arrows, painter.colours.wall, 0.1);
}

export class Terrain {
  #kept: Painter | null = null;
  #keptFor = "";
  #overview: HTMLCanvasElement | null = null;
  #overviewFor = "";

  draw(painter: Painter, world: World): void {
    const { camera, colours, context } = painter;
    const key = JSON.stringify([world.version, colours.ground, camera, painter.canvas.width]);
    if (this.#kept?.camera !== camera) this.#kept = new Painter(document.createElement("canvas"), camera);
    if (key !== this.#keptFor || this.#kept.canvas.width !== painter.canvas.width) {
      this.#kept.begin(colours);
      if (camera.isDetailed) drawTiles(this.#kept, world.scene);
      else this.#kept.bitmap(this.#overviewOf(world, colours));
      drawLinks(this.#kept, world.scene);
      this.#keptFor = key;
    }
    context.save();
    context.resetTransform();
    context.drawImage(this.#kept.canvas, 0, 0);
    context.restore();
  }

  #overviewOf({ scene, version }: World, colours: Colours): HTMLCanvasElement {
    const key = `${version} ${colours.ground}`;
    if (this.#overview === null || key !== this.#overviewFor) {
      const palette = Uint32Array.from(KINDS, (kind) => rgba(colours[kind]));
      const pixelOf = Uint32Array.from(kindsOf(scene), (kind) => palette[kind]!);
      this.#overview = bitmap(scene.width, scene.height, (pixels) => {
        for (let index = 0; index < pixels.length; index++) pixels[index] = pixelOf[scene.tiles[index]!]!;
      });
      this.#overviewFor = key;
    }
    return this.#overview;
  }
}
