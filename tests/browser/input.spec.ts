import type { Page } from "@playwright/test";
import { expect, expectTurn, PHONE, pressPad, test } from "./harness";
import { BUTTONS, button, corridor, expectAt, level, lineOf, open, type } from "./zbieracz";

/** Collects the moves in the messages of one type that a page sends. */
function sentBy(page: Page, type: string) {
  const sent = [];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => {
      const message = JSON.parse(String(payload));
      if (message.type === type) sent.push(message.move);
    }),
  );
  return sent;
}

/** Gives a repeat time to send more moves, then checks that a final wait is the only new one. */
async function expectNoMoreMoves(page: Page, moves: string[]) {
  const before = [...moves];
  await page.clock.runFor(3000);
  await type(page, ".");
  await expect.poll(() => moves).toEqual([...before, "wait"]);
}

test.describe("a held key", () => {
  test.beforeEach(({ page }) => page.clock.install());

  test("walks on, and stops when it is released", async ({ page, server }) => {
    const moves = sentBy(page, "move");
    await open(page, server, corridor(`!${"_".repeat(200)}E`));
    await page.keyboard.down("d");
    await expect.poll(() => moves.length).toBeGreaterThan(3);
    await page.keyboard.up("d");
    await expect(async () =>
      expect(await page.getByTestId("turn").innerText()).toBe(`${moves.length}`),
    ).toPass();
    await expectNoMoreMoves(page, moves);
  });

  test("does not carry into the next life", async ({ page, server }) => {
    const moves = sentBy(page, "move");
    await open(page, server, level(["!____E", "MMM_MM"]));
    await page.keyboard.down("ArrowRight");
    await expect(page.getByTestId("lives")).toHaveText("2");
    await expect(page.getByRole("log")).toContainText("You fell into the abyss.");
    // A second `down` is what the keyboard's auto-repeat sends.
    await page.keyboard.down("ArrowRight");
    await expectNoMoreMoves(page, moves);
    expect(moves).toEqual(["right", "right", "right", "wait"]);
  });

  test("does not carry into the next level", async ({ page, server }) => {
    const moves = sentBy(page, "move");
    await server.upload("next", corridor("!____E"));
    await open(page, server, corridor("!_E", { next: "next" }));
    await page.keyboard.down("ArrowRight");
    await button(page, "Next level").click();
    await page.keyboard.down("ArrowRight");
    await expectNoMoreMoves(page, moves);
    expect(moves).toEqual(["right", "right", "wait"]);
  });
});

test("a jump button shows its arc, and sliding off it cancels", async ({ page, server }) => {
  const moves = sentBy(page, "move");
  await open(page, server, corridor("!_______E"));
  const picture = () =>
    page.locator(".board").evaluate((board: HTMLCanvasElement) => board.toDataURL());
  await expect.poll(async () => (await picture()).length).toBeGreaterThan(20_000);
  const plain = await picture();

  await button(page, "Jump right").hover();
  await expect.poll(async () => (await picture()) === plain).toBe(false);
  await page.mouse.down();
  await page.mouse.move(5, 5);
  await page.mouse.up();
  await expect.poll(async () => (await picture()) === plain).toBe(true);

  await button(page, "Jump right").click();
  await expectAt(page, 3, 5);
  expect(moves).toEqual(["jump-right"]);
});

test("a click on a cell of the floor walks there", async ({ page, server }) => {
  await open(page, server, level(["_________", "!_______E", "MMMMMMMMM"]));
  await page.locator(".board").click();
  await expectAt(page, 5, 2);
});

test("a gamepad plays, and steers a dialog", async ({ page, server }) => {
  await server.upload("next", corridor("!_E", { title: "Onwards" }));
  await open(page, server, corridor("!_E", { next: "next" }));
  const [A, B] = [0, 1];
  await pressPad(page, B);
  await expect(button(page, "Next level")).toBeFocused();
  await pressPad(page, A);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Onwards");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a level is won by touch, with everything in view", async ({ page }) => {
    await page.goto("/");
    await button(page, "Play now").tap();
    await expectTurn(page, 0);
    for (const name of [...Object.values(BUTTONS), "Undo", "Hint", "Menu", "Show the whole view"]) {
      await expect(button(page, name)).toBeInViewport({ ratio: 1 });
      const { width, height } = await button(page, name).boundingBox();
      expect(Math.min(width, height), name).toBeGreaterThanOrEqual(44);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    const cell = () =>
      page
        .locator(".board")
        .evaluate(
          (board: HTMLCanvasElement) => board.getContext("2d").getTransform().a / devicePixelRatio,
        );
    await expect.poll(cell).toBeGreaterThanOrEqual(24);
    await button(page, "Show the whole view").tap();
    await expect.poll(cell).toBeLessThan(24);
    await button(page, "Show the whole view").tap();

    for (const letter of lineOf("01-first-steps")) await button(page, BUTTONS[letter]).tap();
    await expect(page.getByRole("dialog", { name: "Level won!" })).toBeVisible();
  });
});
