import { join } from "node:path";
import { expect, expectTurn, PHONE, REPO, test } from "./harness";
import { startDraft } from "./workshop";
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
  // These are keys of the games, so a player who has not noticed the question may press them.
  for (const key of ["Space", "Enter"]) {
    await page.keyboard.press("r");
    await expect(page.getByRole("dialog", { name: "Restart" })).toBeVisible();
    await page.keyboard.press(key);
    await page.keyboard.press("Escape");
  }
  await type(page, "rrr");
  await expect(page.getByRole("dialog")).toContainText("This win counts in the rankings.");
  await expectTurn(page, 13);
});

test("the question before a restart goes when a friend ends the round", async ({
  page: ada,
  server,
  anotherBrowser,
}) => {
  await server.upload("next", corridor("!__E"));
  const { invite } = await open(ada, server, corridor("!E", { next: "next" }));
  const bo = await anotherBrowser();
  await bo.goto(`/play/${(await server.newSession({ invite })).id}`);
  await expectTurn(bo, 0);
  await ada.keyboard.press("r");
  await expect(ada.getByRole("dialog", { name: "Restart" })).toBeVisible();
  await type(bo, "r");
  await button(ada, "Next level").click();
  await expect(ada.locator("dialog")).toHaveCount(0);
});

test("a double tap that opens or closes a dialog does nothing more", async ({ page, server }) => {
  await server.upload("next", level(["_________", "!_______E", "MMMMMMMMM"]));
  await open(page, server, corridor("!E", { next: "next" }));
  // A second click beside the dialog would close it again.
  await button(page, "Menu").dblclick();
  await button(page, "Close").click();

  await type(page, "r");
  await expect(button(page, "Next level")).toBeFocused();
  const tapsOnBoard = await page.locator(".board").evaluateHandle((board) => {
    const taps = [];
    for (const type of ["pointerdown", "click"])
      board.addEventListener(type, () => taps.push(type));
    return taps;
  });
  await button(page, "Next level").dblclick();
  await expectAt(page, 1, 2);
  expect(await tapsOnBoard.jsonValue()).toEqual([]);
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
    if (pack === "osadnik") await button(page, "Nearby").tap();
    await button(page, /^(Step|Go) right$/).tap();
    await expectTurn(page, 1);
    if (pack === "osadnik") await button(page, "Close").tap();
    const board = page.locator(".board");
    const rows = (canvas: HTMLCanvasElement) =>
      canvas.height / canvas.getContext("2d").getTransform().a;
    await expect.poll(() => board.evaluate(rows)).toBeGreaterThanOrEqual(9);

    const { y, height } = await board.boundingBox();
    await expect(button(page, "Show the whole view")).toBeVisible();
    for (const control of await page
      .locator(".hud button, .controls button:visible, .dock button")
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

test("on the smallest phone, the board keeps its place as the game goes on", async ({
  server,
  network,
  anotherBrowser,
}) => {
  const page = await anotherBrowser({
    ...PHONE,
    viewport: { width: 320, height: 568 },
    locale: "pl",
  });
  const cave = corridor(`!${"1".repeat(12)}${"_".repeat(20)}E`, { par: "100" });
  const { invite } = await open(page, server, cave, { through: network });
  await expect(button(page, "Pokaż cały widok")).toBeVisible();
  const board = page.locator(".board");
  const place = await board.boundingBox();
  await type(page, "r".repeat(12));
  await expectTurn(page, 12);
  await server.newSession({ invite });
  await expect(button(page, "Powiedz")).toBeVisible();
  network.disconnect();
  await expect(page.getByText("Łączę ponownie")).toBeVisible();
  expect(await board.boundingBox()).toEqual(place);
});

test("without popovers, a toast is still drawn over a dialog", async ({ page, server }) => {
  await page.addInitScript(() => delete HTMLElement.prototype.togglePopover);
  await open(page, server, corridor("!__E"));
  await button(page, "Menu").click();
  await server.kill();
  await button(page, "Save to a file").click();
  await expect(page.getByRole("dialog").getByText("The server can't be reached.")).toBeVisible();
});

test("without AbortSignal.any, a level is still tried from the editor", async ({ page }) => {
  await page.addInitScript(() => delete AbortSignal.any);
  await startDraft(page, "Zbieracz");
  await button(page, "Try it").click();
  await expectTurn(page, 0);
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
  await expect(button(page, "Craft")).toBeVisible();
  expect(reloads).toBe(1);
});

test("the game ID is on the screen only when asked for", async ({ page, server }) => {
  const { id } = await open(page, server, corridor("!_E"));
  const showsId = () =>
    page.evaluate((id) => {
      const fields = [...document.querySelectorAll("input")].map(({ value }) => value);
      return [document.body.textContent, ...fields].join().includes(id);
    }, id);
  for (const dialog of ["Invite", "Menu"]) {
    await button(page, dialog).click();
    await expect(page.getByRole("dialog", { name: dialog })).toBeVisible();
    expect(await showsId()).toBe(false);
    await page.keyboard.press("Escape");
  }
  await button(page, "Game ID").click();
  await expect(page.getByRole("img", { name: "QR code of this game" })).toBeVisible();
  expect(await showsId()).toBe(true);

  // Space is a move, and does not press the button that was clicked last.
  await page.keyboard.press("Escape");
  await page.keyboard.press("Space");
  await expectTurn(page, 1);
  expect(await showsId()).toBe(false);
});

test("the win dialog waits until the player has stopped pressing and tapping", async ({
  server,
  anotherBrowser,
}) => {
  const page = await anotherBrowser(PHONE);
  await page.clock.install();
  const { id } = await open(page, server, corridor("!E"));
  await page.clock.pauseAt(Date.now() + 60_000);
  await type(page, "r");
  const dialog = page.getByRole("dialog", { name: "Level won!" });
  await expect(async () => {
    await page.clock.runFor(100);
    await expect(dialog).toBeVisible({ timeout: 100 });
  }).toPass();

  const more = page.locator("dialog a.primary");
  const { x, y } = (await more.boundingBox()) ?? { x: 0, y: 0 };
  for (const press of [
    () => page.keyboard.press("Enter"),
    () => page.touchscreen.tap(x + 40, y + 20),
    () => page.touchscreen.tap(180, 720),
    () => page.keyboard.press("Space"),
    () => page.keyboard.press("Enter"),
  ]) {
    await press();
    await page.clock.runFor(300);
  }
  await expect(dialog).toBeVisible();
  expect(page.url()).toContain(id);

  await page.clock.resume();
  await expect(more).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByText("Pick a board.")).toBeVisible();
});

test("Enter in the nickname field starts a game, and rankings lead back to it", async ({
  page,
}) => {
  await page.goto("/");
  await expect(button(page, "Play now")).toBeEnabled();
  await page.getByLabel("Nickname").fill("Ada");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("list", { name: "Players" })).toContainText("Ada");
  await type(page, "r");
  await expectTurn(page, 1);
  await button(page, "Menu").click();
  await page.getByRole("link", { name: "Rankings" }).click();
  await page.getByRole("link", { name: "Back to your game: First steps" }).click();
  await expectTurn(page, 1);
});

test("a damaged save is explained in Polish alone", async ({ anotherBrowser }) => {
  const page = await anotherBrowser({ locale: "pl" });
  await page.goto("/");
  const file = { name: "gra.json", mimeType: "application/json", buffer: Buffer.from("{") };
  await page.locator("input[type=file]").first().setInputFiles(file);
  await expect(page.getByRole("dialog").locator("p")).toHaveText(
    "To nie jest plik zapisu albo jest uszkodzony.",
  );
});

test("Space plays a replay after a click on its bar", async ({ server, anotherBrowser }) => {
  const page = await anotherBrowser({ reducedMotion: "reduce" });
  await open(page, server, corridor("!___E"));
  await type(page, "rrrr");
  await page.getByRole("link", { name: "Replay" }).click();
  await page.getByRole("slider").click();
  await expectTurn(page, 2);
  await page.keyboard.press("Space");
  await expectTurn(page, 4);
});

test("a wrong address is a page of the client", async ({ page, request }) => {
  for (const path of ["/nope", "/watch", "/level/zbieracz", "/play/a/b/c"]) {
    expect((await page.goto(path))?.status()).toBe(404);
    await expect(page.getByRole("heading", { name: "There is nothing here" })).toBeVisible();
  }
  const answer = await request.get("/api/nope", { headers: { Accept: "text/html" } });
  expect(await answer.json()).toMatchObject({ code: "not-found" });
});
