import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Drawing } from "../../board/drawing";
import type { Controller } from "../../controls/controller";
import type { Pos } from "../../generated/engine";
import type { Item, Order } from "../../generated/osadnik";
import { ITEMS } from "../../generated/osadnik-book";
import { isSame } from "../../net/view";
import { spriteOf } from "../art";
import { ordersOf } from "../orders";
import { massOf, type Osadnik, type OsadnikView, takeable, unpacked } from "../view";
import { decimal, kilograms, t } from "../words";
import { adjusted, ChoiceList, Row, takesAmount, useChoices } from "./choices";
import { type Like, likeItems } from "./places";
import { Popup } from "./popup";
import { factsOf, nameOfLike, Slots } from "./slots";

type Props = {
  view: OsadnikView;
  controller?: Controller<Osadnik>;
  /** The item is carried, or it is on this cell. */
  at: Pos;
  id: number;
  anchor: DOMRect;
  onItem: (item: Item) => void;
  onClose: () => void;
};

/** One item and those like it, and what can be done to it. It closes as soon as that is chosen. */
export function ItemMenu({
  view,
  controller,
  at,
  id,
  anchor,
  onItem,
  onClose,
}: Props): JSX.Element | null {
  const [typed, setTyped] = useState("");
  const choices = useChoices(view, controller, at, id);
  const like = likeOf(view, at, id);
  useLayoutEffect(() => (like ? undefined : onClose()), [like]);
  if (!like || !choices) return null;

  const [{ kind, capacity, stored, contents = [] }] = like;
  const main = choices.find((choice) => takesAmount(choice) && !choice.blocked);
  const kg = typed.trim() === "" ? undefined : Number(typed.replace(",", "."));
  const isWrong = kg !== undefined && !(kg > 0 && Number.isFinite(kg));

  function give(order: Order): void {
    if (controller) ordersOf(controller).give(order);
    onClose();
  }
  function submit(event: Event): void {
    event.preventDefault();
    if (main && !isWrong) give(adjusted(main, kg));
  }

  return (
    <Popup
      title={nameOfLike(like)}
      facts={factsOf(like)}
      picture={<Drawing sprite={spriteOf(kind)} />}
      {...{ anchor, onClose }}
    >
      {capacity && (
        <>
          <p class="facts">
            {t("holds", { part: decimal(massOf(unpacked(contents))), whole: kilograms(capacity) })}
          </p>
          <Slots items={contents} label={t("inside")} least={6} onChoose={onItem} />
        </>
      )}
      {main && ITEMS[kind].form !== "whole" && (
        <form class="amount" onSubmit={submit}>
          <label>
            {t("how-much")}
            <input
              inputMode="decimal"
              enterKeyHint="done"
              value={typed}
              placeholder={`≤ ${decimal(main.most ?? massOf(like))}`}
              aria-invalid={isWrong}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
            kg
          </label>
          <small class="error" role="alert">
            {isWrong && t("not-an-amount")}
          </small>
        </form>
      )}
      {controller && (
        <ChoiceList
          {...{ view, controller, kg }}
          choices={isWrong ? choices.filter((choice) => !takesAmount(choice)) : choices}
          onGiven={onClose}
        >
          {ITEMS[kind].food && !stored && (
            <Row
              picture={<Drawing sprite={spriteOf("chest")} />}
              label={t("year.store")}
              note={t("year.store-means")}
              onClick={() => give({ task: "store" })}
            />
          )}
        </ChoiceList>
      )}
    </Popup>
  );
}

/** The items that share a slot with this one. */
function likeOf(view: OsadnikView, at: Pos, id: number): Like | undefined {
  const places = [view.you.carried, takeable(view).filter((item) => isSame(item.at, at))];
  const lists = [...places, ...unpacked(places.flat()).map(({ contents = [] }) => contents)];
  return lists.flatMap(likeItems).find((like) => like.some((item) => item.id === id));
}
