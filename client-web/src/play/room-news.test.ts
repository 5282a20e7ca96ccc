import { expect, test, vi } from "vitest";
import { RoomNews } from "./room-news";

vi.mock("../i18n", () => ({ t: (key, { name }) => `${key} ${name}` }));

const ada = { id: 1, nickname: "Ada", here: true };
const bo = { id: 2, nickname: "Bo", here: true };

/** All that Bo, or someone who watches him, is told during these views. */
function told(isPlayer, ...views) {
  const news = new RoomNews(isPlayer);
  const common = { me: 2, round: 1, status: "playing", players: [ada, bo] };
  return views.flatMap((view) => news.since({ ...common, ...view })).map(({ text }) => text);
}

test("a newcomer's first connection is not a return", () => {
  const cy = (here) => ({ players: [ada, bo, { id: 3, nickname: "Cy", here }] });
  expect(told(true, {}, cy(false), cy(true), cy(false), cy(true), {})).toEqual([
    "news.joined Cy",
    "news.away Cy",
    "news.back Cy",
    "news.left Cy",
  ]);
});

test("a restart is told once, and not to the one who made it", () => {
  const restarts = [
    {},
    { round: 2, restarted_by: 1 },
    { round: 2, restarted_by: 1 },
    { round: 3, restarted_by: 2 },
  ];
  expect(told(true, ...restarts)).toEqual(["news.restarted Ada"]);
  expect(told(false, ...restarts)).toEqual(["news.restarted Ada", "news.restarted Bo"]);
});

test("only the player himself is told that he is the host", () => {
  expect(told(true, {}, { players: [bo] }).at(-1)).toBe("news.you-host Bo");
  expect(told(false, {}, { players: [bo] }).at(-1)).toBe("news.host Bo");
});
