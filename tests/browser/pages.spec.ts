import { expect, expectAccessible, expectTurn, PHONE, test } from "./harness";
import { button, corridor, open, type } from "./zbieracz";

const LOOKS = {
  "a light desktop": {},
  "a dark phone": { ...PHONE, colorScheme: "dark", reducedMotion: "reduce" },
} as const;

for (const [look, options] of Object.entries(LOOKS)) {
  test(`axe finds nothing serious on ${look}`, async ({ server, anotherBrowser }) => {
    const page = await anotherBrowser(options);
    const check = async (text: string) => {
      await expect(page.getByText(text).filter({ visible: true }).first()).toBeVisible();
      await expectAccessible(page);
      const overflow = () =>
        document.documentElement.scrollWidth - document.documentElement.clientWidth;
      expect(await page.evaluate(overflow), `${text} scrolls sideways`).toBe(0);
    };
    const session = await open(
      page,
      server,
      corridor(`!1E${"_".repeat(40)}`, { par: "1", hint: "Go" }),
      { nickname: "W".repeat(40) },
    );
    await check("Legend");
    await check("par 1");
    for (const [choice, text] of [
      ["Invite", "Link to join"],
      ["How to play", "In every game"],
      ["Go on elsewhere", "Keep both secret"],
    ]) {
      await button(page, "Menu").click();
      if (choice === "Invite") await check("Save to a file");
      await page.getByRole("dialog").getByRole("button", { name: choice }).click();
      await check(text);
      await page.keyboard.press("Escape");
    }
    const invitation = await server.newSession({ level: "cave", nickname: "W".repeat(40) });
    for (const [path, text] of [
      ["/", "The campaign"],
      [`/join/${session.invite}`, "Back to your seat"],
      [`/join/${invitation.invite}`, "Join the game"],
      [`/watch/${session.room}`, "You are watching"],
      ["/play/00000000-0000-4000-8000-000000000000", "There is no game with this ID."],
    ]) {
      await page.goto(path);
      await check(text);
    }
    await page.goto(`/play/${session.id}`);
    await expectTurn(page, 0);
    await type(page, "rr");
    await check("Level won!");
    await page.getByRole("link", { name: "Replay" }).click();
    await check("Link to this replay");
    await page.getByRole("link", { name: "Play this level" }).click();
    await check("Most points");
  });
}

test("the front page and a first game load in under 200 KB", async ({ anotherBrowser }) => {
  // Polish needs a second font file.
  const page = await anotherBrowser({ locale: "pl" });
  await page.goto("/");
  await page.waitForLoadState("networkidle");
  await button(page, "Zagraj teraz").click();
  await expectTurn(page, 0);
  const sizes = await page.evaluate(() =>
    performance
      .getEntries()
      .map((entry) => (entry as PerformanceResourceTiming).encodedBodySize ?? 0),
  );
  const total = sizes.reduce((sum, size) => sum + size);
  expect(total).toBeGreaterThan(50_000);
  expect(total).toBeLessThan(200_000);
});

test("drawing stops when nothing moves", async ({ page, server }) => {
  await page.clock.install();
  await open(page, server, corridor(`!_1_I__X${"_".repeat(40)}E`));
  await page.evaluate(() => {
    const { drawImage } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.drawImage = function (...args) {
      document.body.dataset.drawn = "yes";
      drawImage.apply(this, args);
    };
  });
  await type(page, "RR");
  await expectTurn(page, 2);
  await page.clock.runFor(2000);
  await expect(page.locator("body")).toHaveAttribute("data-drawn");
  await page.evaluate(() => delete document.body.dataset.drawn);
  await page.clock.runFor(10_000);
  await expect(page.locator("body")).not.toHaveAttribute("data-drawn");
});

test("Polish comes with the browser, and a choice of language or theme is kept", async ({
  server,
  anotherBrowser,
}) => {
  const page = await anotherBrowser({ locale: "pl-PL" });
  await open(page, server, corridor("!_E", { title: "Cave", "title-pl": "Grota" }));
  await type(page, "l");
  await expect(page.getByRole("log")).toHaveText("Droga jest zablokowana.");
  await type(page, "rr");
  await page.getByRole("link", { name: "Ranking" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Grota");
  await expect(page.getByText("Twój rekord: 2 tury")).toBeVisible();

  await button(page, "English").click();
  await button(page, "Switch to the dark theme").click();
  await page.reload();
  await expect(page.getByText("Your best: 2 turns")).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("lang", "en");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("it plays and copies without what plain HTTP lacks, and without storage", async ({
  page,
  server,
}) => {
  await page.addInitScript(() => {
    delete Navigator.prototype.clipboard;
    delete Crypto.prototype.randomUUID;
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new Error("storage is forbidden");
      },
    });
  });
  const session = await open(page, server, corridor("!__E"));
  await button(page, "Game ID").click();
  await button(page, "Copy: Game ID").click();
  await page.keyboard.press("Escape");
  await type(page, "r");
  await expectTurn(page, 1);
  await page.getByRole("link", { name: "Front page" }).click();
  await page.getByPlaceholder("Game ID").press("ControlOrMeta+v");
  await expect(page.getByPlaceholder("Game ID")).toHaveValue(session.id);
});
