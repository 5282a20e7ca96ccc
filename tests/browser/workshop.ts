// Helpers that use the editor as an author would.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, test } from "./harness";

type Cell = [column: number, row: number];

export const SMALL = "# mine\n4\n3\n_;_;_;_ # sky\n!;_;_;E\nM;M;M;M\n";
export const SMALL_SIZE: Cell = [4, 3];

export const button = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true });
export const board = (page: Page) => page.getByRole("application", { name: "The board" });
export const checks = (page: Page) => page.getByRole("region", { name: "Checks" });
export const text = (page: Page) => page.getByRole("textbox", { name: "The level file" });

export async function startDraft(page: Page, game: "Zbieracz" | "Osadnik") {
  await page.goto("/editor");
  await button(page, `New level: ${game}`).click();
  await expect(board(page)).toBeVisible();
}

/** Opens the dialog in which an admin publishes the level into a pack. */
export async function publishIntoPack(page: Page) {
  await button(page, "Publish").click();
  await button(page, "As an admin, into a pack").click();
}

export async function openFile(page: Page, name: string, file: string | Buffer) {
  await page.goto("/editor");
  const upload = { name, mimeType: "text/plain", buffer: Buffer.from(file) };
  await page.locator("input[type=file]").setInputFiles(upload);
  await expect(board(page)).toBeVisible();
}

/** A cell on the screen, with the whole board in view. Fractions are relative to its middle. */
export async function pointOf(page: Page, [column, row]: Cell, [width, height] = [20, 12]) {
  await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
  const box = await board(page).boundingBox();
  if (!box) throw new Error("there is no board");
  const size = Math.floor(Math.min((box.width - 24) / width, (box.height - 24) / height, 56));
  const x = box.x + box.width / 2 + (column - 0.5 - width / 2) * size;
  return [x, box.y + box.height / 2 + (row - 0.5 - height / 2) * size] as const;
}

export async function drag(page: Page, from: Cell, to = from, size?: Cell) {
  await page.mouse.move(...(await pointOf(page, from, size)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOf(page, to, size)));
  await page.mouse.up();
}

export async function paint(page: Page, brush: string, from: Cell, to = from, size?: Cell) {
  await page.locator(".brush-groups").getByRole("button", { name: brush, exact: true }).click();
  await drag(page, from, to, size);
}

export async function downloaded(page: Page, from = button(page, "Download")) {
  const [download] = await Promise.all([page.waitForEvent("download"), from.click()]);
  const chunks = await (await download.createReadStream()).toArray();
  return { name: download.suggestedFilename(), bytes: Buffer.concat(chunks) };
}

/**
 * Writes the files, and drops `paths` on the page: by default, the folders and files at the top.
 * A path that ends with a slash is an empty folder.
 */
export async function drop(
  page: Page,
  files: Record<string, string>,
  paths = Object.keys(files).map((path) => path.split("/")[0] ?? ""),
) {
  const root = test.info().outputPath("dropped");
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(root, `${path}x`)), { recursive: true });
    if (!path.endsWith("/")) writeFileSync(join(root, path), contents);
  }
  const dropped = [...new Set(paths)].map((path) => join(root, path));
  const data = { items: [], files: dropped, dragOperationsMask: 1 };
  const browser = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
}
