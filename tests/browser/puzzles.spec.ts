// The puzzles, their medals, and the daily one.

import type { Page } from "@playwright/test";
import { expect, expectAccessible, expectTurn, PHONE, test } from "./harness";
import type { Server } from "./server";
import { BUTTONS, button, level, open, type } from "./zbieracz";

const DAY = 24 * 60 * 60 * 1000;

/** Expects every cell of the board to be on the canvas, and the canvas and the moves on the screen. */
async function expectWhole(page: Page, { width, height }: { width: number; height: number }) {
  const board = page.getByRole("img", { name: "The board" });
  await expect(board).toBeInViewport({ ratio: 1 });
  await expect(button(page, "Wait")).toBeInViewport({ ratio: 1 });
  const margin = () =>
    board.evaluate(
      (canvas: HTMLCanvasElement, [width, height]) => {
        const { a: cell, e: x, f: y } = canvas.getContext("2d").getTransform();
        const [right, bottom] = [x + (width + 1) * cell, y + (height + 1) * cell];
        const isDrawn = cell / devicePixelRatio >= 16;
        return isDrawn
          ? Math.min(x + cell, y + cell, canvas.width - right, canvas.height - bottom)
          : -1;
      },
      [width, height],
    );
  await expect.poll(margin).toBeGreaterThanOrEqual(0);
}

async function solutionOf(server: Server, { pack, name }: { pack: string; name: string }) {
  return (await server.api("POST", `levels/${name}/solve?pack=${pack}`)).line as string;
}

async function tap(page: Page, line: string) {
  for (const letter of line) await button(page, BUTTONS[letter]).tap();
}

test("he is stuck in the third chapter, and next morning pastes his daily result to a friend", async ({
  server,
  anotherBrowser,
}) => {
  const phone = await anotherBrowser({ ...PHONE, timezoneId: "UTC", reducedMotion: "reduce" });
  const now = Date.now();
  await phone.clock.setSystemTime(now - DAY);
  await phone.goto("/");
  await phone.getByLabel("Nickname").fill("Ada");
  await phone.getByRole("link", { name: /Fuses and regrowth/ }).tap();
  await expect(phone.getByRole("heading", { name: "Forge" })).toBeVisible();
  await expectAccessible(phone);

  // The chapter is open, although he has won nothing.
  const puzzles = await server.api("GET", "levels?pack=zbieracz-puzzles");
  const puzzle = puzzles.filter(({ theme }) => theme === "forge")[1];
  await button(phone, `Play ${puzzle.title}`).tap();
  await expectTurn(phone, 0);
  await expectWhole(phone, puzzle);
  const id = phone.url().split("/").at(-1);
  const { spoiler } = await server.api("GET", `sessions/${id}/spoiler`);
  await expect(phone.getByText(spoiler)).toHaveCount(0);

  await tap(phone, ".");
  await expectTurn(phone, 1);
  await button(phone, "Undo").tap();
  await expectTurn(phone, 0);
  await button(phone, "Hint").tap();
  await expect(phone.getByRole("dialog").getByText(spoiler)).toBeVisible();
  await expectAccessible(phone);
  await button(phone, "Back to the board").click();
  await expect(phone.getByRole("dialog")).toHaveCount(0);
  await type(phone, await solutionOf(server, puzzle));

  // Neither the undo nor the spoiler has cost him anything.
  await expect(phone.getByText("This win counts in the rankings.")).toBeVisible();
  const medals = phone.getByRole("list", { name: "Medals" }).getByRole("listitem");
  await expect(medals.filter({ hasText: "Shortest" })).toContainText("Yours");
  await expectAccessible(phone);
  await button(phone, "Next level").click();
  await phone.getByRole("link", { name: "Other puzzles" }).click();
  await expect(phone.getByRole("img", { name: /^Medals: Solved,.*Shortest$/ })).toBeVisible();
  await phone.getByRole("link", { name: "Front page" }).tap();
  await expect(phone.getByRole("img", { name: "Solved: 1 of 8" })).toBeVisible();

  // The front page has stayed open all night.
  const date = new Date(now).toISOString().slice(0, 10);
  const daily = await server.api("GET", `daily/${date}`);
  await expect(button(phone, "Solve it")).toBeVisible();
  await phone.clock.setSystemTime(new Date(`${date}T08:00Z`));
  const loaded = phone.waitForResponse(`**/api/daily/${date}`);
  await phone.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await loaded;
  await button(phone, "Solve it").tap();
  await expect(phone.getByRole("heading", { name: daily.title })).toBeVisible();
  await expectWhole(phone, daily);
  await type(phone, await solutionOf(server, daily));

  // Over plain HTTP a browser has no clipboard API.
  await phone.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await button(phone, "Copy your result").click();
  await expect(button(phone, "Copied")).toBeVisible();
  const chat = await phone.context().newPage();
  await chat.setContent("<textarea></textarea>");
  await chat.getByRole("textbox").press("ControlOrMeta+v");
  const pasted = (await chat.getByRole("textbox").inputValue()).split("\n");
  expect(pasted).toEqual([
    `Plansza puzzle ${date}`,
    expect.stringMatching(`^🏅(💎|⚪)⚡ ${daily.best} turns$`),
    `${server.url}/daily/${date}`,
  ]);
  await phone.getByRole("link", { name: "Rankings" }).click();
  await expect(phone.getByText("1 day in a row")).toBeVisible();
  await expect(phone.getByRole("link", { name: /: Solved/ })).toHaveAttribute("aria-current");
  await expectAccessible(phone);

  const friend = await anotherBrowser();
  await friend.goto(pasted[2]);
  await expect(button(friend, "Solve it")).toBeVisible();
  await friend.getByRole("row", { name: /Ada/ }).first().getByRole("link").click();
  await expect(friend.getByText("That would give away a daily puzzle.")).toBeVisible();
});

