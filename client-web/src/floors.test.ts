import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";

/** From the bottom up. Every folder that is not named here is a game's, and stands at `GAME`. */
const GAME = "a game";
const FLOORS = [
  ...[
    "generated",
    "browser",
    "i18n",
    "net",
    "profile",
    "board",
    "ui",
    "controls",
    "sessions",
    "document",
  ],
  ...[
    "game",
    GAME,
    "games",
    "daily",
    "contests",
    "play",
    "workshop",
    "screens",
    "shelf",
    "admin",
    "styles",
    "app",
    "main",
  ],
];

const topOf = (path) => path.split(sep)[0].replace(/\..*/, "");
const heightOf = (name) => FLOORS.indexOf(FLOORS.includes(name) ? name : GAME);

function imports() {
  const files = readdirSync(import.meta.dirname, { recursive: true });
  return files
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) => {
      const source = readFileSync(join(import.meta.dirname, file), "utf8");
      const paths = source.matchAll(/(?:from |import |import\()"(\.[^"]*)"/g);
      return [...paths].map(([, path]) => [file, topOf(join(dirname(file), path))]);
    });
}

test("each folder imports only itself and those below it", () => {
  const all = imports();
  expect(all).toContainEqual([join("play", "live.tsx"), "net"]);
  const upward = all.filter(
    ([file, used]) => used !== topOf(file) && heightOf(used) >= heightOf(topOf(file)),
  );
  expect(upward).toEqual([]);
});

// All style sheets apply to the whole page once they are loaded.
test("no two folders style the same class", () => {
  const owners = new Map();
  const files = readdirSync(import.meta.dirname, { recursive: true });
  for (const file of files.filter((file) => file.endsWith(".css"))) {
    const source = readFileSync(join(import.meta.dirname, file), "utf8");
    for (const [, name] of source.matchAll(/^\s*\.([\w-]+)(?:,| \{)$/gm))
      owners.set(name, new Set(owners.get(name)).add(topOf(file)));
  }
  expect(owners.get("tile")).toEqual(new Set(["styles"]));
  expect([...owners].filter(([, folders]) => folders.size > 1)).toEqual([]);
});
