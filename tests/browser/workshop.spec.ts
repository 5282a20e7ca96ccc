import { ADMIN_TOKEN, expect, expectAccessible, expectTurn, PHONE, test } from "./harness";
import {
  board,
  button,
  checks,
  downloaded,
  drag,
  openFile,
  paint,
  pointOf,
  publishIntoPack,
  SMALL,
  SMALL_SIZE,
  startDraft,
  text,
} from "./workshop";

test("a level is drawn, solved, published and won", async ({ page, server }) => {
  await startDraft(page, "Zbieracz");
  await expect(checks(page)).toContainText("The level has no exit");
  await paint(page, "Exit", [8, 11]);
  await expect(checks(page)).toContainText("Nothing is wrong");
  await paint(page, "Eternal wall", [6, 11], [6, 2]);
  await button(page, "Can it be won?").click();
  await expect(page.getByRole("dialog", { name: "No, it can't be won" })).toBeVisible();
  await button(page, "Back to drawing").click();

  await button(page, "Undo").click();
  await paint(page, "Diamond", [5, 11]);
  await page.getByLabel("Title", { exact: true }).fill("Żółta grota");
  await page.getByLabel("Hint", { exact: true }).fill("Walk right.");
  await expectAccessible(page);
  await button(page, "Can it be won?").click();
  await expect(page.getByRole("dialog", { name: "Yes, it can be won" })).toBeVisible();
  const par = button(page, /^Make \d+ the par$/);
  await expectTurn(page, Number(/\d+/.exec(await par.innerText())));
  await expectAccessible(page);
  await par.click();
  await button(page, "Back to drawing").click();
  await expect(button(page, "It can be won")).toBeVisible();

  await publishIntoPack(page);
  await page.getByLabel("Admin token").fill("a guess");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("That is not this server's admin token.");
  await expectAccessible(page);
  await page.getByLabel("Admin token").fill(ADMIN_TOKEN);
  await page.keyboard.press("Enter");
  await button(page, "Play it").click();
  await expect(page.getByText("Walk right.")).toBeVisible();
  for (let turn = 1; turn <= 5; turn++) {
    await page.keyboard.press("ArrowRight");
    await expectTurn(page, turn);
  }
  await expect(page.getByText("This win counts in the rankings.")).toBeVisible();
  const published = async () =>
    (await server.api("GET", "admin/levels")).find(({ name }) => name === "Żółta grota").versions;
  await expect.poll(published).toMatchObject([{ verdict: "winnable", wins: 1 }]);
});

test("publishing asks before it replaces a level", async ({ page, server }) => {
  await server.upload("cave", SMALL.replace("mine", "theirs"));
  const versions = async () => (await server.api("GET", "levels?pack=default"))[0].version;
  await openFile(page, "Cave.txt", SMALL);
  await publishIntoPack(page);
  await page.getByLabel("Admin token").fill(ADMIN_TOKEN);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog", { name: "Replace “Cave”?" })).toBeVisible();
  expect(await versions()).toBe(1);
  await button(page, "Replace it").click();
  await expect(page.getByText("is now at version 2")).toBeVisible();
  expect(await versions()).toBe(2);
});

test("the text and the picture keep in step, errors and all", async ({ page }) => {
  await openFile(page, "cave.txt", SMALL);
  await button(page, "Text").click();
  await paint(page, "Stone", [3, 1], [3, 1], SMALL_SIZE);
  await expect(text(page)).toHaveValue(SMALL.replace("_;_;_;_ #", "_;_;K;_ #"));
  await expect(checks(page)).toContainText("This falls on the first turn. Cell 3, 1 · Line 4");
  await expect(page.locator(".source .has-warning")).toHaveText("! 4");

  await text(page).fill(SMALL.replace("!;_", "!;Q"));
  await button(page, /“Q” is not a symbol/).click();
  await expect(page.locator(".source .has-error")).toHaveText("✕ 5");
  await expectAccessible(page);
  await page.keyboard.press("Delete");
  await page.keyboard.type("b");
  await expect(page.getByText("Cell 2, 2: Bomb")).toBeVisible();

  await text(page).fill("wide\n3\n");
  await expect(page.getByText("This text can't be drawn.")).toBeVisible();
  await button(page, "Try it").click();
  await expect(page.getByText("Mend the level's errors first.")).toBeVisible();
  await text(page).fill("2;1\nT;W\n1;1 35\n");
  await expect(button(page, "Water")).toBeVisible();
});

