import { expect, test } from "vitest";
import { advance, finaleOf, keyOf } from "./view";

const opening = advance(undefined, {
  type: "view",
  ack: 3,
  turn: 0,
  window: [1, 1, 3, 2],
  cells: [
    [1, 2, "M"],
    [3, 2, "K"],
  ],
  you: { at: [2, 1], score: 0, lives: 3 },
  trolls: [
    [1, 1, "X", 0, 1],
    [3, 1, "Z", 1, 1],
  ],
  hint: { verdict: "unwinnable" },
});
const after = (diff) => advance(opening, { type: "diff", ...diff });

test("a diff changes only its own keys, also within `you`", () => {
  const { view } = after({ turn: 1, you: { score: 20 } });
  expect(view).toEqual({ ...opening.view, turn: 1, you: { at: [2, 1], score: 20, lives: 3 } });
  expect(opening.view.you.score).toBe(0);
});

test("null removes a key, and an array is replaced whole", () => {
  const { view } = after({ hint: null, you: { at: null }, trolls: [] });
  expect(view).not.toHaveProperty("hint");
  expect(view.you).toEqual({ score: 0, lives: 3 });
  expect(view.trolls).toEqual([]);
});

test("a cell that scrolls out and comes back unlisted is blank", () => {
  const away = after({ window: [2, 1, 3, 2], cells: [[4, 2, "S"]] });
  const back = advance(away, { type: "diff", window: [1, 1, 3, 2] });
  expect([...away.view.cells.values()]).toEqual(["K", "S"]);
  expect([...back.view.cells]).toEqual([[keyOf(3, 2), "K"]]);
});

test("events and acks are no part of the state", () => {
  const moment = after({ ack: 4, events: [{ type: "arm" }] });
  expect(moment.events).toEqual([{ type: "arm" }]);
  expect(moment.view).toEqual(opening.view);
});

test("a finale ends the old level, and its view starts afresh", () => {
  const frame = {
    type: "view",
    turn: 0,
    window: [1, 1, 1, 1],
    cells: [],
    you: {},
    finale: { turn: 9, status: "won" },
  };
  expect(finaleOf(opening, frame).view).toEqual({ ...opening.view, turn: 9, status: "won" });
  expect(advance(opening, frame)).toEqual({
    view: { turn: 0, window: [1, 1, 1, 1], cells: new Map(), you: {} },
    events: [],
  });
});
