import { expect, test } from "vitest";
import { keyOf } from "../net/view";
import { Seen } from "./seen";

const picture = (seen) =>
  [1, 2, 3].map((row) =>
    [0, 1, 2, 3, 4, 5].map((column) => seen.codeAt(column, row) ?? ".").join(""),
  );

test("what was seen is remembered as it last was, also through storage", () => {
  const seen = new Seen(4, 3);
  seen.look(
    {
      window: [1, 1, 2, 2],
      cells: new Map([
        [keyOf(1, 1), "M"],
        [keyOf(2, 2), "1"],
      ]),
    },
    "_",
  );
  seen.look({ window: [2, 2, 3, 2], cells: new Map([[keyOf(4, 3), "E"]]) }, "_");
  expect(picture(seen)).toEqual([".M_...", ".____.", "..__E."]);

  const restored = new Seen(4, 3);
  restored.unpack(seen.pack());
  expect(picture(restored)).toEqual(picture(seen));
});
