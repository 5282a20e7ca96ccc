// One level: its versions, and its rankings.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { navigate, url } from "../browser/router";
import { SOLVABLE } from "../games";
import type { AdminLevel, AdminVersion, Neighbours, Score, Scores } from "../generated/server";
import { t as common, dateOf, titleOf } from "../i18n";
import { adminRequest } from "../net/admin-token";
import { api } from "../net/api";
import { Confirm, Dialog } from "../ui/dialog";
import { Failure } from "../ui/failure";
import { download, Problems } from "../ui/files";
import { IconButton } from "../ui/icon";
import { toastFailure, useLoad } from "../ui/load";
import { Moderate } from "../ui/moderate";
import { some, t } from "./words";

export function isUnsolved({ verdict, level }: AdminVersion): boolean {
  return verdict === null && SOLVABLE.includes(level.game);
}

export function verdictOf(version: AdminVersion): string {
  return t(`verdict.${version.verdict ?? (isUnsolved(version) ? "untried" : "none")}`);
}

export function solve({ level: { pack, name, version } }: AdminVersion): Promise<Response> {
  return adminRequest(["levels", name, "solve"], { method: "POST", query: { pack, version } });
}

async function sourceOf({ level: { pack, name, version } }: AdminVersion): Promise<File> {
  const answer = await adminRequest(["levels", name, "source"], { query: { pack, version } });
  return new File([await answer.blob()], `${name}.txt`, { type: "text/plain" });
}

type Props = { level: AdminLevel; onChange: () => void };

export function LevelDialog({
  level,
  onChange,
  onClose,
}: Props & { onClose: () => void }): JSX.Element {
  const { pack, name, retired, current } = level;
  const [retiring, setRetiring] = useState<Neighbours>();
  async function askToRetire(): Promise<void> {
    const answer = await adminRequest(["levels", name, "neighbours"], { query: { pack } });
    setRetiring(await answer.json());
  }
  const retire = (): Promise<unknown> =>
    toastFailure(
      adminRequest(["levels", name], { method: "DELETE", query: { pack } }).then(onChange),
    );
  return (
    <Dialog title={name} class="level-dialog" onClose={onClose}>
      <div class="spread">
        <p class="muted">{t(retired ? "level.retired" : "level.in", { pack })}</p>
        {!retired && (
          <IconButton
            captioned
            class="danger"
            icon="trash"
            label={t("level.retire")}
            onClick={() => toastFailure(askToRetire())}
          />
        )}
      </div>
      <ul class="list">
        {level.versions.map((version) => (
          <Version
            key={version.level.version}
            level={level}
            version={version}
            onChange={onChange}
          />
        ))}
      </ul>
      {!retired && <Rankings key={current} level={level} />}
      {retiring && (
        <Confirm
          title={t("level.retire-it", { name })}
          text={t("level.retire-means")}
          warning={effectOnChain(retiring)}
          action={t("level.retire")}
          onConfirm={retire}
          onClose={() => setRetiring(undefined)}
        />
      )}
    </Dialog>
  );
}

/** What retiring a level does to the chains that it is in. */
function effectOnChain({ before, after }: Neighbours): string | undefined {
  const args = { names: some(before), next: after ?? "" };
  if (before.length > 0) return t(after ? "level.retire-splits" : "level.retire-ends", args);
  return after ? t("level.retire-first", args) : undefined;
}

