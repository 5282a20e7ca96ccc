import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Drawing } from "../../board/drawing";
import { MoveButton } from "../../controls/move-button";
import type { Pos } from "../../generated/engine";
import { Icon } from "../../ui/icon";
import { spriteOf, tile } from "../art";
import { describeCell, sights } from "../describe";
import { DIRS, distance, lyingAt, terrainAt } from "../view";
import { capital, t } from "../words";
import type { Target } from "./cell-menu";
import { type Playing, Row } from "./choices";
import { Popup } from "./popup";

type Props = Playing & { anchor: DOMRect; onThing: (target: Target) => void; onClose: () => void };

const MOST_LISTED = 40;

/** Single steps, and the things in sight as a list: pointing, for those who have no pointer. */
export function Nearby({ view, controller, anchor, onThing, onClose }: Props): JSX.Element {
  const [cells] = useState(() => sights(view).slice(0, MOST_LISTED));
  const spriteAt = (at: Pos): ReturnType<typeof tile> => {
    const [item] = lyingAt(view, at);
    return item ? spriteOf(item.kind) : tile(terrainAt(view, at));
  };
  return (
    <Popup title={t("nearby")} class="nearby" {...{ anchor, onClose }}>
      <div class="nudges">
        {DIRS.map((dir) => (
          <MoveButton
            key={dir}
            controller={controller}
            move={{ do: "go", dir }}
            label={t(`go.${dir}`)}
            class="square"
          >
            <Icon name={dir} />
          </MoveButton>
        ))}
        <MoveButton
          controller={controller}
          move={{ do: "wait" }}
          label={t("do.wait")}
          class="square"
        >
          <Icon name="wait" />
        </MoveButton>
      </div>
      <ul class="rows">
        {cells.map((at) => (
          <Row
            key={at.join()}
            picture={<Drawing sprite={spriteAt(at)} />}
            label={capital(describeCell(view, at))}
            note={t("nearby-at", { column: at[0], row: at[1], steps: distance(at, view.you.at) })}
            onClick={() => onThing({ at })}
          />
        ))}
      </ul>
    </Popup>
  );
}
