import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, expectTurn, PHONE, test } from "./harness";
import { downloaded, openFile, SMALL, text } from "./workshop";
import { button, corridor, type } from "./zbieracz";

// Unlike 127.0.0.1, this name gets what a school's network gets: plain HTTP that is not trusted.
const atSchool = (url: string) => url.replace("127.0.0.1", "school.test");

const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name, exact: true });
const continued = (page: Page) => page.getByRole("region", { name: "Continue" });

async function play(page: Page, root: string, name: string, line: string) {
  await page.goto(`${root}/level/default/${name}`);
  await button(page, "Play").click();
  await expectTurn(page, 0);
  await type(page, line);
  await expectTurn(page, line.length);
}

async function pairingCode(page: Page, root: string) {
  await page.goto(`${root}/me`);
  await button(page, "Add a device").click();
  return page.getByRole("status", { name: "Code" }).innerText();
}

async function showText(page: Page) {
  await button(page, "Text").click();
  return text(page);
}

test("she wins on a laptop, goes on by phone, and erases her profile", async ({
  page: laptop,
  server,
  anotherServer,
  anotherBrowser,
}) => {
  const root = atSchool(server.url);
  await server.upload("won", corridor("!_E", { title: "Won one", par: "2" }));
  await server.upload("open", corridor("!____E", { title: "Open one" }));
  await play(laptop, root, "won", "rr");
  await expect(laptop.getByRole("dialog", { name: "Level won!" })).toBeVisible();
  await play(laptop, root, "open", "r");
  await laptop.goto(root);
  await laptop.getByLabel("Nickname").fill("Ada");
  await link(laptop, "Continue").click();
  await expect(laptop.locator(".company")).toContainText("Ada");

  // Another server on this host has a cookie of its own, and a page on another port can't use hers.
  await laptop.goto(atSchool((await anotherServer()).url));
  await button(laptop, "Play now").click();
  await expectTurn(laptop, 0);
  const neighbour = createServer((_, answer) => answer.end("Another program")).unref();
  await once(neighbour.listen(0, "127.0.0.1"), "listening");
  await laptop.goto(`http://school.test:${(neighbour.address() as AddressInfo).port}`);
  await laptop.evaluate(async (address) => {
    await fetch(address, { method: "POST", mode: "no-cors", credentials: "include" });
  }, `${root}/api/me/recovery`);
  await expect.poll(() => server.log).toContain('route="/api/me/recovery" status=403');

  const phone = await anotherBrowser(PHONE);
  await play(phone, root, "won", ".rr");
  const code = await pairingCode(laptop, root);
  await expectAccessible(laptop);
  await phone.goto(`${root}/pair#${code}`);
  await expect(phone.getByText("2 games · 1 level won")).toBeVisible();
  await expectAccessible(phone);
  await button(phone, "Both are mine: merge them").dblclick();
  await expect(continued(phone)).toContainText(/Open one.*turn 1/);
  await expect(laptop.getByText("The device has been added.")).toBeVisible();
  await expectAccessible(laptop);

  // Safari clears a site's storage, and keeps its cookie.
  await phone.evaluate(() => localStorage.clear());
  await phone.goto(`${root}/level/default/won`);
  await expect(phone.getByRole("img", { name: "3 of 3 stars" })).toBeVisible();
  await expect(phone.getByRole("region", { name: "Fewest turns" }).getByRole("row")).toHaveText([
    /Player/,
    /^1Ada \(you\)2/,
  ]);

  await phone.goto(root);
  await button(phone, "Not me").click();
  await expect(continued(phone)).toBeHidden();
  await expect(phone.getByLabel("Nickname")).toHaveValue("");
  await button(phone, "Undo").click();
  await expect(continued(phone)).toContainText("Open one");

  const data = await downloaded(laptop, button(laptop, "Download my data"));
  expect(JSON.parse(data.bytes.toString())).toMatchObject({ nickname: "Ada", games: [{}, {}, {}] });
  await link(laptop, "Privacy").click();
  await expect(laptop.getByText("An empty profile is deleted 7 days after")).toBeVisible();
  await laptop.goBack();
  await button(laptop, "Erase my profile").click();
  await laptop.getByRole("checkbox").check();
  await button(laptop, "Erase everything").click();
  await expect(laptop.getByText("Your profile has been erased.")).toBeVisible();
  expect(await laptop.evaluate(() => JSON.stringify(localStorage))).not.toMatch(/Ada|Open one/);
  await phone.goto(`${root}/level/default/won`);
  await expect(phone.getByText("Nobody is ranked here yet.")).toBeVisible();
});

