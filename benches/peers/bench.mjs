// Prints one JSON line per server and room count. Usage: bench.mjs <plansza binary> [plansza|colyseus|bgio ...]
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { ADMIN_TOKEN } from "./game.mjs";
import { medians, REPEATS, ROOMS, runOnce, SECS } from "./measure.mjs";

const WARMUP = "3";
const node = process.execPath;
const [binary, ...names] = process.argv.slice(2);

async function plansza(dir) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  probe.close();
  return [
    "sh",
    "-c",
    `echo READY ${port}; exec "$@"`,
    "sh",
    binary,
    "serve",
    "--listen",
    `127.0.0.1:${port}`,
    "--database",
    join(dir, "bench.db"),
    "--admin-token",
    ADMIN_TOKEN,
    "--no-rate-limits",
  ];
}
const servers = {
  plansza,
  colyseus: () => [node, "colyseus-server.mjs"],
  bgio: () => [node, "bgio-server.mjs"],
};

async function measure(name, rooms) {
  const dir = mkdtempSync(join(dirname(binary), "bench-")); // on disk: a temporary folder may be in memory
  try {
    return await runOnce(await servers[name](dir), (port, pid) => [
      node,
      "driver.mjs",
      name,
      port,
      pid,
      String(rooms),
      WARMUP,
      SECS,
    ]);
  } finally {
    rmSync(dir, { recursive: true });
  }
}

// The servers take turns within each repeat, so a noisy spell hits them alike.
for (const rooms of ROOMS) {
  const runs = new Map((names.length ? names : Object.keys(servers)).map((name) => [name, []]));
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    for (const [name, results] of runs) results.push(await measure(name, rooms));
  }
  for (const [server, results] of runs)
    console.log(JSON.stringify({ server, rooms, ...medians(results) }));
}
