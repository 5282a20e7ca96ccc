import { expect, test } from "vitest";
import { EditRefused } from "../../document/edit";
import { areaOf, cellsOf, wholeOf } from "../../document/geometry";
import { filledDocument } from "../../document/level-document";
import { CaveEdit } from "./edit";

function rowOf(cells, details = []) {
  return { ...filledDocument({ width: cells.length, height: 1 }, ""), cells, details, next: null };
}

function pasteFirstTwo(level, across) {
  return new CaveEdit(level).paste({ level, area: areaOf([1, 1], [2, 1]) }, [across, 0]).done();
}

test("a pasted teleport leads into the copy only if it led into the original", () => {
  const details = [
    { at: [1, 1], to: [2, 1] },
    { at: [2, 1], to: [5, 1] },
  ];
  const pasted = pasteFirstTwo(rowOf("TT___", details), 2);
  expect(pasted.cells).toBe("TTTT_");
  expect(pasted.details.slice(2)).toEqual([
    { at: [3, 1], to: [4, 1] },
    { at: [4, 1], to: [5, 1] },
  ]);
});

test("pasting leaves exactly one start", () => {
  expect(pasteFirstTwo(rowOf("!K__"), 2).cells).toBe("!K_K");
  expect(pasteFirstTwo(rowOf("K!__"), 1).cells).toBe("KK!_");
});

test("resizing moves targets with the cells", () => {
  const cave = rowOf("MT_", [{ at: [2, 1], to: [1, 1] }]);
  expect(new CaveEdit(cave).resize({ width: 4, height: 2 }, [1, 1]).done()).toMatchObject({
    cells: "_____MT_",
    details: [{ at: [3, 2], to: [2, 2] }],
  });
  expect(new CaveEdit(cave).resize({ width: 2, height: 1 }, [-1, 0]).done()).toMatchObject({
    cells: "T_",
    details: [{ at: [1, 1], to: [0, 1] }],
  });
});

test("the largest board can't be filled with surprises", () => {
  const edit = new CaveEdit(filledDocument({ width: 1000, height: 1000 }, "_"));
  expect(() => {
    for (const at of cellsOf(wholeOf(edit.base))) edit.put(at, "N", { hides: "1" });
  }).toThrow(EditRefused);
});
