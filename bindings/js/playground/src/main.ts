import { javaScript, rust } from "./code.js";
import { DARK, LIGHT } from "./colours.js";
import { connectControls, showControls } from "./controls.js";
import { attempt, byId, messageOf, notify, offerCopy, onClick } from "./dom.js";
import { connectFiles, showOffers } from "./files/open.js";
import { save } from "./files/save.js";
import { connectKeyboard } from "./keyboard.js";
import { fragmentOf, sceneIn } from "./link.js";
import { connectPointer } from "./pointer.js";
import { sample } from "./sample.js";
import { type Scene, TERRAIN, WEIGHTS } from "./scene.js";
import { Stage } from "./stage.js";
import { keepScene, keepTheme, keptScene, keptTheme } from "./storage.js";

const opening = (): Scene => sample(innerHeight > innerWidth);

/** The scene of the last visit, or else the sample. */
async function firstStage(): Promise<Stage> {
  const show = (stage: Stage): void => {
    showControls(stage);
    showOffers(stage.world);
  };
  try {
    return new Stage((await keptScene()) ?? opening(), show);
  } catch (error) {
    notify(`The scene of your last visit cannot be opened: ${messageOf(error)}`);
    return new Stage(opening(), show);
  }
}

function connectTheme(stage: Stage): void {
  const setDark = (isDark: boolean): void => {
    document.documentElement.className = isDark ? "dark" : "light";
    byId("theme").ariaPressed = String(isDark);
    stage.colours = isDark ? DARK : LIGHT;
    stage.redraw();
  };
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  prefersDark.addEventListener("change", () => setDark(keptTheme() ?? prefersDark.matches));
  setDark(keptTheme() ?? prefersDark.matches);
  onClick("theme", () => {
    setDark(stage.colours === LIGHT);
    keepTheme(stage.colours === DARK);
  });
}

/**
 * A link is only looked at until the first change. From then on the scene is the user's work: it is
 * kept, and the link leaves the address so that a reload does not bring it back.
 */
function connectStorage(stage: Stage): Promise<void> {
  const { world } = stage;
  let [isOpeningLink, hasWarned] = [false, false];
  stage.onChange = () => {
    if (isOpeningLink || world.isInGesture) return;
    if (location.hash !== "") history.replaceState(null, "", location.pathname + location.search);
    keepScene(world.work).catch(() => {
      if (!hasWarned) notify("This browser cannot keep the scene for your next visit. Use Save to keep it.");
      hasWarned = true;
    });
  };
  const openLink = (): Promise<void> =>
    attempt(async () => {
      const scene = await sceneIn(location.hash);
      if (scene === null) return;
      isOpeningLink = true;
      try {
        world.open(scene);
      } finally {
        isOpeningLink = false;
      }
      notify();
    }, "The link cannot be opened: ");
  addEventListener("hashchange", () => void openLink());
  return openLink();
}

function connectButtons({ world }: Stage): void {
  const open = (scene: Scene): void => {
    world.open(scene);
    notify();
  };
  onClick("reset", () => open(opening()));
  onClick("clear", () => {
    const tiles = world.work.tiles.slice().fill(TERRAIN.ground);
    open({ ...world.work, name: "Untitled", tiles, weights: WEIGHTS, links: [] });
  });
  onClick("save", () => save(world.work));
  onClick("share", async () => offerCopy("A link to this scene", new URL(await fragmentOf(world.work), location.href).href));
  onClick("copy-rust", () => offerCopy("This scene in Rust", rust(world.scene)));
  onClick("copy-js", () => offerCopy("This scene in JavaScript", javaScript(world.scene)));
}

const page = await firstStage();
for (const connect of [connectTheme, connectControls, connectPointer, connectKeyboard, connectFiles, connectButtons]) {
  connect(page);
}
await connectStorage(page);
