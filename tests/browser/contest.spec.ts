import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import WebSocket from "ws";
import { expect, expectAccessible, expectTurn, PHONE, test } from "./harness";
import type { Server } from "./server";
import { button, corridor, lineOf, type } from "./zbieracz";

const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name, exact: true });

/** Someone with a profile and no browser. */
async function scripted(server: Server) {
  const { key } = await server.api("POST", "profiles", {});
  return async (path: string, body: object = {}, method = "POST") => {
    const headers = { Authorization: `Bearer ${key}`, Connection: "close" };
    const request = { method, headers, body: JSON.stringify(body) };
    const response = await fetch(`${server.url}/api/${path}`, request);
    expect(response.ok, path).toBe(true);
    return response.status === 204 ? undefined : response.json();
  };
}

async function playMoves(server: Server, seat: { id: string; room: string }, moves: string[]) {
  const socket = new WebSocket(`${server.url.replace("http", "ws")}/ws/${seat.room}`);
  await once(socket, "open");
  const answered = new Promise<void>((done) =>
    socket.on("message", (frame) => JSON.parse(String(frame)).ack === moves.length && done()),
  );
  socket.send(JSON.stringify({ type: "hello", session: seat.id }));
  for (const [index, move] of moves.entries()) {
    socket.send(JSON.stringify({ type: "move", seq: index + 1, move }));
  }
  await answered;
  socket.close();
}

async function uploadLesson(server: Server) {
  await server.upload("one", corridor("!_E", { title: "Near", next: "two" }));
  await server.upload("two", corridor("!___E", { title: "Further", next: "three" }));
  await server.upload("three", corridor("!_____E", { title: "Furthest" }));
}

async function enter(page: Page, code: string, name: string) {
  await page.goto(`/contest/${code}`);
  await page.getByLabel("Your name in this contest").fill(name);
  await button(page, "Enter").dblclick();
}

