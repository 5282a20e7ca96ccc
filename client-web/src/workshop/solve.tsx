import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Solved } from "../generated/server";
import { t as common, translateReason } from "../i18n";
import { api } from "../net/api";
import type { Frame } from "../net/wire";
import { Playback } from "../play/playback";
import { ReplayPages } from "../play/replay-pages";
import { Dialog } from "../ui/dialog";
import { useLoad } from "../ui/load";
import type { OpenDocument } from "./open-document";
import { t } from "./words";

type Props = { doc: OpenDocument; onWinnable: () => void; onClose: () => void };

/** Asks the solver, and plays the line that it finds. */
export function Solve({ doc, onWinnable, onClose }: Props): JSX.Element {
  const {
    value: solved,
    error,
    reload,
  } = useLoad(async () => {
    const solved = await api<Solved>(["solve"], { body: await doc.file() });
    if (solved.verdict === "winnable") onWinnable();
    if (doc.outdatedPar !== undefined && doc.outdatedPar === turnsOf(solved)) doc.confirmPar();
    return solved;
  }, []);
  const pages = useMemo(() => solved?.frames && ReplayPages.of(solved.frames as Frame[]), [solved]);
  const level = doc.drawable;
  const count = solved && turnsOf(solved);

  return (
    <Dialog
      title={t(`solve.${solved?.verdict ?? "ask"}`)}
      class={pages && "solution"}
      onClose={onClose}
    >
      <p role="status">
        {solved
          ? meaningOf(solved, count)
          : error
            ? translateReason(error.reason)
            : t("solve.searching")}
      </p>
      {!solved && !error && <progress aria-label={t("solve.searching")} />}
      {pages && (
        <div class="solution-playback">
          <Playback pages={pages} />
        </div>
      )}
      <div class="row">
        <button type="button" class="primary" onClick={onClose}>
          {t("solve.back")}
        </button>
        {error && !solved && (
          <button type="button" onClick={reload}>
            {common("retry")}
          </button>
        )}
        {level && count && count !== level.about.par && (
          <button
            type="button"
            onClick={() => doc.draw({ ...level, about: { ...level.about, par: count } })}
          >
            {t("solve.par", { count })}
          </button>
        )}
        {level && count && solved?.shortest && count !== level.about.best && (
          <button
            type="button"
            onClick={() => doc.draw({ ...level, about: { ...level.about, best: count } })}
          >
            {t("solve.best", { count })}
          </button>
        )}
      </div>
    </Dialog>
  );
}

function turnsOf({ frames }: Solved): number | undefined {
  return (frames as Frame[] | undefined)?.findLast(({ turn }) => turn)?.turn;
}

function meaningOf({ verdict, shortest, needs_luck, needs_death }: Solved, count?: number): string {
  if (verdict !== "winnable") return t(`solve.${verdict}-means`);
  const facts = [
    count && t("solve.line", { count }),
    shortest && t("solve.shortest"),
    needs_luck && t("solve.luck"),
    needs_death && t("solve.death"),
  ];
  return facts.filter(Boolean).join(" ");
}
