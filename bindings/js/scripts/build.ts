// Builds the package: Rust to generated/, and TypeScript to dist/.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { buildSync } from "esbuild";
import { TARGET, wasmEnvironment } from "./toolchain.js";

const MODULES = ["core", "formats"];

function run(command: string, options: string[], env: NodeJS.ProcessEnv = process.env): void {
  execFileSync(command, options, { stdio: "inherit", env });
}

// One build makes both modules, so the library is compiled once. Its panic messages hold paths,
// which are shortened so that the package does not name the builder's home.
const packages = MODULES.flatMap((name) => ["-p", `tilepath-${name}`]);
run("cargo", ["build", "--locked", "--release", "--target", TARGET, "--target-dir", "target", ...packages], {
  ...wasmEnvironment(),
  CARGO_ENCODED_RUSTFLAGS: [
    "-Ctarget-feature=+simd128",
    `--remap-path-prefix=${homedir()}=~`,
    `--remap-path-prefix=${process.cwd().replace(/.bindings.js$/, "")}=tilepath`,
  ].join("\u001f"),
});
for (const name of MODULES) {
  const module = `target/${TARGET}/release/tilepath_${name}.wasm`;
  run("cargo", ["run", "--locked", "--quiet", "-p", "bindgen", "--", module, `generated/${name}`]);
  const base64 = readFileSync(`generated/${name}/raw_bg.wasm`, "base64");
  writeFileSync(`generated/${name}/inlined.js`, `export default "${base64}";\n`);
  writeFileSync(`generated/${name}/inlined.d.ts`, "declare const base64: string;\nexport default base64;\n");
}
rmSync("dist", { recursive: true, force: true });
run(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "src"]);

// A plain script tag gets one file, which defines the global `tilepath`.
for (const [name, entries] of Object.entries({ tilepath: ["index"], "tilepath-formats": ["index", "formats/index"] })) {
  const contents = entries.map((entry) => `export * from "./${entry}.js";`).join("");
  const outfile = `dist/${name}.global.js`;
  buildSync({ stdin: { contents, resolveDir: "dist" }, outfile, bundle: true, minify: true, globalName: "tilepath" });
}
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(`../../${licence}`, licence);
