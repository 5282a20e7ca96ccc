// Making a contest, perhaps with the set-up of an earlier one.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { navigate, type ScreenProps, url } from "../../browser/router";
import { lengthOf, t } from "../../contests/words";
import type { ContestView, NewContest } from "../../generated/server";
import { api } from "../../net/api";
import { ensureProfile } from "../../profile/me";
import { IconButton } from "../../ui/icon";
import { useAction, useLoad } from "../../ui/load";
import { Page, Pending } from "../../ui/page";
import { type Choice, choiceOf, LevelChooser, nameOfChoice } from "./level-chooser";
import "../../contests/style.css";

const MOST_LEVELS = 20;
const UNITS = { minutes: 60, hours: 3600, days: 86_400 } as const;
type Unit = keyof typeof UNITS;

export default function SetUp({ parts: [code] }: ScreenProps): JSX.Element {
  const earlier = useLoad(async () => (code ? api<ContestView>(["contests", code]) : null), [code]);
  return earlier.value === undefined ? <Pending of={earlier} /> : <Form like={earlier.value} />;
}

/** A shared level is taken from the earlier contest, since its own link may have expired. */
function choicesOf({ code, levels }: ContestView): Choice[] {
  return levels.map((level, index) => choiceOf(level, { contest: code, number: index + 1 }));
}

function Form({ like }: { like: ContestView | null }): JSX.Element {
  const length = like?.seconds ?? 20 * 60;
  const firstUnit =
    (["days", "hours"] as const).find((it) => length % UNITS[it] === 0) ?? "minutes";
  const [title, setTitle] = useState(like?.title ?? "");
  const [unit, setUnit] = useState<Unit>(firstUnit);
  const [amount, setAmount] = useState(String(Math.ceil(length / UNITS[firstUnit])));
  const [undo, setUndo] = useState(like?.undo ?? true);
  const [bots, setBots] = useState(like?.bots ?? false);
  const [chosen, setChosen] = useState(like ? choicesOf(like) : []);
  const [isBusy, run] = useAction();
  const seconds = Number(amount) * UNITS[unit];

  function toggle(choice: Choice): void {
    setChosen((all) => {
      const others = all.filter(({ key }) => key !== choice.key);
      return others.length < all.length ? others : [...all, choice].slice(0, MOST_LEVELS);
    });
  }
  function create(event: Event): void {
    event.preventDefault();
    run(async () => {
      await ensureProfile();
      const levels = chosen.map(({ wanted }) => wanted);
      const json: NewContest = { title, levels, seconds, undo, bots };
      navigate(url("contest", (await api<ContestView>(["contests"], { json })).code));
    });
  }

  return (
    <Page title={t("set-up.title")}>
      <h1>{t("set-up.title")}</h1>
      <div class="set-up">
        <LevelChooser chosen={chosen} onToggle={toggle} />
        <form id="set-up" class="card stack" onSubmit={create}>
          <h2>{t("set-up.chosen", { count: chosen.length })}</h2>
          {chosen.length === 0 && <p class="muted">{t("set-up.none", { most: MOST_LEVELS })}</p>}
          <ol class="list">
            {chosen.map((choice, index) => (
              <li key={choice.key} class="spread">
                <span class="grow">{`${index + 1}. ${nameOfChoice(choice)}`}</span>
                <IconButton
                  class="quiet"
                  icon="close"
                  label={t("set-up.drop", { title: nameOfChoice(choice) })}
                  onClick={() => toggle(choice)}
                />
              </li>
            ))}
          </ol>
          {chosen.some(({ level }) => level.pack) && <small>{t("set-up.can-be-practised")}</small>}
          <label class="field">
            {t("set-up.name")}
            <input
              value={title}
              maxLength={80}
              placeholder={t("untitled")}
              onInput={({ currentTarget }) => setTitle(currentTarget.value)}
            />
          </label>
          <fieldset class="field">
            <legend>{t("set-up.length")}</legend>
            <div class="row tight">
              <input
                type="number"
                aria-label={t("set-up.length")}
                required
                min={1}
                max={(31 * UNITS.days) / UNITS[unit]}
                value={amount}
                onInput={({ currentTarget }) => setAmount(currentTarget.value)}
              />
              <select
                class="grow"
                aria-label={t("set-up.unit")}
                value={unit}
                onChange={({ currentTarget }) => setUnit(currentTarget.value as Unit)}
              >
                {(["minutes", "hours", "days"] as const).map((each) => (
                  <option key={each} value={each}>
                    {t(`set-up.${each}`)}
                  </option>
                ))}
              </select>
            </div>
          </fieldset>
          <div>
            <label class="check">
              <input type="checkbox" checked={undo} onChange={() => setUndo(!undo)} />
              {t("set-up.undo")}
            </label>
            <label class="check">
              <input type="checkbox" checked={bots} onChange={() => setBots(!bots)} />
              {t("set-up.bots")}
            </label>
          </div>
          <small>{t("set-up.always")}</small>
        </form>
        <div class="card spread set-up-end">
          <span>
            {t("levels", { count: chosen.length })}
            {seconds > 0 && (
              <>
                {" · "}
                <a href={`${location.href.split("#")[0]}#set-up`} target="_self">
                  {lengthOf(seconds)}
                </a>
              </>
            )}
          </span>
          <button type="submit" form="set-up" class="primary" disabled={!chosen.length || isBusy}>
            {t("set-up.create")}
          </button>
        </div>
      </div>
    </Page>
  );
}
