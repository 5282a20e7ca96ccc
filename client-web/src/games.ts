import type { Game } from "./game";
import { words } from "./i18n";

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

/** Each game's catalogue has these keys. */
export function aboutGame(name: string, key: "name" | "tagline"): string {
  return words<Record<typeof key, string>>(name)(key);
}
