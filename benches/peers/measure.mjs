// Runs a fresh server on core 0 against a driver on core 1, and takes medians over repeats.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

const setting = (name, fallback) => process.env[name] ?? fallback;
export const ROOMS = setting("ROOMS", "200,1000").split(",").map(Number);
export const REPEATS = Number(setting("REPEATS", 3));
export const SECS = setting("SECS", "5");
// Nothing is inherited: no proxy, cloud or storage variable reaches a peer.
const env = { PATH: process.env.PATH, NODE_ENV: "production" };

export async function runOnce(serverArgv, driverArgv) {
  const server = spawn("taskset", ["-c", "0", ...serverArgv], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  try {
    const port = await new Promise((ok, fail) => {
      createInterface(server.stdout).on("line", (line) => {
        if (line.startsWith("READY ")) ok(line.slice(6));
      });
      exited.then(() => fail(new Error("server exited early")));
    });
    const { stdout } = await promisify(execFile)(
      "taskset",
      ["-c", "1", ...driverArgv(port, String(server.pid))],
      { env },
    );
    return JSON.parse(stdout.trim().split("\n").pop());
  } finally {
    server.kill("SIGKILL");
    await exited;
  }
}

export function medians(runs) {
  const round = (v) => Number(v.toPrecision(4));
  const median = (key) =>
    round(runs.map((r) => r[key] ?? NaN).sort((a, b) => a - b)[runs.length >> 1]);
  return {
    ...Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(key)])),
    cpu_us_runs: runs.map((r) => round(r.cpu_us_per_move)),
    p99_ms_runs: runs.map((r) => round(r.p99_ms)),
  };
}
