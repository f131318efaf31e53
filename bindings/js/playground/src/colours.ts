// The colours of the map. Each thing also has a shape or a mark of its own.

export const LIGHT = {
  ground: "#f6f8f1",
  lines: "#1b233012",
  wall: "#3d4859",
  shadow: "#1b233030",
  mud: "#d5b992",
  mudMark: "#8a6538",
  road: "#fbe7a6",
  roadMark: "#b99426",
  heavy: "#cdbfe0",
  light: "#c9ebcf",
  tint: "#3d8ef0",
  visited: "#2f6ad0a0",
  frontier: "#0c8f7f",
  path: "#2458d6",
  casing: "#ffffff",
  start: "#12805c",
  goal: "#d6336c",
  text: "#1b2330",
};

export type Colours = typeof LIGHT;

export const DARK: Colours = {
  ground: "#1a222c",
  lines: "#ffffff0d",
  wall: "#566379",
  shadow: "#00000070",
  mud: "#4a3826",
  mudMark: "#a07f54",
  road: "#565330",
  roadMark: "#c4b862",
  heavy: "#433759",
  light: "#27493a",
  tint: "#4d9fff",
  visited: "#7fb0ff70",
  frontier: "#3fdcc0",
  path: "#8fbcff",
  casing: "#0d1117",
  start: "#46d69e",
  goal: "#ff7fa8",
  text: "#e6eaf0",
};

/** A colour as the bytes of a pixel, at this share of its opacity. */
export function rgba(colour: string, opacity = 1): number {
  const [red, green, blue, alpha] = [1, 3, 5, 7].map((at) => Number.parseInt(colour.slice(at, at + 2) || "ff", 16));
  const bytes = Uint8ClampedArray.of(red!, green!, blue!, alpha! * opacity);
  return new Uint32Array(bytes.buffer)[0]!;
}

/** A canvas with a pixel for each tile. */
export function bitmap(width: number, height: number, fill: (pixels: Uint32Array) => void): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const image = new ImageData(width, height);
  fill(new Uint32Array(image.data.buffer));
  canvas.getContext("2d")!.putImageData(image, 0, 0);
  return canvas;
}