test("of what a school's computer remembers, a pupil takes what is hers", async ({
  page,
  server,
}) => {
  const played = [];
  for (const name of ["Hers", "His"]) {
    await server.upload(name, corridor("!_E", { par: "2" }));
    const { id } = await server.newSession({ level: name, nickname: `${name}elf` });
    const level = { pack: "default", name, title: name, title_pl: null };
    played.push({ id, game: "zbieracz", turn: 0, status: "playing", level, last: 1700000000 });
  }
  const bests = { "default/Hers": { replay: "r", turns: 2, points: 0, ranked: true, version: 1 } };
  await page.goto("/privacy");
  await page.evaluate(
    (stored) => {
      for (const [key, value] of Object.entries(stored))
        localStorage.setItem(`plansza.${key}`, JSON.stringify(value));
    },
    { played, bests },
  );

  await page.goto("/");
  await button(page, "Only some").click();
  await page.getByRole("checkbox", { name: /Hers/ }).check();
  await page.getByRole("checkbox", { name: /stars/ }).check();
  await expectAccessible(page);
  await button(page, "These are mine").click();
  await expect(page.getByText("Are these yours?")).toHaveCount(0);
  await expect(continued(page).getByRole("listitem")).toHaveText([/Hers/]);
  expect(await (await page.request.get("/api/me")).json()).toMatchObject({
    nickname: "Herself",
    games: [{ id: played[0].id }],
    wins: [{ name: "Hers", turns: 2, medals: [] }],
  });

  await button(page, "Not me").click();
  await expect(continued(page).getByRole("listitem")).toHaveText([/His/]);
  await expect(page.getByText("Are these yours?")).toBeVisible();
});

test("a draft follows the profile, and two devices that change it both keep their work", async ({
  page: laptop,
  server,
  anotherBrowser,
}) => {
  const stamps = async () =>
    (await (await laptop.request.get("/api/me/documents")).json()).map?.(({ stamp }) => stamp);
  await openFile(laptop, "cave.txt", SMALL);
  await expect.poll(stamps).toHaveLength(1);

  const other = await anotherBrowser();
  await other.goto("/pair");
  await other.getByLabel("Code").fill((await pairingCode(laptop, server.url)).toLowerCase());
  await button(other, "Next").click();
  await button(other, /Go on as/).click();
  await expect(button(other, "Not me")).toBeVisible();
  await link(other, "Level editor").first().click();
  await button(other, /^cave/).click();
  await expect(await showText(other)).toHaveValue(SMALL);

  await other.context().setOffline(true);
  await text(other).fill(`# title: On the train\n${SMALL}`);
  const before = await stamps();
  await laptop.goto("/editor");
  await (await showText(laptop)).fill(`# title: At home\n${SMALL}`);
  await expect.poll(stamps).not.toEqual(before);
  await other.context().setOffline(false);
  await expect(other.getByText("Both versions are kept")).toBeVisible();
  await expect(text(other)).toHaveValue(/On the train/);
  await expect.poll(stamps).toHaveLength(2);

  await button(laptop, "Drafts").click();
  const drafts = laptop.locator(".stored-documents li");
  await expect(drafts).toHaveCount(2);
  await drafts.getByRole("button", { name: /^cave/, disabled: false }).click();
  await expect(await showText(laptop)).toHaveValue(/On the train/);

  await link(other, "Front page").click();
  await button(other, "Not me").click();
  await expect(button(other, "Undo")).toBeVisible();
  await link(other, "Level editor").first().click();
  await expect(button(other, "New level: Zbieracz")).toBeVisible();
  await expect(other.getByText("Your drafts", { exact: true })).toBeHidden();
});

test("he sees his own place below the list, and a histogram", async ({ page, server }) => {
  await server.upload("cave", corridor("1!E"));
  await page.goto("/privacy");
  for (let rival = 0; rival < 11; rival++) {
    const { id, room } = await server.newSession({ level: "cave", nickname: `Rival ${rival}` });
    await page.evaluate(
      ([address, session]) => {
        const socket = new WebSocket(address);
        socket.onopen = () => {
          socket.send(JSON.stringify({ type: "hello", session }));
          socket.send(JSON.stringify({ type: "move", seq: 1, move: "right" }));
        };
      },
      [`${server.url.replace("http", "ws")}/ws/${room}`, id],
    );
    await expect.poll(() => server.api("GET", `sessions/${id}`)).toMatchObject({ status: "won" });
  }
  await play(page, "", "cave", "lrr");
  await page.getByRole("link", { name: "Rankings" }).click();
  const [turns, points] = ["Fewest turns", "Most points"].map((name) =>
    page.getByRole("region", { name }),
  );
  await expect(turns).toContainText("Your place: 12 of 12");
  await expect(turns.getByRole("row").last()).toHaveText(/^12Anonymous \(you\)/);
  await expect(turns.getByRole("listitem")).toHaveText([/1 turn: 11/, /3 turns: 1 .*you/]);
  await expect(points.getByRole("row", { name: /\(you\)/ })).toHaveText(/^1Anonymous/);
  await expectAccessible(page);
});
