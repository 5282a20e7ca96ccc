import type { Game } from "./game";
import type { GameKind } from "./generated/protocol";
import { loadTexts, t } from "./i18n";

type Entry = { load(): Promise<{ default: Game }>; hasSolver: boolean };

/** Every game of the server, in the order of the front page. */
const games: Record<GameKind, Entry> = {
  zbieracz: { load: () => import("./zbieracz"), hasSolver: true },
  osadnik: { load: () => import("./osadnik"), hasSolver: false },
};

export const gameNames = Object.keys(games) as GameKind[];

/** The games that the server has a solver for. */
export const SOLVABLE = gameNames.filter((name) => games[name].hasSolver);

export async function loadGame(name: string): Promise<Game> {
  const entry: Entry | undefined = games[name as GameKind];
  if (!entry) throw new Error(`this client has no game called ${name}`);
  const [game] = await Promise.all([entry.load(), loadTexts([name])]);
  return game.default;
}

/** What is said of a game before its own texts are loaded. */
export function aboutGame(name: string, key: "name" | "tagline"): string {
  return t(`games.${name as GameKind}.${key}`);
}
