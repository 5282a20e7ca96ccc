import { expect, test } from "vitest";
import { trackPar } from "./par";

const revision = (width, about) => ({ level: { width, about } });

test("a par is still outdated once the best that hid it is removed", () => {
  const drawn = trackPar(revision(5, { par: 3, best: 2 }), revision(6, { par: 3, best: 2 }));
  const isOutdatedWith = (about) => trackPar(drawn, revision(6, about)).parSetFor !== undefined;
  expect([{ par: 3 }, { par: 4 }, { par: 3, best: 1 }, {}].map(isOutdatedWith)).toEqual([
    true,
    false,
    false,
    false,
  ]);
});
