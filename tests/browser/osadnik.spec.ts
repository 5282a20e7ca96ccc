import type { Locator, Page } from "@playwright/test";
import { expect, expectAccessible, PHONE, pressPad, test } from "./harness";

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

/** Plays using only what is on the screen. Work may fail by chance, so it is tried until done. */
class Settler {
  readonly offers: Locator;
  readonly load: Locator;
  readonly ground: Locator;
  readonly log: Locator;

  constructor(
    readonly page: Page,
    private readonly gesture: "click" | "tap" = "click",
  ) {
    this.offers = page.locator(".offers");
    this.load = page.getByRole("region", { name: "Load" }).last();
    this.ground = page.getByRole("region", { name: "On the ground" }).last();
    this.log = page.locator(".log li");
  }

  offer(name: string) {
    return this.offers.getByRole("button", { name: new RegExp(`^${name}`) });
  }

  /** Does something that takes a turn, and waits for that turn. */
  async move(act: () => Promise<unknown>) {
    const turn = this.page.getByTestId("turn");
    const before = await turn.innerText();
    await act();
    await expect(turn).not.toHaveText(before);
  }

  press(button: Locator) {
    return this.move(() => button[this.gesture]());
  }

  /** Presses each offer until it has worked. */
  async does(...names: string[]) {
    for (const name of names) {
      const tries = this.log.filter({ hasText: new RegExp(`^\\d+ ${name}`) });
      do await this.press(this.offer(name));
      while ((await tries.allTextContents())[0]?.includes("didn't work"));
    }
  }

  /** Clicks a cell of the example, which is centred on the canvas inside a thin frame. */
  async walkTo(column: number, row: number) {
    const board = this.page.getByRole("img", { name: "The board" });
    const { width, height } = (await board.boundingBox()) ?? { width: 0, height: 0 };
    const cell = Math.min(width / 10.6, height / 5.6, 76);
    const position = { x: width / 2 + (column - 5.5) * cell, y: height / 2 + (row - 3) * cell };
    await board.click({ position });
    await expect(this.page.getByText(`You are at ${column}, ${row}:`)).toBeAttached();
  }

  /** Saws until an offer appears, hewing when there is no beam. */
  async sawFor(name: string) {
    while (!(await this.offer(name).isVisible())) {
      const saw = this.offer("Saw a plank");
      await this.press((await saw.isVisible()) ? saw : this.offer("Hew a beam"));
    }
  }

  /** Presses the suggested (gold) button until `isDone`. */
  async followAdvice(isDone: () => Promise<boolean>, press = (gold: Locator) => this.press(gold)) {
    for (let moves = 0; !(await isDone()); moves++) {
      expect(moves, "the advice leads somewhere").toBeLessThan(120);
      const gold = this.offers.locator(".primary").first();
      const label = await gold.innerText();
      await press(gold);
      if (label.startsWith("Walk to")) await expect(this.offer(label)).toHaveCount(0);
    }
  }
}

test("the original game is played with the mouse, saved, and restored on another server", async ({
  page,
  server,
  anotherServer,
}) => {
  test.slow();
  await server.upload("osadnik-example.txt", EXAMPLE);
  await page.goto(`/play/${(await server.newSession({ level: "osadnik-example" })).id}`);
  const me = new Settler(page);

  await me.does("Take toolbox");
  await me.walkTo(5, 3);
  await me.does("Take axe");
  await me.walkTo(6, 2);
  await me.does("Take saw");
  await expect(me.load).toContainText("7 / 35 kg");

  await me.walkTo(7, 2);
  await me.does("Fell the tree", "Hew a beam", "Hew a beam", "Saw a plank");
  await expect(me.offers).toContainText("Make a fence Needs 4 more planks.");
  await me.sawFor("Make a wall");
  await me.does("Make a wall", "Take wall");
  await me.walkTo(7, 3);
  await me.does("Place wall on the left", "Fell the tree");
  await me.sawFor("Make a fence");
  await me.does("Make a fence", "Place fence below");

  for (const [step, barrier] of [
    ["Go left", "wall"],
    ["Go down", "fence"],
  ]) {
    await page.getByRole("button", { name: step }).click();
    await expect(me.log.first()).toContainText(`A ${barrier} is in the way.`);
  }
  await me.does("Chop down below");
  await me.sawFor("Make a bucket");
  await me.does("Make a bucket", "Take bucket");
  await me.press(page.getByRole("button", { name: "Go down" }));
  await expect(me.ground).toContainText("Shavings 1 kg");

  await me.walkTo(3, 3);
  await me.does("Fill bucket with water");
  await expect(me.load).toContainText("10 kg of water");
  await me.does("Empty bucket");
  await expect(me.ground).toContainText("Nothing lies here.");
  await me.does("Fill bucket with sand", "Empty bucket");
  await expect(me.ground).toContainText("Sand 10 kg");

  const things = await Promise.all([me.load.textContent(), me.ground.textContent()]);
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
  expect(await Promise.all([me.load.textContent(), me.ground.textContent()])).toEqual(things);
  await me.walkTo(6, 3);
  await page.getByRole("button", { name: "Go right" }).click();
  await expect(me.log.first()).toContainText("A wall is in the way.");
});

