// The load and the ground: similar items share a row, which expands to show their actions.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Drawing } from "../board/drawing";
import type { Controller } from "../controls/controller";
import type { Item, Kind, Move } from "../generated/osadnik";
import { ITEMS } from "../generated/osadnik-book";
import { isSame } from "../net/view";
import { Icon } from "../ui/icon";
import { nameIn } from "../ui/player-name";
import { spriteOf } from "./art";
import {
  atHand,
  grouped,
  isOpen,
  lyingAt,
  massOf,
  type Osadnik,
  type OsadnikView,
  terrainAt,
  unpacked,
} from "./view";
import { amountOf, capital, decimal, kilograms, labelOf, subjectOf, t } from "./words";

type Props = { view: OsadnikView; controller?: Controller<Osadnik> };
type Place = { carried: boolean; container?: Item };
type Like = [Item, ...Item[]];

/** A longer list shows this many rows, and a button for more. */
const ROWS = 30;

export function Load(props: Props): JSX.Element {
  const { load, limit, carried } = props.view.you;
  return (
    <section class="card belongings" aria-label={t("load")}>
      <div class="spread">
        <h2>{t("load")}</h2>
        <progress max={limit} value={load} aria-label={t("load")} />
        <b>{t("of", { part: decimal(load), whole: kilograms(limit) })}</b>
      </div>
      {carried.length === 0 && <p class="muted">{t("empty-handed")}</p>}
      <Items {...props} items={carried} carried />
    </section>
  );
}

export function Ground(props: Props): JSX.Element {
  const { view } = props;
  const items = lyingAt(view, view.you.at);
  return (
    <section class="card belongings" aria-label={t("ground")}>
      <div class="spread">
        <h2>{t("ground")}</h2>
        <span class="muted">{t(`terrain.${terrainAt(view, view.you.at)}`)}</span>
      </div>
      {items.length === 0 && <p class="muted">{t("bare-ground")}</p>}
      <Items {...props} items={items} carried={false} />
    </section>
  );
}

/** The loads of the settlers in view who are long away. Their buttons show on their own cells. */
export function UnattendedLoads({ view, controller }: Props): JSX.Element {
  return (
    <>
      {view.unattended?.map(({ player, at, items }) => {
        const title = t("unattended", { name: nameIn(view, player) });
        const isHere = isSame(at, view.you.at);
        return (
          <section key={player} class="card belongings" aria-label={title}>
            <h2>{title}</h2>
            {!isHere && <small>{t("unattended-means")}</small>}
            <Items
              view={view}
              controller={isHere ? controller : undefined}
              items={items}
              carried={false}
            />
          </section>
        );
      })}
    </>
  );
}

/** Rounded down, so that the first wear shows, but never to 0. */
function shownQuality(quality: number): number {
  return Math.max(1, Math.floor(quality));
}

/** Items with the same key share a row. Tools must be equally worn, and containers empty. */
function likeness({ id, kind, quality, capacity, contents }: Item): string | number {
  if (contents?.length) return id;
  return [kind, capacity, ITEMS[kind].wear > 0 && shownQuality(quality)].join();
}

function Items({ items, ...props }: Props & Place & { items: Item[] }): JSX.Element {
  const [shown, setShown] = useState(ROWS);
  const rows = grouped(items, likeness);
  return (
    <ul>
      {rows.slice(0, shown).map((like) => (
        <Row key={like[0].id} {...props} like={like} />
      ))}
      {rows.length > shown && (
        <li>
          <button type="button" class="quiet" onClick={() => setShown(shown + ROWS)}>
            {t("more-rows", { number: rows.length - shown })}
          </button>
        </li>
      )}
    </ul>
  );
}

