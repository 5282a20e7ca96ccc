import type { Player } from "../generated/server";
import { t } from "../i18n";

export function nameOf(player: Pick<Player, "nickname" | "id">): string {
  return player.nickname || t("players.numbered", { id: player.id });
}
