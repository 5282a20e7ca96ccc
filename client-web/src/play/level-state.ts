import type { LevelInfo } from "../generated/protocol";
import type { ListedLevel } from "../generated/server";
import { ApiError, api } from "../net/api";
import { playTheSame } from "../sessions/history";
import { useLoad } from "../ui/load";

export type LevelState = "current" | "replaced" | "retired";

/**
 * What has become of a level since a game on it began. The rankings show only the wins of a
 * `current` board. It is `undefined` until the server has answered, and if the win is not `ranked`.
 */
export function useLevelState(
  level: LevelInfo | undefined,
  ranked: boolean | undefined,
): LevelState | undefined {
  return useLoad(async () => {
    if (!level || !ranked) return undefined;
    try {
      const query = { pack: level.pack };
      const current = await api<ListedLevel>(["levels", level.name], { query });
      return playTheSame(current, level) ? "current" : "replaced";
    } catch (thrown) {
      if (ApiError.from(thrown).status === 404) return "retired";
      throw thrown;
    }
  }, [level?.pack, level?.name, level?.version, ranked]).value;
}
