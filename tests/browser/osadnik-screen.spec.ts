// How much of the screen the land has, that nothing moves under a finger, and building by outline.

import type { Locator, Page } from "@playwright/test";
import { expect, expectTurn, PHONE, test } from "./harness";
import { land, Settler } from "./settler";

const LAPTOP = { viewport: { width: 1280, height: 800 } };
const MEADOW = Array(7).fill("TTTTTTTT");
const TOOLS = ["S 4;4", "P 4;4", "Sk 4;4"];

/** The share of the window where land is drawn, and nothing lies over it. */
function shareOfLand(page: Page) {
  return page.locator(".board").evaluate((canvas: HTMLCanvasElement) => {
    const { left, top } = canvas.getBoundingClientRect();
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const notes = [...document.querySelectorAll(".note")].map((note) =>
      note.getBoundingClientRect(),
    );
    let [land, all] = [0, 0];
    for (let y = 5; y < innerHeight; y += 10) {
      for (let x = 5; x < innerWidth; x += 10, all++) {
        const [column, row] = [x - left, y - top].map((at) => Math.floor(at * devicePixelRatio));
        const isDrawn = data[(row * canvas.width + column) * 4 + 3] === 255;
        const isNoted = notes.some(
          (box) => x > box.left && x < box.right && y > box.top && y < box.bottom,
        );
        if (isDrawn && !isNoted && document.elementFromPoint(x, y) === canvas) land++;
      }
    }
    return land / all;
  });
}

for (const [device, options, least] of [
  ["a laptop", LAPTOP, 0.7],
  ["a phone", { ...PHONE, locale: "pl" }, 0.5],
] as const) {
  test(`the land covers most of ${device}, for a player and a watcher`, async ({
    server,
    anotherBrowser,
  }) => {
    const page = await anotherBrowser(options);
    for (const start of [{ pack: "osadnik", level: "01-first-fence" }, { year: { seed: 1 } }]) {
      const { id, room } = await server.newSession(start);
      for (const path of [`/play/${id}`, `/watch/${room}`]) {
        await page.goto(path);
        await expect(page.locator(".minimap")).toBeInViewport({ ratio: 1 });
        await expect.poll(() => shareOfLand(page), path).toBeGreaterThan(least);
      }
    }
  });
}

/** Two clicks on one spot: a double click, and then two that are too slow to count as one. */
for (const [pace, pause] of [
  ["quick", 0],
  ["slow", 450],
] as const) {
  test(`a ${pace} second tap never meets another action`, async ({ page, server }) => {
    async function twice(button: Locator) {
      await button.hover();
      for (const clickCount of [1, 2]) {
        await page.mouse.down({ clickCount });
        await page.mouse.up({ clickCount });
        if (clickCount === 1) await page.waitForTimeout(pause);
      }
    }
    const me = new Settler(page);
    const things = ["Pl 4;4", "Kr 4;4", "Wr 4;4", "Pn 4;4 48", "Be 4;4", "Ka 4;4", "Ka 4;4"];
    await me.settle(server, land(MEADOW, "4;4 35", ...TOOLS, ...things));
    for (const tool of ["axe", "saw", "toolbox"]) await me.here(`Take ${tool}`);
    await me.craft("Light a fire");

    await page.keyboard.press("e");
    await me.work(() => twice(me.choice("Place fence on the right")));
    await expect(me.choice("Chop down the fence on the right")).toBeVisible();
    await me.work(() => twice(me.choice("Make charcoal")));
    await page.keyboard.press("Escape");

    await me.slot("Axe").click();
    await me.work(() => twice(me.choice("Drop axe")));
    await expect(me.load.getByRole("button")).toHaveText(["", "", ""]);
    await expect(me.load.getByRole("listitem", { includeHidden: true }).first()).toBeEmpty();

    const log = (await me.log()).join("\n");
    expect(log).toMatch(/Dropped: axe.*Make charcoal.*Place fence on the right/s);
    expect(log).not.toMatch(/Chop down|pickaxe|Dropped: (?!axe)/);
  });
}

test("a first house takes a few clicks, from bare hands", async ({ page, server }) => {
  test.slow();
  await page.addInitScript(() => {
    let clicks = 0;
    addEventListener("pointerdown", () => (document.body.dataset.clicks = String(++clicks)), true);
  });
  const me = new Settler(page);
  await me.settle(server, land(MEADOW.with(3, "TTDDTDDT"), "4;4 35", ...TOOLS, "Cel house"));
  await me.button("Build").click();
  await me.drag([5, 3], [5.4, 3]);
  await expect(page.locator(".order-sheet")).toContainText(/turns/);
  await me.confirm();
  await expect(page.getByRole("dialog")).toContainText("won");
  expect(Number(await page.locator("body").getAttribute("data-clicks"))).toBeLessThan(15);
});

