// Every test gets a fresh server, and fails if any of its pages throws or breaks the CSP.

import AxeBuilder from "@axe-core/playwright";
import {
  type BrowserContext,
  type BrowserContextOptions,
  test as base,
  expect,
  type Page,
} from "@playwright/test";
import { NetworkProxy } from "./proxy";
import { Server } from "./server";

export { ADMIN_TOKEN, REPO } from "./server";
export { expect };

/** For `test.use`, or for `anotherBrowser`. */
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

type Fixtures = {
  server: Server;
  anotherServer: () => Promise<Server>;
  /** A proxy for `server`. A page goes through it if it is opened at `network.url`. */
  network: NetworkProxy;
  /** A page that shares no storage with `page`. */
  anotherBrowser: (options?: BrowserContextOptions) => Promise<Page>;
  faults: string[];
};

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
  anotherServer: async ({}, use, info) => {
    const servers: Server[] = [];
    await use(async () => {
      const server = new Server();
      servers.push(server);
      await server.start();
      return server;
    });
    for (const server of servers) {
      if (info.status !== info.expectedStatus) await info.attach("server", { body: server.log });
      await server.remove();
    }
  },
  server: async ({ anotherServer }, use) => use(await anotherServer()),
  baseURL: ({ server }, use) => use(server.url),
  network: async ({ server }, use) => {
    const proxy = new NetworkProxy(server.url);
    await proxy.start();
    await use(proxy);
    proxy.close();
  },

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
  faults: async ({}, use) => {
    const faults: string[] = [];
    await use(faults);
    expect(faults, "page errors and CSP violations").toEqual([]);
  },
  context: async ({ context, faults }, use) => {
    await watch(context, faults);
    await use(context);
  },
  anotherBrowser: async ({ browser, baseURL, faults }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (options) => {
      const context = await browser.newContext({ baseURL, ...options });
      contexts.push(context);
      await watch(context, faults);
      return context.newPage();
    });
    for (const context of contexts) await context.close();
  },
});

async function watch(context: BrowserContext, faults: string[]) {
  context.on("weberror", (fault) => faults.push(fault.error().stack ?? String(fault.error())));
  await context.addInitScript(() =>
    addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) => {
      throw new Error(`the CSP's ${violatedDirective} blocked ${blockedURI}`);
    }),
  );
}

/** Expects axe to find nothing serious on the page as it is. */
export async function expectAccessible(page: Page) {
  await page.evaluate(() => Promise.allSettled(document.getAnimations().map((a) => a.finished)));
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => [id, html, failureSummary]),
    );
  expect(serious).toEqual([]);
}

export function expectTurn(page: Page, turn: number) {
  return expect(page.getByTestId("turn")).toHaveText(String(turn));
}

/** Presses a gamepad button (standard layout) for one poll, and releases it for the next. */
export function pressPad(page: Page, index: number) {
  return page.evaluate(
    (index) =>
      new Promise<void>((done) => {
        let polls = 0;
        navigator.getGamepads = () => {
          if (++polls === 2) done();
          const buttons = Array.from({ length: 16 }, (_, at) => ({
            pressed: at === index && polls === 1,
          }));
          return [{ buttons, axes: [0, 0] } as unknown as Gamepad];
        };
        dispatchEvent(new Event("gamepadconnected"));
      }),
    index,
  );
}
