// Draws the client's art into the tiles from which the server makes a link's picture, and the
// manifest's icons. Run it after changing the art: npm run tiles --prefix tests/browser

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "@playwright/test";
import { createServer } from "../../client-web/node_modules/vite/dist/node/index.js";

const CLIENT = join(import.meta.dirname, "../../client-web");
const TILES = join(import.meta.dirname, "../../server/src/features/previews/tiles");

/** Runs in the page. `server/src/features/previews/picture.rs` describes the sheet's layout. */
async function drawSheet([game, codes]: [string, string]): Promise<string> {
  const [SIZE, VARIANTS] = [48, 32];
  const load = (path: string) => import(`/src/${path}.ts`);
  const [{ Pen }, { playerColour }] = [await load("board/pen"), await load("board/palette")];
  const { art, settler } = await load(`${game}/art/index`);
  const canvas = (width: number, height: number) =>
    Object.assign(document.createElement("canvas"), { width, height });
  const [sheet, tile] = [canvas(SIZE * VARIANTS, SIZE * codes.length), canvas(SIZE, SIZE)];
  const pen = new Pen(tile.getContext("2d"));
  [...codes].forEach((code, line) => {
    for (let variant = 0; variant < VARIANTS; variant++) {
      const [column, row] = [10 + (variant >> 4), 10];
      const joins = (by: number, less: number, more: number) =>
        by === 0 || (variant & (by < 0 ? less : more)) > 0;
      const codeAt = (x: number, y: number) =>
        joins(x - column, 1, 2) && joins(y - row, 4, 8) ? code : art.blank;
      pen.setViewport(SIZE, column, row);
      art.cell(pen, column, row, codeAt);
      if (code === "!" && settler) pen.stamp(settler(playerColour(0), false), column, row);
      sheet.getContext("2d")?.drawImage(tile, variant * SIZE, line * SIZE);
    }
  });
  return sheet.toDataURL().split(",")[1] ?? "";
}

test("draw the tiles and the icons", async ({ page }) => {
  const vite = await createServer({ root: CLIENT, server: { host: "127.0.0.1", port: 0 } });
  await vite.listen();
  // Any page will do that is not the client itself.
  await page.goto(`${vite.resolvedUrls?.local[0]}package.json`);
  const codes: Record<string, string> = JSON.parse(readFileSync(join(TILES, "codes.json"), "utf8"));
  for (const entry of Object.entries(codes)) {
    writeFileSync(join(TILES, `${entry[0]}.png`), await page.evaluate(drawSheet, entry), "base64");
  }
  for (const size of [192, 512]) {
    await page.setViewportSize({ width: size, height: size });
    await page.setContent(`<body style="margin:0"><img src="/icon.svg" width=${size}>`);
    await page.screenshot({ path: join(CLIENT, `public/icon-${size}.png`), omitBackground: true });
  }
  await vite.close();
});