test("a teacher runs a class of thirty through a crash, to a podium and a spreadsheet", async ({
  page: teacher,
  server,
  anotherBrowser,
}) => {
  await uploadLesson(server);
  await teacher.goto("/");
  await link(teacher, "Run a contest").click();
  await teacher.getByRole("searchbox").fill(`${server.url}/pack/default`);
  for (const name of ["Near", "Further", "Furthest"]) {
    await teacher.getByRole("checkbox", { name, exact: true }).check();
  }
  await expect(teacher.getByText(/can also be practised outside/)).toBeVisible();
  await teacher.getByLabel("Title").fill("Class 2b");
  await expectAccessible(teacher);
  await button(teacher, "Get the code").dblclick();
  const code = (await teacher.getByTestId("code").innerText()).replaceAll(" ", "");
  await expect(teacher.getByRole("img", { name: "QR code of the link" })).toBeVisible();

  const pupils = [];
  for (const nickname of ["=1+1", ...Array.from({ length: 28 }, (_, n) => `Pupil ${n + 1}`)]) {
    const call = await scripted(server);
    await call(`contests/${code}/entrants`, { nickname });
    pupils.push(call);
  }
  const phone = await anotherBrowser({ ...PHONE, locale: "pl-PL" });
  await phone.goto("/contest");
  await phone.getByRole("textbox").fill(code.replace(/(...)(...)/, "$1 $2 "));
  await phone.keyboard.press("Enter");
  await phone.getByLabel("Twoje imię w tym konkursie").fill("PUPIL 1");
  await phone.keyboard.press("Enter");
  await expect(phone.getByRole("alert").filter({ hasText: "PUPIL 1" })).toBeVisible();
  await expectAccessible(phone);
  await phone.getByLabel("Twoje imię w tym konkursie").fill("Żaneta");
  await phone.keyboard.press("Enter");
  await expect(teacher.getByText("30 entrants")).toBeVisible();
  await expect(phone.getByText("Near")).toBeHidden();
  await expectAccessible(teacher);

  await button(teacher, "Start").click();
  await expect(phone.locator(".countdown")).toBeVisible();
  await phone.getByRole("button", { name: /1\. Near/ }).tap();
  await expectTurn(phone, 0);
  await type(phone, "rr");
  await expect(link(teacher, "Żaneta, level 1: won, turns: 2")).toBeVisible();
  await expectAccessible(phone);
  await button(phone, "Następny poziom").tap();
  await expectTurn(phone, 0);
  await type(phone, "r");
  await expectTurn(phone, 1);
  await Promise.all(
    pupils.map(async (call, index) => {
      const seat = await call("sessions", { contest: code, number: 1 + (index % 3) });
      await playMoves(server, seat, ["wait", "right", "right"]);
    }),
  );
  await expect(teacher.locator(".cell.won")).toHaveCount(11);
  await expect(teacher.getByText("Longest on one level:")).toBeVisible();
  await expectAccessible(teacher);
  await expectAccessible(phone);

  await server.kill();
  await expect(teacher.getByText(/No connection/)).toBeVisible();
  await server.start();
  await expect(teacher.getByText(/No connection/)).toBeHidden();
  await expect(teacher.locator(".cell.won")).toHaveCount(11);
  await link(teacher, /Żaneta, level 2: playing/).click();
  await expectTurn(teacher, 1);
  await type(phone, "r");
  await expectTurn(teacher, 2);
  await expectAccessible(teacher);
  await teacher.goBack();
  await type(phone, "rr");
  await expect(phone.getByTestId("place")).toHaveText("1./30");
  await button(phone, "Następny poziom").tap();
  await expectTurn(phone, 0);

  await button(teacher, "End now").click();
  await teacher.getByRole("dialog").getByRole("button", { name: "End now" }).click();
  await expect(teacher.getByRole("list", { name: "Podium" })).toContainText(/^Żaneta/);
  await expectAccessible(teacher);
  await link(phone, "Zobacz wyniki").tap();
  await expect(phone.getByRole("list", { name: "Podium" })).toBeVisible();
  await expectAccessible(phone);

  const download = teacher.waitForEvent("download");
  await link(teacher, "Download for a spreadsheet").click();
  const rows = readFileSync(await (await download).path(), "utf8").split("\r\n");
  expect(rows[1]).toMatch(/^1,Żaneta,2,6,\d+,0,2,4,$/);
  expect(rows.filter((row) => row.includes(",'=1+1,"))).toHaveLength(1);
  await link(teacher, "2. Further").click();
  await expect(teacher).toHaveURL(/\/replay\//);
  await teacher.goBack();
  await link(teacher, "Use this set-up again").click();
  await expect(teacher.getByText("3 levels chosen")).toBeVisible();
  await phone.goto("/me");
  await expect(link(phone, "Class 2b")).toBeVisible();
});

test("a pupil whose phone died gets his entry back, but not his profile", async ({
  page: teacher,
  server,
  anotherBrowser,
}) => {
  await uploadLesson(server);
  await teacher.goto("/organise");
  await teacher.getByRole("searchbox").fill(`${server.url}/level/default/three`);
  await teacher.getByRole("checkbox", { name: "Furthest" }).check();
  await teacher.getByLabel("Allow undo").uncheck();
  await button(teacher, "Get the code").click();
  const code = (await teacher.getByTestId("code").innerText()).replaceAll(" ", "");
  await teacher.request.post(`/api/contests/${code}/start`, {
    data: { countdown: 0 },
    headers: { Origin: server.url },
  });

  const dead = await anotherBrowser();
  await enter(dead, code, "Ada");
  await dead.getByRole("button", { name: /Furthest/ }).click();
  await expectTurn(dead, 0);
  await type(dead, "rr");
  await expectTurn(dead, 2);
  for (const name of ["Hint", "Undo", "Invite a friend"])
    await expect(button(dead, name)).toBeHidden();
  const profileOf = async (page: Page) => (await (await page.request.get("/api/me")).json()).id;
  const profile = await profileOf(dead);
  await dead.close();

  await button(teacher, "Ada").click();
  await button(teacher, "Move to another device").click();
  await teacher.getByText(/Show the code/).press("Enter");
  const spare = await anotherBrowser(PHONE);
  await spare.goto(`/contest/${code}`);
  await spare.getByText("I have entered on another device").tap();
  await spare
    .getByLabel(/Ask the organiser/)
    .fill(await teacher.getByTestId("handover").innerText());
  await button(spare, "Go on here").tap();
  await expect(spare.getByText("Go on", { exact: true })).toBeVisible();
  await expectAccessible(spare);
  await spare.getByRole("button", { name: /Furthest/ }).tap();
  await expectTurn(spare, 2);
  expect(await profileOf(spare)).not.toBe(profile);
});

test("two friends race, each sees the other, and a rematch is one click", async ({
  page: host,
  server,
  anotherBrowser,
}) => {
  await host.goto("/");
  await button(host, "Race a friend").dblclick();
  await expect(host.getByText(/Send this link to a friend/)).toBeVisible();
  await expectAccessible(host);
  const code = host.url().split("/").at(-1);
  const friend = await anotherBrowser(PHONE);
  await enter(friend, code, "Bo");

  await friend.getByRole("button", { name: /^1\. / }).tap();
  await expectTurn(friend, 0);
  await expect(host.getByRole("img", { name: /Bo, level 1: playing/ })).toBeVisible();
  await expectAccessible(host);
  await expectAccessible(friend);
  const [first] = (await server.api("GET", `contests/${code}`)).levels;
  await host.getByRole("button", { name: /^2\. / }).click();
  await expect(host.getByTestId("place")).toHaveText("0 : 0");
  await type(friend, lineOf(first.name, first.pack));
  await expect(host.getByTestId("place")).toHaveText("0 : 1");

  // Five minutes pass.
  await server.kill();
  server.sql("UPDATE contests SET ends_ms = starts_ms + 1, revision = revision + 1");
  await server.start();
  await link(host, "See the results").click();
  await link(friend, "Standings").tap();
  await button(host, "Rematch").press("Enter");
  await expect(host.getByText(/Waiting until Bo/)).toBeVisible();
  await expect(friend.getByText("A rematch has been asked for.")).toBeVisible();
  await expectAccessible(friend);
  await button(friend, "Rematch").tap();
  await expect(host.locator(".countdown")).toBeVisible();
});

test("with undo off a restart asks first, and an entrant who is removed is told so", async ({
  page,
  server,
}) => {
  await server.upload("one", corridor("!_E", { title: "Near", undo: "free" }));
  const teacher = await scripted(server);
  const { code } = await teacher("contests", {
    levels: [{ name: "one" }],
    seconds: 600,
    undo: false,
  });
  await teacher(`contests/${code}/start`, { countdown: 0 });
  await enter(page, code, "Ala");
  await page.getByRole("button", { name: /Near/ }).click();
  await expectTurn(page, 0);
  await type(page, ".".repeat(10));
  await expectTurn(page, 10);
  await page.keyboard.press("r");
  await button(page, "Cancel").click();

  const { standings } = await server.api("GET", `contests/${code}`);
  await teacher(`contests/${code}/entrants/${standings[0].id}`, {}, "DELETE");
  await expect(page.getByRole("dialog")).toContainText("You are no longer in this contest");
});
