// The bar under the land: the aim, the gold button, the load, and the buttons that open panels.

import type { ComponentChildren, JSX } from "preact";
import { Drawing } from "../../board/drawing";
import { playerColour } from "../../board/palette";
import type { GameScreenProps } from "../../game";
import type { Item } from "../../generated/osadnik";
import { Icon } from "../../ui/icon";
import { settler, spriteOf, spriteOfAim } from "../art";
import { moon } from "../art/year-figures";
import { GoldButton, type Orders, ordersOf } from "../orders";
import type { Osadnik } from "../view";
import { decimal, kilograms, t } from "../words";
import { aimOf, termsOf } from "./journal";
import { Slots } from "./slots";

export type Panel = "here" | "craft" | "build" | "nearby" | "journal";

type Props = GameScreenProps<Osadnik> & {
  onPanel: (panel: Panel, button: DOMRect) => void;
  onItem: (item: Item, slot: DOMRect) => void;
};

export function Dock({ view, controller, tools, onPanel, onItem }: Props): JSX.Element {
  const { carried, load, limit } = view.you;
  const aim = aimOf(view, controller);
  const goal = view.goals.find((each) => each.aim === aim);
  const opens = (panel: Panel) => (box: DOMRect) => onPanel(panel, box);

  return (
    <div class="dock">
      <button
        type="button"
        class="aim"
        title={t("journal")}
        aria-haspopup="dialog"
        aria-keyshortcuts="J"
        onClick={({ currentTarget }) => onPanel("journal", currentTarget.getBoundingClientRect())}
      >
        {aim && <Drawing sprite={spriteOfAim(aim)} size={32} />}
        <span>
          <b>{aim ? t("next", { name: t(`aim.${aim}.name`) }) : t("journal")}</b>{" "}
          <small>
            {aim ? t(`aim.${aim}.how`) : t("no-aim")} {goal && termsOf(goal)}
          </small>
        </span>
      </button>
      {controller && <GoldButton {...{ view, controller }} />}
      <section
        class="load"
        aria-label={t("load")}
        aria-busy={controller?.running.value !== undefined}
      >
        <Slots
          key={view.me}
          items={carried}
          label={t("load")}
          least={9}
          hasKeys
          onChoose={onItem}
        />
        <p class="weight" style={{ "--share": load / limit }}>
          {t("of", { part: decimal(load, 1), whole: kilograms(limit) })}
        </p>
      </section>
      {!controller && <div class="playback-place">{tools}</div>}
      {controller && (
        <div class="verbs">
          <Verb label={t("here")} shortcut="E" onPress={opens("here")}>
            <Drawing
              sprite={settler(
                playerColour(view.players.find(({ id }) => id === view.me)?.colour ?? 0),
                false,
              )}
            />
          </Verb>
          <Verb label={t("craft")} shortcut="C" onPress={opens("craft")}>
            <Drawing sprite={spriteOf("toolbox")} />
          </Verb>
          <Verb label={t("build")} shortcut="B" onPress={opens("build")}>
            <Drawing sprite={spriteOf("wall")} />
          </Verb>
          <Verb label={t("nearby")} shortcut="N" onPress={opens("nearby")}>
            <Icon name="eye" />
          </Verb>
          {view.year && <Needs orders={ordersOf(controller)} />}
        </div>
      )}
    </div>
  );
}

function Needs({ orders }: { orders: Orders }): JSX.Element {
  return (
    <>
      <Verb label={t("year.eat")} shortcut="F" onPress={() => orders.give({ task: "eat" })}>
        <Drawing sprite={spriteOf("roast")} />
      </Verb>
      <Verb label={t("do.sleep")} shortcut="Q" onPress={() => orders.give({ task: "sleep" })}>
        <Drawing sprite={moon} />
      </Verb>
    </>
  );
}

type VerbProps = {
  label: string;
  shortcut: string;
  onPress: (button: DOMRect) => void;
  children: ComponentChildren;
};

function Verb({ label, shortcut, onPress, children }: VerbProps): JSX.Element {
  return (
    <button
      type="button"
      aria-keyshortcuts={shortcut}
      onClick={({ currentTarget }) => onPress(currentTarget.getBoundingClientRect())}
    >
      {children}
      {label}
    </button>
  );
}
