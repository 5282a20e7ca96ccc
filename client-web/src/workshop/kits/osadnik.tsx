import type { JSX } from "preact";
import { Drawing } from "../../board/drawing";
import { playerColour } from "../../board/palette";
import type { Pos, SketchedGoal, SketchedItem } from "../../generated/engine";
import type { AimId, Kind, Terrain } from "../../generated/osadnik";
import { ITEMS, JOURNAL, TERRAIN } from "../../generated/osadnik-book";
import { art, drawEdge, settler, spriteOf, spriteOfAim, tile } from "../../osadnik/art";
import { capital, t as gameWords } from "../../osadnik/words";
import { IconButton } from "../../ui/icon";
import { areaOf, Edit, emptySketch, isIn, itemsAt, placesOf, symbolAt } from "../edit";
import { NumberField } from "../panels/fields";
import { t } from "../words";
import type { Brush, Kit, KitProps } from "./kit";

const SEGMENTS: Kind[] = ["fence", "wall", "gate"];
const USUAL_LIMIT = 35;
/** Of the things on one cell: how many are drawn, and how many are listed. */
const [MOST_DRAWN, MOST_LISTED] = [4, 30];
const hero = settler(playerColour(0), false);

const nameOf = (kind: string): string => capital(gameWords(`kind.${kind as Kind}`));
const nameOfTerrain = (terrain: Terrain): string => capital(gameWords(`terrain.${terrain}`));

function terrainBrushes(): Brush[] {
  // Terrain that is growing into another has a small letter, and no place in a file.
  const written = Object.entries(TERRAIN).filter(([symbol]) => symbol === symbol.toUpperCase());
  return written.map(([symbol, terrain]) => ({
    id: symbol,
    name: nameOfTerrain(terrain),
    sprite: tile(terrain),
    covers: "cells",
    put: (edit, at) => edit.put(at, symbol),
  }));
}

function startBrush(): Brush {
  return {
    id: "start",
    name: t("cell.start"),
    sprite: hero,
    covers: "single",
    put(edit, at) {
      edit.start = { at, limit: edit.start?.limit ?? USUAL_LIMIT };
    },
  };
}

function segmentBrush(kind: Kind): Brush {
  return {
    id: `standing-${kind}`,
    name: t("cell.standing", { name: nameOf(kind) }),
    means: t("cell.standing-means"),
    sprite: spriteOf(kind),
    covers: "edges",
    put: (edit, at, { side }) => edit.add({ kind, at, side }),
  };
}

function itemBrush(kind: Kind): Brush {
  const put: Brush["put"] = (edit, at) => edit.add({ kind, at });
  return { id: kind, name: nameOf(kind), sprite: spriteOf(kind), covers: "cells", put };
}

export const osadnik: Kit = {
  art,
  hero,

  starter() {
    const edit = new Edit(emptySketch(20, 12, "T")).clear(areaOf([13, 3], [15, 4]), "D");
    edit.start = { at: [6, 7], limit: USUAL_LIMIT };
    edit.add({ kind: "axe", at: [7, 7] }).add({ kind: "saw", at: [8, 7] });
    return edit.add({ kind: "toolbox", at: [9, 7] }).done();
  },

  trays() {
    const [grass, ...terrain] = terrainBrushes();
    const kinds = (Object.keys(ITEMS) as Kind[]).filter((kind) => ITEMS[kind].code);
    return [
      { name: t("tray.land"), brushes: [...terrain, ...(grass ? [grass] : []), startBrush()] },
      { name: t("tray.edges"), brushes: SEGMENTS.map(segmentBrush) },
      { name: t("tray.items"), brushes: kinds.map(itemBrush) },
    ];
  },

  /** Takes off one layer: items, or else segments, or else the terrain. */
  erase(edit, at) {
    const things = itemsAt(edit.base, at);
    const lying = things.filter(({ side }) => !side);
    for (const item of lying.length > 0 ? lying : things) edit.items.delete(item);
    if (things.length === 0) edit.put(at, art.blank);
  },

  overlay(pen, sketch, inView) {
    const piles = new Map<string, number>();
    for (const item of sketch.items) {
      if (!isIn(inView, item.at)) continue;
      const [at, other] = placesOf(item);
      if (other) {
        drawEdge(pen, { kind: item.kind as Kind, between: [at, other] });
        continue;
      }
      const place = piles.get(String(at)) ?? 0;
      piles.set(String(at), place + 1);
      const lying = itemsAt(sketch, at).length;
      const spread = lying > 1 ? 0.2 : 0;
      const [x, y] = [
        at[0] + (place % 2 ? spread : -spread),
        at[1] + (place < 2 ? spread : -spread),
      ];
      if (place < MOST_DRAWN) pen.stamp(spriteOf(item.kind as Kind), x, y, { scale: 0.8 - spread });
      if (place === MOST_DRAWN) pen.write("+", at[0] + 0.5, at[1] + 0.5, 0.7);
    }
    if (sketch.start) pen.stamp(hero, ...sketch.start.at);
  },

  describe(sketch, at) {
    const symbol = symbolAt(sketch, ...at) ?? "";
    const terrain = TERRAIN[symbol];
    const kinds = new Set(itemsAt(sketch, at).map(({ kind }) => gameWords(`kind.${kind as Kind}`)));
    const start = String(sketch.start?.at) === String(at) ? [t("cell.start")] : [];
    return [terrain ? nameOfTerrain(terrain) : symbol, ...start, ...kinds].join(", ");
  },
  Cell,
  Settings,
};

