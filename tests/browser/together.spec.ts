import { expect, expectTurn, PHONE, test } from "./harness";
import { Settler } from "./settler";
import { button, corridor, level, open, type } from "./zbieracz";

test("two play, and a third watches either", async ({ page: ada, server, anotherBrowser }) => {
  const session = await open(ada, server, corridor(`!${"_".repeat(60)}E`), { nickname: "Ada" });
  await button(ada, "Invite").click();
  await expect(ada.getByRole("img", { name: /QR code/ })).toBeVisible();
  const invite = await ada.getByRole("textbox", { name: "Link to join" }).inputValue();
  await ada.getByLabel(/List this game/).check();
  await button(ada, "Close").click();

  const bo = await anotherBrowser();
  await bo.goto(invite);
  await expect(bo.getByText("Ada invites you to play")).toBeVisible();
  await bo.getByLabel("Nickname").fill("Bo");
  await bo.keyboard.press("Enter");
  await expectTurn(bo, 0);
  const boSeenByAda = ada
    .getByRole("listitem")
    .filter({ hasText: /Bo(here|away)/ })
    .first();
  await expect(boSeenByAda).toContainText("here");

  const watcher = await anotherBrowser();
  const frames: string[] = [];
  watcher.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => frames.push(String(payload))),
  );
  await watcher.goto("/");
  await watcher.getByRole("region", { name: "Playing now" }).getByRole("link").click();
  await expect(watcher.getByText("You are watching Ada")).toBeVisible();
  await expect(ada.getByText("1 watching")).toBeVisible();

  await type(bo, "R".repeat(14));
  await expectTurn(ada, 14);
  await expect(boSeenByAda.getByRole("img", { name: "Out of sight, to the right" })).toBeVisible();
  await button(watcher, "Follow Bo").click();
  await expect(watcher.getByText("Bo is in column 29, row 5.")).toBeAttached();
  await bo.keyboard.press("p");
  await expect(ada.getByRole("log")).toContainText("Bo points");
  for (const secret of [session.id, session.invite, bo.url().split("/").at(-1)]) {
    expect(frames.join()).not.toContain(secret);
  }

  const seat = bo.url();
  await bo.goto("about:blank");
  await expect(boSeenByAda).toContainText("away");
  await bo.goto(seat);
  await expect(boSeenByAda).toContainText("here");

  await button(ada, "Invite").click();
  await button(ada, "Make a new link").click();
  await expect(ada.getByRole("textbox", { name: "Link to join" })).not.toHaveValue(invite);
  await button(ada, "Remove Bo").click();
  await button(ada, "Remove").click();
  await expect(bo.getByText("The host has removed you from this game.")).toBeVisible();
  await bo.goto(invite);
  await expect(bo.getByText("There is nothing here")).toBeVisible();
});

test("each is told what the other does, and a guest who is out restarts without the host", async ({
  page: ada,
  server,
  anotherBrowser,
}) => {
  const { invite } = await open(ada, server, level(["!_E", "M_M"]), { nickname: "Ada" });
  const bo = await anotherBrowser();
  await bo.goto(`/play/${(await server.newSession({ invite, nickname: "Bo" })).id}`);
  await expect(ada.getByRole("log")).toContainText("Bo has joined.");
  await button(bo, "Say").click();
  await button(bo, "Wait!").click();
  await expect(ada.getByRole("log")).toContainText("Bo: “Wait!”");
  await button(ada, "Restart").click();
  await ada.getByRole("dialog").getByRole("button", { name: "Restart" }).click();
  await expect(bo.getByRole("log")).toContainText("Ada restarted the level.");

  await type(bo, "rrrr");
  await expect(ada.getByRole("log")).toContainText(/Bo fell into the abyss. Bo is out/);
  await expect(bo.getByText("You come back if the host restarts the level.")).toBeVisible();
  await expect(button(bo, "Restart")).toBeDisabled();
  await ada.close();
  await button(bo, "Restart").click({ timeout: 40_000 });
  await bo.getByRole("dialog").getByRole("button", { name: "Restart" }).click();
  await expect(bo.getByTestId("lives")).toHaveText("3");
});

