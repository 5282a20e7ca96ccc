import { playerColour } from "../../board/palette";
import type { Pen } from "../../board/pen";
import { type Brush, defineGameEditor } from "../../document/game-editor";
import { type Area, areaOf, isIn } from "../../document/geometry";
import { filledDocument, symbolAt } from "../../document/level-document";
import type { Kind, Terrain } from "../../generated/osadnik";
import { ITEMS, TERRAIN, YEAR_TERRAIN } from "../../generated/osadnik-book";
import { art, drawEdge, settler, spriteOf, tile } from "../art";
import { flag } from "../art/figures";
import { capital, t } from "../words";
import { cellsOfItem, GRASS, itemsAt, type Land, LandEdit } from "./edit";
import { CellPanel, nameOfKind, Settings } from "./panels";

const SEGMENTS: Kind[] = ["fence", "wall", "gate"];
/** How many of the items on one cell are drawn. */
const MAX_DRAWN = 4;
const hero = settler(playerColour(0), false);

const nameOfTerrain = (terrain: Terrain): string => capital(t(`terrain.${terrain}`));

function terrainBrushes(ofYear: boolean): Brush<LandEdit>[] {
  // Terrain that is growing into another has a lower-case symbol, and can't be written in a file.
  const written = Object.entries(TERRAIN).filter(([symbol]) => symbol === symbol.toUpperCase());
  return written
    .filter(([, terrain]) => YEAR_TERRAIN.includes(terrain) === ofYear)
    .map(([symbol, terrain]) => ({
      id: symbol,
      name: nameOfTerrain(terrain),
      sprite: tile(terrain),
      covers: "cells",
      put: (edit, at) => edit.put(at, symbol),
    }));
}

function startBrush(): Brush<LandEdit> {
  return {
    id: "start",
    name: t("editor.start"),
    sprite: hero,
    covers: "single",
    put: (edit, at) => edit.moveStart(at),
  };
}

function segmentBrush(kind: Kind): Brush<LandEdit> {
  return {
    id: `standing-${kind}`,
    name: t("editor.standing", { name: nameOfKind(kind) }),
    help: t("editor.standing-means"),
    sprite: spriteOf(kind),
    covers: "edges",
    put: (edit, at, { side }) => edit.add({ kind, at, side }),
  };
}

function itemBrush(kind: Kind): Brush<LandEdit> {
  return {
    id: kind,
    name: nameOfKind(kind),
    sprite: spriteOf(kind),
    covers: "cells",
    put: (edit, at) => edit.add({ kind, at }),
  };
}

/** What only a year has can't be played without its rules, so painting it switches them on. */
function forYear(brush: Brush<LandEdit>): Brush<LandEdit> {
  return { ...brush, put: (edit, at, more) => brush.put(edit.withYear(), at, more) };
}

function overlay(pen: Pen, land: Land, inView: Area): void {
  const drawnOn = new Map<string, number>();
  for (const item of land.items) {
    if (!isIn(inView, item.at)) continue;
    const [at, other] = cellsOfItem(item);
    if (other) {
      drawEdge(pen, { kind: item.kind as Kind, between: [at, other] });
      continue;
    }
    const place = drawnOn.get(String(at)) ?? 0;
    drawnOn.set(String(at), place + 1);
    const spread = itemsAt(land, at).length > 1 ? 0.2 : 0;
    const x = at[0] + (place % 2 ? spread : -spread);
    const y = at[1] + (place < 2 ? spread : -spread);
    if (place < MAX_DRAWN) pen.stamp(spriteOf(item.kind as Kind), x, y, { scale: 0.8 - spread });
    if (place === MAX_DRAWN) pen.write("+", at[0] + 0.5, at[1] + 0.5, 0.7);
  }
  for (const { at } of land.goals) if (at) pen.stamp(flag, ...at);
  if (land.start) pen.stamp(hero, ...land.start.at);
}

export default defineGameEditor<Land, LandEdit>({
  art,
  icon: hero,

  newLevel() {
    const grass = filledDocument({ width: 20, height: 12 }, GRASS);
    return new LandEdit({ ...grass, start: null, items: [], goals: [] })
      .fill(areaOf([13, 3], [15, 4]), "D")
      .moveStart([6, 7])
      .add({ kind: "axe", at: [7, 7] })
      .add({ kind: "saw", at: [8, 7] })
      .add({ kind: "toolbox", at: [9, 7] })
      .done();
  },
  edit: (land) => new LandEdit(land),

  palette() {
    const [grass, ...terrain] = terrainBrushes(false);
    const kinds = (Object.keys(ITEMS) as Kind[]).filter((kind) => ITEMS[kind].code);
    const itemBrushes = (ofYear: boolean): Brush<LandEdit>[] =>
      kinds.filter((kind) => Boolean(ITEMS[kind].year) === ofYear).map(itemBrush);
    return [
      { name: t("editor.land"), brushes: [...terrain, ...(grass ? [grass] : []), startBrush()] },
      { name: t("editor.edges"), brushes: SEGMENTS.map(segmentBrush) },
      { name: t("editor.items"), brushes: itemBrushes(false) },
      {
        name: t("editor.for-year"),
        brushes: [...terrainBrushes(true), ...itemBrushes(true)].map(forYear),
      },
    ];
  },

  overlay,
  markers: ({ items, start }) => ({ dots: items, outlined: start?.at }),

  describe(land, at) {
    const symbol = symbolAt(land, ...at) ?? "";
    const terrain = TERRAIN[symbol];
    const kinds = new Set(itemsAt(land, at).map(({ kind }) => t(`kind.${kind as Kind}`)));
    const start = String(land.start?.at) === String(at) ? [t("editor.start")] : [];
    return [terrain ? nameOfTerrain(terrain) : symbol, ...start, ...kinds].join(", ");
  },
  CellPanel,
  Settings,
});
