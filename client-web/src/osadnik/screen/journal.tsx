import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Drawing } from "../../board/drawing";
import type { Controller } from "../../controls/controller";
import type { PanelProps } from "../../game";
import type { AimId, Goal } from "../../generated/osadnik";
import { ACHIEVEMENTS, RECIPES } from "../../generated/osadnik-book";
import { Dialog } from "../../ui/dialog";
import { Icon, IconButton } from "../../ui/icon";
import { aimsIn } from "../aims";
import { spriteOfAim } from "../art";
import { type Orders, ordersOf } from "../orders";
import type { Osadnik, OsadnikView } from "../view";
import { capital, t } from "../words";
import { Formula } from "./formula";
import { ScoreTable } from "./year";

type Props = PanelProps<Osadnik>;

const PAGES = ["journal", "skills", "log"] as const;

/** What the gold button leads to. A watcher is shown the first open goal, or the journal's next. */
export function aimOf(view: OsadnikView, controller?: Controller<Osadnik>): AimId | undefined {
  const orders = controller && ordersOf(controller);
  const goal = view.goals.find(({ done, times }) => done < times);
  return orders?.next.value?.aim ?? goal?.aim ?? view.you.aim;
}

/** What a goal asks for, beyond what the journal's entry does. */
export function termsOf({ cells, at }: Goal): string {
  const terms = [
    cells && t("goal-cells", { cells }),
    at && t("goal-at", { column: at[0], row: at[1] }),
  ];
  return terms.filter(Boolean).join(" ");
}

export function Journal({
  hint,
  onClose,
  ...props
}: Props & { hint: string; onClose: () => void }): JSX.Element {
  const [page, setPage] = useState<(typeof PAGES)[number]>("journal");
  return (
    <Dialog title={t("journal")} class="journal" onClose={onClose}>
      <div class="row tight">
        {PAGES.map((each) => (
          <button
            key={each}
            type="button"
            class="journal-tab"
            aria-pressed={each === page}
            onClick={() => setPage(each)}
          >
            {t(each === "journal" ? "aims" : each)}
          </button>
        ))}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <section class="stack" aria-label={t(page)} tabIndex={0}>
        {page === "journal" && hint && <p>{hint}</p>}
        {page === "journal" && <Aims {...props} onGiven={onClose} />}
        {page === "skills" && <Skills {...props} />}
        {page === "log" && <Log {...props} />}
      </section>
    </Dialog>
  );
}

function Aims({ view, controller, onGiven }: Props & { onGiven: () => void }): JSX.Element {
  const { you, goals, year } = view;
  const aims = aimsIn(
    year !== undefined,
    goals.map(({ aim }) => aim),
  );
  const next = aimOf(view, controller);
  const orders = controller && ordersOf(controller);
  const earned = aims.filter((aim) => you.journal.includes(aim));
  return (
    <>
      {year?.score && <ScoreTable score={year.score} caption={t("year.last-score")} />}
      <p class="muted">{t("earned", { part: earned.length, whole: aims.length })}</p>
      <ol class="entries">
        {aims.map((aim) => {
          const goal = goals.find((each) => each.aim === aim);
          const recipe = RECIPES.find(({ id }) => id === ACHIEVEMENTS[aim][0]);
          const isDone = earned.includes(aim) && !(goal && goal.done < goal.times);
          return (
            <li
              key={aim}
              class={isDone ? "earned" : undefined}
              aria-current={aim === next && "step"}
            >
              <Drawing sprite={spriteOfAim(aim)} size={36} />
              <div class="grow">
                <b>{t(`aim.${aim}.name`)}</b>{" "}
                {goal && (
                  <span class="badge">
                    {t("goal-count", { part: goal.done, whole: goal.times })}
                  </span>
                )}
                <small>
                  {t(`aim.${aim}.how`)} {goal && termsOf(goal)}
                </small>
                {recipe && !isDone && <Formula recipe={recipe} />}
              </div>
              {isDone && (
                <span>
                  <Icon name="check" />
                  <span class="visually-hidden">{t("done")}</span>
                </span>
              )}
              {!isDone && orders && <AimButtons {...{ aim, orders, onGiven }} />}
            </li>
          );
        })}
      </ol>
    </>
  );
}

type ButtonsProps = { aim: AimId; orders: Orders; onGiven: () => void };

/** One points the gold button at an entry, and the other does all the work for it. */
function AimButtons({ aim, orders, onGiven }: ButtonsProps): JSX.Element {
  const name = t(`aim.${aim}.name`);
  const isPinned = orders.pinned.value === aim;
  return (
    <div class="aim-buttons">
      <IconButton
        icon="pin"
        label={t("pin", { name })}
        pressed={isPinned}
        onClick={() => (orders.pinned.value = isPinned ? undefined : aim)}
      />
      <IconButton
        icon="play"
        label={t("pursue", { name })}
        onClick={() => {
          orders.give({ task: "pursue", aim });
          onGiven();
        }}
      />
    </div>
  );
}

function Skills({ view }: Props): JSX.Element {
  return (
    <ul class="skills">
      {view.you.skills.map(({ skill, level, progress }) => (
        <li key={skill}>
          <span class="grow">{capital(t(`skill.${skill}`))}</span>
          <b>{t("level", { level })}</b>
          <progress max={100} value={progress} aria-label={t("to-next-level")} />
        </li>
      ))}
    </ul>
  );
}

function Log({ log }: Props): JSX.Element {
  if (log.length === 0) return <p class="muted">{t("empty-log")}</p>;
  return (
    <ol class="log">
      {log.toReversed().map(({ id, turn, text, tone }) => (
        <li key={id} class={tone}>
          <small>{turn}</small> {text}
        </li>
      ))}
    </ol>
  );
}
