import { ADMIN_TOKEN, expect, expectAccessible, expectTurn, test } from "./harness";
import type { Server } from "./server";
import { button } from "./workshop";

const level = (title: string, next = "") =>
  `# title: ${title}\n# par: 1\n2\n2\n!;E\nM;M\n"${next}"\n`;

/** Levels from "TITLE 1" on. The first `chained` make a chain. */
function publish(server: Server, pack: string, title: string, count: number, chained = 0) {
  const form = new FormData();
  for (let n = 1; n <= count; n++) {
    const file = level(`${title} ${n}`, n < chained ? `${n + 1}.txt` : "");
    form.append("file", new Blob([file]), `${n}.txt`);
  }
  return server.api("POST", `levels?pack=${pack}`, form);
}

test("the front page stays short, and a pack's page knows a win deep in a long campaign", async ({
  page,
  server,
}) => {
  await publish(server, "road", "Step", 9, 9);
  await publish(server, "singles", "Cave", 45);
  const asked: string[] = [];
  page.on("request", (request) => asked.push(new URL(request.url()).pathname));
  await page.goto("/");
  const packs = page.getByRole("region", { name: "Packs" });
  await expect(packs.getByRole("listitem")).toHaveText([/road.*9 levels/, /singles.*45 levels/]);
  await packs.getByRole("link", { name: "singles" }).click();
  await expect(button(page, "Play Cave 1")).toBeVisible();
  await expect(button(page, "Play Cave 25")).toBeHidden();
  await button(page, "Show more").click();
  await expect(button(page, "Play Cave 25")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Show more").click();
  await expect(page.getByRole("button", { name: /^Play Cave/ })).toHaveCount(45);
  await expect(button(page, "Show more")).toBeHidden();
  await button(page, "Share").click();
  await expect(page.getByRole("img", { name: "The link as a QR code" })).toBeVisible();
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(`${server.url}/pack/singles`);

  await page.goto("/packs");
  await page.getByRole("link", { name: "road" }).click();
  await button(page, "All 9 levels").click();
  await button(page, "Play Step 9").click();
  await expectTurn(page, 0);
  await page.keyboard.press("ArrowRight");
  await expect(page.getByText("This win counts in the rankings.")).toBeVisible();
  await page.goto("/pack/road");
  await expect(page.getByRole("region", { name: "road" })).toContainText("1 of 9 won");
  expect(asked).not.toContain("/api/levels");
});

test("stars and rankings outlive a mended title, but not another board", async ({
  page,
  server,
}) => {
  await server.upload("cave", level("Cvae"));
  for (let n = 1; n <= 12; n++) {
    await page.goto(`/play/${(await server.newSession({ level: "cave", nickname: `P${n}` })).id}`);
    await expectTurn(page, 0);
    // The last one wins on a version that has just been replaced.
    if (n === 12) await server.upload("cave", level("Cave").replaceAll("\n", "\r\n"));
    await page.keyboard.press("ArrowRight");
    await expect(page.getByText("This win counts in the rankings.")).toBeVisible();
  }
  await page.goto("/level/default/cave");
  await expect(page.getByRole("heading", { name: "Cave", exact: true })).toBeVisible();
  await expect(page.getByRole("img", { name: /3 stars/ })).toBeVisible();
  const ranking = page.locator(".ranking").first();
  await expect(ranking.locator("tbody tr")).toHaveCount(10);
  await ranking.getByRole("button", { name: "Show more" }).click();
  await expect(ranking.locator("tbody tr")).toHaveCount(12);

  await server.upload("cave", "3\n2\n!;_;E\nM;M;M\n");
  await page.reload();
  await expect(ranking).toBeVisible();
  await expect(page.locator("tbody tr")).toHaveCount(0);
  await expect(page.getByRole("img", { name: /stars?/ })).toBeHidden();
});

test("an admin pages through packs and levels, and a change keeps his place", async ({
  page,
  server,
}) => {
  await publish(server, "big", "Cave", 30);
  for (let n = 1; n <= 22; n++) await publish(server, `class-${n}`, "Task", 1);
  await page.goto("/admin");
  await page.getByLabel("Admin token").fill(ADMIN_TOKEN);
  await button(page, "Sign in").click();
  await expect(page.locator("details.pack")).toHaveCount(20);
  await button(page, "Show more").click();
  await expect(page.getByText("class-22")).toBeVisible();

  await page.getByText("30 levels").click();
  await expect(page.getByRole("row", { name: /^Cave/ })).toHaveCount(25);
  await button(page, "Show more").click();
  await expectAccessible(page);
  await button(page, /^Cave 30/).click();
  await button(page, "Retire").click();
  await page
    .getByRole("dialog", { name: /^Retire/ })
    .getByRole("button", { name: "Retire" })
    .click();
  await expect(button(page, "Bring back")).toBeVisible();
  await button(page, "Close").click();
  await expect(page.getByRole("row", { name: /^Cave 30/ })).toContainText("retired");

  await page.getByLabel("Find a level").fill("cave 29");
  await expect(page.getByRole("row", { name: /^(Cave|Task)/ })).toHaveCount(1);
});
