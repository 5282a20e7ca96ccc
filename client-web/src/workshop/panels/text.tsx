import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Problem } from "../../generated/engine";
import { translateReason } from "../../i18n";
import type { OpenDocument } from "../open-document";
import { t } from "../words";

/** In CSS pixels, as in the stylesheet. */
const LINE_HEIGHT = 20;
/** How many lines get a number, from the first one in view. No screen shows more. */
const NUMBERED = 120;

type Props = {
  doc: OpenDocument;
  /** The problem to put the caret on. */
  caretTarget?: Problem;
};

/** The level file, with its lines numbered and those that have a problem marked. */
export function TextPanel({ doc, caretTarget }: Props): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  const [scrolled, setScrolled] = useState(0);
  const { text, ahead } = doc.revision.value;
  const { errors = [], warnings = [] } = doc.report.value ?? {};
  const count = useMemo(() => text.split("\n").length, [text]);

  useLayoutEffect(() => {
    const element = field.current;
    if (!element || !caretTarget) return;
    const start = text
      .split("\n", caretTarget.line - 1)
      .reduce((sum, line) => sum + line.length + 1, 0);
    element.setSelectionRange(start + caretTarget.column - 1, start + caretTarget.column - 1);
    element.focus();
    element.scrollTop = (caretTarget.line - 0.5) * LINE_HEIGHT - element.clientHeight / 2;
  }, [caretTarget]);

  const first = Math.floor(scrolled / LINE_HEIGHT) + 1;
  const lines = Array.from({ length: Math.min(NUMBERED, count - first + 1) }, (_, n) => first + n);
  function marked(line: number): JSX.Element {
    const [error, warning] = [errors, warnings].map((all) => all.find((it) => it.line === line));
    const problem = error ?? warning;
    return (
      <li
        key={line}
        class={error ? "has-error" : warning && "has-warning"}
        title={problem && translateReason(problem)}
      >
        <span>
          {problem && (error ? "✕" : "!")} {line}
        </span>
      </li>
    );
  }

  return (
    <div class="source">
      <ol aria-hidden="true" style={{ translate: `0 ${-(scrolled % LINE_HEIGHT)}px` }}>
        {lines.map(marked)}
      </ol>
      <textarea
        ref={field}
        aria-label={t("text.label")}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        // Typing now would undo what was just drawn.
        readOnly={ahead === "picture"}
        value={text}
        onInput={({ currentTarget }) => doc.type(currentTarget.value)}
        onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollTop)}
      />
      <div role="status">
        {ahead === "picture" && doc.isDelayed.value && <p class="note">{t("text.locked")}</p>}
      </div>
    </div>
  );
}
