import type { Game } from "./game";
import { translator } from "./i18n";

const games: Record<string, () => Promise<{ default: Game }>> = {
  zbieracz: () => import("./zbieracz"),
  osadnik: () => import("./osadnik"),
};

/** In the order of the front page. */
export const gameNames = Object.keys(games);

/** The games that the server has a solver for. */
export const SOLVABLE = ["zbieracz"];

export async function loadGame(name: string): Promise<Game> {
  const load = games[name];
  if (!load) throw new Error(`this client has no game called ${name}`);
  return (await load()).default;
}

/** A text that every game has in its en.json and pl.json. */
export function aboutGame(name: string, key: "name" | "tagline"): string {
  return translator<Record<typeof key, string>>(name)(key);
}