test("an outline is laid out by a finger, and by keys, and any key stops the work", async ({
  server,
  anotherBrowser,
}) => {
  const page = await anotherBrowser(PHONE);
  const me = new Settler(page, "tap");
  const segments = [...Array(5).fill("Pl 4;2"), "Br 4;2"];
  await me.settle(server, land(MEADOW, "4;2 99", ...segments, "Cel enclosure 2 3;2"));
  const outline = me.menu.getByRole("status").first();

  await me.button("Build").tap();
  await me.button("Fence").tap();
  await me.drag([5, 3], [3, 2]);
  await expect(outline).toHaveText("3 × 2 from 3, 2. The gate is at 4, 3 below.");
  await me.point(2.5, 2);
  await expect(outline).toHaveText("3 × 2 from 3, 2. The gate is at 3, 2 on the left.");

  for (const key of ["Shift+ArrowUp", "Shift+ArrowLeft", "ArrowLeft", "g"])
    await page.keyboard.press(key);
  await expect(outline).toHaveText("2 × 1 from 2, 2. The gate is at 2, 2 above.");
  await page.keyboard.press("Enter");
  await expect(page.getByTestId("turn")).not.toHaveText("0");
  await page.keyboard.press("Space");
  await expect(page.getByRole("region", { name: "Order" })).toContainText("Stopped.");
  // The outline waits while he does something else, and over a reload.
  await me.work(() => me.point(4, 5));
  await page.reload();
  await me.button("Go on with the order").tap();
  await expect(page.getByRole("dialog")).toContainText("won");
});

test("an outline is built by keys alone, any key stops it, and a huge one gets a warning", async ({
  page,
  server,
}) => {
  const me = new Settler(page);
  await me.settle(server, land(Array(14).fill("T".repeat(14)), "2;2 99", "Sc 13;13", "Br 13;13"));
  await page.keyboard.press("b");
  await expect(page.locator(".order-sheet")).toContainText(/turns/);
  await page.keyboard.press("Enter");
  await expect(page.getByTestId("turn")).not.toHaveText("0");
  await page.keyboard.press("k");
  await expect(page.getByRole("region", { name: "Order" })).toContainText("Stopped.");

  await page.keyboard.press("b");
  for (const key of Array(9).fill(["Shift+ArrowRight", "Shift+ArrowDown"]).flat())
    await page.keyboard.press(key);
  await expect(me.menu).toContainText("Over 100 cells");
});

test("the night passes when the last settler who is awake goes away", async ({
  page,
  server,
  anotherBrowser,
}) => {
  const walls = ["2;2 up", "3;2 up", "3;2 right", "3;3 right", "3;3 down", "2;3 left", "2;2 left"];
  const house = [...walls.map((edge) => `Sc ${edge}`), "Br 2;3 down"];
  await server.upload("land", land(MEADOW, "2;2 35", "Rok gentle", ...house));
  const { id, room, invite } = await server.newSession({ level: "land" });
  await page.goto("/privacy");
  // One long wait takes him to the dusk.
  await page.evaluate(
    ([session, room]) =>
      new Promise((done) => {
        const socket = new WebSocket(`ws://${location.host}/ws/${room}`);
        const send = (message: object) => socket.send(JSON.stringify(message));
        socket.onopen = () => {
          send({ type: "hello", session });
          send({ type: "move", seq: 1, move: { do: "wait", turns: 120 } });
        };
        socket.onmessage = ({ data }) => JSON.parse(data).ack === 1 && socket.close();
        socket.onclose = () => done(undefined);
      }),
    [id, room],
  );

  const friend = await anotherBrowser();
  await friend.goto(`/play/${(await server.newSession({ invite })).id}`);
  await expectTurn(friend, 120);
  await page.goto(`/play/${id}`);
  await expectTurn(page, 120);
  await page.keyboard.press("q");
  await expect(page.getByText("The night passes once everyone sleeps").first()).toBeVisible();
  await friend.close();
  await expectTurn(page, 200);
});

test("a menu that waits for the line takes its keys, and fills once the line is back", async ({
  page,
  server,
  network,
}) => {
  const me = new Settler(page);
  await server.upload("land", land(MEADOW.with(3, "TTTTTTDT"), "4;4 35", "S 4;4"));
  await page.goto(`${network.url}/play/${(await server.newSession({ level: "land" })).id}`);
  await expect(me.gold).toContainText("Take axe");
  network.stall("answers");
  await me.point(7, 4);
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  network.disconnect();
  await expect(me.choice("Walk here")).toBeVisible();
  network.restore();
  await expect(me.choice("Fell the tree")).toBeVisible();
  await expectTurn(page, 0);

  await page.keyboard.press("Escape");
  network.disconnect();
  await page.keyboard.press("c");
  await page.locator(".recipe").filter({ hasText: "Hew a beam" }).click();
  await expect(page.locator(".order-sheet")).toContainText("Planning");
  network.restore();
  await expect(page.locator(".order-sheet")).toContainText(/turns/);
});
