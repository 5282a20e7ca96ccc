import type { Page } from "@playwright/test";
import { ADMIN_TOKEN, expect, expectAccessible, expectTurn, PHONE, test } from "./harness";
import { board, checks, downloaded, openFile, paint, SMALL, startDraft } from "./workshop";
import { button, corridor, type } from "./zbieracz";

const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name, exact: true });
const row = (page: Page, title: string) => page.getByRole("listitem", { name: title, exact: true });

async function win(page: Page, line: string) {
  await expectTurn(page, 0);
  await type(page, line);
  await expect(page.getByRole("dialog", { name: "Level won!" })).toBeVisible();
}

/** From the editor, and back to the form that submits the level. */
async function winOwnLevel(page: Page, line: string) {
  await button(page, "Publish").click();
  await button(page, "Play it now").click();
  await win(page, line);
  await page.getByRole("dialog").getByRole("link", { name: "Back to the editor" }).click();
  await button(page, "Publish").click();
  await expect(page.getByText("You have won this level.")).toBeVisible();
}

async function signIn(admin: Page) {
  await admin.goto("/admin");
  await admin.getByLabel("Admin token").fill(ADMIN_TOKEN);
  await button(admin, "Sign in").click();
}

async function answer(page: Page, text: string) {
  await page.getByRole("dialog").getByRole("textbox").fill(text);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
}

test("she goes on by phone, publishes a level that others play and remix, and erases herself", async ({
  page: laptop,
  server,
  anotherBrowser,
}) => {
  await server.upload("first", corridor("!_E", { par: "2" }));
  await laptop.goto("/level/default/first");
  await laptop.getByLabel("Nickname").fill("Łucja");
  await button(laptop, "Play").click();
  await win(laptop, "rr");
  await startDraft(laptop, "Zbieracz");
  await paint(laptop, "Exit", [8, 11]);
  await paint(laptop, "Diamond", [5, 11]);
  await expect(checks(laptop)).toContainText("Nothing is wrong");
  await expect
    .poll(async () => (await laptop.request.get("/api/me/documents")).json())
    .toHaveLength(1);

  await laptop.goto("/me");
  await button(laptop, "Add a device").click();
  const phone = await anotherBrowser(PHONE);
  await phone.goto(`/pair#${await laptop.getByRole("status", { name: "Code" }).innerText()}`);
  await phone.locator("main button.primary").click();
  await expect(laptop.getByText("The device has been added.")).toBeVisible();
  await phone.goto("/level/default/first");
  await expect(phone.getByRole("img", { name: "3 of 3 stars" })).toBeVisible();
  await phone.goto("/editor");
  await phone.locator(".stored-documents button.plain").click();
  await winOwnLevel(phone, "rrrrr");
  await phone.getByRole("dialog").getByLabel("Title").fill("Żółta grota");
  await expectAccessible(phone);
  await button(phone, "Submit").dblclick();
  await link(phone, "Your levels").click();
  await expect(row(phone, "Żółta grota")).toContainText("Waits for review");

  const admin = await anotherBrowser();
  await signIn(admin);
  await expect(row(admin, "Żółta grota")).toContainText("by Łucja");
  await expectAccessible(admin);
  await button(admin, "Approve").click();
  await expect(admin.getByText("Approved a level")).toBeVisible();

  const bo = await anotherBrowser();
  await bo.goto("/");
  await expect(bo.getByRole("region", { name: "The shelf" })).toContainText("Żółta grota");
  await link(bo, "Browse").click();
  await bo.getByRole("searchbox").fill("smok");
  await expect(bo.getByText("No level matches.")).toBeVisible();
  await bo.getByRole("searchbox").fill("zolta lucja");
  await link(bo, /Żółta grota/).click();
  await bo.goBack();
  await expect(bo.getByRole("searchbox")).toHaveValue("zolta lucja");
  await expectAccessible(bo);
  await link(bo, /Żółta grota/).click();
  await bo.getByLabel("Nickname").fill("Bo");
  await button(bo, "Play").click();
  await win(bo, "rrrrr");
  const replay = await link(bo, "Replay").getAttribute("href");
  await link(bo, "Rankings").click();
  await button(bo, "Like 0").click({ clickCount: 3 });
  await expect.poll(() => server.api("GET", "shelf")).toMatchObject({ levels: [{ likes: 1 }] });
  const file = await downloaded(bo, link(bo, "Download"));
  expect([file.name, `${file.bytes}`]).toEqual([
    "Żółta grota.txt",
    expect.stringContaining("Łucja"),
  ]);
  await expectAccessible(bo);
  await button(bo, "Remix").click();
  await expect(board(bo)).toBeVisible();
  await paint(bo, "Ruby", [6, 11]);
  await winOwnLevel(bo, "rrrrr");
  await bo.getByRole("dialog").getByLabel("Title").fill("Ruby cave");
  await button(bo, "Submit").click();
  await link(bo, "Your levels").click();
  await admin.reload();
  await button(admin, "Approve").click();
  await expect(row(admin, "Ruby cave")).toBeHidden();
  await bo.reload();
  await link(bo, "Ruby cave").click();
  await expect(bo.getByText("A remix of Żółta grota (by Łucja)")).toBeVisible();
  await phone.reload();
  await expect(row(phone, "Żółta grota")).toContainText("1 play · 100% won · Likes: 1");
  await expectAccessible(phone);

  await laptop.goto("/me");
  await button(laptop, "Erase my profile").click();
  await laptop.getByRole("checkbox").check();
  await button(laptop, "Erase everything").click();
  await expect(laptop.getByText("Your profile has been erased.")).toBeVisible();
  await bo.reload();
  await expect(bo.getByText("A remix of a level that is no longer on the shelf")).toBeVisible();
  await expect(bo.getByText("Łucja")).toBeHidden();
  expect(await server.api("GET", "shelf")).toMatchObject({ levels: [{ title: "Ruby cave" }] });
  await bo.goto(replay ?? "");
  await expect(bo.getByRole("heading", { name: "Żółta grota" })).toBeVisible();
  await phone.reload();
  await expect(phone.getByText("You have submitted no level yet.")).toBeVisible();
});

