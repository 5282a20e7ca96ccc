import { signal } from "@preact/signals";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Seat } from "./seat";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const pass = (milliseconds) => vi.advanceTimersByTimeAsync(milliseconds);

/** A seat in a room that answers after `lag`, and refuses every move after the first `most`. */
function sit({ lag = 0, most = Infinity } = {}) {
  const moves = [];
  const later = (value) => new Promise((answer) => setTimeout(() => answer(value), lag));
  const room = {
    moment: signal({ view: {} }),
    play: (move) => later(moves.push(move) > most ? { refusal: { code: "blocked" } } : {}),
    preview: ({ to }) => later({ path: [to], moves: ["up", "up", "left"] }),
  };
  return { seat: new Seat(room, 100), moves };
}

test("a tap is one move, and a hold repeats until it is released", async () => {
  const { seat, moves } = sit();
  const tap = seat.hold("left");
  await pass(200);
  tap();
  const hold = seat.hold("right");
  await pass(450);
  hold();
  await pass(1000);
  expect(moves).toEqual(["left", "right", "right", "right", "right"]);
});

test("on a slow line a hold piles up no moves", async () => {
  const { seat, moves } = sit({ lag: 1000 });
  const release = seat.hold("right");
  await pass(1500);
  release();
  await pass(5000);
  expect(moves).toHaveLength(2);
});

test("releasing an earlier key does not end a later one", async () => {
  const { seat, moves } = sit();
  const first = seat.hold("left");
  seat.hold("right");
  first();
  await pass(250);
  expect(moves).toEqual(["left", "right", "right"]);
});

test("a refusal ends a hold, and is told only if nothing was done", async () => {
  const { seat, moves } = sit({ most: 2 });
  seat.hold("right");
  await pass(5000);
  expect(moves).toHaveLength(3);
  expect([seat.running.value, seat.refusal.value]).toEqual([undefined, undefined]);
  seat.hold("right");
  await pass(10);
  expect(seat.refusal.value.code).toBe("blocked");
});

test("a walk makes the server's moves, until another move cuts it short", async () => {
  const { seat, moves } = sit();
  seat.walk([1, 1]);
  await pass(150);
  seat.play("wait");
  await pass(1000);
  expect(moves).toEqual(["up", "up", "wait"]);
});

test("a preview that comes after the pointer has left is not shown", async () => {
  const { seat } = sit({ lag: 50 });
  seat.aim({ to: [1, 1] });
  seat.aim();
  await pass(100);
  expect(seat.path.value).toEqual([]);
  seat.aim({ to: [2, 2] });
  await pass(100);
  expect(seat.path.value).toEqual([[2, 2]]);
});
