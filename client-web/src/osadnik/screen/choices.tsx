// The rows of a menu: what the server says can be done to a cell or an item.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Drawing } from "../../board/drawing";
import type { Controller } from "../../controls/controller";
import { nearestOn, shifted } from "../../document/geometry";
import type { Pos } from "../../generated/engine";
import type { Choice, Order } from "../../generated/osadnik";
import { RECIPES } from "../../generated/osadnik-book";
import { translateReason } from "../../i18n";
import { Confirm } from "../../ui/dialog";
import { Icon } from "../../ui/icon";
import { spriteOf, spriteOfVerb } from "../art";
import { ordersOf } from "../orders";
import { isConsuming, type Osadnik, type OsadnikView, takeable, unpacked } from "../view";
import { amountOf, kilograms, labelOf, listOf, t } from "../words";
import { keepRows } from "./places";
import { contentsOf } from "./slots";

export type Playing = { view: OsadnikView; controller: Controller<Osadnik> };

/** A repeat ends after so many times. Gathering would never end by itself, so it has fewer. */
const REPEATS = { most: 20, gathering: 5 };
/** "All around here" reaches so many cells each way. */
const AROUND = 2;
const REPEAT_ICON = "M4 12V9a3 3 0 0 1 3-3h12m-3-3 3 3-3 3m4 3v3a3 3 0 0 1-3 3H5m3 3-3-3 3-3";

/** Missing until the server has answered. It asks again when the view changes, or the line is back. */
export function useChoices(
  view: OsadnikView,
  controller: Controller<Osadnik> | undefined,
  at: Pos,
  item?: number,
): Choice[] | undefined {
  const [choices, setChoices] = useState<Choice[] | undefined>(controller ? undefined : []);
  useLayoutEffect(() => {
    if (!controller) return;
    ordersOf(controller)
      .choices(at, item)
      .then((fresh) => setChoices((old) => fresh ?? old ?? []));
  }, [view, controller?.online.value]);
  return choices;
}

type ListProps = Playing & {
  choices: Choice[];
  /** The amount for the moves that take one. */
  kg?: number;
  /** Called when an order has been given. */
  onGiven: (choice: Choice) => void;
  /** Rows that come first. */
  children?: ComponentChildren;
};

export function ChoiceList({
  view,
  controller,
  choices,
  kg,
  onGiven,
  children,
}: ListProps): JSX.Element {
  const [doubted, setDoubted] = useState<Choice>();
  const rows = useRef<(Choice & { isGone?: true })[]>([]);
  rows.current = keepRows(rows.current, choices);

  function give(choice: Choice, order = adjusted(choice, kg)): void {
    ordersOf(controller).give(order);
    onGiven(choice);
  }

  return (
    <>
      <ul class="rows">
        {children}
        {rows.current.map((choice) => {
          const label = labelOfChoice(choice);
          const isOpen = !choice.blocked && !choice.isGone;
          const again = repeatOf(choice, view, kg);
          const repeat = t(again?.task === "tend" ? "all-around" : "repeat", { label });
          return (
            <Row
              key={choice.id}
              picture={
                choice.do === "wait" ? <Icon name="wait" /> : <Drawing sprite={pictureOf(choice)} />
              }
              label={label}
              note={noteOn(choice, choices, view)}
              isOpen={isOpen}
              onClick={() => (choice.absorbs?.length ? setDoubted(choice) : give(choice))}
            >
              {again && (
                <button
                  type="button"
                  class="quiet square"
                  aria-label={repeat}
                  title={repeat}
                  disabled={!isOpen}
                  onClick={() => give(choice, again)}
                >
                  <Icon path={REPEAT_ICON} />
                </button>
              )}
            </Row>
          );
        })}
      </ul>
      {doubted && (
        <Confirm
          title={labelOfChoice(doubted)}
          text={absorbing(doubted)}
          action={t("absorbs-yes")}
          onConfirm={() => give(doubted)}
          onClose={() => setDoubted(undefined)}
        />
      )}
    </>
  );
}

