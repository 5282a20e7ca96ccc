import { expect, test } from "vitest";
import { cellNoise } from "../board/pen";
import { layOutTags } from "./name-tags";

test("however seven friends stand, each is named once and no two tags overlap", () => {
  for (let seed = 0; seed < 200; seed++) {
    const friends = Array.from({ length: 7 }, (_, colour) => ({
      name: "Bartholomew".slice(0, 2 + colour),
      colour,
      at: [1, 2].map((salt) => Math.floor(cellNoise(seed, colour, salt) * 4)),
    }));
    const tags = layOutTags(friends);
    expect(tags.flatMap(({ members }) => members.map(({ colour }) => colour)).sort()).toEqual([
      0, 1, 2, 3, 4, 5, 6,
    ]);
    const overlaps = tags.flatMap((a, index) =>
      tags
        .slice(index + 1)
        .filter((b) => a.y === b.y && Math.abs(a.x - b.x) < (a.width + b.width) / 2),
    );
    expect(overlaps).toEqual([]);
  }
});

test("friends who stand apart keep their own tags", () => {
  const friends = [1, 5].map((column) => ({ name: "Ada", colour: 0, at: [column, 1] }));
  expect(layOutTags(friends)).toHaveLength(2);
});
