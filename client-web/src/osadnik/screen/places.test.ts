import { expect, test } from "vitest";
import { keepRows, keepSlots } from "./places";

const item = (id, kind, quality = 100) => ({ id, kind, quality, mass: 2 });
const kinds = (slots) => slots.map((like) => like?.[0].kind);

test("what is dropped leaves a hole, which the next new thing takes", () => {
  const [axe, saw, toolbox] = [item(1, "axe"), item(2, "saw"), item(3, "toolbox")];
  const dropped = keepSlots(keepSlots([], [axe, saw, toolbox]), [saw, toolbox]);
  expect(kinds(dropped)).toEqual([undefined, "saw", "toolbox"]);
  const taken = keepSlots(dropped, [saw, toolbox, item(4, "plank"), item(5, "plank"), axe]);
  expect(kinds(taken)).toEqual(["plank", "saw", "toolbox", "axe"]);
  expect(taken[0]).toHaveLength(2);
});

test("a tool stays in its slot as it wears, even behind a hole", () => {
  const before = [undefined, [item(1, "axe")]];
  expect(kinds(keepSlots(before, [item(1, "axe", 90)]))).toEqual([undefined, "axe"]);
});

test("a row that has gone keeps its place, and comes back to it", () => {
  const [place, wait, chop] = [{ id: "place" }, { id: "wait" }, { id: "chop" }];
  const rows = keepRows([place, wait], [chop, wait]);
  expect(rows).toEqual([{ id: "place", isGone: true }, wait, chop]);
  expect(keepRows(rows, [wait, place])).toEqual([place, wait, { id: "chop", isGone: true }]);
});
