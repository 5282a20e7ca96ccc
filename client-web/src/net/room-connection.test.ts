// The real socket class against a real WebSocket server. Only the timers are fake, so that no test
// waits for a timeout, and none meets one by being slow.

import { on, once } from "node:events";
import { createServer, type Server } from "node:http";
import { setImmediate } from "node:timers/promises";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { RoomConnection } from "./room-connection";

const VIEW = { type: "view", ack: 0, round: 1, turn: 0, status: "playing", clock: "turns" };
const BOARD = { window: [1, 1, 3, 1], cells: [], you: { at: [1, 1] } };

let http: Server;
let sockets: { socket: WebSocket; messages: AsyncIterator<Buffer[]> }[];
let health: { status: number; code?: string; asked: number };
let connection: RoomConnection;

beforeEach(async () => {
  vi.stubGlobal("WebSocket", WebSocket);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  health = { status: 200, asked: 0 };
  http = createServer((_, response) => {
    health.asked++;
    response.writeHead(health.status, { Connection: "close" }).end(JSON.stringify(health));
  });
  sockets = [];
  new WebSocketServer({ server: http }).on("connection", (socket) =>
    sockets.push({ socket, messages: on(socket, "message") }),
  );
  await once(http.listen(0, "127.0.0.1"), "listening");
  connection = new RoomConnection(`http://127.0.0.1:${http.address().port}/ws/room`, "secret");
});

afterEach(() => {
  connection.close();
  http.close();
  vi.useRealTimers();
});

/** Lets the network work, and a little time pass at each turn, until something is true. */
async function until(isTrue, step = 0) {
  while (!isTrue()) {
    await vi.advanceTimersByTimeAsync(step);
    await setImmediate();
  }
}

/** The server's end of the next socket, once it has answered the `hello` with a view. */
async function accept(view = {}) {
  await until(() => sockets.length > 0, 1);
  const { socket, messages } = sockets.shift();
  const end = {
    socket,
    /** The next message that is no request for a forecast. */
    async next() {
      const message = JSON.parse((await messages.next()).value[0]);
      return message.type === "forecast" ? end.next() : message;
    },
    /** Resolves once the client has handled the message. */
    send(message) {
      socket.send(JSON.stringify(message));
      return connection.nextMessage();
    },
  };
  end.hello = await end.next();
  await end.send({ ...VIEW, ...BOARD, ...view });
  return end;
}

async function drop({ socket }) {
  socket.terminate();
  await until(() => !connection.online.value);
}

test("moves are numbered from the view's ack, carry its round, and get their answers", async () => {
  const server = await accept({ ack: 7, round: 4 });
  expect(server.hello).toMatchObject({ session: "secret", reconnect: false });
  const answers = Promise.all([connection.play("right"), connection.play("left", true)]);
  expect(await server.next()).toEqual({ type: "move", seq: 8, move: "right", round: 4 });
  expect(await server.next()).toMatchObject({ seq: 9, continues: true });
  await server.send({ type: "diff", ack: 8, turn: 1 });
  await server.send({ type: "refused", ack: 9, code: "way-blocked" });
  expect(await answers).toMatchObject([{}, { refusal: { code: "way-blocked" } }]);
  expect(connection.moment.value.view.turn).toBe(1);
});

test("after a drop it comes back as the same tab, and resends what was not made", async () => {
  const first = await accept();
  const answers = [connection.play("right"), connection.play("left")];
  await drop(first);
  const second = await accept({ ack: 1, round: 2 });
  expect(second.hello).toEqual({ ...first.hello, reconnect: true });
  expect(await answers[0]).toEqual({});
  expect(await second.next()).toEqual({ type: "move", seq: 2, move: "left", round: 1 });
  expect(connection.online.value).toBe(true);
});

test("no socket is opened while /healthz says that the server is down", async () => {
  const first = await accept();
  health.status = 502;
  await drop(first);
  await until(() => health.asked >= 3, 5);
  expect(sockets).toEqual([]);
  Object.assign(health, { status: 503, code: "not-saved" });
  await accept();
  expect(connection.online.value).toBe(true);
});

