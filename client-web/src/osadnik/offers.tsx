// A button for each action that is possible here, and a note on each that is nearly possible.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Drawing } from "../board/drawing";
import type { Controller } from "../controls/controller";
import type { PadButton } from "../controls/gamepad";
import { belongsToPage } from "../controls/input";
import type { Offer } from "../generated/osadnik";
import { ITEMS, RECIPES } from "../generated/osadnik-book";
import { translateReason } from "../i18n";
import { Icon, IconButton } from "../ui/icon";
import { spriteOf, spriteOfVerb, tile } from "./art";
import { suggestionFor } from "./guide";
import {
  DIRS,
  grouped,
  isOpen,
  lyingAt,
  type Open,
  type Osadnik,
  type OsadnikView,
  openOffer,
} from "./view";
import { walkTo } from "./walk";
import { forms, kilograms, labelOf, type Subject, subjectOf, t } from "./words";

type Props = { view: OsadnikView; controller: Controller<Osadnik> };
type Entry = { offer: Offer; subject: Subject };

/** A repeat ends after so many moves. Gathering would never end by itself, so it has fewer. */
const REPEATS = { most: 20, gathering: 5 };
const REPEAT_ICON = "M4 12V9a3 3 0 0 1 3-3h12m-3-3 3 3-3 3m4 3v3a3 3 0 0 1-3 3H5m3 3-3-3 3-3";

export function Offers({ view, controller }: Props): JSX.Element {
  const list = useRef<HTMLUListElement>(null);
  const suggestion = suggestionFor(view)?.offer;
  const entries = view.you.offers
    .map((offer) => ({ offer, subject: subjectOf(offer, view) }))
    .filter((entry) => entry.offer === suggestion || isListed(entry, view))
    .sort((a, b) => rankOf(a) - rankOf(b));
  // Two containers may each have an offer of one id.
  const keyOf = ({ offer, subject: { verb, kind } }: Entry): string =>
    verb.startsWith("place-") ? verb : offer.id + kind;

  useLayoutEffect(() => {
    addEventListener("keydown", pressByNumber);
    return () => removeEventListener("keydown", pressByNumber);
  }, []);
  useEffect(() => {
    const box = list.current;
    const item = box?.querySelector(".primary")?.closest("li");
    if (!box) return;
    const hidden = item ? item.offsetTop + item.offsetHeight + 6 - box.clientHeight : 0;
    box.scrollTop = Math.max(0, hidden);
  }, [suggestion?.id, view.you.at.join()]);

  return (
    <ul class="offers" ref={list} aria-label={t("offers")}>
      <WalkButton {...{ view, controller }} />
      {grouped(entries, keyOf).map((group) => {
        const [first] = group;
        const { offer, subject } = first;
        const key = keyOf(first);
        if (subject.verb.startsWith("place-"))
          return <PlaceButtons key={key} {...{ view, controller, group }} />;
        if (isOpen(offer))
          return <OfferButton key={key} {...{ view, controller, offer, subject }} />;
        return (
          <li key={key} class="near">
            <Picture {...subject} />
            <span>
              <b>{labelOf(subject)}</b> <small>{translateReason(offer.blocked)}</small>
            </span>
          </li>
        );
      })}
    </ul>
  );
}

/** Steps have their own buttons, and actions on a carried item are listed beside that item. */
function isListed({ offer, subject: { verb, kind } }: Entry, view: OsadnikView): boolean {
  if (verb === "go" || verb === "drop" || verb === "put") return false;
  if (verb === "take") return !offer.id.includes("-from-");
  if (verb === "wait") return isOpen(offer) && view.clock === "turns";
  // Leave out burning a tool or a container, which is too easy to press by mistake.
  return verb !== "feed" || !kind || !ITEMS[kind].mended_with;
}

function rankOf({ offer, subject: { verb } }: Entry): number {
  if (verb === "wait") return 3;
  return isOpen(offer) ? Number(verb === "take") : 2;
}

function Picture({ verb, kind }: Subject): JSX.Element {
  if (verb === "wait") return <Icon name="wait" />;
  const showsItem = kind && ["take", "drop", "repair", "pour"].includes(verb);
  return <Drawing sprite={showsItem ? spriteOf(kind) : spriteOfVerb(verb)} />;
}

