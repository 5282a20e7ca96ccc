import { expect, expectAccessible, expectTurn, test } from "./harness";
import { button, corridor, open, type } from "./zbieracz";

const FIRST = corridor("!1E", { title: "First", next: "second" });
const SECOND = corridor("!___E", { title: "Second" });

test("a win whose answer was lost is shown once, and counted on every device", async ({
  page,
  server,
  network,
  anotherBrowser,
}) => {
  await server.upload("second", SECOND);
  const { id } = await open(page, server, FIRST, { through: network });
  await type(page, "r");
  await expectTurn(page, 1);
  network.stall("answers");
  await type(page, "r");
  await expect.poll(() => server.api("GET", `sessions/${id}`)).toMatchObject({ level: "second" });
  network.disconnect();
  network.restore();

  const elsewhere = await anotherBrowser();
  for (const device of [page, elsewhere]) {
    if (device === elsewhere) await device.goto(`/play/${id}`);
    const dialog = device.getByRole("dialog", { name: "Level won!" });
    await expect(dialog).toContainText(/First.*Turns2Points100This win counts/);
    await button(device, "Next level").click();
    await device.reload();
    await button(device, "Wait").click();
    await button(device, "Restart").click();
    await expect(dialog).toBeHidden();
    await device.getByRole("link", { name: "Front page" }).click();
    await expect(device.getByText("1 of 2 won")).toBeVisible();
  }
});

test("one who was away when a friend won gets his own result", async ({
  page: ada,
  server,
  anotherBrowser,
}) => {
  await server.upload("second", SECOND);
  const { invite } = await open(ada, server, corridor("2!1E", { next: "second" }));
  const guest = await server.newSession({ invite, nickname: "Bo" });
  const bo = await anotherBrowser();
  await bo.goto(`/play/${guest.id}`);
  await button(bo, "Step left").click();
  await expectTurn(bo, 1);
  await bo.goto("about:blank");
  await type(ada, "rr");
  await expect(ada.getByRole("dialog")).toContainText("Points100");
  await button(ada, "Next level").click();
  await type(ada, "r");
  await expectTurn(ada, 1);

  await bo.goto(`/play/${guest.id}`);
  await expect(bo.getByRole("dialog", { name: "Level won!" })).toContainText("Points50");
  await expect(button(bo, "Next level")).toBeFocused();
  await expectAccessible(bo);
  await bo.getByRole("link", { name: "Replay" }).click();
  await expect(bo.getByText("Replay: Bo")).toBeVisible();
});

test("a replay opens at its last restart", async ({ server, anotherBrowser }) => {
  const page = await anotherBrowser({ reducedMotion: "reduce" });
  await open(page, server, corridor("!_E"));
  await type(page, "...");
  await expectTurn(page, 3);
  await button(page, "Restart").click();
  await expectTurn(page, 0);
  await type(page, "rr");
  await page.getByRole("link", { name: "Replay" }).click();
  await expect(page.getByRole("slider")).toHaveValue("4");
  await expectTurn(page, 0);
  await button(page, "Step back").click();
  await expectTurn(page, 3);
});

test("a missed win is shown even if the first request for it fails", async ({
  page,
  server,
  network,
}) => {
  await server.upload("second", SECOND);
  const { id } = await open(page, server, FIRST, { through: network });
  network.stall("answers");
  await type(page, "rr");
  await expect.poll(() => server.api("GET", `sessions/${id}`)).toMatchObject({ level: "second" });
  await page.route(`**/api/sessions/${id}`, (route) => route.abort(), { times: 1 });
  network.disconnect();
  network.restore();
  await expect(page.getByRole("dialog", { name: "Level won!" })).toContainText("First");
});

test("opening an old game keeps the win of a newer version of its level", async ({
  page,
  server,
}) => {
  await server.upload("second", SECOND);
  const ids = [];
  for (const par of ["2", "3"]) {
    ids.push((await open(page, server, corridor("!1E", { par, next: "second" }))).id);
    await type(page, "rr");
    await button(page, "Next level").click();
  }
  await page.goto(`/play/${ids[0]}`);
  await expectTurn(page, 0);
  await page.getByRole("link", { name: "Front page" }).click();
  await expect(page.getByText("1 of 2 won")).toBeVisible();
});

test("a tab that has lost its seat does not turn Continue back", async ({ page, server }) => {
  await server.upload("second", SECOND);
  await open(page, server, FIRST);
  const newer = await page.context().newPage();
  await newer.goto(page.url());
  await expectTurn(newer, 0);
  await type(newer, "rr");
  await button(newer, "Next level").click();
  await page.getByRole("link", { name: "Front page" }).last().click();
  await expect(page.getByText("The campaign").first()).toBeVisible();
  await expect(page.getByRole("region", { name: "Continue" })).toContainText("Second");
});
