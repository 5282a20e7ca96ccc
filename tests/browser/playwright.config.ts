import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const executablePath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((dir) => join(dir, name)))
  .find(existsSync);
if (!executablePath) throw new Error("the browser tests need chromium on the PATH");

export default defineConfig({
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    launchOptions: { executablePath },
    locale: "en-GB",
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
  },
});