function OfferButton({
  view,
  controller,
  offer,
  subject,
}: Props & { offer: Open; subject: Subject }): JSX.Element {
  const [run, setRun] = useState<object>();
  const { id, move, chance } = offer;
  const repeats = run !== undefined && controller.running.value === run;
  const recipe = RECIPES.find((each) => each.id === move.do);
  const alike = lyingAt(view, view.you.at).filter(({ kind }) => kind === subject.kind).length;
  const isRepeatable = recipe
    ? recipe.gives.length > 0 && !recipe.leaves && !recipe.grants
    : move.do === "drop" || move.do === "feed" || (move.do === "take" && alike > 1 && !move.kg);
  const label = move.turns ? t("wait-long", { turns: move.turns }) : labelOf(subject);

  function repeat(): void {
    // An offer may be about another item each time, so the server is asked for it by name.
    const most = recipe?.uses.length === 0 ? REPEATS.gathering : REPEATS.most;
    controller.repeat((now, sent) =>
      sent < most ? openOffer(now, id) && { word: id } : undefined,
    );
    setRun(controller.running.peek());
  }

  return (
    <li>
      <button
        type="button"
        class={offer === suggestionFor(view)?.offer ? "offer primary" : "offer"}
        data-offer={id}
        onClick={() => controller.play(move)}
      >
        <Picture {...subject} />
        <span>
          {label}{" "}
          {chance && (
            <small>
              {Math.round(chance * 100)}% <span class="wide-only">{t("chance")}</span>
            </small>
          )}
          {move.kg && <small>{kilograms(move.kg)}</small>}
        </span>
      </button>
      {isRepeatable && (
        <button
          type="button"
          class="square repeat"
          aria-label={t("repeat", { label })}
          title={t("repeat", { label })}
          aria-pressed={repeats}
          onClick={() => (repeats ? controller.stop() : repeat())}
        >
          {repeats ? <Icon name="pause" /> : <Icon path={REPEAT_ICON} />}
        </button>
      )}
    </li>
  );
}

/** Leads to the cell that the arrow on the map points at. */
function WalkButton({ view, controller }: Props): JSX.Element | null {
  const { cell, seeks, gap, terrain = "grass" } = suggestionFor(view) ?? {};
  if (!cell) return null;
  const [sprite, label] = gap
    ? [spriteOf("fence"), t("walk-to-gap")]
    : seeks
      ? [spriteOf(seeks), t("walk-to-item", forms(seeks))]
      : [tile(terrain), t("walk-to", { terrain: t(`terrain.${terrain}`) })];
  return (
    <li>
      <button type="button" class="offer primary" onClick={() => walkTo(cell, view, controller)}>
        <Drawing sprite={sprite} />
        <span>{label}</span>
      </button>
    </li>
  );
}

/** One segment, with an arrow for each side of the cell. */
function PlaceButtons({
  view,
  controller,
  group,
}: Props & { group: [Entry, ...Entry[]] }): JSX.Element {
  const [{ subject }] = group;
  const suggestion = suggestionFor(view)?.offer;
  return (
    <li class="placing">
      <Picture {...subject} />
      <b>{labelOf({ verb: subject.verb })}</b>
      {DIRS.map((dir) => {
        const offer = openOffer(view, `${subject.verb}-${dir}`);
        return (
          <IconButton
            key={dir}
            icon={dir}
            class={offer && offer === suggestion ? "offer primary" : "offer"}
            label={labelOf({ ...subject, dir })}
            disabled={!offer}
            onClick={() => offer && controller.play(offer.move)}
          />
        );
      })}
    </li>
  );
}

function buttons(selector: string): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(`.offers ${selector}:enabled`)];
}

function press(button: HTMLElement | undefined, repeats: boolean): void {
  ((repeats && button?.parentElement?.querySelector<HTMLElement>(".repeat")) || button)?.click();
}

/** A digit presses that offer, and Enter the suggested one. Shift repeats. */
function pressByNumber(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || belongsToPage(event))
    return;
  const digit = /^Digit([1-9])$/.exec(event.code)?.[1];
  if (digit) press(buttons(".offer")[Number(digit) - 1], event.shiftKey);
  else if (event.code === "Enter") press(buttons(".primary")[0], event.shiftKey);
}

/** The bumpers move through the offers and the buttons under them; A presses, and X repeats. */
export function pressByPad(button: PadButton): void {
  const stops = [
    ...buttons(".offer"),
    ...document.querySelectorAll<HTMLElement>(".controls .dialog-button"),
  ];
  const at = stops.indexOf(document.activeElement as HTMLElement);
  if (button === "rb") stops[(at + 1) % stops.length]?.focus();
  if (button === "lb") stops.at(Math.max(at, 0) - 1)?.focus();
  if (button === "a" || button === "x") press(stops[at] ?? buttons(".primary")[0], button === "x");
}