test("an admin turns a level down, settles a report, and bans from a name", async ({
  page: author,
  server,
  anotherBrowser,
}) => {
  await openFile(author, "cave.txt", SMALL);
  await winOwnLevel(author, "rrr");
  await author.getByRole("dialog").getByLabel("Nickname").fill("Rude");
  await button(author, "Submit").click();
  const admin = await anotherBrowser();
  await signIn(admin);
  await button(admin, "Turn down").click();
  await answer(admin, "It needs a title");
  await link(author, "Your levels").click();
  await expect(row(author, "cave")).toContainText("The admin's reason: It needs a title");

  // A new title needs no new win, and the form knows which level this is.
  await button(author, "Edit").click();
  await button(author, "Publish").click();
  await author.getByRole("dialog").getByLabel("Title").fill("<b>Cave</b>");
  await button(author, "Submit").click();
  await link(author, "Your levels").click();
  await expect(author.getByRole("listitem")).toHaveText([/<b>Cave<\/b>Waits for review/]);
  await admin.reload();
  await button(admin, "Approve").click();
  await expect(admin.getByText("Approved a level")).toBeVisible();

  const reader = await anotherBrowser();
  await reader.goto("/shelf");
  await link(reader, /Cave/).click();
  await button(reader, "Report").click();
  await answer(reader, "Look at his name");
  await admin.reload();
  await expect(admin.getByRole("region", { name: "Reports" })).toContainText("Look at his name");
  await expectAccessible(admin);
  await link(admin, "Rename, ban or erase: Rude").first().click();
  await button(admin, "Rename").click();
  await answer(admin, "Pupil");
  await button(admin, "Ban").click();
  await admin
    .getByRole("dialog", { name: "Ban: Pupil" })
    .getByRole("button", { name: "Ban" })
    .click();
  await expect(button(admin, "Lift the ban")).toBeVisible();
  await expectAccessible(admin);
  await reader.reload();
  await expect(reader.getByText("This level is not on the shelf.")).toBeVisible();

  await server.upload("open", SMALL);
  const game = await server.newSession({ level: "open" });
  await link(admin, "To the admin's page").click();
  await admin.getByLabel("Its link, or an invite to it").fill(`${server.url}/join/${game.invite}`);
  await button(admin, "Delete").click();
  await admin.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(admin.getByRole("region", { name: "Log" }).locator("b")).toHaveText([
    "Deleted a game",
    "Banned a player",
    "Renamed a player",
    "Approved a level",
    "Turned a level down",
  ]);
});
