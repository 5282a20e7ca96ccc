import { expect, test } from "vitest";
import { eventsOf } from "./predicted-events";

const events = (move, path, { pushes = 0, flies = false } = {}) =>
  eventsOf(
    { move, from: [5, 5], path: JSON.parse(path), pushes },
    { player: 1, flies, symbolAt: ([column]) => (column === 3 ? "B" : "K") },
  ).map(({ type, player, ...rest }) => `${type} ${JSON.stringify(Object.values(rest))}`);

test("a jump has every cell of its arc, and then a fall", () => {
  expect(events("jump-right", "[[5,3],[6,2],[7,3],[7,5]]")).toEqual([
    "jump [[[5,5],[5,4],[5,3],[6,2],[7,3]]]",
    "fall [[7,3],[7,5]]",
  ]);
  expect(events("jump", "[]")).toEqual(["jump [[[5,5]]]"]);
  expect(events("jump", "[[5,4]]", { flies: true })).toEqual(["step [[5,4]]"]);
});

test("a push moves what is drawn in front of him", () => {
  expect(events("left", "[[4,5]]", { pushes: 2 })).toEqual([
    'push [[[4,5,"K"],[3,5,"B"]],-1]',
    "step [[4,5]]",
  ]);
});

test("a wait is nothing, or a fall", () => {
  expect(events("wait", "[]")).toEqual([]);
  expect(events("wait", "[[5,8]]")).toEqual(["fall [[5,5],[5,8]]"]);
});
