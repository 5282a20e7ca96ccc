import { expect, test } from "vitest";
import { areaOf } from "../../document/geometry";
import { edgesOf, gateOf, moved, sized, tapped, withNextGate } from "./outline";

const BOARD = { width: 10, height: 8 };
const HOUSE = { kind: "wall", area: areaOf([2, 2], [4, 3]) };

test("the gate goes once round the outline, and there is always exactly one", () => {
  const gates = new Set();
  for (let step = 0, outline = HOUSE; step < 10; step++, outline = withNextGate(outline)) {
    const found = edgesOf(outline).filter(({ kind }) => kind === "gate");
    expect(found).toHaveLength(1);
    gates.add(String(found[0].between));
  }
  expect(gates.size).toBe(10);
});

test("an outline stays on the board, and takes its gate along", () => {
  const outline = moved({ ...HOUSE, gate: [[2, 2], "left"] }, [20, -20], BOARD);
  expect([outline.area, gateOf(outline)]).toEqual([areaOf([8, 1], [10, 2]), [[8, 1], "left"]]);
  expect(sized(outline, "right", BOARD).area).toEqual(outline.area);
  expect(sized(sized(outline, "up", BOARD), "up", BOARD).area).toEqual(areaOf([8, 1], [10, 1]));
});

test("a gate that is no longer on the outline goes back to the front", () => {
  expect(gateOf(sized({ ...HOUSE, gate: [[4, 2], "right"] }, "right", BOARD))).toEqual([
    [3, 3],
    "down",
  ]);
});

test("a tap on a side moves the gate, and one far away moves the outline", () => {
  expect(tapped(HOUSE, [5.1, 2.5], BOARD)).toEqual({ ...HOUSE, gate: [[4, 2], "right"] });
  expect(tapped(HOUSE, [7.5, 6], BOARD).area).toEqual(areaOf([6, 5], [8, 6]));
});
