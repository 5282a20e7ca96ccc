import { expect, expectAccessible, expectTurn, PHONE, pressPad, test } from "./harness";
import { land, Settler } from "./settler";

/** The example of the original task. */
const EXAMPLE = `10;5
W;W;W;P;T;T;T;T;T;T
W;W;P;P;T;T;D;D;D;T
W;W;P;T;T;T;D;D;D;T
W;P;T;T;Z;Z;T;D;D;T
P;T;T;Z;W;Z;T;D;T;T
6;3 35
S 5;3
P 6;2
Sk 6;3
`;
const FIRST_FENCE = { pack: "osadnik", level: "01-first-fence" };
const PAD = { a: 0, b: 1, x: 2, rb: 5, down: 13 };

test("the original game is played with the mouse, saved, and restored on another server", async ({
  page,
  server,
  anotherServer,
}) => {
  test.slow();
  const me = new Settler(page);
  await me.settle(server, EXAMPLE);

  await me.at(6, 3, "Take toolbox");
  await me.at(5, 3, "Take axe");
  await me.at(6, 2, "Take saw");
  await expect(me.load).toContainText("7 / 35 kg");

  await me.at(7, 2, "Fell the tree");
  await me.here("Hew a beam");
  await me.here("Saw a plank");
  await me.craft("Make a wall");
  await me.here("Take wall");
  await me.at(7, 3, "Fell the tree");
  await me.here("Place wall on the left");
  await me.craft("Make a fence");
  await me.here("Take fence");
  if (!(await page.getByText("You are at 7, 3:").count())) await me.at(7, 3, "Walk here");
  await me.expectAt(7, 3);
  await me.withItem("Fence", "Place fence below");

  for (const [key, barrier] of [
    ["ArrowLeft", "wall"],
    ["ArrowDown", "fence"],
  ]) {
    await page.keyboard.press(key);
    await expect(me.news).toContainText(`A ${barrier} is in the way.`);
  }
  await me.at(7, 3.4, "Chop down the fence below");
  await me.craft("Make a bucket");
  await me.here("Take bucket");
  await me.point(7, 4);
  await expect(me.slot("Shavings, 1 kg", me.menu)).toBeVisible();

  await me.at(2, 3, "Fill bucket with water");
  await expect(me.slot("Bucket.*10.kg of water")).toBeVisible();
  await me.withItem("Bucket", "Empty bucket");
  await me.expectAt(3, 3, "sand.");
  await me.here("Fill bucket with sand");
  await me.withItem("Bucket", "Empty bucket");
  await me.expectAt(3, 3, "sand and 10 kg of sand.");

  const things = () => page.locator(".world p.visually-hidden").last().textContent();
  // Which slot an item has is the page's own memory, and no part of the game.
  const load = async () => (await me.load.ariaSnapshot()).split("\n").sort();
  const before = [await load(), await things()];
  const turn = await page.getByTestId("turn").innerText();
  await page.getByRole("button", { name: "Menu" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save to a file" }).click();
  const file = await (await download).path();

  await page.goto((await anotherServer()).url);
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Restore from a file" }).click();
  await (await chooser).setFiles(file);
  await expect(page.getByTestId("turn")).toHaveText(turn);
  expect([await load(), await things()]).toEqual(before);
  await me.point(6, 3);
  await me.expectAt(6, 3);
  await page.keyboard.press("ArrowRight");
  await expect(me.news).toContainText("A wall is in the way.");
});

test("the gold button alone wins the first map, by keyboard", async ({ page, server }) => {
  test.slow();
  await page.goto(`/play/${(await server.newSession(FIRST_FENCE)).id}`);
  const me = new Settler(page);
  for (let presses = 0; await me.gold.isEnabled(); presses++) {
    expect(presses, "the advice leads somewhere").toBeLessThan(60);
    await me.work(() => page.keyboard.press("Enter"));
  }
  await expect(page.getByRole("dialog")).toContainText("won");
  await expect(page.getByRole("dialog")).toContainText("This win counts in the rankings.");
});

test("amounts go into the chosen container, and water asks before it absorbs", async ({
  page,
  server,
}) => {
  const me = new Settler(page);
  const things = [
    "Wi 2;1",
    "Ku 2;1",
    "Ku 2;1 50",
    "Pi 2;1 3,14159",
    "Pn 2;1 48",
    "Pn 2;1 3",
    "Ru 2;1 12",
  ];
  await me.settle(server, land(["WT"], "2;1 35", ...things));
  const amount = page.getByLabel("Amount");
  async function open(name: string) {
    await me.button("Here").click();
    await me.slot(name, me.menu).click();
  }

  await open("Sand");
  await expect(amount).toHaveAttribute("placeholder", "≤ 3.14159");
  await amount.fill("0,1");
  await me.choose("Put in the bucket");
  await me.expectAt(2, 1, "grass, bucket, 2 chests, 3.04159 kg of sand");

  await open("Log × 2, 51 kg");
  await amount.fill("12");
  await me.work(() => amount.press("Enter"));
  await expect(me.load).toContainText("12 / 35 kg");

  await open("Ore");
  await me.work(() => me.choice("Put in the chest").last().click());
  await open("Chest.*12.kg of ore");
  await expect(me.menu).toContainText("Inside: 12 of 50 kg");
  await me.choice("Fill chest with water").click();
  const warning = page.locator("dialog:modal");
  await expect(warning).toContainText("The water will absorb 12 kg of ore.");
  await expectTurn(page, 3);
  await me.work(() => warning.getByRole("button", { name: "Fill it anyway" }).click());

  await page.reload();
  await expect(me.load).toBeVisible();
  const log = await me.log();
  expect(log.join("\n")).toMatch(/The water absorbed 12.kg of ore\./);
  expect(log.at(-1)).toMatch(/Put away: 0.1.kg of sand/);
});

test("a gamepad, and then a keyboard, reach things, the load and the recipes", async ({
  page,
  server,
}) => {
  const me = new Settler(page);
  await me.settle(server, land(["TTTD"], "1;1 35", "P 1;1", "S 1;1"));
  await pressPad(page, PAD.x);
  await expect(me.choice("Take axe").or(me.choice("Take saw")).first()).toBeFocused();
  await me.work(() => pressPad(page, PAD.a));
  await pressPad(page, PAD.down);
  await me.work(() => pressPad(page, PAD.a));
  await pressPad(page, PAD.b);
  await expect(me.load).toContainText("3 / 35 kg");
  for (let presses = 0; presses < 6; presses++) await pressPad(page, PAD.rb);
  await expect(me.button("Craft")).toBeFocused();
  await pressPad(page, PAD.b);

  await page.keyboard.press("n");
  await page.keyboard.press("ArrowDown");
  await expect(me.choice("Tree")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(me.choice("Walk here")).toBeFocused();
  await page.keyboard.press("ArrowDown");
  await me.work(() => page.keyboard.press("Enter"));
  await me.expectAt(4, 1, "grass and 48 kg of log");

  await page.keyboard.press("c");
  await page.getByRole("searchbox").pressSequentially("saw a plank");
  await me.work(() => page.keyboard.press("Enter"));
  await expect(page.getByText(/You are at 4, 1:[^:]* plank/)).toBeAttached();

  await page.keyboard.press("1");
  await expect(me.choice("Drop")).toBeFocused();
  await me.work(() => page.keyboard.press("Enter"));
  await expect(me.load.getByRole("button")).toHaveCount(1);
});

test("a key works from the moment that its button is on the page", async ({ page, server }) => {
  await page.addInitScript(() =>
    new MutationObserver((_, observer) => {
      if (!document.querySelector(".verbs")) return;
      observer.disconnect();
      dispatchEvent(new KeyboardEvent("keydown", { code: "KeyE" }));
    }).observe(document, { childList: true, subtree: true }),
  );
  await page.goto(`/play/${(await server.newSession(FIRST_FENCE)).id}`);
  await expect(new Settler(page).choice("Take axe")).toBeVisible();
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`the game and its panels are accessible in the ${colorScheme} theme`, async ({
    page,
    server,
  }) => {
    await page.emulateMedia({ colorScheme });
    const me = new Settler(page);
    await me.settle(
      server,
      land(["TDTT", "TTTT", "TTTT", "TTTT"], "1;1 35", "Rok gentle", "S 1;1", "P 4;1"),
    );
    await me.at(2, 1, "Fell the tree");
    await me.here("Hew a beam");
    for (const key of ["e", "1", "b", "c", "j"]) {
      await page.keyboard.press(key);
      await expect(page.getByRole("dialog")).toBeVisible();
      await expectAccessible(page);
      await page.keyboard.press("Escape");
    }
  });
}

test("the recipes are found by any word that the book prints", async ({
  page,
  server,
  anotherBrowser,
}) => {
  const { id } = await server.newSession(FIRST_FENCE);
  const searches = {
    en: {
      clay: ["Dig clay", "Build a furnace"],
      rock: ["Quarry stones"],
      smithing: ["Forge an axe"],
      water: ["Fill with water"],
      repair: ["Repair"],
    },
    pl: {
      deski: ["Wytnij deskę", "Zbij płot"],
      zelazo: ["Wytop żelazo", "Wykuj piłę"],
      PLOT: ["Zbij płot"],
    },
  };
  for (const [locale, words] of Object.entries(searches)) {
    const reader = locale === "en" ? page : await anotherBrowser({ locale });
    await reader.goto(`/play/${id}`);
    await reader.locator("[aria-keyshortcuts=C]").click();
    for (const [word, found] of Object.entries(words)) {
      await reader.getByRole("searchbox").fill(word);
      await expect(reader.locator(".recipe")).toContainText(found);
      await expect(reader.locator(".recipe").filter({ hasText: /Fell|Zetnij/ })).toHaveCount(0);
    }
  }
});

test.describe("in Polish", () => {
  test.use({ locale: "pl" });

  test("the server's reasons name things in their proper forms", async ({ page, server }) => {
    const me = new Settler(page);
    await me.settle(server, land(["D"], "1;1 35", "Sk 1;1", "De 1;1", "De 1;1"));
    await me.point(1, 1);
    await me.work(() => me.choice("Weź skrzynkę z narzędziami").click());
    await expect(me.menu).toContainText("Zetnij drzewo Brakuje: siekiera.");
    await expect(me.menu).toContainText("Weź deskę");
    await page.keyboard.press("Escape");
    await page.keyboard.press("c");
    await page.getByRole("searchbox").fill("zrób wiadro");
    await expect(page.locator(".order-sheet")).toContainText("Zużyje: deska × 2.");
  });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a fence is built by touch, with the land and the gold button in view", async ({
    page,
    server,
  }) => {
    await page.goto(`/play/${(await server.newSession(FIRST_FENCE)).id}`);
    const me = new Settler(page, "tap");
    const board = page.getByRole("img", { name: "The board" });
    await expect(board).toBeVisible();
    const place = await board.boundingBox();
    for (let taps = 0; !(await me.news.textContent()).includes("Place fence"); taps++) {
      expect(taps, "the advice leads somewhere").toBeLessThan(40);
      await expect(me.gold).toBeInViewport({ ratio: 0.98 });
      const { width, height } = await me.gold.boundingBox();
      expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
      await me.work(() => me.gold.tap());
      expect(await board.boundingBox(), "no figure shifts the board").toEqual(place);
    }
    expect(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth])).toEqual([
      0, 360,
    ]);
    await me.slot("Saw").tap();
    await expect(me.menu).toBeInViewport({ ratio: 1 });
    await expectAccessible(page);
    await me.choose("Drop saw");
  });
});
