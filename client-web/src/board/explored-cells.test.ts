import { expect, test } from "vitest";
import { keyOf } from "../net/view";
import { ExploredCells } from "./explored-cells";

const picture = (explored) =>
  [1, 2, 3].map((row) =>
    [0, 1, 2, 3, 4, 5].map((column) => explored.codeAt(column, row) ?? ".").join(""),
  );

test("what was seen is remembered as it last was, also through storage", () => {
  const explored = new ExploredCells(4, 3);
  explored.add(
    {
      window: [1, 1, 2, 2],
      cells: new Map([
        [keyOf(1, 1), "M"],
        [keyOf(2, 2), "1"],
      ]),
    },
    "_",
  );
  explored.add({ window: [2, 2, 3, 2], cells: new Map([[keyOf(4, 3), "E"]]) }, "_");
  expect(picture(explored)).toEqual([".M_...", ".____.", "..__E."]);

  const restored = new ExploredCells(4, 3);
  restored.unpack(explored.pack());
  expect(picture(restored)).toEqual(picture(explored));
});
