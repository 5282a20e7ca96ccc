import { expect, test } from "vitest";
import { areaOf, copied, Edit, emptySketch, lineOf, pasted, patchOf, resized } from "./edit";

function sketchOf(rows, more = {}) {
  return { ...emptySketch(rows[0].length, rows.length, ""), cells: rows.join(""), ...more };
}

test("a quick stroke has no gaps, and a click is one cell", () => {
  expect([...lineOf([1, 1], [1, 1])]).toEqual([[1, 1]]);
  expect([...lineOf([1, 1], [4, 2])].join(" ")).toBe("1,1 2,1 3,2 4,2");
});

test("a fill does not leak round corners or across the board's edge", () => {
  const cave = sketchOf(["_M_", "M__", "_M_"]);
  expect([...patchOf(cave, [3, 1])].sort().join(" ")).toBe("2,2 3,1 3,2 3,3");
});

test("a pasted teleport leads into the copy only if it led into the original", () => {
  const details = [
    { at: [1, 1], to: [2, 1] },
    { at: [2, 1], to: [5, 1] },
  ];
  const cave = sketchOf(["TT___"], { details });
  const twice = pasted(cave, copied(cave, areaOf([1, 1], [2, 1])), [3, 1]);
  expect(twice.cells).toBe("TTTT_");
  expect(twice.details.slice(2)).toEqual([
    { at: [3, 1], to: [4, 1] },
    { at: [4, 1], to: [5, 1] },
  ]);
});

test("resizing moves targets, items and the start with the cells", () => {
  const sketch = sketchOf(["MT_"], {
    details: [{ at: [2, 1], to: [1, 1] }],
    items: [
      { kind: "axe", at: [1, 1] },
      { kind: "wall", at: [2, 1], side: "left" },
    ],
    start: { at: [1, 1], limit: 5 },
  });
  expect(resized(sketch, [4, 2], [1, 1], "_")).toMatchObject({
    cells: "_____MT_",
    details: [{ at: [3, 2], to: [2, 2] }],
    items: [{ at: [2, 2] }, { at: [3, 2] }],
    start: { at: [2, 2] },
  });
  expect(resized(sketch, [2, 1], [1, 0], "_")).toMatchObject({
    cells: "T_",
    details: [{ at: [1, 1], to: [0, 1] }],
    items: [],
    start: { at: [1, 1] },
  });
});

test("an edge holds one segment, from whichever side it was put", () => {
  const land = sketchOf(["TT"], { items: [{ kind: "wall", at: [1, 1], side: "right" }] });
  const gate = { kind: "gate", at: [2, 1], side: "left" };
  expect(new Edit(land).add(gate).done().items).toEqual([gate]);
});
