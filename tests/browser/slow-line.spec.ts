// Play over a network that delays or drops traffic. How fast it is, is for slow-line.bench.ts.

import type { Page } from "@playwright/test";
import { expect, expectTurn, test } from "./harness";
import type { NetworkProxy } from "./proxy";
import { clickColumn, figureColumn, readTrace, startTracing, untilIdle } from "./trace";
import { button, corridor, expectAt, level, open, type } from "./zbieracz";

const MEADOW = "9;1\nT;T;T;T;T;T;T;T;T\n1;1 35\n";

const expectFigureAt = (page: Page, column: number) =>
  expect.poll(() => figureColumn(page)).toBe(column);
const expectMovesSent = (page: Page, count: number) =>
  expect.poll(async () => (await readTrace(page)).moves.length).toBe(count);

test.beforeEach(({ page }) => startTracing(page));

test.describe("while no answer comes", () => {
  /** Stops the page's clock too, so that it never tires of waiting. */
  async function holdAnswers(page: Page, network: NetworkProxy) {
    await untilIdle(page);
    await page.clock.pauseAt(Date.now() + 20_000);
    network.stall("answers");
  }
  async function letAnswersThrough(page: Page, network: NetworkProxy, turn: number) {
    network.restore();
    await expectTurn(page, turn);
    await page.clock.resume();
    await untilIdle(page);
  }

  test.beforeEach(({ page }) => page.clock.install());

  for (const [game, file] of Object.entries({
    Zbieracz: level(["_________", "!_______E", "MMMMMMMMM"]),
    Osadnik: MEADOW,
  })) {
    test(`a held key walks three cells in ${game}, and no more after its release`, async ({
      page,
      server,
      network,
    }) => {
      await open(page, server, file, { through: network });
      await holdAnswers(page, network);
      await page.keyboard.down("ArrowRight");
      await page.clock.runFor(32);
      expect(await figureColumn(page)).toBeGreaterThan(1);
      await page.clock.runFor(1500);
      await page.keyboard.up("ArrowRight");
      await expectFigureAt(page, 4);
      await expectTurn(page, 0);

      await letAnswersThrough(page, network, 3);
      const { figure, moves } = await readTrace(page);
      const columns = figure.map(({ column }) => column);
      expect(columns, "he never goes back").toEqual(columns.toSorted());
      expect([columns.at(-1), moves.length]).toEqual([4, 3]);
    });

    test(`a click starts a walk in ${game}`, async ({ page, server, network }) => {
      await open(page, server, file, { through: network });
      await holdAnswers(page, network);
      await clickColumn(page, 7);
      await page.clock.runFor(1000);
      await expectFigureAt(page, 4);
      await expectMovesSent(page, 3);
      network.restore();
      await page.clock.resume();
      await expectTurn(page, 6);
      await expectFigureAt(page, 7);
    });
  }

  test("the score waits, though the figure has passed a gem", async ({ page, server, network }) => {
    await open(page, server, corridor("!1__E"), { through: network });
    await holdAnswers(page, network);
    await type(page, "rr");
    await page.clock.runFor(500);
    await expectFigureAt(page, 3);
    await expect(page.getByTestId("score")).toHaveText("0");
    await letAnswersThrough(page, network, 2);
    await expect(page.getByTestId("score")).toHaveText("100");
  });

  test("moves sent ahead stop at a hidden teleport", async ({ page, server, network }) => {
    const file = level(["!?______E", "MMMMMMMMM"]).replace("?", "N(T(7,1))");
    await open(page, server, file, { through: network });
    await holdAnswers(page, network);
    await page.keyboard.down("ArrowRight");
    await page.clock.runFor(1000);
    await expectMovesSent(page, 3);
    await letAnswersThrough(page, network, 1);
    await expectAt(page, 7, 1);
    await type(page, ".");
    await expectTurn(page, 2);
    await expectAt(page, 7, 1);
  });

  test("a repeat goes ahead, and ends without a word when its offer does", async ({
    page,
    server,
    network,
  }) => {
    await open(page, server, `${MEADOW}De 1;1\nDe 1;1\n`, { through: network });
    await untilIdle(page);
    await button(page, "Here").click();
    await expect(button(page, "Repeat: Take plank")).toBeVisible();
    await holdAnswers(page, network);
    await button(page, "Repeat: Take plank").click();
    await page.clock.runFor(1000);
    await expectMovesSent(page, 3);
    await letAnswersThrough(page, network, 2);
    await expect(
      page.getByRole("region", { name: "Load" }).getByRole("button"),
    ).toHaveAccessibleName(/^Plank\s×\s2,/);
    await expect(page.locator(".note.bad")).toHaveCount(0);
  });

  test("taps beside the door are not played on the next level", async ({
    page,
    server,
    network,
  }) => {
    await server.upload("next", corridor("!_______E"));
    await open(page, server, corridor("!E", { next: "next" }), { through: network });
    await holdAnswers(page, network);
    await type(page, "rrrrrr");
    await letAnswersThrough(page, network, 1);
    await button(page, "Next level").click();
    await type(page, ".");
    await expectTurn(page, 1);
    await expectAt(page, 1, 5);
  });
});

test("a guest's offline keys are dropped if the host restarts", async ({
  page: guest,
  server,
  network,
  anotherBrowser,
}) => {
  const host = await anotherBrowser();
  const { invite } = await open(host, server, corridor("!_______E"));
  await guest.goto(`${network.url}/play/${(await server.newSession({ invite })).id}`);
  await type(host, "r");
  await expectTurn(guest, 1);

  network.disconnect();
  await expect(guest.getByText("Offline")).toBeVisible();
  await type(guest, "rr");
  await button(host, "Restart").click();
  await host.getByRole("dialog").getByRole("button", { name: "Restart" }).click();
  await expectTurn(host, 0);
  network.restore();
  await expect(guest.getByRole("log")).toContainText("so that move was dropped");
  await type(guest, ".");
  await expectTurn(guest, 1);
  await expectAt(guest, 1, 5);
});

test("a silent line is told of, and only three of twenty moves are made", async ({
  page,
  server,
  network,
}) => {
  await open(page, server, corridor(`!${"_".repeat(22)}E`), { through: network });
  await untilIdle(page);
  network.stall();
  await type(page, "r".repeat(20));
  await expect(page.getByText("Offline")).toBeVisible();
  await expect(page.getByRole("log")).toContainText("There is no connection");
  await expectFigureAt(page, 1);
  network.restore();
  await expectTurn(page, 3);
  await type(page, ".");
  await expectTurn(page, 4);
  await expectAt(page, 4, 5);
});