test("“Hold this” is won though the holder reloads", async ({ page, server, anotherBrowser }) => {
  const host = await server.newSession({ pack: "zbieracz-duo", level: "01-hold-this" });
  const guest = await server.newSession({ invite: host.invite });
  const players = [page, await anotherBrowser()];
  let turn = 0;
  async function play(script: string) {
    for (const part of script.split(" ")) {
      await type(players[Number(part[0]) - 1], part.slice(1));
      turn += part.length - 1;
      for (const player of players) await expectTurn(player, turn);
    }
  }
  for (const [index, { id }] of [host, guest].entries()) {
    await players[index].goto(`/play/${id}`);
    await expectTurn(players[index], 0);
  }
  await play("2RrRRrr 1rrrrrrrrrRR 2RRRRRRRR 1RRRRrrr");
  for (const player of players) {
    await player.reload();
    await expectTurn(player, turn);
  }
  await play("1RRrrrr");
  for (const player of players) await expect(player.getByRole("dialog")).toContainText("won!");
});

test("a guest takes the axe of a host who is away, and the host is told", async ({
  page: ada,
  server,
  anotherBrowser,
}) => {
  const host = await open(ada, server, "2;1\nT;D\n1;1 30\nS 1;1\n", { nickname: "Ada" });
  await new Settler(ada).here("Take axe");
  await expectTurn(ada, 1);
  await ada.goto("about:blank");

  const bo = await anotherBrowser(PHONE);
  await bo.goto(`/play/${(await server.newSession({ invite: host.invite })).id}`);
  const guest = new Settler(bo, "tap");
  await expect(button(bo, "Say")).toBeInViewport({ ratio: 1 });
  await guest.button("Here").tap();
  const load = bo.getByRole("list", { name: "Carried by Ada, who is away" });
  await expect(load).toBeVisible({ timeout: 40_000 });
  await guest.choose("Take axe");
  await expect(guest.slot("Axe")).toBeVisible();
  await expect(button(bo, "Restart")).toBeDisabled();

  await ada.goto(`/play/${host.id}`);
  await expect(ada.getByText("someone took from your load: axe.")).toBeVisible();
});

test("an invite leads back to one's own seat, until one leaves or is removed", async ({
  page: ada,
  server,
  anotherBrowser,
}) => {
  const { id, invite } = await open(ada, server, corridor("!_E"), { nickname: "Ada" });
  const bo = await anotherBrowser();
  const join = async () => {
    await bo.goto(`/join/${invite}`);
    await expect(bo.getByText("Turn by turn:")).toBeVisible();
    await button(bo, "Join the game").click();
    await expectTurn(bo, 0);
  };
  await join();
  for (const page of [ada, bo]) {
    const seat = page.url();
    await page.goto(`/join/${invite}`);
    await expect(button(page, "Join the game")).toBeHidden();
    await page.getByRole("link", { name: "Back to your seat" }).click();
    await expect(page).toHaveURL(seat);
    await expectTurn(page, 0);
  }

  const seat = bo.url();
  await bo.goto("about:blank");
  await server.api("DELETE", `sessions/${id}/players/2`);
  await bo.goto(seat);
  await expect(bo.getByRole("heading", { name: "The host has removed you" })).toBeVisible();

  await join();
  await button(ada, "Menu").click();
  await button(ada, "Leave the game").click();
  await button(ada, "Leave for good").click();
  await expect(ada.getByText("You have left this game.")).toBeVisible();
  await expect(bo.getByRole("log")).toContainText("Ada has left the game. You are now the host.");
  await ada.getByRole("link", { name: "Front page" }).last().click();
  await expect(ada.getByText("The campaign").first()).toBeVisible();
  await expect(ada.getByRole("region", { name: "Continue" })).toBeHidden();
});

