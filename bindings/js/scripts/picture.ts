// Takes the README's picture of the playground.

import { build, preview } from "vite";
import { PACKAGE, ROOT, launch, scratch } from "../test/support.js";

const settings = { root: `${PACKAGE}/playground`, logLevel: "error", build: { outDir: scratch() }, preview: { port: 0 } } as const;
await build(settings);
const [browser, server] = await Promise.all([launch(), preview(settings)]);
const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
await page.goto(server.resolvedUrls!.local[0]!);
// The engine optimises the module only once it has run for a while, and the picture shows a time.
for (let round = 0; round < 20; round++) {
  for (const finder of ["jps", "astar"]) {
    await page.selectOption("#finder", finder);
    await page.waitForTimeout(100);
  }
}
await page.screenshot({ path: `${ROOT}/docs/images/playground.png` });
await Promise.all([browser.close(), server.close()]);
