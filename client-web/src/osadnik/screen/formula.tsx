import type { JSX } from "preact";
import { Drawing } from "../../board/drawing";
import type { Sprite } from "../../board/pen";
import type { Amount, Kind, Recipe, Terrain } from "../../generated/osadnik";
import { FIRE, spriteOf, tile } from "../art";
import { amountOf, t } from "../words";

type Part = { text: string; sprite?: Sprite; kind?: Kind };

const LINES = ["with", "on", "uses", "gives"] as const;

const thing = (kind: Kind): Part => ({ text: t(`kind.${kind}`), sprite: spriteOf(kind), kind });
const amount = (each: Amount): Part => ({ ...thing(each.kind), text: amountOf(each) });
const place = (terrain: Terrain): Part => ({
  text: t(`terrain.${terrain}`),
  sprite: tile(terrain),
});

/** All that the book prints of a recipe. */
export function formulaOf(recipe: Recipe): Record<(typeof LINES)[number], Part[]> {
  const { tool, station, fire, on, uses, gives, leaves, grants, level, skill, restores, ripens } =
    recipe;
  const flames = { text: t("fire"), sprite: FIRE };
  const restored = (["food", "warmth", "health"] as const).flatMap((what) =>
    restores?.[what] ? [{ text: `${t(`year.${what}`)} +${restores[what]}` }] : [],
  );
  return {
    with: [
      ...[tool, station].flatMap((kind) => (kind ? [thing(kind)] : [])),
      ...(fire && fire !== "lights" ? [flames] : []),
      ...(skill && level > 0
        ? [{ text: t("at-level", { skill: t(`skill.${skill}`), level }) }]
        : []),
    ],
    on: [...on.map(place), ...(recipe.not_in_winter ? [{ text: t("year.not-in-winter") }] : [])],
    uses: [
      ...uses.map(amount),
      ...(recipe.from_ground ? [{ text: t("formula.from-ground") }] : []),
    ],
    gives: [
      ...restored,
      ...(grants ? [{ text: t(`boon.${grants}`) }] : []),
      ...(fire === "lights" ? [flames] : []),
      ...gives.map(amount),
      ...(leaves && gives.length === 0 ? [place(leaves)] : []),
      ...(ripens ? [{ text: t("year.ripens", { side: 2 * ripens + 1 }) }] : []),
    ],
  };
}

export function Formula({ recipe }: { recipe: Recipe }): JSX.Element {
  const lines = formulaOf(recipe);
  return (
    <dl class="formula">
      {LINES.filter((key) => lines[key].length > 0).map((key) => (
        <div key={key}>
          <dt>{t(`formula.${key}`)}</dt>
          <dd>
            {lines[key].map(({ text, sprite }) => (
              <span key={text}>
                {sprite && <Drawing sprite={sprite} size={20} />} {text}{" "}
              </span>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
