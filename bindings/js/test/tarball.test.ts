import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { build, createServer, preview } from "vite";
import { PACKAGE, ROOT, launch, output, scratch } from "./support.js";

const root = scratch();
const PROGRAM = `import { Grid, Pathfinder } from "tilepath";
const cost = (grid) => new Pathfinder(grid).findPath({ x: 0, y: 0 }, { x: 2, y: 0 }).cost;
import("tilepath/formats").then(({ readCsv }) => console.log(cost(Grid.fromText("...")), cost(readCsv("0,1,0\\n0,0,0"))));`;

before(async () => {
  const tarball = (await output(PACKAGE, "npm", "pack", "--silent", "--pack-destination", root)).trim();
  writeFileSync(`${root}/package.json`, '{"type": "module"}');
  await output(root, "npm", "install", "--offline", "--no-audit", `./${tarball}`);
  writeFileSync(`${root}/main.js`, PROGRAM);
  writeFileSync(`${root}/index.html`, '<script type="module" src="/main.js"></script>');
});

test("the tarball works in an empty folder under Node", async () => {
  assert.equal(await output(root, process.execPath, "main.js"), "2 4\n");
});

test("the manual's examples have the right types, and run", async () => {
  const manual = readFileSync(`${PACKAGE}/README.md`, "utf8");
  const examples = [...manual.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);
  assert.ok(examples.length >= 3);
  for (const extension of ["js", "ts"]) writeFileSync(`${root}/manual.${extension}`, examples.join(""));
  await output(ROOT, process.execPath, `${root}/manual.js`);
  const types = ["--types", "node", "--typeRoots", `${PACKAGE}/node_modules/@types`];
  const options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", ...types];
  await output(root, `${PACKAGE}/node_modules/.bin/tsc`, ...options, "manual.ts");
});

test("it works under Vite with no configuration, served and built", async (context) => {
  const browser = await launch();
  context.after(() => browser.close());
  const settings = { root, configFile: false, logLevel: "error", server: { port: 0 }, preview: { port: 0 } } as const;
  const served = await (await createServer(settings)).listen();
  context.after(() => served.close());
  await build(settings);
  const built = await preview(settings);
  context.after(() => built.close());
  for (const server of [served, built]) {
    const page = await browser.newPage();
    const printed = page.waitForEvent("console", (message) => message.type() === "log");
    await page.goto(server.resolvedUrls!.local[0]!);
    assert.equal((await printed).text(), "2 4");
  }
});

test("without the editor formats it does not grow past 550 KB gzipped", (context) => {
  const files = ["dist", "generated/core"].flatMap((folder) =>
    readdirSync(`${PACKAGE}/${folder}`).map((name) => `${PACKAGE}/${folder}/${name}`),
  );
  const loaded = files.filter((name) => /\.(js|wasm)$/.test(name));
  const bytes = loaded.reduce((sum, name) => sum + gzipSync(readFileSync(name), { level: 9 }).length, 0);
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 550_000, `${bytes} bytes`);
});
