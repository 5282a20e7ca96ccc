import { expect, test } from "vitest";
import { Edit } from "./edit";
import { areaOf, lineOf, outlineOf } from "./geometry";
import { connectedCells, filledDocument } from "./level-document";

function levelOf(rows, more = {}) {
  const size = { width: rows[0].length, height: rows.length };
  return { ...filledDocument(size, ""), cells: rows.join(""), ...more };
}

test("a quick stroke has no gaps, and a click is one cell", () => {
  expect([...lineOf([1, 1], [1, 1])]).toEqual([[1, 1]]);
  expect([...lineOf([1, 1], [4, 2])].join(" ")).toBe("1,1 2,1 3,2 4,2");
});

test("an outline has every outer edge and no inner one", () => {
  expect([...outlineOf(areaOf([1, 1], [2, 1]))].join(" ")).toBe(
    "1,1,up 1,1,down 1,1,left 2,1,up 2,1,down 2,1,right",
  );
});

test("a fill does not leak round corners or across the board's edge", () => {
  const level = levelOf(["_M_", "M__", "_M_"]);
  expect([...connectedCells(level, [3, 1])].sort().join(" ")).toBe("2,2 3,1 3,2 3,3");
});

test("resizing moves the cells and their details, and keeps a game's own keys", () => {
  const level = levelOf(["M?"], { details: [{ at: [2, 1], typed: "Q" }], weather: "rain" });
  expect(new Edit(level, "_").resize({ width: 3, height: 2 }, [1, 1]).done()).toMatchObject({
    width: 3,
    cells: "____M?",
    details: [{ at: [3, 2], typed: "Q" }],
    weather: "rain",
  });
});
