import type { ComponentChildren, JSX } from "preact";
import { playerColour } from "../board/palette";
import type { Player } from "../generated/protocol";
import { t } from "../i18n";
import type { View } from "../net/view";
import { Icon } from "../ui/icon";
import { nameOf } from "../ui/player-name";

const COMPASS = ["e", "se", "s", "sw", "w", "nw", "n", "ne"] as const;

type Props = {
  view: View;
  /** The view is the reader's own. */
  seated?: boolean;
  /** What can be done about a player. */
  action?: (player: Player) => ComponentChildren;
};

/** Who is in the room, whether he is here, and which way to look for him. */
export function Players({ view, seated, action }: Props): JSX.Element {
  return (
    <ul class="players" aria-label={t("players.title")}>
      {view.players.map((player) => (
        <li key={player.id} class={player.here ? undefined : "away"}>
          <span class="pawn" style={{ background: playerColour(player.colour) }} aria-hidden="true">
            {[...player.nickname][0]?.toUpperCase() ?? player.id}
          </span>
          <bdi class="name">{nameOf(player)}</bdi>
          <small class="grow">
            {t(
              seated && player.id === view.me
                ? "players.you"
                : player.here
                  ? "players.here"
                  : "players.away",
            )}
            {player.out && ` · ${t("players.out")}`}
          </small>
          {player.towards && <Bearing towards={player.towards} />}
          {action?.(player)}
        </li>
      ))}
      {!!view.watchers && (
        <li class="muted">
          <Icon name="eye" /> {t("players.watchers", { count: view.watchers })}
        </li>
      )}
    </ul>
  );
}

function Bearing({ towards: [x, y] }: { towards: readonly [number, number] }): JSX.Element {
  const eighths = Math.round(Math.atan2(y, x) / (Math.PI / 4));
  const label = t(`players.towards.${COMPASS.at(eighths) ?? "e"}`);
  return (
    <span
      class="bearing"
      role="img"
      aria-label={label}
      title={label}
      style={{ rotate: `${eighths * 45}deg` }}
    >
      <Icon name="right" />
    </span>
  );
}
