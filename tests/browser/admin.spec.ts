import type { Page } from "@playwright/test";
import { ADMIN_TOKEN, expect, expectAccessible, expectTurn, PHONE, test } from "./harness";
import { button, downloaded, drop, text } from "./workshop";

const level = (title: string, next = "") => `# title: ${title}\n2\n2\n!;E\nM;M\n"${next}"\n`;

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

  await page.goto("/");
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
