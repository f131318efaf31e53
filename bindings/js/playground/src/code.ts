// Writes the program that reproduces a scene. Both languages print the same lines.

import type { Link, Point } from "tilepath";
import { CHOICES, type Scene, movement, rowsOf, unitSize } from "./scene.js";

const CROWD_TURNS = 100;

const RUST_FINDERS = {
  astar: "AStar", jps: "Jps", dijkstra: "Dijkstra", thetastar: "ThetaStar", bfs: "Bfs", bibfs: "BiBfs", dfs: "Dfs",
};

/** The name of a case of an enum: `odd-r` is `OddR`. */
function variant(name: string): string {
  return name.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase());
}

function float(value: number): string {
  return Number.isInteger(value) ? value.toFixed(1) : String(value);
}

function finders(scene: Scene): (keyof typeof RUST_FINDERS)[] {
  const all = Object.keys(CHOICES.finder) as (keyof typeof RUST_FINDERS)[];
  return all.filter((finder) => finder !== "thetastar" || scene.settings.hex === "squares");
}

/** A crowd's pathfinder is for one tile, and its units have the size. */
function pathfinderSize({ settings }: Scene): number {
  return settings.view === "crowd" ? 1 : unitSize(settings);
}

const tuple = ({ x, y }: Point): string => `(${x}, ${y})`;
const object = ({ x, y }: Point): string => `{ x: ${x}, y: ${y} }`;

function rustLink({ kind, from, to, cost = 1 }: Link): string {
  const price = kind === "thin-wall" ? "" : `, ${float(cost)}`;
  return `    Link::${kind.replaceAll("-", "_")}(${tuple(from)}, ${tuple(to)}${price}),`;
}

function rustQuestion(scene: Scene): string {
  const { view, budget, units } = scene.settings;
  const [start, goal, size] = [tuple(scene.start), tuple(scene.goal), unitSize(scene.settings)];
  const path = `match pathfinder.find_path(${start}, ${goal}) {
    Ok(path) => println!("cost {:.3}, {} expanded", path.cost(), path.expanded()),
    Err(Error::NoPath(_)) => println!("no path"),
    Err(error) => return Err(error),
}`;
  const resize = `\n    if crowd.set_size(&pathfinder, unit, ${size}).is_err() {\n        crowd.remove(unit)?;\n    }`;
  return {
    path,
    compare: `for finder in [${finders(scene).map((name) => `Finder::${RUST_FINDERS[name]}`).join(", ")}] {
    pathfinder.set_finder(finder);
    print!("{finder}: ");
${path.replace(/^/gm, "    ")}
}`,
    range: `let range = pathfinder.query().range(${start}, ${float(budget)})?;
println!("{} tiles in range", range.iter().count());`,
    field: `match pathfinder.field(${goal})?.cost(${start}) {
    Some(cost) => println!("cost {cost:.3} from the start"),
    None => println!("no path"),
}`,
    crowd: `let mut crowd = Crowd::new(0);
for (tile, _) in pathfinder.query().range(${start}, f64::INFINITY)?.iter() {
    if crowd.len() == ${units} {
        break;
    }
    ${size > 1 ? `let Ok(unit) = crowd.add(&pathfinder, tile) else { continue };${resize}` : "crowd.add(&pathfinder, tile)?;"}
}
crowd.set_all_goals(${goal});
let mut moves = 0;
for _ in 0..${CROWD_TURNS} {
    moves += crowd.step(&pathfinder)?;
}
println!("{} units made {moves} moves", crowd.len());`,
  }[view];
}

