import { expect, expectTurn, test } from "./harness";
import { button, corridor, expectAt, lineOf, open, type } from "./zbieracz";

test("a player wins a level, goes on, and loses nothing to kill -9", async ({
  page,
  server,
  anotherBrowser,
}) => {
  await page.goto("/");
  await button(page, "Play First steps").click();
  await expectTurn(page, 0);
  await type(page, lineOf("01-first-steps"));
  await expect(page.getByRole("dialog", { name: "Level won!" })).toBeVisible();
  await expect(button(page, "Next level")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).not.toHaveText("First steps");
  await expectTurn(page, 0);
  await button(page, "Wait").click();
  await button(page, "Jump up").click();
  await expectTurn(page, 2);

  await server.kill();
  await expect(page.getByText("Offline")).toBeVisible();
  await type(page, ".");
  await server.start();
  await expect(page.getByText("Connected")).toBeVisible();
  await expectTurn(page, 3);

  const hud = await page.locator(".hud").innerText();
  const other = await anotherBrowser();
  await other.goto("/");
  await button(page, "Game ID").click();
  await other
    .getByLabel("Game ID")
    .fill(` ${await page.getByRole("textbox", { name: "Game ID" }).inputValue()} `);
  await button(other, "Open").click();
  await expectTurn(other, 3);
  expect(await other.locator(".hud").innerText()).toBe(hud);

  await page.getByRole("link", { name: "Front page" }).last().click();
  await expect(page.getByText("1 of 18 won")).toBeVisible();
  await button(page, "All 18 levels").click();
  await expect(page.getByText(/^Best: \d+ turns/)).toBeVisible();
  await page.getByRole("region", { name: "Continue" }).getByRole("link").click();
  await expectTurn(page, 3);
});

test("a move whose answer was lost is not made twice", async ({ page, server, network }) => {
  const { id } = await open(page, server, corridor("!_____E"), { through: network });
  network.stall("answers");
  await type(page, "r");
  await expect.poll(() => server.api("GET", `sessions/${id}`)).toMatchObject({ turn: 1 });
  network.disconnect();
  network.restore();
  await expectTurn(page, 1);
  await type(page, ".");
  await expectTurn(page, 2);
  await expectAt(page, 2, 5);
});

test("a move that could not be saved is told of, and made once it can be", async ({
  page,
  server,
}) => {
  let full = true;
  await page.routeWebSocket(/\/ws\//, (socket) => {
    const upstream = socket.connectToServer();
    socket.onMessage((message) => {
      if (!full || JSON.parse(String(message)).type !== "move") return upstream.send(message);
      socket.send(JSON.stringify({ type: "error", code: "not-saved", args: {}, message: "" }));
      socket.close();
    });
  });
  await open(page, server, corridor("!_____E"));
  await type(page, "r");
  await expect(page.getByRole("alert")).toContainText("can't save moves");
  await expectTurn(page, 0);
  full = false;
  await expectTurn(page, 1);
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a second tab takes the seat, and the first can take it back", async ({
  page,
  server,
  context,
}) => {
  await open(page, server, corridor("!_____E"));
  const second = await context.newPage();
  await second.goto(page.url());
  await expect(page.getByText("This game is now open in another tab.")).toBeVisible();
  await expectTurn(second, 0);
  await type(second, "rr");
  await expectTurn(second, 2);
  await button(page, "Play here").click();
  await expectTurn(page, 2);
  await expect(second.getByText("This game is now open in another tab.")).toBeVisible();
});

test("an uploaded chain is one campaign, which opens up", async ({ page, server }) => {
  const form = new FormData();
  for (let stage = 1; stage <= 9; stage++) {
    const file = corridor("!E", {
      title: `Grotto ${stage}`,
      next: stage < 9 ? `g${stage + 1}.txt` : "",
    });
    form.append("file", new Blob([file]), `g${stage}.txt`);
  }
  await server.api("POST", "levels?pack=Żółte groty", form);
  await page.goto("/");
  await page.getByRole("link", { name: /żółte groty/ }).click();
  const campaign = page.getByRole("region", { name: "Żółte groty" });
  await expect(campaign.getByRole("listitem")).toHaveCount(4);
  await campaign.getByRole("button", { name: "All 9 levels" }).click();
  await campaign.getByRole("link", { name: "Rankings of Grotto 9" }).click();
  await page.reload();
  await button(page, "Play").click();
  await expectTurn(page, 0);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Grotto 9");
});

test("dropped level files play at once, and a broken one says where it is wrong", async ({
  page,
}) => {
  async function drop(files: Record<string, string>) {
    await expect(page.getByText("Your own levels")).toBeVisible();
    const dataTransfer = await page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await expect(async () => {
      await page.dispatchEvent("main", "dragover", { dataTransfer });
      await expect(page.getByText("Drop to play")).toBeVisible({ timeout: 500 });
    }).toPass();
    await page.dispatchEvent("main", "drop", { dataTransfer });
  }
  await page.goto("/");
  await drop({ "broken.txt": '3\n2\n!;_;E\nM;M\n""' });
  await expect(page.getByRole("dialog")).toContainText(
    /Line 4.*Row 2 has 2 cells, but the width is 3/,
  );
  await page.keyboard.press("Escape");

  await drop({
    "a.txt": corridor("!E", { title: "Last" }),
    "b.txt": corridor("!E", { title: "First", next: "a.txt" }),
  });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("First");
  await type(page, "r");
  await button(page, "Next level").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Last");
});

test("a save file goes on at another server, as practice", async ({
  page,
  server,
  anotherServer,
}) => {
  await open(page, server, corridor("!1____E"));
  await type(page, "rr");
  await expectTurn(page, 2);
  await button(page, "Menu").click();
  const downloading = page.waitForEvent("download");
  await button(page, "Save to a file").click();
  const file = await (await downloading).path();
  await expect(page.getByText("Practice", { exact: true })).toBeVisible();

  async function restore(chosen: Parameters<typeof page.setInputFiles>[1]) {
    const choosing = page.waitForEvent("filechooser");
    await button(page, "Restore from a file").click();
    await (await choosing).setFiles(chosen);
  }
  await page.goto((await anotherServer()).url);
  await restore({
    name: "notes.json",
    mimeType: "text/plain",
    buffer: Buffer.from("milk, eggs"),
  });
  await expect(page.getByRole("dialog")).toContainText("This is not a save file");
  await page.keyboard.press("Escape");
  await restore(file);
  await expectAt(page, 3, 5);
  await expect(page.getByTestId("score")).toHaveText("100");
  await expect(page.getByText("Practice", { exact: true })).toBeVisible();

  await type(page, "r");
  await expectTurn(page, 3);
  await button(page, "Menu").click();
  await restore(file);
  await expectTurn(page, 2);
});
