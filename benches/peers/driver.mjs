// Closed-loop driver. Usage: driver.mjs <plansza|colyseus|bgio> <port> <server pid> <rooms> <warm-up s> <seconds>
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ADMIN_TOKEN, level, START } from "./game.mjs";

const peer = process.argv[2];
const [port, pid, rooms, warmup, seconds] = process.argv.slice(3).map(Number);
const url = `http://127.0.0.1:${port}`;
const die = (why) => {
  console.error(why);
  process.exit(1);
};
setTimeout(() => die("driver timed out"), 90_000);

// Each connects one player, calls onDiff(payload bytes, player x) per reply, and returns send(dx).
const connect = {
  async plansza(id, onDiff) {
    const { WebSocket } = await import("ws");
    if (id === 0) {
      await fetch(`${url}/api/levels/grid`, {
        method: "PUT",
        body: level(),
        headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
      });
    }
    const made = await fetch(`${url}/api/sessions`, {
      method: "POST",
      body: '{"level":"grid"}',
      headers: { "content-type": "application/json" },
    });
    if (!made.ok) die(await made.text());
    const session = await made.json();
    const socket = new WebSocket(`ws://127.0.0.1:${port}/ws/${session.room}`);
    socket.once("open", () => socket.send(JSON.stringify({ type: "hello", session: session.id })));
    let seq = JSON.parse(await new Promise((ok) => socket.once("message", ok))).ack;
    socket.on("message", (data) => {
      const message = JSON.parse(data);
      if (message.type === "error" || message.type === "refused") die(String(data));
      if (message.ack === seq && message.you?.at) onDiff(data.length, message.you.at[0] - 1);
    });
    socket.on("close", () => die("connection closed"));
    return (dx) =>
      socket.send(JSON.stringify({ type: "move", seq: ++seq, move: dx > 0 ? "right" : "left" }));
  },
  async colyseus(_id, onDiff) {
    const { Client } = await import("@colyseus/sdk");
    const room = await new Client(url).create("grid");
    if (!room.state?.cells?.length) await new Promise((ok) => room.onStateChange.once(ok));
    let bytes = 0;
    room.connection.transport.ws.prependListener("message", (data) => {
      bytes = data.byteLength;
    });
    room.onStateChange((state) => onDiff(bytes, state.player.x));
    room.onDrop(() => die("connection dropped"));
    room.onLeave(() => die("connection closed"));
    return (dx) => room.send("move", { dx });
  },
  // Speaks the client's socket.io messages directly, without its optimistic local reducer.
  async bgio(id, onDiff) {
    const { io } = await import("socket.io-client");
    const socket = io(`${url}/grid`, {
      transports: ["websocket"],
      forceNew: true,
      reconnection: false,
    });
    const match = `m${id}`;
    socket.emit("sync", match, "0", undefined, 1);
    let stateID = await new Promise((ok) =>
      socket.once("sync", (_m, { state }) => ok(state._stateID)),
    );
    let bytes = 0;
    socket.io.engine.transport.ws.prependListener("message", (data) => {
      bytes = data.length;
    });
    socket.on("update", (_m, state) => {
      stateID = state._stateID;
      onDiff(bytes, state.G.player.x);
    });
    socket.on("disconnect", (why) => die(`disconnected: ${why}`));
    return (dx) =>
      socket.emit(
        "update",
        { type: "MAKE_MOVE", payload: { type: "move", args: [dx], playerID: "0" } },
        stateID,
        match,
        "0",
      );
  },
}[peer];

const cpuUs = (p) => {
  const f = readFileSync(`/proc/${p}/stat`, "utf8").split(") ").pop().split(" ");
  return (Number(f[11]) + Number(f[12])) * 1e4; // utime + stime, USER_HZ = 100
};
const rssKib = () => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);

// The others say when they listen. The first reading of memory must come after the start, for all.
while (peer === "plansza" && !(await fetch(`${url}/healthz`).catch(() => null))?.ok)
  await sleep(50);

let latency = [],
  bytes = 0;
const rss0 = rssKib(),
  players = [];
for (let id = 0; id < rooms; id++) {
  let dx = -1,
    sent;
  const next = () => {
    sent = performance.now();
    dx = -dx;
    send(dx);
  };
  const send = await connect(id, (size, x) => {
    if (x !== START.x + (dx > 0)) die(`wrong position ${x}`);
    latency.push(performance.now() - sent);
    bytes += size;
    next();
  });
  players.push(next);
}
await sleep(200);
const rss1 = rssKib();

for (const next of players) next();
await sleep(warmup * 1000);
latency = [];
bytes = 0;
const t0 = performance.now(),
  cpu0 = cpuUs(pid),
  own0 = cpuUs("self");
await sleep(seconds * 1000);
const secs = (performance.now() - t0) / 1000,
  cpu = cpuUs(pid) - cpu0,
  own = cpuUs("self") - own0;

const sorted = Float64Array.from(latency).sort(),
  n = sorted.length;
if (!n) die("no move completed");
const ms = (q) => sorted[Math.floor((n - 1) * q)];
console.log(
  JSON.stringify({
    cpu_us_per_move: cpu / n,
    moves_per_s: n / secs,
    p50_ms: ms(0.5),
    p99_ms: ms(0.99),
    bytes_per_diff: bytes / n,
    server_busy: cpu / secs / 1e6,
    driver_busy: own / secs / 1e6,
    rss_base_kib: rss0,
    rss_kib_per_idle_room: (rss1 - rss0) / rooms,
  }),
);
process.exit(0);
