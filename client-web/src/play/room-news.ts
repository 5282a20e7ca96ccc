import type { LogLine } from "../game";
import type { PlayerId } from "../generated/engine";
import type { Player } from "../generated/protocol";
import { t } from "../i18n";
import type { View } from "../net/view";
import { nameIn, nameOf } from "../ui/player-name";

/** Tells what the other players do outside the game's own events, by comparing views. */
export class RoomNews {
  private last?: View;
  /** A new player is away until he connects, and that is not a return. */
  private readonly wereHere = new Set<PlayerId>();

  /** `isPlayer` is false for a watcher, to whom every player is someone else. */
  constructor(private readonly isPlayer: boolean) {}

  /** What has changed since the last call. */
  since(view: View): LogLine[] {
    const texts = this.last ? this.compare(this.last, view) : [];
    this.last = view;
    for (const { id, here } of view.players) if (here) this.wereHere.add(id);
    return texts.map((text) => ({ text, tone: "news" }));
  }

  private compare(last: View, view: View): string[] {
    const isOther = (id?: PlayerId): boolean => !this.isPlayer || id !== view.me;
    const texts: string[] = [];
    for (const player of last.players) {
      const hasLeft = !view.players.some(({ id }) => id === player.id);
      if (hasLeft) texts.push(t("news.left", { name: nameOf(player) }));
    }
    for (const player of view.players.filter(({ id }) => isOther(id))) {
      const change = this.changeOf(
        last.players.find(({ id }) => id === player.id),
        player,
      );
      // When the last one is out, the game's ending says so.
      if (change === "out" && view.status !== "playing") continue;
      if (change) texts.push(t(`news.${change}`, { name: nameOf(player) }));
    }

    const [host] = view.players;
    if (host && host.id !== last.players[0]?.id) {
      texts.push(t(isOther(host.id) ? "news.host" : "news.you-host", { name: nameOf(host) }));
    }
    if (host && view.guests_can_restart && !last.guests_can_restart && this.isPlayer) {
      texts.push(t("news.can-restart", { name: nameOf(host) }));
    }
    const by = view.restarted_by;
    if (view.round !== last.round && by !== undefined && isOther(by)) {
      texts.push(t("news.restarted", { name: nameIn(view, by) }));
    }
    return texts;
  }

  private changeOf(
    was: Player | undefined,
    now: Player,
  ): "joined" | "out" | "away" | "back" | undefined {
    if (!was) return "joined";
    if (now.out && !was.out) return "out";
    if (now.here === was.here || !this.wereHere.has(now.id)) return undefined;
    return now.here ? "back" : "away";
  }
}
