import { beforeEach, expect, test, vi } from "vitest";

let storage: Map<string, string>;

beforeEach(() => {
  storage = new Map();
  vi.resetModules();
  vi.doMock("../browser/router", () => ({}));
  vi.stubGlobal("addEventListener", () => {});
  vi.stubGlobal("localStorage", {
    getItem: (key) => storage.get(key) ?? null,
    setItem: (key, value) => storage.set(key, value),
    removeItem: (key) => storage.delete(key),
  });
});

const level = { pack: "zbieracz", name: "01", title: "One", title_pl: null };
const view = (status = "playing") => ({ game: "zbieracz", turn: 3, status, level });
const numbered = (prefix, count) => Array.from({ length: count }, (_, n) => `${prefix}${n}`);

test("tries from the editor push out no real game, and only the latest is kept", async () => {
  const { played, recordPlayed, tried } = await import("./history");
  for (const id of numbered("real", 40)) recordPlayed({ id }, view());
  for (const id of numbered("try", 45)) {
    tried.value = id;
    recordPlayed({ id }, view());
    storage.set(`plansza.explored.${id}`, "{}");
  }
  expect(played.value.map(({ id }) => id)).toEqual(["try44", ...numbered("real", 40).reverse()]);
  expect([...storage.keys()].filter((key) => key.includes("explored"))).toHaveLength(1);
});

test("a won game is forgotten before an older one that can be continued", async () => {
  const { played, recordPlayed } = await import("./history");
  recordPlayed({ id: "unfinished" }, view());
  for (const id of numbered("won", 45)) recordPlayed({ id }, view("won"));
  const ids = played.value.map(({ id }) => id);
  expect([ids.length, ids[0], ids.at(-1)]).toEqual([40, "won44", "unfinished"]);
});

test("what the first release stored is read, and kept when more is added", async () => {
  const game = { id: "old", game: "zbieracz", turn: 7, status: "playing", level, last: 1700000000 };
  const best = { replay: "r", turns: 18, points: 100, ranked: true, version: 1 };
  storage.set("plansza.played", JSON.stringify([game]));
  storage.set("plansza.bests", JSON.stringify({ "zbieracz/01": best }));
  storage.set("plansza.joined", JSON.stringify({ invite: "old" }));
  const { bestOf, playedIn, recordPlayed } = await import("./history");
  recordPlayed({ id: "new" }, view());
  expect(JSON.parse(storage.get("plansza.played"))[1]).toEqual(game);
  expect(playedIn("room", "invite")).toEqual(game);
  expect(bestOf({ ...level, version: 1 })).toEqual(best);
});

test("a best follows its board through versions, and a worse win does not replace it", async () => {
  const released = { replay: "r", turns: 18, points: 100, ranked: true, version: 2 };
  storage.set("plansza.bests", JSON.stringify({ "zbieracz/01": released }));
  const { bestOf, recordWin } = await import("./bests");
  const mended = { ...level, version: 3, same_board: [1, 2] };
  expect(bestOf(mended)).toEqual(released);
  expect(bestOf({ ...level, version: 4 })).toBeUndefined();
  recordWin(mended, { replay: "worse", turns: 19, ranked: true });
  expect(bestOf(mended).replay).toBe("r");
  recordWin(mended, { replay: "better", turns: 17, ranked: true });
  // A game that began on version 1 has not heard of the later ones.
  expect(bestOf({ ...level, version: 1 }).replay).toBe("better");
});