type RowProps = {
  picture: ComponentChildren;
  label: string;
  note?: string;
  /** A row that is not open can still have the focus, so that its reason can be read. */
  isOpen?: boolean;
  onClick: () => void;
  children?: ComponentChildren;
};

export function Row({
  picture,
  label,
  note,
  isOpen = true,
  onClick,
  children,
}: RowProps): JSX.Element {
  return (
    <li>
      <button
        type="button"
        class="quiet choice"
        title={note}
        aria-disabled={!isOpen}
        onClick={() => isOpen && onClick()}
      >
        {picture}
        <span>
          {label} <small>{note}</small>
        </span>
      </button>
      {children}
    </li>
  );
}

export function takesAmount(choice: Choice): boolean {
  return ["take", "drop", "put", "feed"].includes(choice.do);
}

export function adjusted(choice: Choice, kg?: number, times?: number): Order {
  const { order } = choice;
  if (order.task !== "work") return order.task === "make" && times ? { ...order, times } : order;
  const move = kg && takesAmount(choice) ? { ...order.move, kg } : order.move;
  return times ? { ...order, move, times } : { ...order, move };
}

function labelOfChoice({ do: verb, kind, into, dir, order }: Choice): string {
  const turns = order.task === "work" && order.move.turns;
  return turns ? t("wait-long", { turns }) : labelOf({ verb, kind, into, dir });
}

function pictureOf({ do: verb, kind, into }: Choice): ReturnType<typeof spriteOf> {
  const shown =
    into ?? (["take", "drop", "repair", "pour", "feed"].includes(verb) ? kind : undefined);
  return shown ? spriteOf(shown) : spriteOfVerb(verb);
}

/** The order that does it many times. What uses up its cell is done to the cells around instead. */
function repeatOf(choice: Choice, { level }: OsadnikView, kg?: number): Order | undefined {
  const { do: verb, count = 1, order } = choice;
  const recipe = RECIPES.find(({ id }) => id === verb);
  if (!recipe) return count > 1 ? adjusted(choice, kg, count) : undefined;
  if (recipe.gives.length === 0 || recipe.grants || isConsuming(recipe)) return undefined;
  if (!recipe.leaves) {
    return adjusted(choice, kg, recipe.uses.length === 0 ? REPEATS.gathering : REPEATS.most);
  }
  if (order.task !== "work") return undefined;
  const corner = (by: number): Pos => nearestOn(level, shifted(order.at, [by, by]));
  return { task: "tend", recipe: recipe.id, from: corner(-AROUND), to: corner(AROUND) };
}

function absorbing({ absorbs = [] }: Choice): string {
  return t("absorbs", { things: listOf(absorbs.map(amountOf)) });
}

function noteOn(choice: Choice, all: Choice[], view: OsadnikView): string {
  const { blocked, absorbs, chance, turns = 1, most, count = 1 } = choice;
  const label = labelOfChoice(choice);
  const hasTwin = all.some((other) => other.id !== choice.id && labelOfChoice(other) === label);
  return [
    (hasTwin || choice.into) && whichContainer(choice, view),
    blocked && translateReason(blocked),
    absorbs?.length && absorbing(choice),
    count > 1 ? t("one-of", { number: count }) : most && kilograms(most),
    chance && `${Math.round(chance * 100)}% ${t("chance")}`,
    turns > 1 && t("takes-turns", { count: turns }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Tells one bucket or chest from another: by where it is, and by what it holds. */
function whichContainer({ order }: Choice, view: OsadnikView): string | undefined {
  const id = order.task === "work" ? (order.move.into ?? order.move.item) : undefined;
  const carried = unpacked(view.you.carried).find((item) => item.id === id);
  const container = carried ?? unpacked(takeable(view)).find((item) => item.id === id);
  if (!container?.capacity) return undefined;
  return `${t(carried ? "in-load" : "on-ground")}: ${contentsOf(container)}`;
}
