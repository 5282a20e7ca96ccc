// The editor never drops work, and says truthfully what it waits for.

import type { Page } from "@playwright/test";
import { ADMIN_TOKEN, expect, expectAccessible, expectTurn, test } from "./harness";
import {
  board,
  button,
  checks,
  downloaded,
  drag,
  drop,
  openFile,
  paint,
  publishIntoPack,
  SMALL,
  SMALL_SIZE,
  startDraft,
  text,
} from "./workshop";

const title = (page: Page) => page.getByLabel("Title", { exact: true });
const UNREACHABLE = "The server can't be reached.";

/** Runs a request on the browser's store of documents. */
function inStore(page: Page, method: "getAll" | "put", ...args: unknown[]) {
  return page.evaluate(
    ([method, args]) =>
      new Promise((done) => {
        const opening = indexedDB.open("plansza");
        opening.onupgradeneeded = () => opening.result.createObjectStore("drafts");
        opening.onsuccess = () => {
          const transaction = opening.result.transaction("drafts", "readwrite");
          const request = transaction.objectStore("drafts")[method](...args);
          transaction.oncomplete = () => done(request.result);
        };
      }),
    [method, args] as const,
  );
}

test("a number that was out of range is gone once it is corrected", async ({ page }) => {
  await startDraft(page, "Osadnik");
  await page.getByLabel("Goals").selectOption({ index: 2 });
  await paint(page, "Bucket", [2, 2]);
  const corrections = [
    ["Times", "0", "20"],
    ["Quality", "150", ""],
    ["Holds, kg", "0", ""],
    ["Carry limit, kg", "0", "35"],
  ];
  for (const [field, bad, good] of corrections) {
    await page.getByLabel(field).fill(bad);
    await expect(checks(page)).toContainText("1 error");
    await page.getByLabel(field).fill(good);
    await expect(checks(page)).toContainText("Nothing is wrong");
  }
});

for (const [game, seed] of [
  ["Zbieracz", 1],
  ["Osadnik", 2],
] as const) {
  test(`after any edits of ${game}, the file says what the picture shows`, async ({
    page,
    server,
  }) => {
    let state = Number(process.env.SEED ?? seed);
    const below = (limit: number) => {
      state = (Math.imul(state, 1103515245) + 12345) >>> 0;
      return (state >>> 16) % limit;
    };
    const oneOf = <T>(choices: T[]) => choices[below(choices.length)];
    let size: [number, number] = [20, 12];
    const cell = (): [number, number] => [1 + below(size[0]) + 0.3, 1 + below(size[1])];

    async function draw() {
      const brushes = page.locator(".brush-groups button");
      await brushes.nth(below(await brushes.count())).click();
      await button(page, oneOf(["Brush", "Brush", "Rectangle", "Eraser"])).click();
      await drag(page, cell(), cell(), size);
      await drag(page, cell(), undefined, size);
    }
    async function type() {
      const fields = page.locator(":is(.cursor-panel, .lockable) input:visible");
      const values = ["0", "", "20", "150", "0,5", "999999999", "#2.txt", "a # b"];
      await fields.nth(below(await fields.count())).fill(oneOf(values));
    }
    async function move() {
      await button(page, "Select").click();
      await drag(page, cell(), cell(), size);
      await button(page, oneOf(["Cut", "Copy"])).click();
      await button(page, "Paste").click();
      await drag(page, cell(), undefined, size);
    }
    async function resize() {
      size = [4 + below(12), 3 + below(9)];
      await button(page, /^Resize: /).click();
      await page.getByLabel("Width").fill(String(size[0]));
      await page.getByLabel("Height").fill(String(size[1]));
      await page.getByRole("radio").nth(below(9)).check();
      await button(page, "Resize").click();
    }
    const inOrder = ({ details, ...sketch }) => ({
      ...{ start: null, items: [], goals: [], next: null },
      ...sketch,
      details: details.toSorted((a, b) => a.at[1] - b.at[1] || a.at[0] - b.at[0]),
    });

    await startDraft(page, game);
    if (game === "Osadnik") await page.getByLabel("Goals").selectOption({ index: 2 });
    for (let step = 1; step <= 24; step++) {
      await oneOf([draw, draw, type, type, move, resize])();
      if (step % 2 > 0) continue;
      const { sketch } = await server.api("POST", "sketch", (await downloaded(page)).bytes);
      const picture = async () => inOrder((await inStore(page, "getAll"))[0].step.sketch);
      await expect.poll(picture, `after step ${step}`).toEqual(inOrder(sketch));
    }
  });
}