test("rectangle, fill, copy, paste, resize, undo and redo", async ({ page }) => {
  const rows = (...rows: string[]) =>
    expect.poll(async () => (await text(page).inputValue()).match(/^\S;[^ \n]+/gm)).toEqual(rows);
  await openFile(page, "cave.txt", SMALL);
  await button(page, "Text").click();
  await button(page, "Rectangle").click();
  await paint(page, "Brick wall", [2, 1], [3, 2], SMALL_SIZE);
  await rows("_;S;S;_", "!;S;S;E", "M;M;M;M");
  await button(page, "Fill").click();
  await paint(page, "Ruby", [3, 1], [3, 1], SMALL_SIZE);
  await rows("_;2;2;_", "!;2;2;E", "M;M;M;M");

  await button(page, "Select").click();
  await drag(page, [1, 2], [2, 3], SMALL_SIZE);
  await button(page, "Copy").click();
  await button(page, "Paste").click();
  await drag(page, [3, 1], [3, 1], SMALL_SIZE);
  await rows("_;2;_;2", "!;2;M;M", "M;M;M;M");
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await rows("_;S;S;_", "!;S;S;E", "M;M;M;M");
  await page.keyboard.press("Control+y");
  await page.mouse.click(...(await pointOf(page, [2, 2], SMALL_SIZE)), { button: "right" });
  await rows("_;2;2;_", "!;_;2;E", "M;M;M;M");

  await button(page, "Level").click();
  await button(page, "Resize: 4 × 3").click();
  await page.getByLabel("Height").fill("4");
  await page.getByLabel("Bottom left").check();
  await expectAccessible(page);
  await button(page, "Resize").click();
  await button(page, "Text").click();
  await expect(text(page)).toHaveValue("# mine\n4\n4\n_;_;_;_\n_;2;2;_ # sky\n!;_;2;E\nM;M;M;M\n");
});

test("teleports are aimed, surprises filled, and the next level checked", async ({
  page,
  server,
}) => {
  await server.upload("two", `${SMALL}"one.txt"\n`);
  await openFile(page, "one.txt", SMALL);
  await paint(page, "Teleport", [2, 1], [2, 1], SMALL_SIZE);
  await expect(page.getByText("Choose where the teleport leads")).toBeVisible();
  await drag(page, [3, 3], [3, 3], SMALL_SIZE);
  await expect(checks(page)).toContainText("This teleport leads into the wall at 3,3.");
  await button(page, "Choose its target").click();
  await drag(page, [3, 2], [3, 2], SMALL_SIZE);

  await paint(page, "Surprise", [1, 1], [1, 1], SMALL_SIZE);
  const hides = page.getByRole("group", { name: "It hides" });
  await hides.getByRole("button", { name: "Mine" }).click();
  await drag(page, [4, 1], [4, 1], SMALL_SIZE);
  await hides.getByRole("button", { name: "Teleport" }).click();
  await drag(page, [1, 2], [1, 2], SMALL_SIZE);

  await page.getByLabel("Next level").fill("three.txt");
  await expect(checks(page)).toContainText("There is no level “three.txt” in this pack");
  await page.getByLabel("Next level").fill("two.txt");
  await expect(checks(page)).toContainText("“two.txt” leads back here");
  await page.getByLabel("File name").fill("../one");
  await expect(page.getByText("looks like a path")).toBeVisible();
  await button(page, "Text").click();
  await expect(text(page)).toHaveValue(
    `${SMALL.replace("_;_;_;_", "N(I);T(3,2);_;N(T(1,2))")}"two.txt"\n`,
  );
});

