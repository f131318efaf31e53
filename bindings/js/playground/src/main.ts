import { javaScript, rust } from "./code.js";
import { DARK, LIGHT } from "./colours.js";
import { connectControls, showControls } from "./controls.js";
import { attempt, byId, notify, offerCopy, onClick } from "./dom.js";
import { connectFiles, withdrawOffers } from "./files/open.js";
import { save } from "./files/save.js";
import { connectKeyboard } from "./keyboard.js";
import { fragmentOf, sceneIn } from "./link.js";
import { connectPointer } from "./pointer.js";
import { sample } from "./sample.js";
import { type Scene, TERRAIN, WEIGHTS } from "./scene.js";
import { Stage } from "./stage.js";

const opening = (): Scene => sample(innerHeight > innerWidth);
const stage = new Stage(opening(), showControls);
const { world } = stage;

function setDark(isDark: boolean): void {
  document.documentElement.className = isDark ? "dark" : "light";
  byId("theme").ariaPressed = String(isDark);
  stage.colours = isDark ? DARK : LIGHT;
  stage.redraw();
}

function open(scene: Scene): void {
  world.open(scene);
  withdrawOffers();
  notify();
}

function openLink(): Promise<void> {
  return attempt(async () => {
    const scene = await sceneIn(location.hash);
    if (scene !== null) open(scene);
  }, "The link cannot be opened: ");
}

connectControls(stage);
connectPointer(stage);
connectKeyboard(stage);
connectFiles(stage);

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.addEventListener("change", () => setDark(prefersDark.matches));
setDark(prefersDark.matches);
onClick("theme", () => setDark(stage.colours === LIGHT));

onClick("reset", () => open(opening()));
onClick("clear", () => {
  const tiles = world.scene.tiles.slice().fill(TERRAIN.ground);
  open({ ...world.scene, name: "Untitled", tiles, weights: WEIGHTS, links: [] });
});
onClick("save", () => save(world.scene));
onClick("share", async () => offerCopy("A link to this scene", new URL(await fragmentOf(world.scene), location.href).href));
onClick("copy-rust", () => offerCopy("This scene in Rust", rust(world.scene)));
onClick("copy-js", () => offerCopy("This scene in JavaScript", javaScript(world.scene)));

addEventListener("hashchange", () => void openLink());
void openLink();