test("the suggested move alone wins the first map, by keyboard", async ({ page, server }) => {
  test.slow();
  await page.goto(`/play/${(await server.newSession(FIRST_FENCE)).id}`);
  const me = new Settler(page);
  await me.followAdvice(
    async () => (await me.log.filter({ hasText: "All the goals are met." }).count()) > 0,
    () => me.move(() => page.keyboard.press("Enter")),
  );
  await expect(page.getByRole("dialog")).toContainText("won");
  // The paddock's gaps are on its left.
  await expect(me.log.filter({ hasText: "Place fence on the right" })).toHaveCount(2);
});

test("part of a pile goes into a container, and a repeat runs out by itself", async ({
  page,
  server,
}) => {
  await server.upload("yard", "2;1\nT;T\n1;1 35\nWi 1;1\nPi 1;1 3,14159\nP 1;1\nBe 1;1\n");
  await page.goto(`/play/${(await server.newSession({ level: "yard" })).id}`);
  const me = new Settler(page);
  await me.does("Take bucket", "Take saw");

  await me.ground.getByRole("button", { name: /^Sand/ }).click();
  await me.ground.getByLabel("Amount").fill("0,1");
  await me.press(me.ground.getByRole("button", { name: "Put in the bucket" }));
  await expect(me.ground).toContainText("Sand 3.04159 kg");
  await me.load.getByRole("button", { name: /^Bucket/ }).click();
  await expect(me.load).toContainText("Inside: 0.1 of 10 kg");
  await me.press(me.load.getByRole("button", { name: "Take sand" }));
  await expect(me.load).toContainText("Inside: 0 of 10 kg");

  await me.offer("Repeat: Saw a plank").click();
  await expect(page.getByTestId("turn")).toHaveText("9");
  await expect(me.ground).not.toContainText("Beam");
});

test("a gamepad and the digit keys choose among the offers", async ({ page, server }) => {
  await server.upload("shed", "1;1\nT\n1;1 35\nS 1;1\nP 1;1\nSk 1;1\n");
  await page.goto(`/play/${(await server.newSession({ level: "shed" })).id}`);
  const me = new Settler(page);
  const [A, RB] = [0, 5];
  await me.move(() => page.keyboard.press("Digit3"));
  await expect(me.load).toContainText("Toolbox");
  await pressPad(page, RB);
  await pressPad(page, RB);
  await expect(me.offer("Take saw")).toBeFocused();
  await me.move(() => pressPad(page, A));
  await expect(me.load).toContainText("Saw");
  await expect(me.ground).toContainText("Axe");
});

test("a key works from the moment that its offer is on the page", async ({ page, server }) => {
  await page.addInitScript(() =>
    new MutationObserver((_, observer) => {
      if (!document.querySelector(".offer")) return;
      observer.disconnect();
      dispatchEvent(new KeyboardEvent("keydown", { code: "Digit1" }));
    }).observe(document, { childList: true, subtree: true }),
  );
  await page.goto(`/play/${(await server.newSession(FIRST_FENCE)).id}`);
  await expect(new Settler(page).load).toContainText("Axe");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`the game and its books are accessible in the ${colorScheme} theme`, async ({
    page,
    server,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.goto(
      `/play/${(await server.newSession({ pack: "osadnik", level: "02-river-valley" })).id}`,
    );
    const me = new Settler(page);
    await me.does("Take axe");
    await me.press(me.offer("Walk to the tree"));
    await me.does("Fell the tree", "Hew a beam");
    await me.ground.getByRole("button", { name: /^Log/ }).click();
    await expectAccessible(page);

    await page.getByRole("button", { name: /^Next: First plank/ }).click();
    await expect(page.getByRole("dialog")).toContainText("3 of 32 earned");
    await expectAccessible(page);
    await page.keyboard.press("Escape");

    await page.getByRole("button", { name: "Recipes" }).click();
    await page.getByRole("searchbox").fill("clay");
    await expect(page.getByRole("dialog").locator("li b")).toHaveText([
      "Dig clay",
      "Build a furnace",
    ]);
    await expectAccessible(page);
  });
}

test.describe("in Polish", () => {
  test.use({ locale: "pl" });

  test("the server's reasons name things in their proper forms", async ({ page, server }) => {
    await server.upload("las", "1;1\nD\n1;1 35\nSk 1;1\nDe 1;1\nDe 1;1\n");
    await page.goto(`/play/${(await server.newSession({ level: "las" })).id}`);
    const me = new Settler(page);
    await me.press(me.offer("Weź skrzynkę z narzędziami"));
    await expect(me.offers).toContainText("Zetnij drzewo Musisz nieść siekierę.");
    await expect(me.offers).toContainText("Zbij płot Brakuje 3 desek.");
  });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a fence is built by touch, with the map and the offers in view", async ({
    page,
    server,
  }) => {
    await page.goto(`/play/${(await server.newSession(FIRST_FENCE)).id}`);
    const me = new Settler(page, "tap");
    const board = page.getByRole("img", { name: "The board" });
    await me.followAdvice(
      async () => (await me.log.filter({ hasText: "Place fence" }).count()) > 0,
      async (gold) => {
        for (const part of [board, gold]) await expect(part).toBeInViewport({ ratio: 0.98 });
        const { width, height } = (await gold.boundingBox()) ?? { width: 0, height: 0 };
        expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
        await me.press(gold);
      },
    );
    expect(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth])).toEqual([
      0, 360,
    ]);
    await me.move(() => board.tap({ position: { x: 20, y: 120 } }));
    await expectAccessible(page);

    await page.getByRole("button", { name: /^Load/ }).tap();
    await me.press(page.getByRole("dialog").getByRole("button", { name: "Drop saw" }));
    await expectAccessible(page);
  });
});
