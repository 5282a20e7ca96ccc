import { once } from "node:events";
import { createServer, request } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { expect, expectTurn, test } from "./harness";
import { button, type } from "./zbieracz";

const PREFIX = "/games/plansza";

test("every address stays under a proxy's sub-path", async ({ page, server }) => {
  const { hostname, port } = new URL(server.url);
  const strays: string[] = [];
  const strip = (path: string) => {
    if (!path.startsWith(`${PREFIX}/`)) strays.push(path);
    return path.slice(PREFIX.length) || "/";
  };
  const proxy = createServer((asked, answer) => {
    const { method, headers } = asked;
    const forwarded = request(
      { hostname, port, method, headers, path: strip(asked.url) },
      (response) => response.pipe(answer.writeHead(response.statusCode, response.headers)),
    );
    asked.pipe(forwarded.on("error", () => answer.destroy()));
  }).on("upgrade", ({ url, headers }, socket) => {
    const upstream = connect(Number(port), hostname).on("error", () => socket.destroy());
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${strip(url)} HTTP/1.1\r\n${lines.join("")}\r\n`);
    socket
      .on("error", () => upstream.destroy())
      .pipe(upstream)
      .pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  const root = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}${PREFIX}`;

  await page.goto(`${root}/level/zbieracz/01-first-steps`);
  await page.getByRole("link", { name: "Front page" }).click();
  await button(page, "Play now").click();
  await expectTurn(page, 0);
  await type(page, "r");
  await expectTurn(page, 1);
  await page.reload();
  await expectTurn(page, 1);
  await button(page, "Invite").click();
  await expect(page.getByRole("textbox", { name: "Link to join" })).toHaveValue(
    new RegExp(`^${root}/join/`),
  );
  expect(await page.context().cookies()).toMatchObject([{ path: `${PREFIX}/api`, httpOnly: true }]);
  expect(strays).toEqual([]);
  proxy.close();
});
