// The journal and the recipe book.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Drawing } from "../board/drawing";
import type { Sprite } from "../board/pen";
import type { Amount, Kind, Recipe } from "../generated/osadnik";
import { ACHIEVEMENTS, RECIPES } from "../generated/osadnik-book";
import { Dialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { FIRE, spriteOf, spriteOfAim, spriteOfVerb, tile } from "./art";
import { AIMS, aimOf } from "./guide";
import { grouped, type OsadnikView } from "./view";
import { amountOf, capital, t } from "./words";

type DialogButtonProps = {
  title: string;
  /** What the button shows. */
  face: ComponentChildren;
  class?: string;
  children: () => ComponentChildren;
};

/** A button that opens a dialog. */
export function DialogButton({ title, face, children, ...rest }: DialogButtonProps): JSX.Element {
  const [isOpened, setOpened] = useState(false);
  return (
    <>
      <button
        type="button"
        class={`dialog-button ${rest.class ?? ""}`}
        title={title}
        aria-haspopup="dialog"
        onClick={() => setOpened(true)}
      >
        {face}
      </button>
      {isOpened && (
        <Dialog title={title} class="osadnik-dialog" onClose={() => setOpened(false)}>
          {children()}
        </Dialog>
      )}
    </>
  );
}

export function Achievements({ view }: { view: OsadnikView }): JSX.Element {
  const { you, goals } = view;
  const next = aimOf(view);
  const recipe = RECIPES.find(({ id }) => next && id === ACHIEVEMENTS[next][0]);
  return (
    <>
      <p class="muted">{t("earned", { part: you.journal.length, whole: AIMS.length })}</p>
      <ol class="entries">
        {AIMS.map((aim) => {
          const goal = goals.find((each) => each.aim === aim);
          const isEarned = you.journal.includes(aim);
          return (
            <li
              key={aim}
              class={isEarned ? "earned" : undefined}
              aria-current={aim === next && "step"}
            >
              <Drawing sprite={spriteOfAim(aim)} size={36} />
              <div class="grow">
                <b>{t(`aim.${aim}.name`)}</b> <small>{t(`aim.${aim}.how`)}</small>
                {aim === next && recipe && <Formula {...recipe} />}
              </div>
              {goal && (
                <span class="badge">{t("goal-count", { part: goal.done, whole: goal.times })}</span>
              )}
              {isEarned && (
                <span>
                  <Icon name="check" />
                  <span class="visually-hidden">{t("done")}</span>
                </span>
              )}
            </li>
          );
        })}
      </ol>
    </>
  );
}

export function RecipeBook(): JSX.Element {
  const [sought, setSought] = useState("");
  const matches = ({ id, uses, gives, tool, station }: Recipe): boolean => {
    const kinds = [...[...uses, ...gives].map(({ kind }) => kind), tool, station];
    const names = kinds.flatMap((kind) => (kind ? [t(`kind.${kind}`), t(`lots.${kind}`)] : []));
    return [t(`do.${id}`), ...names].join().toLowerCase().includes(sought.trim().toLowerCase());
  };
  const chapters = grouped(RECIPES.filter(matches), ({ skill }) => skill ?? "");
  return (
    <>
      <input
        type="search"
        aria-label={t("seek")}
        placeholder={t("seek")}
        value={sought}
        onInput={(event) => setSought(event.currentTarget.value)}
      />
      {chapters.length === 0 && <p class="muted">{t("no-recipe")}</p>}
      {chapters
        .sort(([a], [b]) => Number(!a.skill) - Number(!b.skill))
        .map((recipes) => {
          const [{ skill }] = recipes;
          return (
            <section key={skill}>
              <h3>{skill ? capital(t(`skill.${skill}`)) : t("never-fails")}</h3>
              <ul class="entries">
                {recipes.map((recipe) => (
                  <li key={recipe.id}>
                    <Drawing sprite={spriteOfVerb(recipe.id)} size={36} />
                    <div class="grow">
                      <b>{t(`do.${recipe.id}`)}</b>
                      <Formula {...recipe} />
                    </div>
                  </li>
                ))}
              </ul>
            </section>
          );
        })}
    </>
  );
}

function Formula(recipe: Recipe): JSX.Element {
  const { tool, station, fire, on, uses, gives, leaves, grants, level, skill } = recipe;
  const chip = (sprite: Sprite, text: string): JSX.Element => (
    <span key={text} class="chip">
      <Drawing {...{ sprite }} size={20} /> {text}{" "}
    </span>
  );
  const thing = (kind: Kind): JSX.Element => chip(spriteOf(kind), t(`kind.${kind}`));
  const amount = (each: Amount): JSX.Element => chip(spriteOf(each.kind), amountOf(each));
  const lines = {
    with: [
      ...[tool, station].flatMap((kind) => (kind ? [thing(kind)] : [])),
      ...(fire && fire !== "lights" ? [chip(FIRE, t("fire"))] : []),
      ...(skill && level > 0 ? [t("at-level", { skill: t(`skill.${skill}`), level })] : []),
    ],
    on: on.map((terrain) => chip(tile(terrain), t(`terrain.${terrain}`))),
    uses: [...uses.map(amount), ...(recipe.from_ground ? [t("formula.from-ground")] : [])],
    gives: [
      ...(grants ? [t(`boon.${grants}`)] : []),
      ...(fire === "lights" ? [chip(FIRE, t("fire"))] : []),
      ...gives.map(amount),
      ...(leaves && gives.length === 0 ? [chip(tile(leaves), t(`terrain.${leaves}`))] : []),
    ],
  };
  return (
    <dl class="formula">
      {(["with", "on", "uses", "gives"] as const).map(
        (key) =>
          lines[key].length > 0 && (
            <div key={key}>
              <dt>{t(`formula.${key}`)}</dt>
              <dd>{lines[key]}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
