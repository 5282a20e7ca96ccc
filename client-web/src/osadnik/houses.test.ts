import { expect, test } from "vitest";
import { areaOf } from "../document/geometry";
import { housesAmong } from "./houses";
import { edgesOf } from "./screen/outline";

const around = (kind, from, to) => edgesOf({ kind, area: areaOf(from, to) });
const sizes = (edges) => housesAmong(edges).map(({ cells }) => cells.length);

test("each house is found once, with its own cells", () => {
  expect(sizes([...around("wall", [2, 2], [4, 3]), ...around("wall", [8, 8], [8, 8])])).toEqual([
    6, 1,
  ]);
});

test("fences, a gap or the lack of a gate leave it without a roof", () => {
  const house = around("wall", [2, 2], [4, 3]);
  expect(sizes(around("fence", [2, 2], [4, 3]))).toEqual([]);
  expect(sizes(house.slice(1))).toEqual([]);
  expect(sizes(house.map((edge) => ({ ...edge, kind: "wall" })))).toEqual([]);
});
