// A scene in the fragment of an address, which no server ever sees.

import { type Scene, readScene, writeScene } from "./scene.js";

const PREFIX = "#scene=";
/** More than the largest map takes, so that a small link cannot unpack without end. */
const MAX_BYTES = 64 << 20;

export async function fragmentOf(scene: Scene): Promise<string> {
  const packed = new Blob([writeScene(scene)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(base64: string): Promise<unknown> {
  const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
  let total = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output): void {
      total += chunk.length;
      if (total > MAX_BYTES) throw new Error("too large");
      output.enqueue(chunk);
    },
  });
  const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(counter)).json();
}

/** The scene in a fragment, or `null` if it is not meant to hold one. */
export async function sceneIn(fragment: string): Promise<Scene | null> {
  if (!fragment.startsWith(PREFIX)) return null;
  const json = await unpack(fragment.slice(PREFIX.length)).catch((cause: unknown) => {
    throw new Error("the link is damaged, cut short or too large", { cause });
  });
  return readScene(json);
}