test("the invite of a full or finished game says so", async ({ page, server, anotherBrowser }) => {
  const { invite } = await open(page, server, corridor("!E"));
  for (let guest = 0; guest < 7; guest++) await server.newSession({ invite });
  const late = await anotherBrowser();
  await late.goto(`/join/${invite}`);
  await expect(late.getByText("This game is full")).toBeVisible();
  await type(page, "r");
  await expect(page.getByRole("dialog")).toBeVisible();
  await late.reload();
  await expect(late.getByText("This game has been won, and is over.")).toBeVisible();
  await expect(button(late, "Join the game")).toBeHidden();
  await expect(late.getByRole("link", { name: "Watch instead" })).toBeVisible();
});

test("in real time the world goes on by itself", async ({ page, server }) => {
  await server.upload("cave", corridor("!____Z_E"));
  await page.goto("/level/default/cave");
  await page.getByLabel("Real time").check();
  await button(page, "Play").click();
  await expect(page.getByText("Connected")).toBeVisible();
  await type(page, "r");
  await expect
    .poll(async () => Number(await page.getByTestId("turn").innerText()))
    .toBeGreaterThan(3);
  await expect(button(page, "Undo")).toBeHidden();
});

test("a game in real time names its clock, and its hint promises no waiting", async ({ page }) => {
  await page.goto("/level/zbieracz/04-trolls");
  await expect(page.getByText("They move only when you do")).toBeVisible();
  await page.getByLabel("Real time").check();
  await button(page, "Play").click();
  await expect(page.getByRole("banner")).toContainText("Real time");
  await expect(page.getByText("In real time they never stop")).toBeVisible();
});

test("a watcher is not addressed as the player", async ({ page, server, anotherBrowser }) => {
  const { room } = await open(page, server, level(["!_E", "M_M"]), { nickname: "Ada" });
  const watcher = await anotherBrowser();
  await watcher.goto(`/watch/${room}`);
  await expectTurn(watcher, 0);
  await type(page, "r");
  await expect(page.getByRole("log")).toContainText("You fell into the abyss.");
  await expect(watcher.getByRole("log")).toHaveText("Ada fell into the abyss.");
  await expect(watcher.locator(".board-frame")).not.toContainText(/\byou\b/i);
});

test("the box that lists a game shows what the server holds", async ({ page, server, network }) => {
  const { id } = await open(page, server, corridor("!_E"), { through: network });
  await button(page, "Invite").click();
  const box = page.getByLabel(/List this game/);
  await box.check();
  await expect(box).toBeEnabled();
  network.disconnect();
  await box.click();
  await expect(page.getByText("The server can't be reached.")).toBeVisible();
  await expect(box).toBeChecked();
  expect(await server.api("GET", `sessions/${id}`)).toMatchObject({ listed: true });

  // As if the request had only been delayed.
  await server.api("PUT", `sessions/${id}/listed`, { listed: false });
  network.restore();
  await expect(box).not.toBeChecked();
});

test("hostile names, titles and hints stay text", async ({ page, server }) => {
  const nickname = "<img src=x>$t(close){{a}}";
  const title = `<script>alert(1)</script><b id="bold">`;
  const session = await open(page, server, corridor("!E", { title, hint: title, author: title }), {
    nickname,
  });
  const expectText = async (...texts: string[]) => {
    for (const text of texts) await expect(page.locator("#app")).toContainText(text);
    await expect(page.locator("#app script, #bold, img[src=x]")).toHaveCount(0);
  };
  await expectText(title, nickname);
  await page.goto(`/join/${(await server.newSession({ level: "cave", nickname })).invite}`);
  await expectText(`${nickname} invites you`, `by ${title}`);

  await page.goto(`/play/${session.id}`);
  await expectTurn(page, 0);
  await type(page, "r");
  await page.getByRole("link", { name: "Replay" }).click();
  await expectText(`Replay: ${nickname}`, title);
  await page.goto("/level/default/cave");
  await expectText(title, nickname);
  await page.goto("/");
  await expectText(title);
});
