import { defineConfig } from "@playwright/test";
import { findProgram } from "./programs";

const executablePath = findProgram("chromium", "chromium-browser", "google-chrome");

export default defineConfig({
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    launchOptions: { executablePath, args: ["--host-resolver-rules=MAP school.test 127.0.0.1"] },
    locale: "en-GB",
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
  },
});