function Cell({ desk: { draft }, sketch, at }: KitProps & { at: Pos }): JSX.Element {
  function replace(old: SketchedItem, ...by: SketchedItem[]): void {
    const items = sketch.items.flatMap((item) => (item === old ? by : [item]));
    draft.draw({ ...sketch, items }, by.length > 0 ? `item ${at}` : undefined);
  }
  const rows = itemsAt(sketch, at)
    .slice(0, MOST_LISTED)
    .map((item, index) => {
      const { form, capacity, mass } = ITEMS[item.kind as Kind];
      const name = item.side ? t("cell.standing", { name: nameOf(item.kind) }) : nameOf(item.kind);
      return (
        <li key={`${at} ${index} ${item.kind}`} class="entry">
          <Drawing sprite={spriteOf(item.kind as Kind)} label={name} />
          <NumberField
            label={t("cell.quality")}
            value={item.quality}
            usual={100}
            onValue={(quality) => replace(item, { ...item, quality })}
          />
          {(capacity !== null || form !== "whole") && (
            <NumberField
              label={t(capacity === null ? "cell.mass" : "cell.capacity")}
              value={item.kg}
              usual={capacity ?? mass}
              onValue={(kg) => replace(item, { ...item, kg })}
            />
          )}
          <IconButton
            icon="trash"
            class="quiet"
            label={t("remove", { name })}
            onClick={() => replace(item)}
          />
        </li>
      );
    });
  return <ul>{rows}</ul>;
}

function Settings({ desk: { draft }, sketch }: KitProps): JSX.Element {
  const { start, goals } = sketch;
  const nameOfAim = (aim: string): string => gameWords(`aim.${aim as AimId}.name`);
  const others = Object.keys(JOURNAL).filter((aim) => goals.every((goal) => goal.aim !== aim));
  function replace(old: SketchedGoal, ...by: SketchedGoal[]): void {
    const changed = goals.flatMap((goal) => (goal === old ? by : [goal]));
    draft.draw({ ...sketch, goals: changed }, by.length > 0 ? old.aim : undefined);
  }

  return (
    <>
      {start && (
        <NumberField
          label={t("about.limit")}
          value={start.limit}
          usual={USUAL_LIMIT}
          onValue={(limit = USUAL_LIMIT) =>
            draft.draw({ ...sketch, start: { ...start, limit } }, "limit")
          }
        />
      )}
      <label class="field">
        {t("about.goals")}
        <select
          value=""
          onChange={({ currentTarget }) => {
            draft.draw({ ...sketch, goals: [...goals, { aim: currentTarget.value, times: 1 }] });
            currentTarget.value = "";
          }}
        >
          <option value="">{t("about.add-goal")}</option>
          {others.map((aim) => (
            <option key={aim} value={aim}>
              {nameOfAim(aim)}
            </option>
          ))}
        </select>
        <small>{t("about.goals-means")}</small>
      </label>
      <ul>
        {goals.map((goal) => (
          <li key={goal.aim} class="entry" title={gameWords(`aim.${goal.aim as AimId}.how`)}>
            <Drawing sprite={spriteOfAim(goal.aim as AimId)} />
            <b>{nameOfAim(goal.aim)}</b>
            {JOURNAL[goal.aim as AimId].length > 0 && (
              <NumberField
                whole
                label={t("about.times")}
                value={goal.times}
                usual={1}
                onValue={(times = 1) => replace(goal, { ...goal, times })}
              />
            )}
            <IconButton
              icon="trash"
              class="quiet"
              label={t("remove", { name: nameOfAim(goal.aim) })}
              onClick={() => replace(goal)}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
