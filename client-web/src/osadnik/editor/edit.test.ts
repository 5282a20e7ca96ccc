import { expect, test } from "vitest";
import { EditRefused } from "../../document/edit";
import { areaOf, cellsOf, outlineOf, STEPS, shifted, wholeOf } from "../../document/geometry";
import { filledDocument } from "../../document/level-document";
import { cellsOfItem, LandEdit } from "./edit";

function landOf(width, height, more = {}) {
  return { ...filledDocument({ width, height }, "T"), start: null, items: [], goals: [], ...more };
}

const edges = (items) => items.map((item) => String(cellsOfItem(item))).sort();
const wallsAround = (area) =>
  [...outlineOf(area)].map(([at, side]) => ({ kind: "wall", at, side }));

test("an edge holds one segment, from whichever side it was put", () => {
  const land = landOf(2, 1, { items: [{ kind: "wall", at: [1, 1], side: "right" }] });
  const gate = { kind: "gate", at: [2, 1], side: "left" };
  expect(new LandEdit(land).add(gate).done().items).toEqual([gate]);
});

test("cutting and pasting moves all the walls, also those drawn from outside", () => {
  const opposite = { up: "down", down: "up", left: "right", right: "left" };
  const area = areaOf([2, 2], [3, 3]);
  const items = wallsAround(area).map(({ kind, at, side }) => ({
    kind,
    at: shifted(at, STEPS[side]),
    side: opposite[side],
  }));
  const level = landOf(9, 9, { items });
  const cut = new LandEdit(level).clear(area).done();
  expect(cut.items).toEqual([]);
  const pasted = new LandEdit(cut).paste({ level, area }, [4, 3]).done();
  expect(edges(pasted.items)).toEqual(edges(wallsAround(areaOf([6, 5], [7, 6]))));
});

test("pasting beside a house leaves its wall standing, and doubles none", () => {
  const area = areaOf([2, 2]);
  const level = landOf(5, 3, { items: wallsAround(area) });
  const grass = new LandEdit(level).paste({ level, area: areaOf([5, 2]) }, [-2, 0]).done();
  expect(grass.items).toEqual(level.items);
  expect(new LandEdit(level).paste({ level, area }, [1, 0]).done().items).toHaveLength(7);
});

test("resizing moves the items and the start with the cells", () => {
  const land = landOf(3, 1, {
    items: [
      { kind: "axe", at: [1, 1] },
      { kind: "wall", at: [2, 1], side: "left" },
    ],
    start: { at: [1, 1], limit: 5 },
  });
  expect(new LandEdit(land).resize({ width: 4, height: 2 }, [1, 1]).done()).toMatchObject({
    items: [{ at: [2, 2] }, { at: [3, 2] }],
    start: { at: [2, 2], limit: 5 },
  });
  expect(new LandEdit(land).resize({ width: 2, height: 1 }, [-1, 0]).done()).toMatchObject({
    items: [],
    start: { at: [1, 1] },
  });
});

test("the item past the limit is refused at once", () => {
  const edit = new LandEdit(landOf(1000, 1000));
  let added = 0;
  expect(() => {
    for (const at of cellsOf(wholeOf(edit.base))) {
      edit.add({ kind: "axe", at });
      added++;
    }
  }).toThrow(EditRefused);
  expect(added).toBe(100_000);
});
