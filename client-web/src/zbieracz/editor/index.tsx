import type { JSX } from "preact";
import { Drawing } from "../../board/drawing";
import { WHITE } from "../../board/palette";
import { box, oval, type Sprite, shape } from "../../board/pen";
import { TextField } from "../../document/fields";
import { type Brush, defineGameEditor, type PanelProps } from "../../document/game-editor";
import { areaOf, isIn } from "../../document/geometry";
import { filledDocument, symbolAt } from "../../document/level-document";
import type { Pos } from "../../generated/engine";
import type { ListedLevel } from "../../generated/server";
import { api } from "../../net/api";
import { Icon } from "../../ui/icon";
import { useLoad } from "../../ui/load";
import { art, spriteOf } from "../art";
import { THEME_NAMES, themeName } from "../art/themes";
import type catalogue from "../en.json";
import { nameOfSymbol, t } from "../words";
import { BLANK, type Cave, CaveEdit, detailAt, START } from "./edit";

const PALETTE = { ground: "MS_!E", things: "KBIDTN", prizes: "123456", trolls: "XZY" } as const;
const [TELEPORT, SURPRISE] = ["T", "N"];
/** What a surprise can hide. */
const HIDDEN = "123456IDT";

const plain: Sprite = (g) => shape(g, box(3, 3, 26, 26, 6), "#f8e5bd");
const badge: Sprite = (g) => shape(g, oval(24, 24, 9), WHITE, 1.2);

/** New surprises hide what the author chose last. */
let lastHidden = "1";

function brushOf(symbol: string): Brush<CaveEdit> {
  const hasHelp = symbol !== START && symbol !== BLANK;
  return {
    id: symbol,
    name: nameOfSymbol(symbol),
    help: hasHelp ? t(`means.${symbol as keyof typeof catalogue.means}`) : undefined,
    sprite: symbol === BLANK ? plain : spriteOf(symbol),
    covers: symbol === START || symbol === TELEPORT ? "single" : "cells",
    targetPrompt: symbol === TELEPORT ? t("editor.target-prompt") : undefined,
    put(edit, at, { to }) {
      if (symbol === START) edit.moveStart(at);
      else if (symbol !== SURPRISE) edit.put(at, symbol, to && { to });
      // A click on a surprise leaves it as it is, so that the author can see what it hides.
      else if (symbolAt(edit.base, ...at) !== SURPRISE) edit.put(at, symbol, { hides: lastHidden });
    },
  };
}

export default defineGameEditor<Cave, CaveEdit>({
  art,
  icon: spriteOf(START),
  newLevel: () =>
    new CaveEdit({ ...filledDocument({ width: 20, height: 12 }, "M"), next: null })
      .clear(areaOf([2, 2], [19, 11]))
      .put([3, 11], START)
      .done(),
  edit: (cave) => new CaveEdit(cave),
  palette: () =>
    Object.entries(PALETTE).map(([group, symbols]) => ({
      name: t(`editor.${group as keyof typeof PALETTE}`),
      brushes: [...symbols].map(brushOf),
    })),

  overlay(pen, { details }, inView) {
    for (const { at, hides } of details) {
      if (!hides || !isIn(inView, at)) continue;
      pen.stamp(badge, ...at);
      pen.stamp(spriteOf(hides), at[0] + 0.25, at[1] + 0.25, { scale: 0.45 });
    }
  },
  links: ({ details }) => details,

  describe(cave, at) {
    const { hides, to } = detailAt(cave, at) ?? {};
    const parts = [nameOfSymbol(symbolAt(cave, ...at) ?? "")];
    if (hides) parts.push(t("editor.hiding", { name: nameOfSymbol(hides) }));
    if (to) parts.push(t("editor.leading", { column: to[0], row: to[1] }));
    return parts.join(", ");
  },
  CellPanel,
  Settings,
});

function CellPanel(props: PanelProps<Cave> & { at: Pos }): JSX.Element {
  const { level, at, onChange, onChooseTarget } = props;
  const detail = detailAt(level, at);
  const symbol = symbolAt(level, ...at) ?? "";
  const chooseTarget = (hides?: string): void =>
    onChooseTarget({
      from: at,
      prompt: t("editor.target-prompt"),
      link: (cave, to) => new CaveEdit(cave).put(at, symbol, { hides, to }).done(),
    });

  function hide(hides: string): void {
    lastHidden = hides;
    onChange(new CaveEdit(level).put(at, symbol, { hides }).done());
  }

  return (
    <>
      {detail?.hides && (
        <fieldset class="brushes">
          <legend>{t("editor.hides")}</legend>
          {[...HIDDEN].map((hidden) => (
            <button
              key={hidden}
              type="button"
              class="square"
              aria-label={nameOfSymbol(hidden)}
              title={nameOfSymbol(hidden)}
              aria-pressed={hidden === detail.hides}
              onClick={() => (hidden === TELEPORT ? chooseTarget(hidden) : hide(hidden))}
            >
              <Drawing sprite={spriteOf(hidden)} size={32} />
            </button>
          ))}
        </fieldset>
      )}
      {detail?.to && (
        <button type="button" onClick={() => chooseTarget(detail.hides)}>
          <Icon name="pin" /> {t("editor.choose-target")}
        </button>
      )}
    </>
  );
}

function Settings({ level, pack, onChange }: PanelProps<Cave>): JSX.Element {
  const inPack = useLoad(() => api<ListedLevel[]>(["levels"], { query: { pack } }), [pack]);
  const caves = inPack.value?.filter(({ game }) => game === "zbieracz");
  const setTheme = (name: string): void =>
    onChange({ ...level, about: { ...level.about, theme: name === "cave" ? null : name } });
  return (
    <>
      <label class="field">
        {t("editor.theme")}
        <select
          value={themeName(level.about.theme)}
          onChange={({ currentTarget }) => setTheme(currentTarget.value)}
        >
          {THEME_NAMES.map((name) => (
            <option key={name} value={name}>
              {t(`theme.${name}`)}
            </option>
          ))}
        </select>
      </label>
      <TextField
        label={t("editor.next")}
        help={t("editor.next-means")}
        choices={caves?.map(({ name }) => `${name}.txt`)}
        value={level.next}
        onValue={(next) => onChange({ ...level, next: next || null }, "next")}
      />
    </>
  );
}
