import type { Page } from "@playwright/test";
import { ADMIN_TOKEN, expect, expectAccessible, expectTurn, PHONE, test } from "./harness";
import type { Server } from "./server";
import { button, downloaded, drop, text } from "./workshop";

const level = (title: string, next = "") => `# title: ${title}\n2\n2\n!;E\nM;M\n"${next}"\n`;

async function titlesIn(server: Server, pack: string): Promise<string[]> {
  return (await server.api("GET", `levels?pack=${pack}`)).map(({ title }) => title);
}

async function signIn(page: Page) {
  await page.goto("/admin");
  await page.getByLabel("Admin token").fill(ADMIN_TOKEN);
  await button(page, "Sign in").click();
  await expect(button(page, "Sign out")).toBeVisible();
}

test("only the right token signs in, until the admin signs out", async ({ page }) => {
  await page.goto("/admin");
  await page.getByLabel("Admin token").fill("a guess");
  await button(page, "Sign in").click();
  await expect(page.getByRole("alert")).toHaveText("That is not this server's admin token.");
  await expectAccessible(page);
  await signIn(page);
  await page.reload();
  await button(page, "Sign out").click();
  await page.reload();
  await expect(button(page, "Sign in")).toBeVisible();
});

test("each dropped folder is a pack that succeeds or fails alone", async ({ page, server }) => {
  const chain = Array.from({ length: 120 }, (_, n) => [
    `Długa droga/${n}.txt`,
    level(`Step ${n}`, n < 119 ? `${n + 1}.txt` : ""),
  ]);
  const files = {
    ...Object.fromEntries(chain),
    "Długa droga/notes.md": "no level",
    "bad/fine.txt": level("Fine"),
    "bad/short.txt": "2\n2\n!;E\nM\n",
    "loose.txt": level("Loose"),
  };
  const report = page.getByRole("region", { name: "Upload levels" });
  const requests: string[] = [];
  page.on("request", (request) => request.method() === "POST" && requests.push(request.url()));
  await signIn(page);
  await drop(page, files);
  await expect(report).toContainText("Długa droga: New: 120.");
  await expect(report).toContainText("default: New: 1.");
  await expect(report).toContainText("Row 2 has 1 cell, but the width is 2.");
  await expect(report).toContainText("Left out, as not .txt: notes.md");
  await expectAccessible(page);
  expect(requests).toHaveLength(3);
  expect(await server.api("GET", "levels?pack=bad")).toEqual([]);

  await drop(page, { "Długa droga/7.txt": level("Seven", "8.txt") });
  await expect(report).toContainText("This would replace a level (7)");
  expect((await server.api("GET", "levels?pack=długa droga"))[7].title).toBe("Step 7");
  await button(page, "Replace").click();
  await expect(report).toContainText("Replaced: 1. Unchanged: 119.");

  await page.goto("/pack/długa droga");
  await expect(page.getByRole("button", { name: "Play Step 0" })).toHaveCount(1);
  await expect(page.getByText("Step 50")).toBeHidden();
});

test("a level is solved, downloaded, rolled back, retired and edited", async ({ page, server }) => {
  await server.upload("cave", level("First"));
  await server.upload("cave", level("Second", "nowhere.txt"));
  const titles = async () => (await server.api("GET", "levels?pack=default")).map((it) => it.title);
  const version = (number: number) => page.getByRole("listitem", { name: `Version ${number}` });
  await signIn(page);
  await page.getByLabel("Find a level").fill("cave");
  const row = page.getByRole("row", { name: /^Second/ });
  await expect(row.getByRole("cell")).toHaveText(["2 of 2", "1", "not tried", "0", "0"]);
  await page
    .locator("details", { has: row })
    .getByRole("button", { name: /^Solve/ })
    .click();
  await expect(row).toContainText("can be won");

  await row.getByRole("button").click();
  await expect(version(2)).toContainText("There is no level “nowhere.txt”");
  await expectAccessible(page);
  const file = await downloaded(page, version(1).getByRole("button", { name: "Download" }));
  expect([file.name, String(file.bytes)]).toEqual(["cave.txt", level("First")]);
  await button(page, "Roll back to this").click();
  await expect(version(1)).toContainText("current");
  expect(await titles()).toEqual(["First"]);

  await button(page, "Retire").click();
  await page
    .getByRole("dialog", { name: "Retire “cave”?" })
    .getByRole("button", { name: "Retire" })
    .click();
  await expect.poll(titles).toEqual([]);
  await version(2).getByRole("button", { name: "Bring back" }).click();
  await expect.poll(titles).toEqual(["Second"]);

  await version(1).getByRole("button", { name: "Edit" }).click();
  await button(page, "Text").click();
  await expect(text(page)).toHaveValue(level("First"));
});

test.describe("on a phone, in the dark", () => {
  test.use({ ...PHONE, colorScheme: "dark" });

  test("a ranking entry is removed, and a live room closed", async ({
    page,
    server,
    anotherBrowser,
  }) => {
    await server.upload("cave", level("Grotto"));
    const player = await anotherBrowser();
    await player.goto(
      `/play/${(await server.newSession({ level: "cave", nickname: "<b>Ola" })).id}`,
    );
    await expectTurn(player, 0);
    await player.keyboard.press("ArrowRight");
    await expect(player.getByText("This win counts in the rankings.")).toBeVisible();

    await signIn(page);
    await page.getByLabel("Find a level").fill("grotto");
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await button(page, /^Grotto/).click();
    await expect(page.getByRole("dialog")).toContainText("Plays: 1 · Wins: 1");
    await button(page, "Remove the entry of <b>Ola").click();
    await button(page, "Remove").click();
    await expect(page.getByText("Nobody is ranked on this version.")).toBeVisible();
    await button(page, "Close").click();

    await expect(page.getByRole("region", { name: "Live rooms" })).toContainText("1 player");
    await button(page, "Close the room: Grotto").click();
    await button(page, "Close it").click();
    await expect(player.getByText("An admin has closed this room.")).toBeVisible();
    await expect(page.getByText("Nobody is playing just now.")).toBeVisible();
  });
});