test("the keyboard alone draws a level", async ({ page }) => {
  await openFile(page, "cave.txt", SMALL);
  await button(page, "Text").press("Enter");
  await button(page, "Ruby").press("Enter");
  await board(page).focus();
  for (const key of [
    "Space",
    "Shift+ArrowRight",
    "ArrowDown",
    "r",
    "Enter",
    "ArrowRight",
    "Enter",
  ]) {
    await page.keyboard.press(key);
  }
  await expect(text(page)).toHaveValue(/^2;2;_;_ # sky\n!;2;2;E$/m);
  await page.keyboard.press("Delete");
  await expect(page.getByText("Cell 3, 2: Empty")).toBeVisible();
});

test("an Osadnik draft has items, walls and goals, and is tried and shared", async ({
  page,
  anotherBrowser,
}) => {
  await startDraft(page, "Osadnik");
  await paint(page, "Water", [1, 1], [3, 1]);
  await paint(page, "Bucket", [2, 2]);
  await page.getByLabel("Holds, kg").fill("2,5");
  await page.getByLabel("Quality").fill("75");
  await paint(page, "Wall, standing", [4.4, 4], [4.4, 5]);
  await button(page, "Rectangle").click();
  await paint(page, "Fence, standing", [10, 10]);
  await paint(page, "Start", [7, 7]);
  await page.getByLabel("Goals").selectOption({ label: "An axe in hand" });
  await expect(checks(page)).toContainText("Nothing is wrong");
  await expectAccessible(page);
  await button(page, "Text").click();
  const fence = ["up", "down", "left", "right"].map((side) => `Pl 10;10 ${side}\n`).join("");
  const entries = `7;7 35\nS 7;7\nP 8;7\nSk 9;7\nWi 2;2 2.5 q=75\nSc 4;4 right\nSc 4;5 right\n${fence}Cel axe\n`;
  await expect(text(page)).toHaveValue(new RegExp(`^20;12\nW;W;W;T[^]*T\n${entries}$`));

  await button(page, "Share").click();
  const friend = await anotherBrowser();
  await friend.goto(await page.getByRole("textbox", { name: "Link to play" }).inputValue());
  await expectTurn(friend, 0);
  await page.keyboard.press("Escape");

  await button(page, "Try it").click();
  await button(page, "Here").click();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Take axe/ })
    .click();
  await page.getByRole("dialog").getByRole("link", { name: "Back to the editor" }).click();
  await button(page, "Undo").click();
  await expect(button(page, "Remove: An axe in hand")).toBeHidden();
  await button(page, "Redo").click();
  await expect(button(page, "Remove: An axe in hand")).toBeVisible();
});

test("a file comes back byte for byte, and with its comments once it is changed", async ({
  page,
}) => {
  const file = Buffer.from(
    `\ufeff# żółw\n${SMALL.toLowerCase()}`.replaceAll("\n", "\r\n"),
    "utf16le",
  );
  await openFile(page, "żółw 1.txt", file);
  expect(await downloaded(page)).toEqual({ name: "żółw 1.txt", bytes: file });
  await paint(page, "Ruby", [1, 1], [1, 1], SMALL_SIZE);
  expect(String((await downloaded(page)).bytes)).toBe(
    "# żółw\n# mine\n4\n3\n2;_;_;_ # sky\n!;_;_;e\nm;m;m;m\n",
  );
});

test("a draft and its link survive a reload and a server restart", async ({
  page,
  server,
  anotherBrowser,
}) => {
  await openFile(page, "cave.txt", SMALL);
  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link to play" }).inputValue();
  await page.keyboard.press("Escape");

  await server.kill();
  await paint(page, "Ruby", [1, 1], [1, 1], SMALL_SIZE);
  await expect(page.getByText("The server can't be reached.")).toBeVisible();
  await server.start();
  await expect(page.getByText("The server can't be reached.")).toBeHidden();
  await page.reload();
  await button(page, "Text").click();
  await expect(text(page)).toHaveValue(SMALL.replace("_", "2"));

  await button(page, "Drafts").click();
  await button(page, "New level: Osadnik").click();
  await button(page, "Drafts").click();
  await expectAccessible(page);
  await button(page, /^cave/).click();
  await button(page, "Text").click();
  await expect(text(page)).toHaveValue(SMALL.replace("_", "2"));

  const friend = await anotherBrowser();
  await friend.goto(link);
  await expectTurn(friend, 0);
});

