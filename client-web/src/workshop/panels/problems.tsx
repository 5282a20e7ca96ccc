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
  const counts = [
    errors.length > 0 && t("problems.errors", { count: errors.length }),
    warnings.length > 0 && t("problems.warnings", { count: warnings.length }),
  ];

  return (
    <>
      <p role="status" class={report && all.length === 0 ? "problem-count none" : "problem-count"}>
        {report && all.length === 0 && <Icon name="check" />}
        {report ? counts.filter(Boolean).join(", ") || t("problems.none") : t("problems.checking")}
      </p>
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
