import { expect, test } from "vitest";
import { dateOfDay, monthFrom, weeksOf } from "./dates";

test("a date is that of the player's clock, from its first minute to its last", () => {
  expect(dateOfDay(new Date(2027, 0, 5, 0, 0))).toBe("2027-01-05");
  expect(dateOfDay(new Date(2027, 0, 5, 23, 59))).toBe("2027-01-05");
});

test("months go on across a year's end, and from a long month to a short one", () => {
  expect([monthFrom("2026-12-31", 1), monthFrom("2027-03-31", -1)]).toEqual([
    "2027-01-01",
    "2027-02-01",
  ]);
});

test("a month's weeks run from Monday to Sunday", () => {
  expect(weeksOf("2027-02-14").map(([monday]) => monday?.slice(8))).toEqual([
    "01",
    "08",
    "15",
    "22",
  ]);
  const leap = weeksOf("2028-02-01");
  expect(leap[0].slice(0, 2)).toEqual([undefined, "2028-02-01"]);
  expect(leap.at(-1).slice(0, 3)).toEqual(["2028-02-28", "2028-02-29", undefined]);
});
