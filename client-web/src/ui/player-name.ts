import type { Player } from "../generated/protocol";
import { t } from "../i18n";

export function nameOf(player: Pick<Player, "nickname" | "id">): string {
  return player.nickname || t("players.numbered", { id: player.id });
}

/** The name of the player with this number, even if he has left. */
export function nameIn({ players }: { players: Player[] }, id: Player["id"]): string {
  return nameOf(players.find((player) => player.id === id) ?? { id, nickname: "" });
}
