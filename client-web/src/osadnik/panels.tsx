import type { JSX } from "preact";
import { Drawing } from "../board/drawing";
import type { Controller } from "../controls/controller";
import { KeyTable } from "../controls/key-table";
import { MoveButton } from "../controls/move-button";
import type { PanelProps } from "../game";
import type { Terrain } from "../generated/osadnik";
import { ACHIEVEMENTS } from "../generated/osadnik-book";
import { translateReason } from "../i18n";
import { isSame } from "../net/view";
import { Icon } from "../ui/icon";
import { Stat } from "../ui/stat";
import { FIRE, spriteOf, spriteOfAim, tile } from "./art";
import { Achievements, DialogButton, RecipeBook } from "./books";
import { aimOf } from "./guide";
import { Ground, Load, UnattendedLoads } from "./items";
import { Offers } from "./offers";
import { DIRS, isOpen, type Osadnik, type OsadnikView } from "./view";
import { amountOf, capital, kilograms, listOf, t } from "./words";
import "./style.css";

type Props = PanelProps<Osadnik>;

const BOOK_ICON = "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14";
const PACK_ICON = "M9 6V3h6v3M5 21V11q0-5 5-5h4q5 0 5 5v10zm0-8h14m-7-1v4";
const LEGEND = [
  "tree",
  "water",
  "sand",
  "soil",
  "rock",
  "ore",
  "mint",
  "mushrooms",
  "sapling",
] as const satisfies Terrain[];

export function Hud({ view: { you, goals, fires, turn } }: Props): JSX.Element {
  const fire = fires.find(({ at }) => isSame(at, you.at));
  return (
    <>
      {goals.map(({ aim, done, times }) => (
        <Stat
          key={aim}
          label={t(`aim.${aim}.name`)}
          icon={<Drawing sprite={spriteOfAim(aim)} size={24} />}
        >
          {done < times ? `${done}/${times}` : <Icon name="check" />}
          <span class="visually-hidden">{t(done < times ? "goal" : "done")}</span>
        </Stat>
      ))}
      {fire && (
        <Stat label={t("fire-left")} icon={<Drawing sprite={FIRE} size={24} />}>
          {fire.until - turn}
        </Stat>
      )}
      {you.effects.map(({ effect, until }) => (
        <Stat
          key={effect}
          label={t(`effect.${effect}`)}
          icon={<Drawing sprite={spriteOf(`${effect}-elixir`)} size={24} />}
        >
          {until - turn}
        </Stat>
      ))}
    </>
  );
}

export function Controls({
  view,
  controller,
  log,
}: Props & { controller: Controller<Osadnik> }): JSX.Element {
  const { load } = view.you;
  const bookFace = (
    <>
      <Icon path={BOOK_ICON} /> <small>{t("book")}</small>
    </>
  );
  const packFace = (
    <>
      <Icon path={PACK_ICON} /> <span class="visually-hidden">{t("load")}</span>
      <small>{kilograms(Math.round(load * 10) / 10)}</small>
    </>
  );
  return (
    <>
      <div class="aim">
        <DialogButton title={t("journal")} class="grow" face={<NextAim view={view} />}>
          {() => <Achievements view={view} />}
        </DialogButton>
        <DialogButton title={t("book")} class="captioned" face={bookFace}>
          {() => <RecipeBook />}
        </DialogButton>
      </div>
      <Offers {...{ view, controller }} />
      <div class="steps">
        {DIRS.map((dir) => (
          <MoveButton
            key={dir}
            controller={controller}
            move={{ do: "go", dir }}
            label={t(`go.${dir}`)}
            class={`square ${dir}`}
            disabled={view.status !== "playing"}
          >
            <Icon name={dir} />
          </MoveButton>
        ))}
        <DialogButton title={t("things")} class="pack captioned" face={packFace}>
          {() => (
            <>
              <Load {...{ view, controller }} />
              <Ground {...{ view, controller }} />
              <UnattendedLoads {...{ view, controller }} />
              <p class="latest" role="status">
                {log.at(-1)?.text}
              </p>
            </>
          )}
        </DialogButton>
      </div>
    </>
  );
}

export function Notices({ view: { you } }: Props): JSX.Element | null {
  if (!you.taken) return null;
  return (
    <p class="note" role="status">
      {t("taken", { things: listOf(you.taken.map(amountOf)) })}
    </p>
  );
}

function NextAim({ view }: { view: OsadnikView }): JSX.Element {
  const aim = aimOf(view);
  if (!aim) return <span class="grow">{t("no-aim")}</span>;
  const nearMiss = view.you.offers.find(({ id }) => id === ACHIEVEMENTS[aim][0]);
  const lack = nearMiss && !isOpen(nearMiss) && translateReason(nearMiss.blocked);
  return (
    <>
      <Drawing sprite={spriteOfAim(aim)} size={32} />
      <span class="grow">
        <b>{t("next", { name: t(`aim.${aim}.name`) })}</b>{" "}
        <small>{lack || t(`aim.${aim}.how`)}</small>
      </span>
    </>
  );
}

export function Panels({ view, controller, log }: Props): JSX.Element {
  return (
    <>
      <Load {...{ view, controller }} />
      <Ground {...{ view, controller }} />
      <UnattendedLoads {...{ view, controller }} />
      <section class="card">
        <h2>{t("log")}</h2>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
        <ol class="log" tabIndex={0} aria-label={t("log")} data-empty={t("empty-log")}>
          {log.toReversed().map(({ id, turn, text, tone }) => (
            <li key={id} class={tone}>
              <small>{turn}</small> {text}
            </li>
          ))}
        </ol>
      </section>
      <section class="card">
        <h2>{t("skills")}</h2>
        <ul class="skills">
          {view.you.skills.map(({ skill, level, progress }) => (
            <li key={skill}>
              <span class="grow">{capital(t(`skill.${skill}`))}</span>
              <b>{t("level", { level })}</b>
              <progress max={100} value={progress} aria-label={t("to-next-level")} />
            </li>
          ))}
        </ul>
        {!controller && (
          <DialogButton title={t("journal")} class="quiet" face={t("journal")}>
            {() => <Achievements view={view} />}
          </DialogButton>
        )}
      </section>
    </>
  );
}

export function Legend(): JSX.Element {
  return (
    <>
      <p>{t("help.lead")}</p>
      <ul class="entries">
        {LEGEND.map((terrain) => (
          <li key={terrain}>
            <Drawing sprite={tile(terrain)} size={36} />
            <div>
              <b>{capital(t(`terrain.${terrain}`))}</b> <small>{t(`means.${terrain}`)}</small>
            </div>
          </li>
        ))}
      </ul>
      <KeyTable
        rows={[
          [t("help.walk"), "W A S D ← ↑ ↓ →", "← ↑ ↓ →"],
          [t("help.suggested"), "Enter", "A"],
          [t("help.choose"), "1…9", "LB RB"],
          [t("help.repeat"), "Shift+1…9", "X"],
          [t("do.wait"), ".", "Y"],
        ]}
      />
    </>
  );
}
