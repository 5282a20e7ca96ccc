import { signal } from "@preact/signals";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Controller } from "./controller";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const pass = (milliseconds) => vi.advanceTimersByTimeAsync(milliseconds);

/** A controller whose server answers after `lag`, and refuses every move after the first `most`. */
function controllerOf({ lag = 0, most = Infinity } = {}) {
  const moves = [];
  const later = (value) => new Promise((answer) => setTimeout(() => answer(value), lag));
  const connection = {
    moment: signal({ view: {} }),
    play: (move) => later(moves.push(move) > most ? { refusal: { code: "blocked" } } : {}),
    preview: ({ to }) => later({ path: [to], moves: ["up", "up", "left"] }),
  };
  return { controller: new Controller(connection, 100), moves };
}

test("a tap is one move, and a hold repeats until it is released", async () => {
  const { controller, moves } = controllerOf();
  const tap = controller.hold("left");
  await pass(200);
  tap();
  const hold = controller.hold("right");
  await pass(450);
  hold();
  await pass(1000);
  expect(moves).toEqual(["left", "right", "right", "right", "right"]);
});

test("on a slow line a hold piles up no moves", async () => {
  const { controller, moves } = controllerOf({ lag: 1000 });
  const release = controller.hold("right");
  await pass(1500);
  release();
  await pass(5000);
  expect(moves).toHaveLength(2);
});

test("releasing an earlier key does not end a later one", async () => {
  const { controller, moves } = controllerOf();
  const first = controller.hold("left");
  controller.hold("right");
  first();
  await pass(250);
  expect(moves).toEqual(["left", "right", "right"]);
});

test("a refusal ends a hold, and is told only if nothing was done", async () => {
  const { controller, moves } = controllerOf({ most: 2 });
  controller.hold("right");
  await pass(5000);
  expect(moves).toHaveLength(3);
  expect([controller.running.value, controller.refusal.value]).toEqual([undefined, undefined]);
  controller.hold("right");
  await pass(10);
  expect(controller.refusal.value.code).toBe("blocked");
});

test("a walk makes the server's moves, until another move cuts it short", async () => {
  const { controller, moves } = controllerOf();
  controller.walk([1, 1]);
  await pass(150);
  controller.play("wait");
  await pass(1000);
  expect(moves).toEqual(["up", "up", "wait"]);
});

test("a preview that comes after the pointer has left is not shown", async () => {
  const { controller } = controllerOf({ lag: 50 });
  controller.showPath({ to: [1, 1] });
  controller.showPath();
  await pass(100);
  expect(controller.path.value).toEqual([]);
  controller.showPath({ to: [2, 2] });
  await pass(100);
  expect(controller.path.value).toEqual([[2, 2]]);
});
