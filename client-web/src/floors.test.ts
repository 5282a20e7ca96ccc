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

/** For each class that the pattern finds in files with this ending, the folders that have it. */
function foldersByClass(ending, pattern) {
  const folders = new Map();
  const files = readdirSync(import.meta.dirname, { recursive: true });
  for (const file of files.filter((file) => file.endsWith(ending))) {
    const source = readFileSync(join(import.meta.dirname, file), "utf8");
    // A game's part of the editor, and what those parts share, use the workshop's styles.
    const folder = /^document|[\\/]editor[\\/]/.test(file) ? "workshop" : topOf(file);
    for (const name of [...source.matchAll(pattern)].flatMap(([, names]) => names.split(" ")))
      folders.set(name, new Set(folders.get(name)).add(folder));
  }
  return folders;
}

// All style sheets apply to the whole page once they are loaded.
test("no two folders style the same class", () => {
  const owners = foldersByClass(".css", /^\s*\.([\w-]+)(?:,| \{)$/gm);
  expect(owners.get("tile")).toEqual(new Set(["styles"]));
  expect([...owners].filter(([, folders]) => folders.size > 1)).toEqual([]);
});

test("a folder's styles reach no other folder's pages", () => {
  const owners = foldersByClass(".css", /^\s*\.([\w-]+)[ ,:]/gm);
  const users = foldersByClass(".tsx", /class=\{?["`]([^"`]*)/g);
  const mayUse = (user, owner) =>
    user === owner || (user === "screens" && ["contests", "daily"].includes(owner));
  const leaks = [...owners].filter(
    ([name, folders]) =>
      !folders.has("styles") &&
      [...folders].some((owner) => [...(users.get(name) ?? [])].some((it) => !mayUse(it, owner))),
  );
  expect(users.get("podium")).toEqual(new Set(["screens"]));
  expect(leaks).toEqual([]);
});
