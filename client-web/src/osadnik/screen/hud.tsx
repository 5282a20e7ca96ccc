// What lies over the corners of the land.

import type { ComponentChildren, JSX } from "preact";
import { Drawing } from "../../board/drawing";
import { Minimap } from "../../board/minimap";
import type { GameScreenProps } from "../../game";
import { t as common } from "../../i18n";
import { isSame } from "../../net/view";
import { Icon } from "../../ui/icon";
import { Stat } from "../../ui/stat";
import { artIn, FIRE, spriteOf, spriteOfAim } from "../art";
import type { Osadnik, OsadnikView } from "../view";
import { t } from "../words";
import { YearCard } from "./year";

export function Figures({
  view,
  children,
}: {
  view: OsadnikView;
  children: ComponentChildren;
}): JSX.Element {
  const { you, goals, fires, turn, year } = view;
  const fire = fires.find(({ at }) => isSame(at, you.at));
  return (
    <div class="figures">
      {year && <YearCard year={year} body={you.body} turn={turn} />}
      {children}
      {goals.map(({ aim, done, times }) => (
        <Stat
          key={aim}
          label={t(`aim.${aim}.name`)}
          icon={<Drawing sprite={spriteOfAim(aim)} size={24} />}
        >
          {done < times ? `${done}/${times}` : <Icon name="check" />}
          <span class="visually-hidden">{t(done < times ? "goal" : "done")}</span>
        </Stat>
      ))}
      {fire && (
        <Stat label={t("fire-left")} icon={<Drawing sprite={FIRE} size={24} />}>
          {fire.until - turn}
        </Stat>
      )}
      {you.effects.map(({ effect, until }) => (
        <Stat
          key={effect}
          label={t(`effect.${effect}`)}
          icon={<Drawing sprite={spriteOf(`${effect}-elixir`)} size={24} />}
        >
          {until - turn}
        </Stat>
      ))}
    </div>
  );
}

type CornerProps = GameScreenProps<Osadnik> & {
  onMap: () => void;
  onSide: (button: DOMRect) => void;
};

/** The minimap, and the buttons that every game has. */
export function Corner({
  view,
  explored,
  controller,
  side,
  tools,
  badges,
  onMap,
  onSide,
}: CornerProps): JSX.Element {
  const label = common(view.round === undefined ? "play.side" : "players.title");
  return (
    <div class="corner">
      <button
        type="button"
        class="plain map"
        aria-label={common("play.map")}
        aria-haspopup="dialog"
        onClick={onMap}
      >
        <Minimap art={artIn(view.year?.season)} {...{ explored, view }} />
      </button>
      {side && (
        <button
          type="button"
          class="square company-button"
          aria-label={label}
          title={label}
          aria-haspopup="dialog"
          onClick={({ currentTarget }) => onSide(currentTarget.getBoundingClientRect())}
        >
          <Icon name="people" />
          {view.players.length > 1 && <b>{view.players.length}</b>}
        </button>
      )}
      {controller && tools}
      {badges}
    </div>
  );
}
