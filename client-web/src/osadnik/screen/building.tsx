import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Drawing } from "../../board/drawing";
import type { Dir } from "../../generated/osadnik";
import { YEAR } from "../../generated/osadnik-book";
import { Icon, IconButton } from "../../ui/icon";
import { spriteOf } from "../art";
import { OrderSheet, ordersOf } from "../orders";
import { DIRS, STEPS } from "../view";
import { t } from "../words";
import type { Playing } from "./choices";
import {
  gateOf,
  isSowing,
  kindsOfOutline,
  moved,
  type Outline,
  orderOf,
  PICTURES,
  sized,
  withNextGate,
} from "./outline";
import { Popup } from "./popup";

type Props = Playing & {
  outline: Outline;
  onChange: (outline: Outline) => void;
  onClose: () => void;
};

const ARROWS: Record<string, Dir> = {
  ArrowLeft: "left",
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowRight: "right",
};
const SIZE_ICONS: Record<Dir, string> = {
  left: "M2 12h7M6 8l4 4-4 4m16-4h-7m3-4-4 4 4 4",
  right: "M3 12h18M7 8l-4 4 4 4m10-8 4 4-4 4",
  up: "M12 2v7M8 6l4 4 4-4m-4 16v-7m-4 3 4-4 4 4",
  down: "M12 3v18M8 7l4-4 4 4M8 17l4 4 4-4",
};

/** Lays out walls, fences or a field. It is dragged on the board, or set by keys or buttons. */
export function Building({ view, controller, outline, onChange, onClose }: Props): JSX.Element {
  const [hasButtons, setButtons] = useState(false);
  const orders = ordersOf(controller);
  const order = orderOf(outline);
  const { left, top, right, bottom } = outline.area;
  const [width, height] = [right - left + 1, bottom - top + 1];
  const [gate, side] = gateOf(outline);
  const hasGate = !isSowing(outline.kind);
  const isTooSmall = view.year && outline.kind === "wall" && width * height < YEAR.smallest_house;
  const isTooLarge = hasGate && width * height > YEAR.largest_enclosure;
  const warning =
    (isTooSmall && t("outline.too-small", { cells: YEAR.smallest_house })) ||
    (isTooLarge && t("outline.too-large", { cells: YEAR.largest_enclosure }));
  const kinds = kindsOfOutline(view.year !== undefined);
  const nextKind = kinds[kinds.indexOf(outline.kind) + 1] ?? "wall";
  const move = (dir: Dir): void => onChange(moved(outline, STEPS[dir], view.level));
  const size = (dir: Dir): void => onChange(sized(outline, dir, view.level));

  useLayoutEffect(() => orders.propose(order), [JSON.stringify(order)]);
  useLayoutEffect(() => () => orders.dismiss(), []);

  function onKey({ code, shiftKey, target }: KeyboardEvent): boolean {
    const dir = ARROWS[code];
    if (dir) (shiftKey ? size : move)(dir);
    else if (code === "KeyG") onChange(withNextGate(outline));
    else if (code === "KeyB") onChange({ ...outline, kind: nextKind });
    // Enter on a button presses it, unless it is the kind that is already chosen.
    else if (code === "Enter" && !(target as Element).matches("button:not([data-chosen=true])")) {
      document.querySelector<HTMLElement>(".building .primary")?.click();
    } else return false;
    return true;
  }

  return (
    <Popup title={`${t("build")} ${width} × ${height}`} class="building" {...{ onKey, onClose }}>
      <p class={warning ? "facts error" : "facts"}>
        {warning || t(hasGate ? "outline.means" : "outline.field-means")}
      </p>
      <p class="facts keys-only">{t("outline.keys")}</p>
      <p class="visually-hidden" role="status">
        {t("outline.is", { width, height, column: left, row: top })}{" "}
        {hasGate && t("outline.gate-is", { gate: t(`side.${side}`, { name: gate.join(", ") }) })}
      </p>
      <div class="kinds">
        {kinds.map((kind) => (
          <button
            key={kind}
            type="button"
            data-chosen={kind === outline.kind}
            aria-pressed={kind === outline.kind}
            onClick={() => onChange({ ...outline, kind })}
          >
            <Drawing sprite={spriteOf(PICTURES[kind])} /> {t(`outline.${kind}`)}
          </button>
        ))}
        <IconButton
          icon="hand"
          label={t("outline.adjust")}
          pressed={hasButtons}
          onClick={() => setButtons(!hasButtons)}
        />
      </div>
      {hasButtons && (
        <div class="nudges">
          {DIRS.map((dir) => (
            <IconButton
              key={dir}
              icon={dir}
              label={t(`outline.move.${dir}`)}
              onClick={() => move(dir)}
            />
          ))}
          <button
            type="button"
            class="square"
            aria-label={t("outline.gate")}
            title={t("outline.gate")}
            disabled={!hasGate}
            onClick={() => onChange(withNextGate(outline))}
          >
            <Drawing sprite={spriteOf("gate")} />
          </button>
          {DIRS.map((dir) => (
            <button
              key={dir}
              type="button"
              class="square"
              aria-label={t(`outline.size.${dir}`)}
              title={t(`outline.size.${dir}`)}
              onClick={() => size(dir)}
            >
              <Icon path={SIZE_ICONS[dir]} />
            </button>
          ))}
        </div>
      )}
      <OrderSheet {...{ view, controller }} onDone={onClose} />
    </Popup>
  );
}
