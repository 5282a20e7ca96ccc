import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Drawing } from "../board/drawing";
import type { Controller } from "../controls/controller";
import { KeyTable } from "../controls/key-table";
import { MoveButton } from "../controls/move-button";
import type { PanelProps } from "../game";
import type { Move } from "../generated/zbieracz";
import { mayRestart, type View } from "../net/view";
import { Icon } from "../ui/icon";
import { Stat } from "../ui/stat";
import { spriteOf } from "./art";
import type { Zbieracz } from "./types";
import { SYMBOLS, t } from "./words";
import "./style.css";

/** Each move's icon, keys and gamepad buttons, in the order of the buttons on screen. */
const MOVES: [Move, JSX.Element, string, string][] = [
  ["jump-left", <Icon path="M11 21h10m-5-4C15 11 11 7 5 5m6-2L5 5l3 6" />, "Q", "X LB"],
  ["jump", <Icon path="M7 21h10m-5-4V3M7 8l5-5 5 5" />, "W ↑", "A ↑"],
  ["jump-right", <Icon path="M3 21h10m-5-4C9 11 13 7 19 5m-6-2 6 2-3 6" />, "E", "B RB"],
  ["left", <Icon name="left" />, "A ←", "←"],
  ["wait", <Icon name="wait" />, "S ↓", "Y ↓"],
  ["right", <Icon name="right" />, "D →", "→"],
];

export function Hud({ view: { you } }: PanelProps<Zbieracz>): JSX.Element {
  const icon = (symbol: string): JSX.Element => <Drawing sprite={spriteOf(symbol)} size={24} />;
  return (
    <>
      <Stat label={t("score")} icon={icon("1")}>
        <span data-testid="score">{you.score}</span>
      </Stat>
      <Stat label={t("lives")} icon={icon("4")}>
        <span data-testid="lives">{you.lives}</span>
      </Stat>
      {you.high_jump && <Stat label={t("symbol.5")} icon={icon("5")} />}
      {you.flight > 0 && (
        <Stat label={t("symbol.6")} icon={icon("6")}>
          {you.flight}
        </Stat>
      )}
    </>
  );
}

export function Controls({
  view,
  controller,
}: PanelProps<Zbieracz> & { controller: Controller<Zbieracz> }): JSX.Element {
  const hinted = view.hint?.verdict === "winnable" ? (view.hint.move as Move) : undefined;
  useEffect(() => {
    if (!hinted) return;
    controller.showPath({ move: hinted });
    return () => void controller.showPath();
  }, [hinted]);

  if (view.you.out && view.status === "playing") {
    return <p class="note">{t(mayRestart(view) ? "out-may-restart" : "out")}</p>;
  }
  return (
    <div class="pad">
      {MOVES.map(([move, icon, keys]) => (
        <MoveButton
          key={move}
          {...{ controller, move }}
          label={t(`move.${move}`)}
          showsPath={move.startsWith("jump")}
          class={move === hinted ? `${move} hinted` : move}
          disabled={view.status !== "playing"}
        >
          {icon}
          <kbd>{keys[0]}</kbd>
        </MoveButton>
      ))}
    </div>
  );
}

/** Beside a game, it lists only what has come into view on this level. */
export function Legend({ view }: { view?: View<Zbieracz> }): JSX.Element {
  const met = useRef(new Set<string>()).current;
  for (const code of view?.cells.values() ?? SYMBOLS) met.add(code);
  for (const [, , symbol] of view?.trolls ?? []) met.add(symbol);

  return (
    <>
      <ul class="legend">
        {SYMBOLS.map(
          (symbol) =>
            symbol !== "_" &&
            symbol !== "!" &&
            met.has(symbol) && (
              <li key={symbol}>
                <Drawing sprite={spriteOf(symbol)} size={32} />
                <span>
                  <b>{t(`symbol.${symbol}`)}</b> <small>{t(`means.${symbol}`)}</small>
                </span>
              </li>
            ),
        )}
      </ul>
      <KeyTable rows={MOVES.map(([move, , keys, pad]) => [t(`move.${move}`), keys, pad])} />
    </>
  );
}
