import { join } from "node:path";
import { expect, expectTurn, REPO, test } from "./harness";
import { button, corridor, expectAt, level, open, type } from "./zbieracz";

test("a click on a cell that can't be reached says so", async ({ page, server }) => {
  await open(page, server, level(["_________", "!__M____E", "MMMMMMMMM"]));
  await page.locator(".board").click();
  await expect(page.getByRole("log")).toContainText("You can't walk there.");
  await expectAt(page, 1, 2);
});

test("a restart asks first once there is something to lose", async ({ page, server }) => {
  await open(page, server, corridor("!__E"));
  await type(page, "..");
  await expectTurn(page, 2);
  await page.keyboard.press("r");
  await expectTurn(page, 0);

  await type(page, ".".repeat(10));
  await expectTurn(page, 10);
  await page.keyboard.press("r");
  // Space is the key for waiting, so a player who has not noticed the question may press it.
  await expect(page.getByRole("dialog", { name: "Restart" })).toBeVisible();
  await page.keyboard.press("Space");
  await page.keyboard.press("Escape");
  await type(page, "rrr");
  await expect(page.getByRole("dialog")).toContainText("This win counts in the rankings.");
  await expectTurn(page, 13);
});

for (const [pack, name] of [
  ["zbieracz", "01-first-steps"],
  ["osadnik", "02-river-valley"],
]) {
  test(`the smallest phone shows nine rows of ${pack}, with no button over them`, async ({
    server,
    anotherBrowser,
  }) => {
    const viewport = { width: 320, height: 568 };
    const page = await anotherBrowser({ viewport, hasTouch: true, isMobile: true });
    await page.goto(`/play/${(await server.newSession({ pack, level: name })).id}`);
    await button(page, /^(Step|Go) right$/).tap();
    await expectTurn(page, 1);
    const board = page.locator(".board");
    const rows = (canvas: HTMLCanvasElement) =>
      canvas.height / canvas.getContext("2d").getTransform().a;
    await expect.poll(() => board.evaluate(rows)).toBeGreaterThanOrEqual(9);

    const { y, height } = await board.boundingBox();
    await expect(button(page, "Show the whole view")).toBeVisible();
    for (const control of await page
      .locator(".hud button, .controls button:not(li *):visible")
      .all()) {
      const box = await control.boundingBox();
      const what = await control.getAttribute("title");
      expect(box.y + box.height <= y + 1 || box.y >= y + height - 1, what).toBe(true);
      expect(Math.min(box.width, box.height), what).toBeGreaterThanOrEqual(44);
      await expect(control).toBeInViewport({ ratio: 0.99 });
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  });
}

test("without popovers, a toast is still drawn over a dialog", async ({ page, server }) => {
  await page.addInitScript(() => delete HTMLElement.prototype.togglePopover);
  await open(page, server, corridor("!__E"));
  await button(page, "Menu").click();
  await server.kill();
  await button(page, "Save to a file").click();
  await expect(page.getByRole("dialog").getByText("The server can't be reached.")).toBeVisible();
});

test("sound comes back after iOS has interrupted it", async ({ page, server }) => {
  await page.addInitScript(() => {
    Object.defineProperty(AudioContext.prototype, "state", { value: "interrupted" });
    AudioContext.prototype.resume = async () => document.body.setAttribute("data-resumed", "");
  });
  await open(page, server, corridor("!__E"));
  await expect(async () => {
    await type(page, ".");
    await expect(page.locator("body")).toHaveAttribute("data-resumed", { timeout: 500 });
  }).toPass();
});

test("a page that is open during an upgrade reloads itself for the other game", async ({
  page,
  server,
}) => {
  await open(page, server, corridor("!__E"));
  await button(page, "Menu").click();

  let reloads = 0;
  page.on("request", (request) => request.isNavigationRequest() && reloads++);
  // Until the reload, this is a new release: the old scripts are gone, and the page names others.
  await page.route(/\/$|\.js$/, async (route) => {
    if (reloads > 0) return route.continue();
    if (route.request().url().endsWith(".js")) return route.fulfill({ status: 404 });
    const page = await (await route.fetch()).text();
    return route.fulfill({ body: page.replaceAll(".js", "-new.js") });
  });
  const save = join(REPO, "tests/released/0.1.0/osadnik.plansza.json");
  await page.locator("input[type=file]").setInputFiles(save);
  await expect(button(page, "Go right")).toBeVisible();
  expect(reloads).toBe(1);
});
