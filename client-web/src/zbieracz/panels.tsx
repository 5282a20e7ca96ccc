import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Drawing } from "../board/drawing";
import type { PanelProps } from "../game";
import type { Move } from "../generated/zbieracz";
import { KeyTable } from "../play/menu";
import { MoveButton } from "../play/move-button";
import type { Seat } from "../play/seat";
import { Icon } from "../ui/icon";
import { Stat } from "../ui/stat";
import { spriteOf } from "./art";
import { SYMBOLS, t, type Zbieracz } from "./kinds";
import "./style.css";

/** Each move's icon, keys and gamepad buttons, in the order of the buttons on screen. */
const MOVES: [Move, JSX.Element, string, string][] = [
  ["jump-left", <Icon path="M20 21V11C20 1 7 1 7 11v3m-4-4 4 5 4-5" />, "Q", "X LB"],
  ["jump", <Icon path="M12 21V4M6 10l6-6 6 6" />, "W ↑", "A ↑"],
  ["jump-right", <Icon path="M4 21V11C4 1 17 1 17 11v3m4-4-4 5-4-5" />, "E", "B RB"],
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
  seat,
}: PanelProps<Zbieracz> & { seat: Seat<Zbieracz> }): JSX.Element {
  const hinted = view.hint?.verdict === "winnable" ? (view.hint.move as Move) : undefined;
  useEffect(() => {
    if (!hinted) return;
    seat.aim({ move: hinted });
    return () => void seat.aim();
  }, [hinted]);

  if (view.you.out && view.status === "playing") return <p class="note">{t("out")}</p>;
  return (
    <div class="pad">
      {MOVES.map(([move, icon, keys]) => (
        <MoveButton
          key={move}
          {...{ seat, move }}
          label={t(`move.${move}`)}
          aims={move.startsWith("jump")}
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

export function Legend(): JSX.Element {
  return (
    <>
      <ul class="legend">
        {SYMBOLS.map(
          (symbol) =>
            symbol !== "_" &&
            symbol !== "!" && (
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
