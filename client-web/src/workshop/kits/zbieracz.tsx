import type { JSX } from "preact";
import { Drawing } from "../../board/drawing";
import { WHITE } from "../../board/palette";
import { box, oval, type Sprite, shape } from "../../board/pen";
import type { Pos } from "../../generated/engine";
import { Icon } from "../../ui/icon";
import { art, spriteOf } from "../../zbieracz/art";
import type symbols from "../../zbieracz/en.json";
import { t as gameWords, nameOfSymbol } from "../../zbieracz/words";
import { areaOf, detailAt, Edit, emptySketch, isIn, symbolAt } from "../edit";
import { TextField, useLevelNames } from "../panels/fields";
import { t } from "../words";
import type { Brush, Kit, KitProps } from "./kit";

const TRAYS = { ground: "MS_!E", things: "KBIDTN", prizes: "123456", trolls: "XZY" } as const;
const HIDDEN = "123456IDT";

const plain: Sprite = (g) => shape(g, box(3, 3, 26, 26, 6), "#f8e5bd");
const badge: Sprite = (g) => shape(g, oval(24, 24, 9), WHITE, 1.2);

/** New surprises hide what was chosen last. */
let usualSecret = "1";

function brushOf(symbol: string): Brush {
  const known = symbol as keyof typeof symbols.means;
  return {
    id: symbol,
    name: nameOfSymbol(symbol),
    means: "!_".includes(symbol) ? undefined : gameWords(`means.${known}`),
    sprite: symbol === "_" ? plain : spriteOf(symbol),
    covers: symbol === "!" ? "single" : symbol === "T" ? "link" : "cells",
    put(edit, at, { to }) {
      if (symbol === "!") edit.replaceAll("!", "_");
      if (symbol !== "N") edit.put(at, symbol, to && { to });
      // A click on a surprise is for seeing what it hides.
      else if (symbolAt(edit.base, ...at) !== "N") edit.put(at, symbol, { hides: usualSecret });
    },
  };
}

export const zbieracz: Kit = {
  art,
  unique: "!",
  hero: spriteOf("!"),
  starter: () =>
    new Edit(emptySketch(20, 12, "M"))
      .clear(areaOf([2, 2], [19, 11]), "_")
      .put([3, 11], "!")
      .done(),
  trays: () =>
    Object.entries(TRAYS).map(([tray, symbols]) => ({
      name: t(`tray.${tray as keyof typeof TRAYS}`),
      brushes: [...symbols].map(brushOf),
    })),
  erase: (edit, at) => edit.put(at, "_"),

  overlay(pen, { details }, inView) {
    for (const { at, hides } of details) {
      if (!hides || !isIn(inView, at)) continue;
      pen.stamp(badge, ...at);
      pen.stamp(spriteOf(hides), at[0] + 0.25, at[1] + 0.25, { scale: 0.45 });
    }
  },

  describe(sketch, at) {
    const { hides, to } = detailAt(sketch, at) ?? {};
    const parts = [nameOfSymbol(symbolAt(sketch, ...at) ?? "")];
    if (hides) parts.push(t("cell.hiding", { name: nameOfSymbol(hides) }));
    if (to) parts.push(t("cell.leading", { column: to[0], row: to[1] }));
    return parts.join(", ");
  },
  Cell,
  Settings,
};

function Cell({ desk, sketch, at }: KitProps & { at: Pos }): JSX.Element | null {
  const detail = detailAt(sketch, at);
  const symbol = symbolAt(sketch, ...at) ?? "";
  const aim = (hides?: string): void =>
    desk.aim(at, (edit, to) => edit.put(at, symbol, { hides, to }));

  function hide(hides: string): void {
    usualSecret = hides;
    desk.change((edit) => edit.put(at, symbol, { hides }));
  }

  return (
    <>
      {detail?.hides && (
        <fieldset class="tray">
          <legend>{t("cell.hides")}</legend>
          {[...HIDDEN].map((hidden) => (
            <button
              key={hidden}
              type="button"
              class="square"
              aria-label={nameOfSymbol(hidden)}
              title={nameOfSymbol(hidden)}
              aria-pressed={hidden === detail.hides}
              onClick={() => (hidden === "T" ? aim(hidden) : hide(hidden))}
            >
              <Drawing sprite={spriteOf(hidden)} size={32} />
            </button>
          ))}
        </fieldset>
      )}
      {detail?.to && (
        <button type="button" onClick={() => aim(detail.hides)}>
          <Icon name="pin" /> {t("cell.aim")}
        </button>
      )}
    </>
  );
}

function Settings({ desk: { draft }, sketch }: KitProps): JSX.Element {
  const names = useLevelNames(draft.pack.value, "zbieracz");
  const setNext = (next: string): void => draft.draw({ ...sketch, next: next || null }, "next");
  return (
    <TextField
      label={t("about.next")}
      help={t("about.next-means")}
      choices={names.map((name) => `${name}.txt`)}
      value={sketch.next}
      onValue={setNext}
    />
  );
}
