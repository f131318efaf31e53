import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { type Browser, chromium } from "playwright-core";
import type { Point } from "tilepath";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
export const ROOT = join(PACKAGE, "../..");

export const at = (x: number, y: number): Point => ({ x, y });

/** Seeded whole numbers below a bound. */
export function random(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

/** An empty folder that lasts as long as the process. */
export function scratch(): string {
  const folder = mkdtempSync(join(tmpdir(), "tilepath-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function output(cwd: string, command: string, ...options: string[]): Promise<string> {
  return (await promisify(execFile)(command, options, { cwd })).stdout;
}

export function launch(): Promise<Browser> {
  const onPath = (): string => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath: process.env["CHROMIUM"] ?? onPath(), args: ["--disable-gpu", "--disable-quic"] });
}
