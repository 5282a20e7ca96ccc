import type { JSX } from "preact";
import { Drawing } from "../../board/drawing";
import { NumberField } from "../../document/fields";
import type { PanelProps } from "../../document/game-editor";
import type { Pos } from "../../generated/engine";
import type { AimId, Kind, Setting } from "../../generated/osadnik";
import { ACHIEVEMENTS, ITEMS, YEAR } from "../../generated/osadnik-book";
import { IconButton } from "../../ui/icon";
import { aimsIn } from "../aims";
import { spriteOf, spriteOfAim } from "../art";
import { capital, t } from "../words";
import { DEFAULT_CARRY_LIMIT, type Item, itemsAt, type Land } from "./edit";

type Goal = Land["goals"][number];

/** How many of the items on one cell are listed. */
const MAX_LISTED = 30;
/** The goals that may ask for a size and a place. */
const SIZED_AIMS = ["house", "enclosure"];
const SETTINGS: Setting[] = ["gentle", "hard"];

export const nameOfKind = (kind: string): string => capital(t(`kind.${kind as Kind}`));
const nameOfAim = (aim: string): string => t(`aim.${aim as AimId}.name`);

/** The items on a cell and on its edges, each with its quality and mass. */
export function CellPanel({ level, at, onChange }: PanelProps<Land> & { at: Pos }): JSX.Element {
  function replace(old: Item, ...by: Item[]): void {
    const items = level.items.flatMap((item) => (item === old ? by : [item]));
    onChange({ ...level, items }, by.length > 0 ? `item ${at}` : undefined);
  }
  function row(item: Item, index: number): JSX.Element {
    const { form, capacity, mass } = ITEMS[item.kind as Kind];
    const kind = nameOfKind(item.kind);
    const name = item.side ? t("editor.standing", { name: kind }) : kind;
    // A file may give a mass to an item that takes none. The author must be able to remove it.
    const hasMass = capacity !== null || form !== "whole" || item.kg !== undefined;
    return (
      <li key={`${at} ${index} ${item.kind}`} class="entry">
        <Drawing sprite={spriteOf(item.kind as Kind)} label={name} />
        <NumberField
          label={t("editor.quality")}
          value={item.quality}
          whenEmpty={100}
          onValue={(quality) => replace(item, { ...item, quality })}
        />
        {hasMass && (
          <NumberField
            label={t(capacity === null ? "editor.mass" : "editor.capacity")}
            value={item.kg}
            whenEmpty={capacity ?? mass}
            onValue={(kg) => replace(item, { ...item, kg })}
          />
        )}
        <RemoveButton name={name} onClick={() => replace(item)} />
      </li>
    );
  }
  return <ul>{itemsAt(level, at).slice(0, MAX_LISTED).map(row)}</ul>;
}

/** The carry limit, the year's rules and the goals. */
export function Settings(props: PanelProps<Land>): JSX.Element {
  const { level, onChange } = props;
  const { start, goals } = level;
  const unused = aimsIn(Boolean(level.year), ["enclosure"]).filter((aim) =>
    goals.every((goal) => goal.aim !== aim),
  );
  function replace(old: Goal, ...by: Goal[]): void {
    const changed = goals.flatMap((goal) => (goal === old ? by : [goal]));
    onChange({ ...level, goals: changed }, by.length > 0 ? old.aim : undefined);
  }

  return (
    <>
      {start && (
        <NumberField
          label={t("editor.limit")}
          value={start.limit}
          whenEmpty={DEFAULT_CARRY_LIMIT}
          onValue={(limit = DEFAULT_CARRY_LIMIT) =>
            onChange({ ...level, start: { ...start, limit } }, "limit")
          }
        />
      )}
      <YearSettings {...props} />
      <label class="field">
        {t("editor.goals")}
        <select
          value=""
          onChange={({ currentTarget }) => {
            onChange({ ...level, goals: [...goals, { aim: currentTarget.value, times: 1 }] });
            currentTarget.value = "";
          }}
        >
          <option value="">{t("editor.add-goal")}</option>
          {unused.map((aim) => (
            <option key={aim} value={aim}>
              {nameOfAim(aim)}
            </option>
          ))}
        </select>
        <small>{t("editor.goals-means")}</small>
      </label>
      <ul>
        {goals.map((goal, index) => (
          <li
            key={`${index} ${goal.aim}`}
            class={SIZED_AIMS.includes(goal.aim) ? "entry sized" : "entry"}
            title={t(`aim.${goal.aim as AimId}.how`)}
          >
            <Drawing sprite={spriteOfAim(goal.aim as AimId)} />
            <b>{nameOfAim(goal.aim)}</b>
            {(ACHIEVEMENTS[goal.aim as AimId].length > 0 || goal.times !== 1) && (
              <NumberField
                whole
                label={t("editor.times")}
                value={goal.times}
                whenEmpty={1}
                onValue={(times = 1) => replace(goal, { ...goal, times })}
              />
            )}
            {SIZED_AIMS.includes(goal.aim) && (
              <GoalTerms goal={goal} onChange={(changed) => replace(goal, changed)} />
            )}
            <RemoveButton name={nameOfAim(goal.aim)} onClick={() => replace(goal)} />
          </li>
        ))}
      </ul>
    </>
  );
}

function YearSettings({ level, onChange }: PanelProps<Land>): JSX.Element {
  const { year } = level;
  return (
    <>
      <label class="field">
        {t("editor.year")}
        <select
          value={year?.setting ?? ""}
          onChange={({ currentTarget: { value } }) => {
            const setting = SETTINGS.find((each) => each === value);
            onChange({ ...level, year: setting && { ...year, setting } });
          }}
        >
          <option value="">{t("editor.year-off")}</option>
          {SETTINGS.map((setting) => (
            <option key={setting} value={setting}>
              {t(`year.setting.${setting}`)}
            </option>
          ))}
        </select>
        <small>{t("editor.year-means")}</small>
      </label>
      {year && (
        <NumberField
          whole
          label={t("editor.first-day", { most: 4 * YEAR.season_days })}
          value={year.day}
          whenEmpty={1}
          onValue={(day) => onChange({ ...level, year: { ...year, day } }, "day")}
        />
      )}
    </>
  );
}

/** The least size of a house or an enclosure, and a cell that it must hold. */
function GoalTerms({
  goal,
  onChange,
}: {
  goal: Goal;
  onChange: (goal: Goal) => void;
}): JSX.Element {
  const [column, row] = goal.at ?? [];
  const place = (at?: Pos): void => onChange({ ...goal, at, cells: goal.cells ?? (at && 1) });
  return (
    <div class="goal-terms">
      <NumberField
        whole
        label={t("editor.cells")}
        value={goal.cells}
        whenEmpty={1}
        onValue={(cells) => onChange({ ...goal, cells: cells ?? (goal.at && 1) })}
      />
      <NumberField
        whole
        label={t("editor.column")}
        value={column}
        onValue={(typed) => place(typed ? [typed, row ?? 1] : undefined)}
      />
      <NumberField
        whole
        label={t("editor.row")}
        value={row}
        onValue={(typed) => place(typed ? [column ?? 1, typed] : undefined)}
      />
    </div>
  );
}

function RemoveButton({ name, onClick }: { name: string; onClick: () => void }): JSX.Element {
  const label = t("editor.remove", { name });
  return <IconButton icon="trash" class="quiet" label={label} onClick={onClick} />;
}
