import type { JSX } from "preact";
import { Drawing } from "../../board/drawing";
import type { Controller } from "../../controls/controller";
import type { Pos } from "../../generated/engine";
import type { Dir, Item } from "../../generated/osadnik";
import { isSame } from "../../net/view";
import { Icon } from "../../ui/icon";
import { nameIn } from "../../ui/player-name";
import { FIRE, spriteOf, tile } from "../art";
import { occupants } from "../describe";
import { edgeAt, lyingAt, type Osadnik, type OsadnikView, terrainAt } from "../view";
import { walkTo } from "../walk";
import { capital, listOf, t } from "../words";
import { ChoiceList, Row, useChoices } from "./choices";
import { Popup } from "./popup";
import { Slots } from "./slots";

/** A cell, or with a `dir` the wall, fence or gate on that side of it. */
export type Target = { at: Pos; dir?: Dir };

type Props = Target & {
  view: OsadnikView;
  controller?: Controller<Osadnik>;
  anchor: DOMRect;
  onItem: (item: Item) => void;
  onClose: () => void;
};

/** What is on a cell, and what can be done to it. It stays open for work on the spot. */
export function CellMenu({
  view,
  controller,
  at,
  dir,
  anchor,
  onItem,
  onClose,
}: Props): JSX.Element | null {
  const choices = useChoices(view, controller, at);
  if (!choices) return null;
  const isHere = isSame(at, view.you.at);
  const edge = dir && edgeAt(view, at, dir);
  const fire = dir ? undefined : view.fires.find((each) => isSame(each.at, at));
  const lying = dir ? [] : lyingAt(view, at);
  const loads = view.unattended?.filter((load) => !dir && isSame(load.at, at)) ?? [];
  const sprite = edge ? spriteOf(edge.kind) : fire ? FIRE : tile(terrainAt(view, at));

  return (
    <Popup
      title={capital(edge ? t(`kind.${edge.kind}`) : listOf(occupants(view, at)))}
      picture={<Drawing sprite={sprite} />}
      facts={
        fire
          ? t("burns-for", { turns: fire.until - view.turn })
          : edge?.quality
            ? `${t("quality")} ${edge.quality}`
            : undefined
      }
      {...{ anchor, onClose }}
    >
      {(lying.length > 0 || (isHere && !dir)) && (
        <Slots items={lying} label={t("ground")} least={6} onChoose={onItem} />
      )}
      {loads.map(({ player, items }) => {
        const label = t("unattended", { name: nameIn(view, player) });
        return (
          <div key={player}>
            <p class="facts">{label}</p>
            <Slots {...{ items, label }} onChoose={onItem} />
          </div>
        );
      })}
      {controller && (
        <ChoiceList
          {...{ view, controller }}
          choices={dir ? choices.filter((choice) => choice.dir === dir) : choices}
          onGiven={(choice) => (!isHere || dir || (choice.turns ?? 1) > 1) && onClose()}
        >
          {!isHere && (
            <Row
              picture={<Icon name="pin" />}
              label={t("walk-here")}
              onClick={() => {
                onClose();
                walkTo(at, view, controller);
              }}
            />
          )}
        </ChoiceList>
      )}
    </Popup>
  );
}