function Version({ level, version, onChange }: Props & { version: AdminVersion }): JSX.Element {
  const { pack, name } = level;
  const { uploaded, plays, wins, warnings } = version;
  const number = version.level.version ?? 1;
  const isCurrent = number === level.current;
  const [isSolving, setSolving] = useState(false);

  async function search(): Promise<void> {
    setSolving(true);
    await toastFailure(solve(version).then(onChange));
    setSolving(false);
  }
  async function edit(): Promise<void> {
    const [{ openFile }, file] = await Promise.all([
      import("../workshop/documents"),
      sourceOf(version),
    ]);
    await openFile(file, pack);
    navigate(url("editor"));
  }
  const makeCurrent = (): Promise<unknown> =>
    toastFailure(
      adminRequest(["levels", name, "current"], {
        method: "PUT",
        query: { pack },
        json: { version: number },
      }).then(onChange),
    );

  return (
    <li class="stack version" aria-label={t("level.version", { number })}>
      <div>
        <h3>
          {t("level.version", { number })}: {titleOf(version.level)}{" "}
          {isCurrent && !level.retired && <span class="badge">{t("level.current")}</span>}
        </h3>
        <p>
          {dateOf(uploaded)} · {t("level.figures", { plays, wins })} · {t("levels.verdict")}:{" "}
          <span class={version.verdict ?? undefined}>
            {isSolving ? t("level.solving") : verdictOf(version)}
          </span>
        </p>
      </div>
      {warnings.length > 0 && (
        <details open={warnings.length <= 3}>
          <summary>{t("level.warnings", { number: warnings.length })}</summary>
          <Problems of={warnings} />
        </details>
      )}
      <div class="row">
        <IconButton
          captioned
          icon="download"
          label={t("level.download")}
          onClick={() => toastFailure(sourceOf(version).then((file) => download(file.name, file)))}
        />
        <IconButton
          captioned
          icon="pencil"
          label={t("level.edit")}
          onClick={() => toastFailure(edit())}
        />
        {SOLVABLE.includes(version.level.game) && (
          <IconButton
            captioned
            icon="hint"
            label={t("level.solve")}
            disabled={isSolving}
            onClick={search}
          />
        )}
        {(!isCurrent || level.retired) && (
          <IconButton
            captioned
            icon="undo"
            label={t(
              level.retired
                ? "level.bring-back"
                : number < level.current
                  ? "level.roll-back"
                  : "level.make-current",
            )}
            onClick={makeCurrent}
          />
        )}
      </div>
    </li>
  );
}

function Rankings({ level: { pack, name } }: { level: AdminLevel }): JSX.Element {
  const scores = useLoad(() => api<Scores>(["levels", name, "scores"], { query: { pack } }), []);
  const [toConfirm, setToConfirm] = useState<Score>();
  const { by_turns = [], by_points = [] } = scores.value ?? {};
  const entries = [...new Map([...by_turns, ...by_points].map((it) => [it.replay, it])).values()];
  const nameOf = ({ nickname }: Score): string => nickname || common("anonymous");
  const remove = ({ replay }: Score): Promise<unknown> =>
    toastFailure(adminRequest(["scores", replay], { method: "DELETE" }).then(scores.reload));

  return (
    <section>
      <h3>{common("level.rankings")}</h3>
      <Failure of={scores} />
      {scores.value && entries.length === 0 && <p class="muted">{t("scores.none")}</p>}
      <ul class="list">
        {entries.map((score) => (
          <li key={score.replay} class="row tight">
            <span class="grow">
              <b>{nameOf(score)}</b> · {common("turns", { count: score.turns })}
              {score.points !== null && ` · ${common("points", { count: score.points })}`}
            </span>
            <a href={url("replay", score.replay)}>{common("level.replay")}</a>
            <Moderate of={{ replay: score.replay }} name={score.nickname} />
            <IconButton
              icon="trash"
              class="quiet"
              label={t("scores.remove", { name: nameOf(score) })}
              onClick={() => setToConfirm(score)}
            />
          </li>
        ))}
      </ul>
      {toConfirm && (
        <Confirm
          title={t("scores.remove", { name: nameOf(toConfirm) })}
          text={t("scores.remove-means")}
          action={t("scores.remove-yes")}
          onConfirm={() => remove(toConfirm)}
          onClose={() => setToConfirm(undefined)}
        />
      )}
    </section>
  );
}
