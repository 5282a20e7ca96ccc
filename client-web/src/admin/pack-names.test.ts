import { expect, test } from "vitest";
import { newPackFor, packsFor } from "./pack-names";

const among = (packs) => async (pack) => packs.includes(pack);

test.each([
  [["klasa/ania", "klasa/bartek"], [], ["ania", "bartek"]],
  [["ania/poziomy", "bartek/Poziomy"], [], ["ania-poziomy", "bartek-Poziomy"]],
  [["3a/ola/gry", "3b/ola/gry", "3b/jan/gry"], [], ["3a-ola-gry", "3b-ola-gry", "jan-gry"]],
  [["gry", "gry/gry"], [], ["gry", "gry-gry"]],
  [["gry", "gry", "gry-2", "gry"], [], ["gry", "gry-3", "gry-2", "gry-4"]],
  [["a-b/c", "a/b-c", "c"], [], ["a-b-c", "b-c", "c"]],
  [["ania/poziomy"], ["poziomy"], ["poziomy"]],
  [["ania/poziomy"], ["poziomy", "ania-poziomy"], ["ania-poziomy"]],
])("the folders %j, beside the packs %j, become %j", async (folders, packs, expected) => {
  const paths = folders.map((folder) => folder.split("/"));
  expect(await packsFor(paths, among(packs))).toEqual(expected);
});

test("a new pack is named after the folder's parent, or else numbered", async () => {
  expect(await newPackFor(["bartek", "gry"], among(["gry"]))).toBe("bartek-gry");
  expect(await newPackFor(["gry"], among(["gry", "gry-2"]))).toBe("gry-3");
});
