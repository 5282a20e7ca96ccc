import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Drawing } from "../../board/drawing";
import type { Item } from "../../generated/osadnik";
import { ITEMS } from "../../generated/osadnik-book";
import { spriteOf } from "../art";
import { massOf, unpacked } from "../view";
import { amountOf, capital, decimal, kilograms, listOf, t } from "../words";
import { keepSlots, type Like, shownQuality } from "./places";

type Props = {
  items: Item[];
  label: string;
  /** So many slots are shown even if they are empty. */
  least?: number;
  /** The digits press the first nine. */
  hasKeys?: boolean;
  onChoose: (item: Item, slot: DOMRect) => void;
};

/** A longer row shows this many slots, and a button for more. */
const PAGE = 30;
const POOR_QUALITY = 30;

/** Items as a row of icons. */
export function Slots({ items, label, least = 0, hasKeys, onChoose }: Props): JSX.Element {
  const [shown, setShown] = useState(PAGE);
  const kept = useRef<(Like | undefined)[]>([]);
  kept.current = keepSlots(kept.current, items);
  const count = Math.max(least, kept.current.length);

  return (
    <ul class="slots" aria-label={label}>
      {Array.from({ length: Math.min(count, shown) }, (_, index) => {
        const like = kept.current[index];
        if (!like) return <li key={index} aria-hidden="true" />;
        const key = hasKeys && index < 9 ? String(index + 1) : undefined;
        const summary = `${nameOfLike(like)}, ${factsOf(like)}`;
        return (
          <li key={index}>
            <button
              type="button"
              class="plain"
              aria-label={summary}
              title={summary}
              aria-haspopup="dialog"
              aria-keyshortcuts={key}
              onClick={({ currentTarget }) =>
                onChoose(like[0], currentTarget.getBoundingClientRect())
              }
            >
              <SlotFace like={like} />
            </button>
          </li>
        );
      })}
      {count > shown && (
        <li>
          <button
            type="button"
            class="plain"
            title={t("more")}
            onClick={() => setShown(shown + PAGE)}
          >
            +{count - shown}
          </button>
        </li>
      )}
    </ul>
  );
}

function SlotFace({ like }: { like: Like }): JSX.Element {
  const [{ kind, contents: [inside] = [] }] = like;
  const { form, wear } = ITEMS[kind];
  const quality = shownQuality(like);
  return (
    <>
      <Drawing sprite={spriteOf(kind)} size={34} />
      {inside && <Drawing sprite={spriteOf(inside.kind)} size={20} />}
      <b>{form === "whole" ? like.length > 1 && like.length : decimal(massOf(like), 1)}</b>
      {(wear > 0 || quality < POOR_QUALITY) && (
        <span
          class={quality < POOR_QUALITY ? "wear poor" : "wear"}
          style={{ "--share": quality / 100 }}
        />
      )}
    </>
  );
}

export function nameOfLike(like: Like): string {
  const name = capital(t(`kind.${like[0].kind}`));
  return like.length > 1 ? `${name} ×\u00a0${like.length}` : name;
}

export function factsOf(like: Like): string {
  const [{ contents, stored }] = like;
  const facts = [
    kilograms(massOf(unpacked(like))),
    `${t("quality").toLowerCase()} ${shownQuality(like)}`,
  ];
  return [...facts, contents?.length && contentsOf(like[0]), stored && t("year.stored")]
    .filter(Boolean)
    .join(" · ");
}

/** The first few things in a container. */
export function contentsOf({ contents = [] }: Item): string {
  const kinds = [...new Set(contents.map(({ kind }) => kind))].slice(0, 3);
  const amounts = kinds.map((kind) =>
    amountOf({ kind, kg: massOf(contents.filter((it) => it.kind === kind)) }),
  );
  return listOf(amounts) || t("empty");
}
