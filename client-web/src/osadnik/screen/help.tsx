// The legend, and the notices that stay over the land for as long as they are true.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Drawing } from "../../board/drawing";
import type { Sprite } from "../../board/pen";
import { KeyTable } from "../../controls/key-table";
import { MoveButton } from "../../controls/move-button";
import type { PanelProps } from "../../game";
import { nameIn } from "../../ui/player-name";
import { tile } from "../art";
import { boar, wolf } from "../art/year-figures";
import type { Osadnik } from "../view";
import { amountOf, capital, listOf, t } from "../words";

const TERRAIN = [
  "tree",
  "water",
  "sand",
  "soil",
  "rock",
  "ore",
  "mint",
  "mushrooms",
  "sapling",
] as const;
const YEAR_TERRAIN = ["berry-bush", "shallows", "field"] as const;
/** In milliseconds. A friend who only reloads his page must not lose the night. */
const TIME_TO_COME_BACK = 8000;

export function Notices({ view, controller }: PanelProps<Osadnik>): JSX.Element {
  const { you, me, status } = view;
  const resting = status === "playing" ? (view.resting ?? []) : [];
  const own = resting.find(({ player }) => player === me);
  const fallen = resting.filter(({ player, state }) => player !== me && state === "down");
  const isAnyoneUp = view.players.some(
    ({ id, here }) => here && !resting.some(({ player }) => player === id),
  );
  const sleeper = view.players.find(
    ({ id, here }) =>
      here && resting.some(({ player, state }) => player === id && state === "asleep"),
  );
  // Turn by turn, only a move lets time pass. If the last who was awake goes away, nobody makes one.
  const skipsNight = view.clock === "turns" && !isAnyoneUp && sleeper?.id === me;
  useEffect(() => {
    if (!skipsNight) return;
    const timer = setTimeout(() => controller?.play({ do: "sleep" }), TIME_TO_COME_BACK);
    return () => clearTimeout(timer);
  }, [skipsNight]);
  return (
    <>
      {you.taken && (
        <p class="note" role="status">
          {t("taken", { things: listOf(you.taken.map(amountOf)) })}
        </p>
      )}
      {own && (
        <p class="note" role="status">
          {t(
            own.state === "down" && !isAnyoneUp && !sleeper
              ? "year.down-alone"
              : `year.${own.state}`,
          )}
        </p>
      )}
      {own?.state === "down" && controller && view.clock === "turns" && (
        <MoveButton controller={controller} move={{ do: "wait" }} label={t("do.wait")}>
          {t("do.wait")}
        </MoveButton>
      )}
      {fallen.map(({ player }) => (
        <p key={player} class="note bad">
          {t("year.needs-help", { name: nameIn(view, player) })}
        </p>
      ))}
    </>
  );
}

export function Legend(): JSX.Element {
  const entry = (sprite: Sprite, name: string, means: string): JSX.Element => (
    <li key={name}>
      <Drawing sprite={sprite} size={36} />
      <div>
        <b>{capital(name)}</b> <small>{means}</small>
      </div>
    </li>
  );
  const land = (terrain: (typeof TERRAIN | typeof YEAR_TERRAIN)[number]): JSX.Element =>
    entry(tile(terrain), t(`terrain.${terrain}`), t(`means.${terrain}`));
  const yearKeys: [string, string, string][] = [
    [t("year.eat"), "F", ""],
    [t("do.sleep"), "Q", ""],
    [t("do.strike"), "X", ""],
  ];
  return (
    <>
      <p>{t("help.lead")}</p>
      <ul class="entries">{TERRAIN.map(land)}</ul>
      <KeyTable
        rows={[
          [t("help.walk"), "W A S D ← ↑ ↓ →", "← ↑ ↓ →"],
          [t("help.suggested"), "Enter", "A"],
          [t("here"), "E", "X"],
          [t("nearby"), "N", ""],
          [t("craft"), "C", ""],
          [t("build"), "B", ""],
          [t("journal"), "J", ""],
          [t("help.item"), "1…9", ""],
          [t("help.choose"), "Tab", "LB RB"],
          [t("do.wait"), ".", "Y"],
        ]}
      />
      <h3>{t("year.title")}</h3>
      <ul class="entries">
        {YEAR_TERRAIN.map(land)}
        {entry(boar(false), t("year.boar"), t("year.boar-means"))}
        {entry(wolf(false), t("year.wolf"), t("year.wolf-means"))}
      </ul>
      <KeyTable rows={yearKeys} />
    </>
  );
}