test("while the server is away, the side that can't be kept is visibly locked", async ({
  page,
  server,
}) => {
  await openFile(page, "cave.txt", SMALL);
  await button(page, "Text").click();
  await server.kill();
  await text(page).fill(`${SMALL}#`);
  await paint(page, "Ruby", [1, 1], [1, 1], SMALL_SIZE);
  await expect(page.getByText("Drawing is locked")).toBeVisible();
  await button(page, "Level").click();
  await expect(title(page)).toBeDisabled();
  await page.getByLabel("File name").fill("grotto");
  await expectAccessible(page);
  await server.start();
  await expect(page.getByText("Drawing is locked")).toBeHidden();

  await server.kill();
  await title(page).fill("Kept");
  await button(page, "Text").click();
  await expect(page.getByText("Typing is locked")).toBeVisible();
  await server.start();
  await expect(text(page)).toHaveValue(`# title: Kept\n${SMALL}#`);
  expect((await downloaded(page)).name).toBe("grotto.txt");
});

test("Try it waits out an outage, unless it is cancelled", async ({ page, server }) => {
  await openFile(page, "cave.txt", SMALL);
  const waiting = page.getByText("“Try it” is waiting for the server");
  await server.kill();
  await paint(page, "Ruby", [1, 1], [1, 1], SMALL_SIZE);
  await button(page, "Try it").click();
  await expect(page.getByText(UNREACHABLE)).toBeVisible();
  await button(page, "Cancel").click();
  await server.start();
  await expect(page.getByText(UNREACHABLE)).toBeHidden();
  await expect(board(page)).toBeVisible();

  await server.kill();
  await button(page, "Try it").click();
  await expect(waiting).toBeVisible();
  await server.start();
  await expectTurn(page, 0);
});

test("a server that hangs is shown as a wait", async ({ page, network }) => {
  await page.goto(`${network.url}/editor`);
  await button(page, "New level: Zbieracz").click();
  await expect(checks(page)).toContainText("The level has no exit");
  network.stall();
  await paint(page, "Exit", [8, 11]);
  await expect(page.getByText("Waiting for the server…")).toBeVisible();
  await expect(checks(page)).toHaveText("Checking…");
  await button(page, "Share").click();
  await expect(page.getByText("“Share” is waiting for the server")).toBeVisible();
  network.restore();
  await expect(page.getByRole("textbox", { name: "Link to play" })).toBeVisible();
});

test("each of two tabs reloads its own draft", async ({ page, context }) => {
  await openFile(page, "cave.txt", SMALL);
  await expect(checks(page)).toContainText("Nothing is wrong");
  const other = await context.newPage();
  await other.goto("/editor");
  await button(other, "Drafts").click();
  await button(other, "New level: Osadnik").click();
  await expect(checks(other)).toContainText("Nothing is wrong");
  await page.reload();
  await expect(page.getByRole("heading", { name: "cave" })).toBeVisible();
  await other.reload();
  await expect(button(other, "Water")).toBeVisible();
});

test("a draft that the first release kept opens, and sheds its stale line", async ({ page }) => {
  const about = { title: "Old", title_pl: null, author: null, hint: null, hint_pl: null };
  const sketch = {
    ...{ width: 2, height: 1, cells: "TD", details: [], next: null },
    start: { at: [1, 1], limit: 35 },
    items: [{ kind: "axe", at: [1, 1] }],
    goals: [{ aim: "log", times: 20 }],
    about: { ...about, par: null, players: null },
  };
  const file = "# title: Old\n2;1\nT;D\n1;1 35\nS 1;1\n";
  const step = { game: "osadnik", text: `${file}Cel log 0\n`, sketch, ahead: "picture" };
  await page.goto("/");
  await inStore(
    page,
    "put",
    { id: "1-2", stamp: "3-4", saved: 1, name: "", pack: "", step },
    "1-2",
  );
  await page.evaluate(() => localStorage.setItem("plansza.draft", '"1-2"'));
  await page.goto("/editor");
  await expect(page.getByLabel("Times")).toHaveValue("20");
  expect(String((await downloaded(page)).bytes)).toBe(`${file}Cel log 20\n`);
});

