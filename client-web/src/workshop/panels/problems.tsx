import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Problem } from "../../generated/engine";
import { translateReason } from "../../i18n";
import { Icon } from "../../ui/icon";
import type { OpenDocument } from "../open-document";
import { t } from "../words";

const PAGE = 30;

type Props = { doc: OpenDocument; onChoose: (problem: Problem) => void };

export function ProblemList({ doc, onChoose }: Props): JSX.Element {
  const [shown, setShown] = useState(PAGE);
  // An old report must not pass for a new one while the server is away.
  const report = doc.isDelayed.value ? undefined : doc.report.value;
  const { errors = [], warnings = [] } = report ?? {};
  const all = [...errors, ...warnings];
  const warningCount = warnings.length + Number(doc.outdatedPar !== undefined);
  const isClean = report && errors.length + warningCount === 0;
  const counts = [
    errors.length > 0 && t("problems.errors", { count: errors.length }),
    warningCount > 0 && t("problems.warnings", { count: warningCount }),
  ];

  return (
    <>
      <p role="status" class={isClean ? "problem-count none" : "problem-count"}>
        {isClean && <Icon name="check" />}
        {report ? counts.filter(Boolean).join(", ") || t("problems.none") : t("problems.checking")}
      </p>
      <ParWarning doc={doc} />
      <ul>
        {all.slice(0, shown).map((problem, index) => {
          const kind = index < errors.length ? "error" : "warning";
          const { at, line } = problem;
          return (
            <li key={index}>
              <button
                type="button"
                class={`plain problem is-${kind}`}
                onClick={() => onChoose(problem)}
              >
                <Icon name={kind === "error" ? "close" : "warning"} />
                <span>
                  <span class="visually-hidden">{t(`problems.${kind}`)}: </span>
                  {translateReason(problem)}{" "}
                  <small>
                    {at && `${t("cell.at", { column: at[0], row: at[1] })} · `}
                    {t("problems.line", { line })}
                  </small>
                </span>
              </button>
            </li>
          );
        })}
      </ul>
      {all.length > shown && (
        <button type="button" onClick={() => setShown(shown * 4)}>
          {t("problems.more", { number: all.length - shown })}
        </button>
      )}
    </>
  );
}

/** The server can't give this warning, since only the editor knows the board's history. */
export function ParWarning({ doc }: { doc: OpenDocument }): JSX.Element | null {
  const par = doc.outdatedPar;
  if (par === undefined) return null;
  const kind = doc.revision.value.level?.about.best == null ? "par" : "best";
  return (
    <div class="problem is-warning par-warning">
      <Icon name="warning" />
      <span>{t(`problems.${kind}-outdated`, { par })}</span>
      <button type="button" onClick={() => doc.confirmPar()}>
        {t(`problems.${kind}-keep`)}
      </button>
    </div>
  );
}
