import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Problem } from "../../generated/engine";
import { translateReason } from "../../i18n";
import type { Draft } from "../draft";
import { t } from "../words";

/** In CSS pixels, as in the stylesheet. */
const LINE = 20;
/** More lines than any screen shows. Only these get a number. */
const NUMBERED = 120;

type Props = {
  draft: Draft;
  /** The problem to put the caret on. */
  sought?: Problem;
};

/** The level file, with its lines numbered and those that have a problem marked. */
export function TextPanel({ draft, sought }: Props): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  const [scrolled, setScrolled] = useState(0);
  const { text, ahead } = draft.now.value;
  const { errors = [], warnings = [] } = draft.report.value ?? {};
  const count = useMemo(() => text.split("\n").length, [text]);

  useLayoutEffect(() => {
    const element = field.current;
    if (!element || !sought) return;
    const start = text.split("\n", sought.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
    element.setSelectionRange(start + sought.column - 1, start + sought.column - 1);
    element.focus();
    element.scrollTop = (sought.line - 0.5) * LINE - element.clientHeight / 2;
  }, [sought]);

  const first = Math.floor(scrolled / LINE) + 1;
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
      <ol aria-hidden="true" style={{ translate: `0 ${-(scrolled % LINE)}px` }}>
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
        onInput={({ currentTarget }) => draft.type(currentTarget.value)}
        onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollTop)}
      />
    </div>
  );
}
