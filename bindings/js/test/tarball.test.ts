import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { type TestContext, after, before, test } from "node:test";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import type { Browser } from "playwright-core";
import { build, createServer, preview } from "vite";
import webpack from "webpack";
import { PACKAGE, ROOT, launch, output, scratch } from "./support.js";

const root = scratch();
let browser: Browser;

/** Prints "2 4", given `Grid`, `Pathfinder` and `readCsv`. */
const ASK = `const cost = (grid) => new Pathfinder(grid).findPath({ x: 0, y: 0 }, { x: 2, y: 0 }).cost;
const answer = () => cost(Grid.fromText("...")) + " " + cost(readCsv("0,1,0\\n0,0,0"));`;
const imports = (ending = ""): string =>
  `import { Grid, Pathfinder } from "tilepath${ending}"; import { readCsv } from "tilepath/formats${ending}"; ${ASK}`;
const INITS = 'import { init } from "tilepath/lean"; import { init as initFormats } from "tilepath/formats/lean";';
const PRINT = "console.log(answer());";
/** The message is posted before the worker has loaded. */
const askWorker = (worker: string): string =>
  `const worker = new Worker(${worker}); worker.onmessage = ({ data }) => console.log(data); worker.postMessage(0);`;
const DIST = "/node_modules/tilepath/dist";

const FILES = {
  "package.json": '{"type": "module"}',
  "main.js": imports() + PRINT,
  "main.cjs": `const { Grid, Pathfinder } = require("tilepath"), { readCsv } = require("tilepath/formats"); ${ASK} ${PRINT}`,
  "worker.js": `${imports()} onmessage = () => postMessage(answer());`,
  "boss.js": askWorker('new URL("./worker.js", import.meta.url), { type: "module" }'),
  "lean-node.js": `import { readFileSync } from "node:fs"; ${INITS} ${imports("/lean")}
    const bytes = (name) => readFileSync(new URL(import.meta.resolve(name)));
    try { answer(); } catch (error) { console.log(error.message); }
    await init(new Uint8Array(9)).catch((error) => console.log(error.message.split(":")[0]));
    await Promise.all([init(bytes("tilepath/tilepath.wasm")), initFormats(bytes("tilepath/formats.wasm"))]); ${PRINT}`,
  "lean.js": `import core from "tilepath/tilepath.wasm?url"; import formats from "tilepath/formats.wasm?url";
    ${INITS} ${imports("/lean")} Promise.all([init(core), initFormats(formats)]).then(() => { ${PRINT} });`,
  ...Object.fromEntries(["main", "boss", "lean"].map((name) => [`${name}.html`, `<script type="module" src="/${name}.js"></script>`])),
};

before(async () => {
  const tarball = (await output(PACKAGE, "npm", "pack", "--silent", "--pack-destination", root)).trim();
  for (const [name, text] of Object.entries(FILES)) writeFileSync(`${root}/${name}`, text);
  await output(root, "npm", "install", "--offline", "--no-audit", `./${tarball}`);
  browser = await launch();
});
after(() => browser.close());

async function printed(address: string): Promise<string> {
  const page = await browser.newPage();
  try {
    const message = page.waitForEvent("console", { predicate: (it) => it.type() === "log", timeout: 120_000 });
    await page.goto(address, { waitUntil: "commit" });
    return (await message).text();
  } finally {
    await page.close();
  }
}

/** Serves the folder as it is, and checks that each page prints the answer. */
async function checkPages(context: TestContext, pages: string[]): Promise<void> {
  const server = await preview({ root, configFile: false, logLevel: "error", build: { outDir: root }, preview: { port: 0 } });
  context.after(() => server.close());
  for (const html of pages) {
    writeFileSync(`${root}/page.html`, html);
    assert.equal(await printed(`${server.resolvedUrls!.local[0]}page.html`), "2 4", html);
  }
}

test("under Node it can be imported and required", async () => {
  for (const program of ["main.js", "main.cjs"]) assert.equal(await output(root, process.execPath, program), "2 4\n");
});

test("the lean entries take bytes, and say so when they have none", async () => {
  assert.deepEqual((await output(root, process.execPath, "lean-node.js")).split("\n"), [
    'await init(...) from "tilepath/lean" before you use it', "tilepath/lean cannot load its .wasm file", "2 4", "",
  ]);
});

test("esbuild bundles it with no configuration, for a page, a worker and Node", async (context) => {
  for (const format of [undefined, "esm"] as const) {
    buildSync({ absWorkingDir: root, entryPoints: ["main.js", "worker.js"], bundle: true, format, outdir: `esbuild-${format ?? "default"}` });
  }
  buildSync({ absWorkingDir: root, entryPoints: ["main.js"], bundle: true, platform: "node", outfile: "esbuild.cjs" });
  assert.equal(await output(root, process.execPath, "esbuild.cjs"), "2 4\n");
  await checkPages(context, [
    '<script src="/esbuild-default/main.js"></script>',
    '<script type="module" src="/esbuild-esm/main.js"></script>',
    `<script>${askWorker('"/esbuild-default/worker.js"')}</script>`,
    `<script>${askWorker('"/esbuild-esm/worker.js", { type: "module" }')}</script>`,
  ]);
});

test("webpack bundles it with no configuration, for a page and a worker", async (context) => {
  const compiler = webpack({ mode: "production", context: root, entry: { main: "./main.js", boss: "./boss.js" }, output: { path: `${root}/webpack` } });
  const stats = await promisify(compiler.run.bind(compiler))();
  assert.deepEqual(stats?.compilation.errors, []);
  await checkPages(context, ["main", "boss"].map((name) => `<script src="/webpack/${name}.js"></script>`));
});

test("a script tag needs no bundler", async (context) => {
  await checkPages(context, [
    `<script src="${DIST}/tilepath-formats.global.js"></script><script>const { Grid, Pathfinder, readCsv } = tilepath; ${ASK} ${PRINT}</script>`,
    `<script src="${DIST}/tilepath.global.js"></script>
    <script>const { Grid, Pathfinder } = tilepath, readCsv = () => Grid.fromText("010\\n000"); ${ASK} ${PRINT}</script>`,
    `<script type="module">import { Grid, Pathfinder } from "${DIST}/index.js"; import { readCsv } from "${DIST}/formats/index.js"; ${ASK} ${PRINT}</script>`,
  ]);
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

test("Vite serves and builds it with no configuration, for a page, a worker and the lean entries", async (context) => {
  const pages = ["main.html", "boss.html", "lean.html"];
  const settings = { root, configFile: false, logLevel: "error", server: { port: 0 }, preview: { port: 0 } } as const;
  const served = await (await createServer({ ...settings, optimizeDeps: { entries: pages } })).listen();
  context.after(() => served.close());
  await build({ ...settings, build: { rolldownOptions: { input: pages.map((page) => `${root}/${page}`) } } });
  const built = await preview(settings);
  context.after(() => built.close());
  for (const server of [served, built]) {
    for (const page of pages) assert.equal(await printed(server.resolvedUrls!.local[0] + page), "2 4", page);
  }
});

test("without the editor formats, the lean entry does not grow past its budget", (context) => {
  const scripts = readdirSync(`${PACKAGE}/dist`).filter((name) => /^[^.]+\.js$/.test(name)).map((name) => `dist/${name}`);
  const files = [...scripts, "generated/core/raw.js", "generated/core/raw_bg.wasm"];
  const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(`${PACKAGE}/${name}`), { level: 9 }).length, 0);
  context.diagnostic(`${bytes} bytes gzipped`);
  assert.ok(bytes < 1_100_000, `${bytes} bytes`);
});
