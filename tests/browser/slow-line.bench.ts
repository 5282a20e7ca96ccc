// How play feels at each round trip: `npm run bench --prefix tests/browser`. It prints a table.

import type { Page } from "@playwright/test";
import { expectTurn, test } from "./harness";
import { clickColumn, figureColumn, readTrace, startTracing, type Trace, untilIdle } from "./trace";
import { button, corridor, level, open } from "./zbieracz";

const ROUND_TRIPS = [0, 150, 300];
const WIDTH = 60;
const CAVE = level(["_", "!", "M"].map((first) => first.padEnd(WIDTH, first === "M" ? "M" : "_")));
const MEADOW = `${WIDTH};1\n${Array(WIDTH).fill("T").join(";")}\n1;1 99\n`;

const hold = (key: string) => (page: Page) => page.keyboard.press(key, { delay: 3000 });

async function walk(page: Page) {
  await clickColumn(page, 13);
  await expectTurn(page, 12);
}

async function repeat(page: Page) {
  await button(page, "Here").click();
  await button(page, "Repeat: Take plank").click();
  await expectTurn(page, 12);
}

const RUNS = [
  ["Zbieracz, held step", CAVE, hold("ArrowRight"), "turns"],
  ["Zbieracz, held jump", corridor("!".padEnd(WIDTH, "_")), hold("e"), "turns"],
  ["Zbieracz, walk", CAVE, walk, "turns"],
  ["Zbieracz, real time", CAVE, hold("ArrowRight"), "realtime"],
  ["Osadnik, held step", MEADOW, hold("ArrowRight"), "turns"],
  ["Osadnik, walk", MEADOW, walk, "turns"],
  ["Osadnik, repeat", MEADOW + "De 1;1\n".repeat(12), repeat, "turns"],
  ["Osadnik, real time", MEADOW, hold("ArrowRight"), "realtime"],
] as const;

function summarise({ presses, releases: [release], moves, figure }: Trace, made: number) {
  // An earlier press only opens a menu.
  const press = presses.at(-1);
  const firstMotion = figure.find(({ time }) => time > press.time);
  return {
    moves: made,
    // From the press, so that any wait before the first move counts.
    "moves a second": +((1000 * (made - 1)) / (moves[made - 1].time - press.time)).toFixed(2),
    "frames to start": firstMotion ? firstMotion.frame - press.frame : "",
    "moves after release": release ? moves.filter(({ time }) => time > release.time).length : "",
    "ms to rest": release ? Math.max(0, Math.round(figure.at(-1).time - release.time)) : "",
  };
}

test("play at each round trip", async ({ page, server, network }) => {
  test.setTimeout(300_000);
  await startTracing(page);
  const rows = {};
  for (const [name, file, play, clock] of RUNS) {
    for (const roundTrip of ROUND_TRIPS) {
      network.roundTrip = 0;
      await open(page, server, file, { through: network, clock });
      await untilIdle(page);
      network.roundTrip = roundTrip;
      await play(page);
      await page.waitForTimeout(roundTrip + 300);
      const turns = Number(await page.getByTestId("turn").innerText());
      // In real time, turns pass without moves too.
      const made = clock === "turns" ? turns : (await figureColumn(page)) - 1;
      const trace = await readTrace(page);
      // In a repeat the figure stands still, and what moves is the planks.
      if (play === repeat) trace.figure = [];
      rows[`${name}, ${roundTrip} ms`] = summarise(trace, made);
    }
  }
  console.table(rows);
});
