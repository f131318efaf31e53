// The built playground in a real browser.

import assert from "node:assert/strict";
import { type TestContext, after, before } from "node:test";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import type { Point } from "tilepath";
import { type PreviewServer, build, preview } from "vite";
import { Camera } from "../playground/src/camera.js";
import { sceneIn } from "../playground/src/link.js";
import type { Scene } from "../playground/src/scene.js";
import { PACKAGE, launch, scratch } from "./support.js";

let browser: Browser;
let server: PreviewServer;

before(async () => {
  const root = `${PACKAGE}/playground`;
  const settings = { root, logLevel: "error", build: { outDir: scratch() }, preview: { port: 0 } } as const;
  await build(settings);
  [browser, server] = await Promise.all([launch(), preview(settings)]);
});
after(() => Promise.all([browser.close(), server.close()]));

/** Opens the page. The test fails if it throws, logs an error or asks another host for anything. */
export async function visit(context: TestContext, options: BrowserContextOptions = {}, fragment = ""): Promise<Page> {
  const address = server.resolvedUrls!.local[0]!;
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, ...options });
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().includes(address) || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address + fragment);
  await shows(page, "#figures", /./);
  return page;
}

export async function shows(page: Page, selector: string, text: RegExp | string): Promise<void> {
  await page.locator(selector).filter({ hasText: text }).first().waitFor();
}

export function frames(page: Page): Promise<unknown> {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

export async function figure(page: Page, label: string): Promise<number> {
  await frames(page);
  return Number((await page.locator("#figures .figure", { hasText: label }).locator("b").innerText()).replace(",", ""));
}

export async function picture(page: Page): Promise<string> {
  await frames(page);
  return page.locator("#map").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
}

/** What one of the buttons that copy offers. */
export async function copied(page: Page, button: string): Promise<string> {
  await page.getByRole("button", { name: button }).click();
  await shows(page, "#copy-note", /./);
  const text = await page.locator("#copy-text").inputValue();
  await page.getByRole("button", { name: "Done" }).click();
  return text;
}

export async function sceneOf(page: Page): Promise<Scene> {
  return (await sceneIn(new URL(await copied(page, "Share link")).hash))!;
}

/** Finds tiles in the window, so long as the whole map is in sight. */
export async function locator(page: Page): Promise<(x: number, y: number) => Point> {
  const [scene, box, camera] = [await sceneOf(page), (await page.locator("#map").boundingBox())!, new Camera()];
  camera.follow(scene, box.width, box.height);
  return (x, y) => ({ x: box.x + camera.pixelOf({ x, y }).x, y: box.y + camera.pixelOf({ x, y }).y });
}

export async function drag(page: Page, from: Point, to: Point, meanwhile?: () => Promise<void>): Promise<void> {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 2 });
  await meanwhile?.();
  await page.mouse.up();
}

export async function choose(page: Page, name: string): Promise<void> {
  await page.getByRole("radio", { name }).check();
  await frames(page);
}

export async function press(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name }).click();
  await frames(page);
}

export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

export async function swipe(page: Page, from: Point[], to: Point[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  for (const [type, fingers] of [["touchStart", from], ["touchMove", to], ["touchEnd", []]] as const) {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map((it, id) => ({ ...it, id })) });
  }
}

export async function drop(page: Page, files: Record<string, string>): Promise<void> {
  await page.evaluate((texts) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) dataTransfer.items.add(new File([text], name));
    document.querySelector("#map")!.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, files);
}
