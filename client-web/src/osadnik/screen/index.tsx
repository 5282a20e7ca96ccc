// Osadnik's screen, for a player, a watcher and a replay. The land fills it, and at most one panel
// is open over it.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Minimap } from "../../board/minimap";
import type { GameScreenProps } from "../../game";
import type { Pos } from "../../generated/engine";
import type { Item } from "../../generated/osadnik";
import { t as common } from "../../i18n";
import { isSame } from "../../net/view";
import { Dialog } from "../../ui/dialog";
import { artIn } from "../art";
import { OrderStatus } from "../orders";
import { distance, type Osadnik, openOffer } from "../view";
import { walkTo } from "../walk";
import { t } from "../words";
import { Building } from "./building";
import { CellMenu, type Target } from "./cell-menu";
import { Crafting } from "./crafting";
import { Dock, type Panel } from "./dock";
import { Corner, Figures } from "./hud";
import { ItemMenu } from "./item-menu";
import { Journal } from "./journal";
import { pressByKey } from "./keys";
import { Land } from "./land";
import { Nearby } from "./nearby";
import { firstOutline, type Outline } from "./outline";
import { Popup } from "./popup";
import { Spring } from "./year";
import "./layout.css";
import "./panels.css";

type Open =
  | { panel: "craft" | "journal" | "map" }
  | { panel: "nearby" | "side"; anchor: DOMRect }
  | { panel: "build"; outline: Outline }
  | { panel: "cell"; anchor: DOMRect; target: Target }
  | { panel: "item"; anchor: DOMRect; at: Pos; id: number };

/** The level's hint is over the land for so many turns. After that it is in the journal. */
const HINT_TURNS = 8;

export function Screen(props: GameScreenProps<Osadnik>): JSX.Element {
  const { view, controller, surface, log, hint } = props;
  const [open, setOpen] = useState<Open>();
  const onClose = (): void => setOpen(undefined);
  const lastOutline = useRef<Outline | undefined>(undefined);
  if (open?.panel === "build") lastOutline.current = open.outline;

  useLayoutEffect(() => {
    addEventListener("keydown", pressByKey);
    return () => removeEventListener("keydown", pressByKey);
  }, []);
  useLayoutEffect(onClose, [view.round, view.status]);
  // When he walks, the land moves away from under a cell's menu.
  useLayoutEffect(() => {
    setOpen((now) => (now?.panel === "cell" || now?.panel === "item" ? undefined : now));
  }, [view.you.at.join()]);

  /** The panel must not be out of date before it is read, so whatever he is doing stops. */
  function show(panel: Open): void {
    if (["cell", "item", "nearby", "build"].includes(panel.panel)) controller?.stop();
    setOpen(panel);
  }
  function pointAt(target: Target): void {
    const isAnimal = view.animals?.some(({ at }) => isSame(at, target.at));
    const strike = isAnimal && distance(target.at, view.you.at) <= 1 && openOffer(view, "strike");
    if (strike) controller?.play(strike.move);
    else if (surface) show({ panel: "cell", anchor: surface.boxOf(target.at), target });
  }
  function goTo(at?: Pos): void {
    onClose();
    if (at && controller) walkTo(at, view, controller);
  }
  function showItem(at: Pos, anchor: DOMRect, { id }: Item): void {
    show({ panel: "item", anchor, at, id });
  }
  function showPanel(panel: Panel, anchor: DOMRect): void {
    if (panel === "here") pointAt({ at: view.you.at });
    else if (panel === "nearby") show({ panel, anchor });
    else if (panel === "build") show({ panel, outline: firstOutline(view, lastOutline.current) });
    else show({ panel });
  }

  return (
    <div
      class={`game-layout osadnik ${controller ? "playable" : "watched"}${open ? " has-panel" : ""}`}
      onClickCapture={({ target }) =>
        (target as Element).closest("button:not(dialog *)") && onClose()
      }
    >
      <div class="world">
        <Land
          {...{ view, controller, surface }}
          chosen={open?.panel === "cell" ? open.target : undefined}
          outline={open?.panel === "build" ? open.outline : undefined}
          onOutline={(outline) => setOpen({ panel: "build", outline })}
          onThing={pointAt}
          onGround={goTo}
        >
          {props.board}
        </Land>
        <Figures view={view}>{props.figures}</Figures>
        <Corner
          {...props}
          onMap={() => show({ panel: "map" })}
          onSide={(anchor) => show({ panel: "side", anchor })}
        />
        <div class="footnotes">
          {hint && view.turn < HINT_TURNS && !open && <p class="note level-hint">{hint}</p>}
          {controller && <OrderStatus {...{ view, controller }} />}
        </div>
      </div>
      <Dock
        {...props}
        onPanel={showPanel}
        onItem={(item, slot) => showItem(view.you.at, slot, item)}
      />

      {open?.panel === "cell" && (
        <CellMenu
          key={JSON.stringify(open.target)}
          {...{ view, controller, onClose, ...open.target }}
          anchor={open.anchor}
          onItem={(item) => showItem(open.target.at, open.anchor, item)}
        />
      )}
      {open?.panel === "item" && (
        <ItemMenu
          key={open.id}
          {...{ view, controller, onClose, ...open }}
          onItem={(item) => showItem(open.at, open.anchor, item)}
        />
      )}
      {open?.panel === "side" && (
        <Popup
          title={common("play.side")}
          class="about-game"
          anchor={open.anchor}
          onClose={onClose}
        >
          {props.side}
        </Popup>
      )}
      {open?.panel === "journal" && <Journal {...{ view, controller, log, hint, onClose }} />}
      {open?.panel === "map" && (
        <Dialog title={common("play.map")} class="large-map" onClose={onClose}>
          <Minimap
            art={artIn(view.year?.season)}
            explored={props.explored}
            view={view}
            onCell={controller && goTo}
          />
          {controller && <small>{t("map-means")}</small>}
        </Dialog>
      )}
      {controller && open?.panel === "craft" && <Crafting {...{ view, controller, onClose }} />}
      {controller && open?.panel === "nearby" && (
        <Nearby {...{ view, controller, onClose }} anchor={open.anchor} onThing={pointAt} />
      )}
      {controller && open?.panel === "build" && (
        <Building
          {...{ view, controller, onClose }}
          outline={open.outline}
          onChange={(outline) => setOpen({ panel: "build", outline })}
        />
      )}
      {controller && <Spring view={view} />}
    </div>
  );
}
