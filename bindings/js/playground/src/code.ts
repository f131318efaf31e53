// Writes the program that reproduces a scene. Both languages print the same lines.

import { type Link, type Point, centreOf } from "tilepath";
import { CHOICES, type Scene, isHexagonal, movement, rowsOf, unitSize } from "./scene.js";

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
  return all.filter((finder) => finder !== "thetastar" || !isHexagonal(scene.settings));
}

/** A crowd's pathfinder is for one tile, and its units have the size. */
function pathfinderSize({ settings }: Scene): number {
  return settings.view === "crowd" ? 1 : unitSize(settings);
}

const tuple = ({ x, y }: Point): string => `(${x}, ${y})`;
const object = ({ x, y }: Point): string => `{ x: ${x}, y: ${y} }`;

const hasCost = (kind: Link["kind"]): boolean => kind === "one-way" || kind === "two-way";

/** The real positions of the ends. */
const middles = ({ start, goal, settings }: Scene): Point[] => [start, goal].map((end) => centreOf(settings.tiling, end));

function rustTiling(tiling: string): string {
  const layout = `Hex::${variant(tiling.replace("diamonds-", ""))}`;
  return tiling.startsWith("diamonds") ? `Tiling::Diamonds(${layout})` : `Tiling::Hexagons(${layout})`;
}

function rustLink({ kind, from, to, cost = 1 }: Link): string {
  const price = hasCost(kind) ? `, ${float(cost)}` : "";
  return `    Link::${kind.replaceAll("-", "_")}(${tuple(from)}, ${tuple(to)}${price}),`;
}

function rustQuestion(scene: Scene): string {
  const { view, budget, units, radius, sight, orders } = scene.settings;
  const [start, goal, size] = [tuple(scene.start), tuple(scene.goal), unitSize(scene.settings)];
  const path = `match pathfinder.find_path(${start}, ${goal}) {
    Ok(path) => println!("cost {:.3}, {} expanded", path.cost(), path.expanded()),
    Err(Error::NoPath(_)) => println!("no path"),
    Err(error) => return Err(error),
}`;
  const resize = `
            if crowd.set_size(&pathfinder, unit, ${size}).is_err() {
                crowd.remove(unit)?;
                continue;
            }`;
  const gather = `muster(${start}, ${units})?;\ncrowd.set_all_goals(${goal});`;
  const swap = `let (going, returning) = (muster(${start}, ${units >> 1})?, muster(${goal}, ${units >> 1})?);
for ((a, from), (b, to)) in going.into_iter().zip(returning) {
    crowd.set_goal(a, to)?;
    crowd.set_goal(b, from)?;
}`;
  const [from, to] = middles(scene).map(({ x, y }) => `(${float(x)}, ${float(y)})`);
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
    walk: `match pathfinder.find_walk(${from}, ${to}, ${float(radius)}) {
    Ok(walk) => println!("cost {:.3}", walk.cost()),
    Err(Error::NoPath(_)) => println!("no path"),
    Err(error) => return Err(error),
}`,
    sight: `let seen = pathfinder.field_of_view(${start}, ${float(sight)}, |at| grid.get(at) == Some(&'#'))?;
println!("{} tiles in sight", seen.len());`,
    crowd: `let mut crowd = Crowd::new(0);
let mut muster = |centre: (i32, i32), count: usize| -> Result<Vec<_>, Error> {
    let mut units = Vec::new();
    if let Ok(range) = pathfinder.query().range(centre, f64::INFINITY) {
        for (tile, _) in range.iter() {
            if units.len() == count {
                break;
            }
            let Ok(unit) = crowd.add(&pathfinder, tile) else { continue };${size > 1 ? resize : ""}
            units.push((unit, tile));
        }
    }
    Ok(units)
};
${orders === "swap" ? swap : gather}
let mut moves = 0;
for _ in 0..${CROWD_TURNS} {
    moves += crowd.step(&pathfinder)?;
}
println!("{} units made {moves} moves", crowd.len());`,
  }[view];
}

export function rust(scene: Scene): string {
  const { finder, heuristic, diagonal, tiling } = movement(scene.settings);
  const size = pathfinderSize(scene);
  const weights = Object.entries(scene.weights).map(([letter, weight]) => `('${letter}', ${float(weight)})`);
  const body = [
    "let grid = Grid::from_ascii(MAP)?;",
    `let weights = [${weights.join(", ")}];`,
    `let mut pathfinder = Pathfinder::new(Finder::${RUST_FINDERS[finder]}, &grid, weights);`,
    `pathfinder.set_diagonal(Diagonal::${variant(diagonal)});`,
    heuristic !== null && `pathfinder.set_heuristic(Heuristic::${variant(heuristic)});`,
    size > 1 && `pathfinder.set_size(${size})?;`,
    tiling !== "squares" && `pathfinder.set_tiling(${rustTiling(tiling)})?;`,
    scene.links.length > 0 && `pathfinder.add_links([\n${scene.links.map(rustLink).join("\n")}\n])?;`,
    `\n${rustQuestion(scene)}`,
    "Ok(())",
  ]
    .filter(Boolean)
    .join("\n");
  const names = ["Crowd", "Diagonal", "Error", "Finder", "Grid", "Heuristic", "Hex", "Link", "Pathfinder", "Tiling"];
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
  const { view, budget, units, radius, sight, orders } = scene.settings;
  const [start, goal, size] = [object(scene.start), object(scene.goal), unitSize(scene.settings)];
  const find = `const path = pathfinder.findPath(${start}, ${goal});`;
  const result = 'path ? `cost ${path.cost.toFixed(3)}, ${path.expanded} expanded` : "no path"';
  const gather = `muster(${start}, ${units});\ncrowd.setAllGoals(${goal});`;
  const swap = `const [going, returning] = [muster(${start}, ${units >> 1}), muster(${goal}, ${units >> 1})];
for (let index = 0; index < Math.min(going.length, returning.length); index++) {
  crowd.setGoal(going[index].id, returning[index].tile);
  crowd.setGoal(returning[index].id, going[index].tile);
}`;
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
    walk: `const walk = pathfinder.findWalk(${middles(scene).map(object).join(", ")}, { radius: ${radius} });
console.log(walk ? \`cost \${walk.cost.toFixed(3)}\` : "no path");`,
    sight: `console.log(\`\${pathfinder.fieldOfView(${start}, ${sight}, "#").length} tiles in sight\`);`,
    crowd: `const crowd = new Crowd(pathfinder);
function muster(centre, count) {
  const units = [];
  for (const tile of pathfinder.range(centre, Infinity) ?? []) {
    if (units.length === count) break;
    try {
      units.push({ id: crowd.add(tile${size > 1 ? `, { size: ${size} }` : ""}), tile });
    } catch {
      // There is no room for it here.
    }
  }
  return units;
}
${orders === "swap" ? swap : gather}
let moves = 0;
for (let turn = 0; turn < ${CROWD_TURNS}; turn++) moves += crowd.step();
console.log(\`\${crowd.units().length} units made \${moves} moves\`);`,
  }[view];
}

export function javaScript(scene: Scene): string {
  const weights = Object.entries(scene.weights).map(([letter, weight]) => `"${letter}": ${weight}`);
  const settings = Object.entries({ ...movement(scene.settings), size: pathfinderSize(scene) })
    .filter(([, value]) => value !== null && value !== 1 && value !== "squares")
    .map(([name, value]) => `${name}: ${JSON.stringify(value)},`);
  const links = scene.links.map(({ kind, from, to, cost = 1 }) => {
    const price = hasCost(kind) ? `, cost: ${cost}` : "";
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