export function rust(scene: Scene): string {
  const { finder, heuristic, diagonal, hex } = scene.settings;
  const size = pathfinderSize(scene);
  const weights = Object.entries(scene.weights).map(([letter, weight]) => `('${letter}', ${float(weight)})`);
  const body = [
    "let grid = Grid::from_ascii(MAP)?;",
    `let weights = [${weights.join(", ")}];`,
    `let mut pathfinder = Pathfinder::new(Finder::${RUST_FINDERS[finder]}, &grid, weights);`,
    `pathfinder.set_diagonal(Diagonal::${variant(diagonal)});`,
    heuristic !== "auto" && `pathfinder.set_heuristic(Heuristic::${variant(heuristic)});`,
    size > 1 && `pathfinder.set_size(${size})?;`,
    hex !== "squares" && `pathfinder.set_hex(Some(Hex::${variant(hex)}))?;`,
    scene.links.length > 0 && `pathfinder.add_links([\n${scene.links.map(rustLink).join("\n")}\n])?;`,
    `\n${rustQuestion(scene)}`,
    "Ok(())",
  ]
    .filter(Boolean)
    .join("\n");
  const names = ["Crowd", "Diagonal", "Error", "Finder", "Grid", "Heuristic", "Hex", "Link", "Pathfinder"];
  return `use tilepath::{${names.filter((name) => name === "Error" || body.includes(`${name}::`)).join(", ")}};

fn main() -> Result<(), Error> {
${body.replace(/^(?=.)/gm, "    ")}
}

const MAP: &str = "
${rowsOf(scene).join("\n")}
";
`;
}

function javaScriptQuestion(scene: Scene): string {
  const { view, budget, units } = scene.settings;
  const [start, goal, size] = [object(scene.start), object(scene.goal), unitSize(scene.settings)];
  const find = `const path = pathfinder.findPath(${start}, ${goal});`;
  const result = 'path ? `cost ${path.cost.toFixed(3)}, ${path.expanded} expanded` : "no path"';
  const addLarge = `try {\n    crowd.add(tile, { size: ${size} });\n  } catch {\n    // It does not fit here.\n  }`;
  return {
    path: `${find}\nconsole.log(${result});`,
    compare: `for (const finder of [${finders(scene).map((name) => `"${name}"`).join(", ")}]) {
  pathfinder.configure({ finder });
  ${find}
  console.log(\`\${finder}:\`, ${result});
}`,
    range: `const range = pathfinder.range(${start}, ${budget}) ?? [];
console.log(\`\${range.length} tiles in range\`);`,
    field: `const cost = pathfinder.field(${goal})?.cost(${start}) ?? null;
console.log(cost === null ? "no path" : \`cost \${cost.toFixed(3)} from the start\`);`,
    crowd: `const crowd = new Crowd(pathfinder);
for (const tile of pathfinder.range(${start}, Infinity) ?? []) {
  if (crowd.units().length === ${units}) break;
  ${size > 1 ? addLarge : "crowd.add(tile);"}
}
crowd.setAllGoals(${goal});
let moves = 0;
for (let turn = 0; turn < ${CROWD_TURNS}; turn++) moves += crowd.step();
console.log(\`\${crowd.units().length} units made \${moves} moves\`);`,
  }[view];
}

export function javaScript(scene: Scene): string {
  const weights = Object.entries(scene.weights).map(([letter, weight]) => `"${letter}": ${weight}`);
  const settings = Object.entries({ ...movement(scene.settings), size: pathfinderSize(scene) })
    .filter(([, value]) => value !== null && value !== 1)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)},`);
  const links = scene.links.map(({ kind, from, to, cost = 1 }) => {
    const price = kind === "thin-wall" ? "" : `, cost: ${cost}`;
    return `  { kind: "${kind}", from: ${object(from)}, to: ${object(to)}${price} },`;
  });
  const options = [`weights: { ${weights.join(", ")} },`, ...settings, ...(links.length > 0 ? ["links: [", ...links, "],"] : [])];
  return `import { ${scene.settings.view === "crowd" ? "Crowd, " : ""}Grid, Pathfinder } from "tilepath";

const grid = Grid.fromText(\`
${rowsOf(scene).join("\n")}
\`);
const pathfinder = new Pathfinder(grid, {
  ${options.join("\n  ")}
});

${javaScriptQuestion(scene)}
`;
}
