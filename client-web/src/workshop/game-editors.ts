import type { GameEditor } from "../document/game-editor";
import type { GameKind } from "../generated/server";

const editors = import.meta.glob<GameEditor>("../*/editor/index.{ts,tsx}", {
  eager: true,
  import: "default",
});

export function editorOf(game: GameKind): GameEditor {
  const found = Object.entries(editors).find(([path]) => path.startsWith(`../${game}/`));
  if (!found) throw new Error(`this client has no editor for ${game}`);
  return found[1];
}
