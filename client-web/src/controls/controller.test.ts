import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { reconnectingSocket } from "../net/reconnecting-socket";
import { RoomConnection } from "../net/room-connection";
import { Controller } from "./controller";

vi.mock("../net/reconnecting-socket");
beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const PACE = 120;
const pass = (milliseconds) => vi.advanceTimersByTimeAsync(milliseconds);

/**
 * A controller, with its real connection, in a corridor one row high. The server is `lag`
 * milliseconds away. It forecasts the `wall`, but not the `trap`, which sends the player back.
 */
async function corridor({ lag = 0, wall = 99, trap = 99, interval = 0 } = {}) {
  const moves = [];
  let column = 1;
  const stepOf = (move) => ({ left: -1, right: 1 })[move] ?? 0;
  const answer = ({ type, seq: ack, move, to, walks }) => {
    if (type === "hello") {
      const world = { status: "playing", window: [1, 1, 9, 1], you: { at: [1, 1] } };
      return { type: "view", ack: 0, round: 1, ...world };
    }
    if (type === "preview") {
      return { type, to, path: [to], moves: Array(Math.max(0, to[0] - column)).fill("right") };
    }
    if (type === "forecast") {
      const states = [1, 2, 3].map((ahead) => [
        column + ahead < wall ? [[[column + ahead, 1]], ahead < 3 ? ahead : null, 0] : null,
        null,
      ]);
      const known = {
        steps: [["right", 1, 0]],
        cells: "0".repeat(Math.max(0, 5 - column)).padStart(5, "."),
      };
      return { type, moves: ["right", "left"], states, interval, walks: walks && known };
    }
    moves.push(move);
    if (column + stepOf(move) === wall) return { type: "refused", ack, code: "blocked" };
    column = column + stepOf(move) === trap ? 1 : column + stepOf(move);
    return { type: "diff", ack, you: { at: [column, 1] } };
  };
  const socket = {
    send(text) {
      const data = JSON.stringify(answer(JSON.parse(text)));
      setTimeout(() => socket.onmessage({ data }), lag);
    },
  };
  reconnectingSocket.mockReturnValue(socket);
  const controller = new Controller(new RoomConnection("", "session"), PACE);
  socket.onopen();
  await pass(2 * lag + 10);
  const shown = () => controller.predictions.value.map(({ path }) => path[0]?.[0]);
  return { controller, moves, shown };
}

test("a tap is one move, and a hold repeats until it is released", async () => {
  const { controller, moves } = await corridor();
  const tap = controller.hold("wait");
  await pass(200);
  tap();
  const hold = controller.hold("right");
  await pass(500);
  hold();
  await pass(1000);
  expect(moves).toEqual(["wait", "right", "right", "right", "right"]);
});

test.each(["right", "saw"])("holding %s loses no speed at 300 ms", async (move) => {
  for (const lag of [0, 300]) {
    const { controller, moves } = await corridor({ lag });
    const release = controller.hold(move);
    await pass(3000);
    release();
    await pass(2000);
    expect(moves, `at ${lag} ms`).toHaveLength(25);
  }
});

test("each move is shown as it is sent, and no more than three are ahead", async () => {
  const { controller, moves, shown } = await corridor({ lag: 1200 });
  const release = controller.hold("right");
  expect(shown()).toEqual([2]);
  await pass(1100);
  expect(shown()).toEqual([2, 3, 4]);
  release();
  await pass(5000);
  expect([moves.length, shown()]).toEqual([3, []]);
});

test.each(["left", "undo"])("%s can't be shown early, so it is not sent ahead", async (move) => {
  const { controller, moves } = await corridor({ lag: 1000 });
  const release = controller.hold(move);
  await pass(1500);
  release();
  await pass(5000);
  expect(moves).toHaveLength(2);
});

test("a held key is no faster than the game's clock", async () => {
  const { controller, moves } = await corridor({ lag: 300, interval: 250 });
  controller.hold("right");
  await pass(2900);
  expect(moves).toHaveLength(12);
});

test("a wrong prediction is withdrawn with those after it, which are not made again", async () => {
  const { controller, shown } = await corridor({ lag: 300, trap: 2 });
  controller.play("right");
  await pass(100);
  controller.play("right");
  expect(shown()).toEqual([2, 3]);
  await pass(250);
  expect(shown()).toEqual([]);
  await pass(100);
  controller.play("right");
  expect(shown()).toEqual([2]);
});

test("releasing an earlier key does not end a later one", async () => {
  const { controller, moves } = await corridor();
  const first = controller.hold("wait");
  controller.hold("right");
  first();
  await pass(250);
  expect(moves).toEqual(["wait", "right", "right"]);
});

test("a refusal ends a hold, and is told only if nothing was done", async () => {
  const { controller, moves } = await corridor({ lag: 300, wall: 4 });
  controller.hold("right");
  await pass(5000);
  expect(moves).toHaveLength(3);
  expect([controller.running.value, controller.refusal.value]).toEqual([undefined, undefined]);
  controller.hold("right");
  await pass(310);
  expect(controller.refusal.value.code).toBe("blocked");
});

test("a walk that the server has told of starts at once, and any move cuts it short", async () => {
  const { controller, moves, shown } = await corridor({ lag: 300 });
  controller.walk([5, 1]);
  expect(shown()).toEqual([2]);
  await pass(150);
  controller.play("wait");
  await pass(1000);
  expect(moves).toEqual(["right", "right", "wait"]);
});

test("a second tap on the same cell does not hold a walk up", async () => {
  const { controller, moves } = await corridor({ lag: 300 });
  controller.walk([5, 1]);
  await pass(100);
  controller.walk([5, 1]);
  await pass(280);
  expect(moves).toHaveLength(4);
});

test("a walk that is asked for behind unanswered moves ends in its cell", async () => {
  const { controller, moves } = await corridor({ lag: 300 });
  for (let step = 0; step < 5; step++) controller.play("right");
  controller.walk([8, 1]);
  await pass(5000);
  expect(moves).toHaveLength(7);
});

test("the same refusal is told once, but a different one is never lost", async () => {
  const { controller } = await corridor();
  const told = [];
  controller.refusal.subscribe((refusal) => refusal && told.push(refusal.message));
  for (const message of ["a wall", "a wall", "a fence"]) {
    controller.refuse({ code: "blocked", args: {}, message });
  }
  expect(told).toEqual(["a wall", "a fence"]);
});

test("any other walk is asked for, and there may be none", async () => {
  const { controller, moves } = await corridor({ lag: 300 });
  const far = controller.walk([8, 1]);
  await pass(2000);
  expect([await far, moves.length]).toEqual([true, 7]);
  const back = controller.walk([7, 1]);
  await pass(1000);
  expect(await back).toBe(false);
});

test("a preview that comes after the pointer has left is not shown", async () => {
  const { controller } = await corridor({ lag: 50 });
  controller.showPath({ to: [1, 1] });
  controller.showPath();
  await pass(100);
  expect(controller.path.value).toEqual([]);
  controller.showPath({ to: [2, 2] });
  await pass(100);
  expect(controller.path.value).toEqual([[2, 2]]);
});