test("filling the largest map with an item is refused", async ({ page }) => {
  await openFile(page, "wide.txt", `1000;1000\n${`${"T;".repeat(999)}T\n`.repeat(1000)}1;1 35\n`);
  await button(page, "Fill").click();
  await button(page, "Axe").click();
  await board(page).click();
  await expect(page.getByText("A level may have at most 100,000 items")).toBeVisible();
  await expect(button(page, "Undo")).toBeDisabled();
});

test("a dropped folder is called a folder", async ({ page }) => {
  for (const path of ["/editor", "/"]) {
    await page.goto(path);
    await expect(page.locator("input[type=file]").first()).toBeAttached();
    await drop(page, { "poziomy/1.txt": SMALL });
    await expect(page.getByText("“poziomy” is a folder.")).toBeVisible();
  }
});

test("cutting a cell moves the walls that were drawn from outside it", async ({ page }) => {
  const walls = "Sc 2;1 down\nSc 1;2 right\nBr 3;2 left\nSc 2;3 up\n";
  await openFile(page, "hut.txt", `6;3\n${"T;T;T;T;T;T\n".repeat(3)}1;1 35\n${walls}`);
  await button(page, "Select").click();
  await drag(page, [2, 2], undefined, [6, 3]);
  await button(page, "Cut").click();
  await button(page, "Paste").click();
  await drag(page, [5, 2], undefined, [6, 3]);
  const file = String((await downloaded(page)).bytes);
  expect(file.split("1;1 35\n")[1]).toBe("Sc 5;1 down\nSc 4;2 right\nBr 6;2 left\nSc 5;3 up\n");
});

test("a par is in doubt from the moment its board changes", async ({ page }) => {
  const doubt = "The board has changed since its par of 3 was set.";
  await openFile(page, "cave.txt", `# par: 3\n${SMALL}`);
  await title(page).fill("Only a title");
  await expect(checks(page)).toContainText("Nothing is wrong");
  await paint(page, "Exit", [3, 2], [3, 2], SMALL_SIZE);
  await expect(checks(page)).toContainText(doubt);
  await button(page, "Undo").click();
  await expect(checks(page)).toContainText("Nothing is wrong");
  await button(page, "Redo").click();
  await button(page, "Can it be won?").click();
  await expect(button(page, "Make 2 the par")).toBeVisible();
  await page.reload();
  await expect(checks(page)).toContainText(doubt);
  await button(page, "Can it be won?").click();
  await button(page, "Make 2 the par").click();
  await button(page, "Back to drawing").click();
  await expect(checks(page)).toContainText("Nothing is wrong");

  await button(page, "Text").click();
  await expect(text(page)).toHaveValue(/par: 2/);
  await text(page).fill((await text(page).inputValue()).replace("_;_;_;_", "_;_;_;M"));
  await expectAccessible(page);
  await button(page, "The par is still right").click();
  await expect(checks(page)).toContainText("Nothing is wrong");
  await text(page).fill((await text(page).inputValue()).replace("!;_;E;E", "!;_;_;E"));
  await expect(checks(page)).toContainText("can't be won within its par of 2");
});

test("Publish names a wrong token, and asks before it brings a level back", async ({
  page,
  server,
}) => {
  await server.upload("cave", SMALL);
  await server.api("DELETE", "levels/cave");
  await openFile(page, "cave.txt", `${SMALL}# ${"long ".repeat(400_000)}`);
  await publishIntoPack(page);
  const dialog = page.getByRole("dialog");
  async function publishWith(token: string) {
    await page.getByLabel("Admin token").fill(token);
    await dialog.getByRole("button", { name: "Publish" }).click();
  }
  for (const token of ["żółw", "a guess"]) {
    const answer = page.waitForResponse((response) => response.status() === 401);
    await publishWith(token);
    await answer;
    await expect(dialog.getByRole("alert")).toHaveText("That is not this server's admin token.");
  }
  await publishWith(ADMIN_TOKEN);
  await button(page, "Bring it back").click();
  await expect(dialog).toContainText("“cave” is on its pack's page.");
});
