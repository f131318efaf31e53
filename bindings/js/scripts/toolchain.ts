// Finds or installs a Rust that can compile to WebAssembly.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";

export const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.90";

function succeeds(command: string, ...options: string[]): boolean {
  return spawnSync(command, options, { stdio: "ignore", timeout: 600_000 }).status === 0;
}

function hasTarget(): boolean {
  const options = ["--print", "target-libdir", "--target", TARGET];
  const folder = spawnSync("rustc", options, { encoding: "utf8" });
  return folder.status === 0 && existsSync(folder.stdout.trim());
}

/** The environment in which `cargo` has the target: rustup's if it can, else conda-forge's. */
export function wasmEnvironment(): NodeJS.ProcessEnv {
  if (hasTarget()) return process.env;
  const prefix = resolve("target/toolchain");
  if (!existsSync(`${prefix}/lib/rustlib/${TARGET}`)) {
    console.log(`Installing Rust's target ${TARGET}`);
    if (succeeds("rustup", "target", "add", TARGET) && hasTarget()) return process.env;
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
    if (!succeeds("micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", ...packages)) {
      throw new Error(`neither rustup nor micromamba could install Rust's target ${TARGET}`);
    }
  }
  return { ...process.env, PATH: `${prefix}/bin${delimiter}${process.env["PATH"]}` };
}