test("a board of 16 x 14 is whole on any screen, and a move is hinted only after the spoiler", async ({
  page,
  server,
}) => {
  const rows = [...Array(12).fill("_".repeat(16)), `!1${"_".repeat(13)}E`, "M".repeat(16)];
  await open(page, server, level(rows, { best: "8", undo: "free", spoiler: "Leap." }));
  for (const [width, height] of [
    [1280, 800],
    [1366, 650],
    [360, 740],
    [320, 568],
    [568, 320],
  ]) {
    await page.setViewportSize({ width, height });
    await expectWhole(page, { width: 16, height: 14 });
  }

  await page.keyboard.press("h");
  await expect(page.getByText("Leap.")).toBeVisible();
  await expect(page.getByText("Practice")).toHaveCount(0);
  await button(page, "Show the next move").click();
  await expect(page.getByText(/^Hint: /)).toBeVisible();
  await type(page, "r".repeat(15));
  await expect(page.getByText("a win earns no medal")).toBeVisible();
  await button(page, "Play again for medals").click();
  await expectTurn(page, 0);
  await type(page, "r".repeat(15));
  await expect(page.getByRole("list", { name: "Medals" }).getByRole("listitem")).toHaveText([
    /Solved.*Yours/,
    /All gems.*Yours/,
    /Shortest.*Turns: 8/,
  ]);
});

test("a puzzle says where its teleport leads, and when a gem is back", async ({ page, server }) => {
  const rows = ["T!K__E", "MMMMMM"];
  await open(page, server, level(rows, { undo: "free" }).replace("T;", "T(3,1);"));
  const teleport = page.getByText("The teleport at 1, 1 leads to 3, 1");
  await expect(teleport).toContainText("which is blocked");
  await type(page, "r");
  await expectTurn(page, 1);
  await expect(teleport).not.toContainText("which is blocked");
  await open(page, server, level(["!3__E", "MMMMM"], { undo: "free" }));
  await type(page, "rr");
  await expect(page.getByText("will appear in column 2, row 1. Turns left: 29.")).toBeAttached();
});
