import { expect, test } from "vitest";
import { keyOf } from "../net/view";
import { Timeline } from "./timeline";

/** The timeline for a player who stood at 1,3, among these cells. */
function timeline(cells, events, after = {}) {
  const before = {
    me: 1,
    window: [1, 1, 9, 9],
    cells: new Map(cells.map(([column, row, code]) => [keyOf(column, row), code])),
    you: { at: [1, 3] },
    players: [{ id: 1 }],
    trolls: [[7, 3, "Z", 0, 1]],
    fuses: [],
  };
  return new Timeline({ before, view: { ...before, ...after }, events });
}

const looksOf = (timeline, column, row) =>
  timeline.changes.get(keyOf(column, row)).map(({ code }) => code);

test("a gem stays until the collector reaches it", () => {
  const { tracks, changes } = timeline(
    [[1, 1, "1"]],
    [
      {
        type: "jump",
        player: 1,
        path: [
          [1, 3],
          [1, 2],
          [1, 1],
        ],
      },
      { type: "take", player: 1, at: [1, 1], symbol: "1" },
      { type: "fall", player: 1, from: [1, 1], to: [1, 3] },
    ],
  );
  const [, arrival, fall] = tracks.get("p1").motions;
  expect(changes.get(keyOf(1, 1))).toEqual([
    { start: -Infinity, code: "1" },
    { start: arrival.end, code: "_" },
  ]);
  expect(fall.start).toBe(arrival.end);
});

test("a stone falls after the blast, into a cell that is empty until it lands", () => {
  const made = timeline(
    [
      [4, 2, "K"],
      [4, 3, "S"],
    ],
    [
      { type: "blast", centres: [[4, 4]], cells: [[4, 3]] },
      { type: "fall", thing: "K", from: [4, 2], to: [4, 3] },
    ],
  );
  expect(looksOf(made, 4, 3)).toEqual(["S", "_", "K"]);
  const [, cleared, landed] = made.changes.get(keyOf(4, 3));
  expect(made.flying[0].start).toBeGreaterThan(cleared.start);
  expect(made.flying[0].end).toBe(landed.start);
});

test("a pushed row moves as one, with its pusher", () => {
  const made = timeline(
    [
      [2, 3, "K"],
      [3, 3, "B"],
    ],
    [
      {
        type: "push",
        things: [
          [2, 3, "K"],
          [3, 3, "B"],
        ],
        by: 1,
      },
      { type: "step", player: 1, to: [2, 3] },
    ],
    { you: { at: [2, 3] } },
  );
  const motions = [...made.flying, ...made.tracks.get("p1").motions];
  expect(motions.map(({ start }) => start)).toEqual([0, 0, 0]);
  expect(looksOf(made, 3, 3)).toEqual(["B", "_", "K"]);
});

test("a troll's step is animated though it has no event", () => {
  const { tracks } = timeline([], [], { trolls: [[8, 3, "Z", 0, 1]] });
  expect(tracks.get("t0").motions).toMatchObject([{ gait: "step", from: [7, 3], to: [8, 3] }]);
});
