import type { Finder, Path } from "tilepath";
import { Camera } from "../camera.js";
import { type Figures, byId, element, messageOf, showFigures } from "../dom.js";
import { Painter } from "../painter.js";
import { CHOICES, unitSize } from "../scene.js";
import { Terrain } from "../terrain.js";
import type { World } from "../world.js";
import { judge, pathFigures } from "./finders.js";
import { Tint } from "./tint.js";
import { type View, timed } from "./view.js";

const PROMISES: Record<Finder, string> = {
  astar: "cheapest",
  jps: "cheapest",
  dijkstra: "cheapest",
  thetastar: "any angle",
  bfs: "fewest steps",
  bibfs: "fewest steps",
  dfs: "any path",
};

interface Card {
  finder: Finder;
  painter: Painter;
  figures: HTMLElement;
  promise: HTMLElement;
  remark: HTMLElement;
  path: Path | null;
  visited: Tint | null;
}

/** Every finder on the same scene, each in a card. */
export class CompareView implements View {
  readonly hint = "Jump point search leaps only where most ground has one weight. Paint mud and roads to see it slow down.";
  readonly ends = [];
  readonly #camera = new Camera();
  readonly #terrain = new Terrain();
  readonly #cards = Object.entries(CHOICES.finder).map(([name, label]): Card => {
    const [finder, canvas, figures] = [name as Finder, element("canvas"), element("div")];
    Object.assign(canvas, { role: "img", ariaLabel: `The search of ${label}` });
    const [promise, remark] = [element("small"), element("p")];
    byId("cards").append(element("article", element("h3", label, promise), canvas, figures, remark));
    return { finder, painter: new Painter(canvas, this.#camera), figures, promise, remark, path: null, visited: null };
  });
  /** One card is measured in each frame, so that a large map does not freeze the page. */
  #waiting: Card[] = [];

  update(): void {
    this.#waiting = [...this.#cards];
    for (const card of this.#cards) {
      card.path = card.visited = null;
      card.promise.textContent = card.remark.textContent = "";
      showFigures(card.figures, "Searching…");
    }
  }

  animate(world: World): boolean {
    const [card, { scene }] = [this.#waiting.shift(), world];
    if (card === undefined) return false;
    const pathfinder = world.pathfinderWith({ finder: card.finder });
    try {
      card.visited = Tint.of(scene, pathfinder.trace(scene.start, scene.goal).visited);
      const [path, time] = timed(scene, () => pathfinder.findPath(scene.start, scene.goal), 20);
      const { isDearer, remark } = judge(world, card.finder, path);
      card.path = path;
      card.promise.textContent = isDearer ? "dearer" : PROMISES[card.finder];
      card.remark.textContent = remark;
      showFigures(card.figures, pathFigures(pathfinder, scene, card.path, time));
    } catch (error) {
      showFigures(card.figures, messageOf(error));
    } finally {
      pathfinder.free();
    }
    return this.#waiting.length > 0;
  }

  draw({ colours }: Painter, world: World): void {
    const { clientWidth, clientHeight } = this.#cards[0]!.painter.canvas;
    this.#camera.follow(world.scene, clientWidth, clientHeight);
    for (const { painter, path, visited } of this.#cards) {
      painter.begin(colours);
      this.#terrain.draw(painter, world);
      visited?.drawDotted(painter);
      if (path !== null) painter.route(path.waypoints, unitSize(world.scene.settings));
      painter.marker(world.scene, "start");
      painter.marker(world.scene, "goal");
    }
  }

  figures(): Figures {
    return "Each finder is timed for 20 ms, and its best spell counts.";
  }
}
