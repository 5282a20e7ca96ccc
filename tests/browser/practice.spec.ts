import { expect, expectTurn, test } from "./harness";
import { button, corridor, expectAt, level, open, type } from "./zbieracz";

test("undo and a hint make practice, which is not ranked", async ({ page, server }) => {
  await open(page, server, corridor("_!1E"));
  await expect(button(page, "Undo")).toBeDisabled();
  await type(page, "l");
  await expectTurn(page, 1);
  await expect(page.getByText("Practice", { exact: true })).toBeHidden();
  await page.keyboard.press("z");
  await expectAt(page, 2, 5);
  await expect(page.getByText("Practice", { exact: true })).toBeVisible();

  await button(page, "Hint").click();
  await expect(page.getByText("Hint: Jump right")).toBeVisible();
  await type(page, "R");
  await expect(page.getByRole("dialog")).toContainText("is practice: no ranking");
  await page.getByRole("link", { name: "Rankings" }).click();
  await expect(page.getByText("Nobody is ranked here yet.")).toBeVisible();
});

test("a lost game says why, and can be undone or begun again", async ({ page, server }) => {
  await open(page, server, level(["!___E", "M___M"]));
  await type(page, "rrrr");
  await expect(page.getByRole("dialog", { name: "Game over" })).toContainText(
    "You fell into the abyss.",
  );
  await page.getByRole("dialog").getByRole("button", { name: "Undo" }).click();
  await expectTurn(page, 3);
  await type(page, "r");
  await button(page, "Try again").click();
  await expectTurn(page, 0);
  await expect(page.getByTestId("lives")).toHaveText("3");
});

test("an unaided win is ranked, and anyone can watch its replay", async ({
  page,
  server,
  anotherBrowser,
}) => {
  const session = await open(page, server, corridor("!12_E", { par: "2" }), { nickname: "Ada" });
  await type(page, "rrrr");
  await expect(page.getByRole("dialog")).toContainText("This win counts in the rankings.");
  await expect(page.getByRole("img", { name: "1 of 3 stars" })).toBeVisible();

  const visitor = await anotherBrowser();
  await visitor.goto("/level/default/cave");
  await expect(visitor.getByRole("region", { name: "Most points" })).toContainText(/Ada\s*4\s*150/);
  await visitor.getByRole("region", { name: "Fewest turns" }).getByRole("link").click();
  await expectTurn(visitor, 4);
  expect(await visitor.content()).not.toContain(session.id);

  await visitor.getByRole("slider").fill("1");
  await expect(visitor.getByTestId("score")).toHaveText("100");
  await button(visitor, "Step forward").click();
  await expect(visitor.getByTestId("score")).toHaveText("150");
  await button(visitor, "Step back").click();
  await expectTurn(visitor, 1);
  await visitor.getByLabel("Speed").selectOption("8");
  await button(visitor, "Play").click();
  await expectTurn(visitor, 4);
});
