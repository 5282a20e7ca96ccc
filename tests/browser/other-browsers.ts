// Firefox and WebKit as Debian ships them. Playwright drives only its own builds of those, so these
// are driven through the standard protocols: Firefox by WebDriver BiDi, and WebKit by WebDriver.

import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdirSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { expect, test } from "@playwright/test";
import { WebSocket } from "ws";
import { findProgram } from "./programs";

export type Browser = {
  goto(url: string): Promise<unknown>;
  /** Performs WebDriver's input actions. */
  perform(actions: object[]): Promise<unknown>;
  /** The expression's value must be text or a number. */
  evaluate(expression: string): Promise<unknown>;
};

type Scenario = (browser: Browser) => Promise<void>;

export async function inFirefox(scenario: Scenario) {
  const [port, profile] = [await freePort(), test.info().outputPath("profile")];
  mkdirSync(profile, { recursive: true });
  const flags = ["--headless", "--profile", profile, `--remote-debugging-port=${port}`];
  await whileRunning(findProgram("firefox-esr", "firefox"), flags, async () => {
    let socket: WebSocket;
    await expect(() => {
      socket = new WebSocket(`ws://127.0.0.1:${port}/session`);
      return once(socket, "open");
    }).toPass({ timeout: 60_000 });
    const answers = on(socket, "message");

    async function call(method: string, params: object) {
      socket.send(JSON.stringify({ id: 1, method, params }));
      const { result, error, message } = JSON.parse((await answers.next()).value[0]);
      if (error) throw new Error(`${method}: ${error} ${message}`);
      return result;
    }

    await call("session.new", { capabilities: {} });
    const { context } = await call("browsingContext.create", { type: "tab" });
    await scenario({
      goto: (url) => call("browsingContext.navigate", { context, url, wait: "complete" }),
      perform: (actions) => call("input.performActions", { context, actions }),
      async evaluate(expression) {
        const params = { expression, target: { context }, awaitPromise: false };
        return (await call("script.evaluate", params)).result?.value;
      },
    });
  });
}

export async function inWebKit(scenario: Scenario) {
  const port = await freePort();
  // Xvfb has no graphics card, and Mesa's software OpenGL sometimes crashes WebKit's compositor.
  const noOpenGl = ["WEBKIT_DISABLE_COMPOSITING_MODE=1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING=1"];
  const driver = [findProgram("WebKitWebDriver"), `--port=${port}`];
  const flags = ["--auto-servernum", "env", ...noOpenGl, ...driver];

  async function call(path: string, body?: object) {
    const request = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }

  await whileRunning(findProgram("xvfb-run"), flags, async () => {
    await expect(() => call("status")).toPass({ timeout: 60_000 });
    const session = `session/${(await call("session", { capabilities: {} })).sessionId}`;
    await scenario({
      goto: (url) => call(`${session}/url`, { url }),
      perform: (actions) => call(`${session}/actions`, { actions }),
      evaluate: (code) => call(`${session}/execute/sync`, { script: `return ${code}`, args: [] }),
    });
  });
}

/** The program gets a process group of its own, so that all that it starts ends with it. */
async function whileRunning(program: string, flags: string[], work: () => Promise<void>) {
  const child = spawn(program, flags, { detached: true, stdio: "ignore" });
  const exit = once(child, "exit");
  try {
    await work();
  } finally {
    if (child.exitCode === null) process.kill(-child.pid);
    await exit;
  }
}

async function freePort() {
  const listener = createServer();
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return port;
}
