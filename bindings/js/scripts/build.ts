// Builds the package: Rust to generated/, and TypeScript to dist/.

import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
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
    `--remap-path-prefix=${homedir()}=~`,
    `--remap-path-prefix=${process.cwd().replace(/.bindings.js$/, "")}=tilepath`,
  ].join("\u001f"),
});
for (const name of MODULES) {
  const module = `target/${TARGET}/release/tilepath_${name}.wasm`;
  run("cargo", ["run", "--locked", "--quiet", "-p", "bindgen", "--", module, `generated/${name}`]);
}
rmSync("dist", { recursive: true, force: true });
run(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "src"]);
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(`../../${licence}`, licence);
