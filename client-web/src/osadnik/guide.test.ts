import { expect, test } from "vitest";
import { ITEMS } from "../generated/osadnik-book";
import { keyOf } from "../net/view";
import { aimOf, suggestionFor } from "./guide";

const item = (kind, at = [1, 1]) => ({ kind, at, mass: ITEMS[kind].mass });

/** A row of five cells with a tree at its end, seen from its start. */
function view(aim, { carried = [], ground = [], offers = [], goals = [], edges = [] }) {
  return {
    status: "playing",
    window: [1, 1, 5, 1],
    cells: new Map([[keyOf(5, 1), "D"]]),
    fires: [],
    ground,
    goals,
    edges,
    you: {
      at: [1, 1],
      aim,
      carried: carried.map((kind) => item(kind)),
      offers: offers.map((id) => ({ id, move: { do: id.replace(/-(up|down|left|right)$/, "") } })),
    },
  };
}

test("it leads to a missing tool, and then back along the recipes to a tree", () => {
  const ground = [item("toolbox", [3, 1])];
  expect(suggestionFor(view("segment", { ground }))).toEqual({ cell: [3, 1], seeks: "toolbox" });
  const carried = ["toolbox", "saw", "steel-axe"];
  expect(suggestionFor(view("segment", { carried }))).toEqual({ cell: [5, 1], terrain: "tree" });
});

test("it does not lead away from the log that a fire is wanted for", () => {
  const ground = [item("log"), item("shavings", [3, 1])];
  const suggestion = suggestionFor(
    view("charcoal", { carried: ["axe", "flint"], ground, offers: ["hew"] }),
  );
  expect(suggestion?.offer?.id).toBe("hew");
});

test("a fence goes into a gap between two others, and otherwise where he stands", () => {
  const offers = ["place-fence-right", "place-fence-down"];
  const under = (column) => ({
    between: [
      [column, 1],
      [column, 2],
    ],
  });
  const suggestion = (...columns) =>
    suggestionFor(view("fence", { offers, carried: ["fence"], edges: columns.map(under) }));
  expect(suggestion(2, 5)).toEqual({ cell: [3, 1], gap: true });
  expect(suggestion(2, 3, 5)).toEqual({ cell: [4, 1], gap: true });
  expect(suggestion(0, 2)?.offer?.id).toBe("place-fence-down");
  for (const whole of [[], [3], [3, 4]]) expect(suggestion(...whole)?.offer?.id).toBe(offers[0]);

  const lying = { offers: [...offers, "take-fence"], edges: [2, 5].map(under) };
  expect(suggestionFor(view("fence", lying))?.offer?.id).toBe("take-fence");
});

test("an unmet goal comes before the later entries of the journal", () => {
  const goals = (done) => [{ aim: "fence", times: 2, done }];
  expect(aimOf(view("bucket", { goals: goals(1) }))).toBe("fence");
  expect(aimOf(view("bucket", { goals: goals(2) }))).toBe("bucket");
});
