// Keeps the scene and the theme in the browser, for the next visit.

import { fragmentOf, sceneIn } from "./link.js";
import { type Scene, readScene, writeScene } from "./scene.js";

const [SCENE, THEME] = ["tilepath-scene", "tilepath-theme"];
/** A larger scene is compressed to fit. That takes a moment, in which a reload would lose an edit. */
const PLAIN_TILES = 1 << 18;

let latest: Scene | null = null;

export async function keepScene(scene: Scene): Promise<void> {
  latest = scene;
  const text = scene.tiles.length <= PLAIN_TILES ? writeScene(scene) : await fragmentOf(scene);
  if (latest === scene) localStorage.setItem(SCENE, text);
}

export async function keptScene(): Promise<Scene | null> {
  const text = localStorage.getItem(SCENE);
  return text === null ? null : ((await sceneIn(text)) ?? readScene(JSON.parse(text)));
}

export function keepTheme(isDark: boolean): void {
  localStorage.setItem(THEME, isDark ? "dark" : "light");
}

/** Whether the user chose the dark theme, or `null` if they chose none or storage is forbidden. */
export function keptTheme(): boolean | null {
  try {
    const theme = localStorage.getItem(THEME);
    return theme === null ? null : theme === "dark";
  } catch {
    return null;
  }
}
