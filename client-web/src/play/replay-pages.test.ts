import { expect, test } from "vitest";
import { ReplayPages } from "./replay-pages";

const range = (from, count) =>
  Array.from({ length: count }, (_, index) => ({
    type: index ? "diff" : "view",
    turn: from + index,
  }));

test("a range is fetched once, when it is first needed", async () => {
  const asked = [];
  const pages = new ReplayPages(
    100,
    async (from, count) => asked.push(from) && range(from, count),
    10,
  );
  for (const index of [0, 9, 57, 3]) expect((await pages.at(index)).view.turn).toBe(index);
  expect(asked).toEqual([0, 50]);
});

test("a range that failed is asked for again", async () => {
  let tries = 0;
  const pages = new ReplayPages(5, async () =>
    tries++ ? range(0, 5) : Promise.reject(new Error("down")),
  );
  await expect(pages.at(4)).rejects.toThrow("down");
  expect((await pages.at(4)).view.turn).toBe(4);
});

test("a range that comes in parts is put together", async () => {
  const pages = new ReplayPages(20, async (from, count) => range(from, Math.min(3, count)), 10);
  for (const index of [9, 3, 19]) expect((await pages.at(index)).view.turn).toBe(index);
});