test("folders of one name become a pack each", async ({ page, server }) => {
  const report = page.getByRole("region", { name: "Upload levels" });
  const files = { "ania/poziomy/1.txt": level("Ania"), "bartek/poziomy/1.txt": level("Bartek") };
  await signIn(page);
  await drop(page, files);
  await expect(report).toContainText("ania-poziomy: New: 1.");
  await expect(report).toContainText("bartek-poziomy: New: 1.");
  await drop(page, {}, ["bartek"]);
  await expect(report).toContainText("bartek-poziomy: Unchanged: 1.");

  await drop(page, {}, ["ania/poziomy", "bartek/poziomy"]);
  // Chromium numbers the second folder itself.
  await expect(report).toContainText("poziomy (1): New: 1.");
  expect(await titlesIn(server, "poziomy")).toEqual(["Ania"]);
  expect(await titlesIn(server, "poziomy (1)")).toEqual(["Bartek"]);

  await drop(page, { "cela/poziomy/own.txt": level("Cela") });
  await expect(report).toContainText("poziomy: A pack of this name exists, with other levels.");
  await expectAccessible(page);
  await button(page, "Upload as a new pack").click();
  await expect(report).toContainText("cela-poziomy: New: 1.");
  await drop(page, { "darek/poziomy/own.txt": level("Darek") });
  await button(page, "Add to that pack").click();
  await expect.poll(() => titlesIn(server, "poziomy")).toEqual(["Ania", "Darek"]);
});

test("retiring warns of a broken chain, and a drop asks before it undoes that", async ({
  page,
  server,
}) => {
  const report = page.getByRole("region", { name: "Upload levels" });
  const next = { a: "b", b: "c", c: "d", d: "e", e: "" };
  const chain = Object.entries(next).map(([name, to]) => [`path/${name}.txt`, level(name, to)]);
  await signIn(page);
  await drop(page, Object.fromEntries(chain));
  await expect(report).toContainText("New: 5.");
  await page.getByLabel("Find a level").fill("path/");
  for (const [name, warning] of [
    ["a", "will then start from “b”"],
    ["e", "Other levels lead to it (d)"],
    ["c", "Games will end after the level before it (b), and “d” will start a chain of its own"],
  ]) {
    await page.getByRole("button", { name: `${name} Zbieracz` }).click();
    await button(page, "Retire").click();
    const question = page.getByRole("dialog", { name: `Retire “${name}”?` });
    await expect(question).toContainText(warning);
    await question.getByRole("button", { name: name === "c" ? "Retire" : "Cancel" }).click();
    await button(page, "Close").click();
  }
  await expect.poll(() => titlesIn(server, "path")).toEqual(["a", "b", "d", "e"]);

  await drop(page, { "path/e.txt": level("Last") });
  await expect(report).toContainText("This would bring back a retired level (c).");
  await button(page, "Upload only the others").click();
  await button(page, "Replace").click();
  await expect(report).toContainText("Replaced: 1. Unchanged: 3.");
  expect(await titlesIn(server, "path")).toEqual(["a", "b", "d", "Last"]);

  await page.goto("/pack/path");
  for (const name of ["path: a", "path: d"])
    await expect(page.getByRole("heading", { name, exact: true })).toBeVisible();
  await page.goto("/admin");
  await expect(report).toBeVisible();
  await drop(page, {}, ["path"]);
  await button(page, "Bring back").click();
  await expect.poll(() => titlesIn(server, "path")).toEqual(["a", "b", "c", "d", "Last"]);
});

test("an empty folder and a refused file each get their true answer", async ({ page }) => {
  const report = page.getByRole("region", { name: "Upload levels" });
  await signIn(page);
  await drop(page, {
    "empty/": "",
    "hollow/inner/": "",
    "hidden/.DS_Store": "",
    [`long/${"x".repeat(101)}.txt`]: level("Long"),
    "unseen/a\u200b.txt": level("Unseen"),
    "broken/1.txt": level("One", "2.txt"),
    "broken/2.txt": "2\n2\n!;Q\nM;M\n",
  });
  for (const name of ["empty", "hollow", "hidden"])
    await expect(report).toContainText(`${name}: This folder has no .txt file.`);
  await expect(report).toContainText(/long: The file name “x+” can't be used/);
  await expect(report).toContainText("unseen: The name “a” has the invisible character U+200B.");
  await expect(report).toContainText("“2.txt” has errors");
  await expect(report).not.toContainText("There is no level");

  const chooser = page.waitForEvent("filechooser");
  await button(page, "Choose a folder").click();
  await (await chooser).setFiles(test.info().outputPath("dropped/empty"));
  await expect(report).toContainText("The folder is empty");
});

test("a win on a replaced or retired level is not said to count", async ({ page, server }) => {
  await server.upload("cave", level("First"));
  const start = () => server.newSession({ level: "cave" });
  const games = [await start(), await start()];
  await server.upload("cave", "3\n2\n!;_;E\nM;M;M\n");
  for (const [index, said] of ["has been replaced", "has been retired"].entries()) {
    if (index === 1) await server.api("DELETE", "levels/cave");
    await page.goto(`/play/${games[index].id}`);
    await expectTurn(page, 0);
    await page.keyboard.press("ArrowRight");
    await expect(page.getByRole("dialog")).toContainText(said);
    await expect(page.getByRole("dialog")).not.toContainText("This win counts");
  }
});