test("silence is noticed within 3 s, and only three moves outlive it", async () => {
  const server = await accept();
  const answers = Array.from({ length: 20 }, () => connection.play("right"));
  vi.advanceTimersByTime(2000);
  await server.send({ type: "diff", turn: 1 });
  vi.advanceTimersByTime(900);
  expect(connection.online.value).toBe(false);
  const dropped = await Promise.all([...answers.slice(3), connection.play("right")]);
  expect(dropped.map(({ refusal }) => refusal.code)).toEqual(Array(18).fill("dropped"));

  await server.send({ type: "diff", ack: 3 });
  expect(connection.online.value).toBe(true);
  connection.play("wait");
  const sent = [await server.next(), await server.next(), await server.next(), await server.next()];
  expect(sent.map(({ move }) => move)).toEqual(["right", "right", "right", "wait"]);
});

test("a line that stays silent is replaced", async () => {
  await accept();
  connection.play("right");
  vi.advanceTimersByTime(8000);
  expect(await (await accept()).next()).toMatchObject({ seq: 1, move: "right" });
});

test("a running clock's silence is noticed without a move", async () => {
  await accept({ clock: "realtime" });
  vi.advanceTimersByTime(2900);
  expect(connection.online.value).toBe(false);
});

test("silence after a click is noticed, and its walk is given up", async () => {
  await accept();
  const route = connection.preview({ to: [3, 1] });
  vi.advanceTimersByTime(2900);
  expect([connection.online.value, await route]).toEqual([false, undefined]);
});

test("a hint may take long, for as long as forecasts show that the line works", async () => {
  const server = await accept();
  connection.play("hint");
  for (let second = 0; second < 10; second++) {
    vi.advanceTimersByTime(1000);
    expect(connection.online.value).toBe(true);
    await server.send({ type: "forecast", moves: [], states: [], interval: 0 });
  }
  vi.advanceTimersByTime(2900);
  expect(connection.online.value).toBe(false);
});

test("the known walks outlast a troll's step, but not a change of a cell", async () => {
  const server = await accept();
  const walks = { steps: [["right", 1, 0]], cells: ".00" };
  await server.send({ type: "forecast", moves: [], states: [], interval: 0, walks });
  await server.send({ type: "diff", turn: 1, events: [{ type: "step", troll: 0 }] });
  expect(connection.knownWalk([3, 1])).toEqual(["right", "right"]);
  await server.send({ type: "diff", turn: 2, cells: [[2, 1, "K"]] });
  expect(connection.knownWalk([3, 1])).toEqual([]);
});

test("a won level stays on show, and takes no moves, until the player goes on", async () => {
  const server = await accept();
  const answers = Array.from({ length: 6 }, () => connection.play("right"));
  await server.send({ ...VIEW, ...BOARD, ack: 1, round: 2, finale: { turn: 1, status: "won" } });
  expect(connection.moment.value.view.status).toBe("won");
  expect((await answers[3]).refusal.code).toBe("stale");
  expect((await connection.play("right")).refusal.code).toBe("not-sent");
  connection.goOn();
  expect(connection.moment.value.view).toMatchObject({ round: 2, status: "playing" });
});

test("after too-fast it resends, and an error is shown until a move is answered", async () => {
  const server = await accept();
  connection.play("right");
  const move = await server.next();
  await server.send({ type: "error", code: "too-fast" });
  vi.advanceTimersByTime(400);
  expect(await server.next()).toEqual(move);
  await server.send({ type: "error", code: "not-saved" });
  expect(connection.lastError.value.code).toBe("not-saved");
  await server.send({ type: "diff", ack: 1 });
  expect(connection.lastError.value).toBeUndefined();
});

test("once another tab has the seat, nothing is left that could reconnect", async () => {
  const server = await accept();
  const answer = connection.play("right");
  await Promise.all([
    server.send({ type: "error", code: "replaced" }),
    once(server.socket, "close"),
  ]);
  expect(connection.ended.value.code).toBe("replaced");
  expect((await answer).refusal.code).toBe("not-sent");
  await vi.runAllTimersAsync();
  expect([connection.online.value, health.asked, sockets.length]).toEqual([false, 0, 0]);
});
