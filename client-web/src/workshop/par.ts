// A par is true of one board. This tells when the author has changed the board but not the par.

import type { LevelDocument } from "../document/level-document";
import type { Revision } from "./revision";

/** The turns that players are measured by: the level's best if it has one, and otherwise its par. */
export function parOf({ about }: LevelDocument): number | undefined {
  return about.best ?? about.par ?? undefined;
}

/** Notes in `next`, which follows `previous`, whether its par was set for another board. */
export function trackPar(previous: Revision, next: Revision): Revision {
  const [before, after] = [previous.parSetFor ?? previous.level, next.level];
  const hasPar = before && parOf(before) !== undefined;
  const key = after?.about.best == null ? "par" : "best";
  const isKept = after?.about[key] != null && after.about[key] === before?.about[key];
  // While the text can't be drawn, the last board is remembered for when it can.
  const isOutdated = hasPar && (!after || (isKept && !playsTheSame(before, after)));
  return { ...next, parSetFor: isOutdated ? before : undefined };
}

/** Compares all but the texts and the next level. The order of items in a list does not matter. */
function playsTheSame(a: LevelDocument, b: LevelDocument): boolean {
  const [ofA, ofB] = [new Map(Object.entries(a)), new Map(Object.entries(b))];
  const keys = [...new Set([...ofA.keys(), ...ofB.keys()])];
  return keys.every((key) => {
    const [one, other] = [ofA.get(key), ofB.get(key)];
    if (key === "about" || key === "next" || one === other) return true;
    const [ones, others] = [[one ?? []].flat(), [other ?? []].flat()];
    return ones.length === others.length && inOrder(ones) === inOrder(others);
  });
}

function inOrder(values: unknown[]): string {
  const entriesOf = (value: object): unknown[] =>
    Object.entries(value)
      .filter(([, each]) => each != null)
      .sort();
  const texts = values.map((value) =>
    JSON.stringify(value instanceof Object ? entriesOf(value) : value),
  );
  return texts.sort().join();
}
