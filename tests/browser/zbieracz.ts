import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, expectTurn, REPO } from "./harness";
import type { NetworkProxy } from "./proxy";
import type { Server } from "./server";

export const KEYS = { l: "ArrowLeft", r: "ArrowRight", u: "ArrowUp", L: "q", R: "e", ".": "s" };
export const BUTTONS = {
  l: "Step left",
  r: "Step right",
  u: "Jump up",
  L: "Jump left",
  R: "Jump right",
  ".": "Wait",
};

/** A level file, from rows with one character a cell. `about` becomes its comments. */
export function level(rows: string[], { next = "", ...about }: Record<string, string> = {}) {
  return [
    ...Object.entries(about).map(([key, value]) => `# ${key}: ${value}`),
    rows[0].length,
    rows.length,
    ...rows.map((row) => [...row].join(";")),
    `"${next}"`,
  ].join("\n");
}

/** A floor with these cells on it, and room to jump. */
export function corridor(cells: string, about?: Record<string, string>) {
  const [air, floor] = ["_", "M"].map((symbol) => symbol.repeat(cells.length));
  return level([air, air, air, air, cells, floor], about);
}

/** The winning line of a built-in level. */
export function lineOf(name: string, pack = "zbieracz") {
  return readFileSync(join(REPO, "levels", pack, "lines", `${name}.txt`), "utf8").trim();
}

type Options = { through?: NetworkProxy; nickname?: string; clock?: string };

/** Publishes a level, and opens a new game on it. */
export async function open(page: Page, server: Server, file: string, options: Options = {}) {
  const { through, ...start } = options;
  await server.upload("cave", file);
  const session = await server.newSession({ level: "cave", ...start });
  await page.goto(`${through?.url ?? ""}/play/${session.id}`);
  await expectTurn(page, 0);
  return session;
}

/** Plays moves by keyboard, without waiting for their answers. */
export async function type(page: Page, line: string) {
  for (const letter of line) await page.keyboard.press(KEYS[letter]);
}

export function button(page: Page, name: string | RegExp) {
  return page.getByRole("button", { name, exact: true });
}

/** Expects the collector's position, as the page describes it to a screen reader. */
export function expectAt(page: Page, column: number, row: number) {
  return expect(page.getByText(`You are in column ${column}, row ${row}.`)).toBeAttached();
}