test("two tabs on one draft both keep their work", async ({ page, context }) => {
  await openFile(page, "cave.txt", SMALL);
  await expect(checks(page)).toContainText("Nothing is wrong");
  const other = await context.newPage();
  await other.goto("/editor");
  await other.getByLabel("Title", { exact: true }).fill("Theirs");
  await button(other, "Drafts").click();
  await expect(button(other, /^Theirs/)).toBeVisible();
  await page.getByLabel("Title", { exact: true }).fill("Ours");
  await expect(page.getByText("Another tab changed this draft")).toBeVisible();
  await button(page, "Drafts").click();
  await expect(page.locator(".stored-documents li")).toHaveText([/^Ours/, /^Theirs/]);
});

test("a browser whose storage is full says so, and still gives the file", async ({
  page,
  context,
  server,
}) => {
  const browser = await context.newCDPSession(page);
  await browser.send("Storage.overrideQuotaForOrigin", { origin: server.url, quotaSize: 1 });
  await openFile(page, "cave.txt", SMALL);
  const alarm = page.getByRole("alert").filter({ hasText: "This browser can't keep your draft." });
  expect(String((await downloaded(page, alarm.getByRole("button"))).bytes)).toBe(SMALL);
  await button(page, "Drafts").click();
  await button(page, "New level: Osadnik").click();
  await expect(page.getByRole("dialog", { name: "Leave this draft?" })).toBeVisible();
});

test.describe("on a phone, in the dark", () => {
  test.use({ ...PHONE, colorScheme: "dark" });

  test("one finger draws, and two zoom without drawing", async ({ page, context }) => {
    await startDraft(page, "Zbieracz");
    await button(page, "Exit").tap();
    await page.touchscreen.tap(...(await pointOf(page, [8, 11])));
    await expect(page.getByText("Cell 8, 11: Exit")).toBeAttached();

    const [x, y] = await pointOf(page, [10, 6]);
    const screen = await context.newCDPSession(page);
    const fingers = (apart: number) => [-apart, apart].map((dx, id) => ({ id, x: x + dx, y }));
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(30) });
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(90) });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await page.touchscreen.tap(...(await pointOf(page, [16, 6])));
    await expect(page.getByText("Cell 12, 6: Exit")).toBeAttached();

    for (const tab of ["Palette", "Level", "Checks", "Text"]) {
      await button(page, tab).tap();
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
    await expect(text(page)).toHaveValue(/^[^E]*E[^E]*E[^E]*$/);
  });
});

test("a gate on an upright edge has another shape than a wall", async ({ page }) => {
  const land = "3;1\nT;T;T\n1;1 35\n";
  await openFile(page, "gate.txt", land);
  await button(page, "Text").click();
  /** Each column of the board's pixels, as a checksum. */
  async function columnsWith(line: string): Promise<number[]> {
    await text(page).fill(`${land}${line}\n`);
    // The panel is disabled until the typed text has been drawn.
    await expect(page.locator(".cursor-panel")).toHaveJSProperty("disabled", false);
    await pointOf(page, [1, 1]);
    return board(page).evaluate((canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const sums = Array(canvas.width).fill(0);
      for (const [at, byte] of data.entries()) sums[(at >> 2) % canvas.width] += byte;
      return sums;
    });
  }
  // An axe inside keeps the warnings, and their marks, off the board.
  const bare = await columnsWith("S 1;1");
  async function widthOf(segment: string): Promise<number> {
    const columns = await columnsWith(`S 1;1\n${segment} 2;1 right`);
    return columns.filter((sum, column) => sum !== bare[column]).length;
  }
  const wall = await widthOf("Sc");
  expect(wall).toBeGreaterThan(0);
  expect(await widthOf("Br")).toBeGreaterThan(1.5 * wall);
});