function Row({ like, ...props }: Props & Place & { like: Like }): JSX.Element {
  const [isOpened, setOpened] = useState(false);
  const { view, controller, carried, container } = props;
  const [item] = like;
  const { kind, capacity, contents = [] } = item;
  const quality = shownQuality(like.reduce((sum, each) => sum + each.quality, 0) / like.length);
  const verb = kind === "water" || (carried && !container) ? "drop" : "take";
  const offered = view.you.offers
    .filter(isOpen)
    .find(({ move }) => move.do === verb && move.item === item.id);
  const shift: Move = offered?.move ?? { do: verb, item: item.id };
  const [only] = contents.length === 1 ? contents : [];

  return (
    <li class="item">
      <div class="row tight">
        <button
          type="button"
          class="plain grow"
          aria-expanded={isOpened}
          onClick={() => setOpened(!isOpened)}
        >
          <Drawing sprite={spriteOf(kind)} size={32} />
          <span class="grow">
            <b>
              {capital(t(`kind.${kind}`))}
              {like.length > 1 && ` ×\u00a0${like.length}`}
            </b>{" "}
            <small>
              {kilograms(massOf(unpacked(like)))}
              {only && ` · ${amountOf({ kind: only.kind, kg: only.mass })}`}
            </small>
          </span>
          <span class={quality < 30 ? "quality poor" : "quality"} title={t("quality")}>
            <span class="visually-hidden">{t("quality")}</span> {quality}
            <progress max={100} value={quality} aria-hidden="true" />
          </span>
          <Icon name={isOpened ? "less" : "more"} />
        </button>
        {controller && (
          <button
            type="button"
            class="shift"
            aria-label={labelOf({ verb, kind })}
            onClick={() => controller.play(shift)}
          >
            {t(`do.${verb}`)}
          </button>
        )}
      </div>
      {isOpened && (
        <div class="inside">
          {controller && <Actions {...{ view, controller, like, shift, container }} />}
          {capacity && (
            <>
              <small>
                {t("holds", {
                  part: decimal(massOf(unpacked(contents))),
                  whole: kilograms(capacity),
                })}
              </small>
              <Items {...props} items={contents} container={item} />
            </>
          )}
        </div>
      )}
    </li>
  );
}

type ActionsProps = Required<Props> & { like: Like; shift: Move; container?: Item };

function Actions({ view, controller, like, shift, container }: ActionsProps): JSX.Element {
  const [item] = like;
  const [typed, setTyped] = useState("");
  const isDivisible = ITEMS[item.kind].form !== "whole";
  const kg = typed.trim() === "" ? undefined : Number(typed.replace(",", "."));
  const isWrong = kg !== undefined && !(kg > 0 && Number.isFinite(kg));
  const verb = t(`do.${shift.do}`);

  function play(move: Move): void {
    const takesAmount = ["take", "drop", "put", "feed"].includes(move.do);
    controller.play(takesAmount && kg ? { ...move, kg } : move);
  }
  function shiftAll(): void {
    const ids = like.map(({ id }) => id);
    controller.repeat((_, sent) =>
      sent < ids.length ? { do: shift.do, item: ids[sent] } : undefined,
    );
  }

  return (
    <div class="row">
      {isDivisible && (
        <>
          <label class="amount">
            {t("how-much")}
            <input
              inputMode="decimal"
              value={typed}
              placeholder={`≤ ${decimal(item.mass, 2)}`}
              aria-invalid={isWrong}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
            kg
          </label>
          <button type="button" disabled={isWrong || !kg} onClick={() => play(shift)}>
            {t("that-much", { verb })}
          </button>
          {isWrong && <small class="error">{t("not-an-amount")}</small>}
        </>
      )}
      {like.length > 1 && (
        <button type="button" onClick={shiftAll}>
          {t("all-of-them", { verb })}
        </button>
      )}
      {movesFor(view, item, container).map(([label, move]) => (
        <button key={label} type="button" disabled={isWrong} onClick={() => play(move)}>
          {label}
        </button>
      ))}
    </div>
  );
}

/** The offers for an item's kind, changed to apply to this item. */
function movesFor(view: OsadnikView, item: Item, container?: Item): [string, Move][] {
  const kindOf = new Map<number | undefined, Kind>(atHand(view).map(({ id, kind }) => [id, kind]));
  // What another settler carries can only be taken.
  if (!kindOf.has(item.id)) return [];
  const moves = view.you.offers.filter(isOpen).flatMap((offer): [string, Move][] => {
    const { do: verb, item: id, into } = offer.move;
    const isDrink = offer.id === `drink-${item.kind.replace("-elixir", "")}`;
    if (!isDrink && (kindOf.get(id) !== item.kind || verb === "take" || verb === "drop")) return [];
    if (into === item.id || (into !== undefined && into === container?.id)) return [];
    if (verb === "pour" && !item.contents?.length) return [];
    const label = labelOf({ ...subjectOf(offer, view), kind: undefined });
    return [[label, id === item.id ? offer.move : { do: verb, item: item.id, into }]];
  });
  return grouped(moves, ([label]) => label).map(([first]) => first);
}
