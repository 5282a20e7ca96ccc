// A result to paste into a message. It tells nothing of the board or of the moves.

import type { JSX } from "preact";
import { url } from "../browser/router";
import type { LevelInfo, Medal } from "../generated/protocol";
import { t as common } from "../i18n";
import { useCopy } from "../ui/copy";
import { Icon } from "../ui/icon";
import { useDaily } from "./daily";
import { t } from "./words";
import "./style.css";

const EMOJI: Record<Medal, string> = { won: "🏅", gems: "💎", shortest: "⚡" };

type Props = {
  level: LevelInfo;
  turns: number;
  held: Medal[];
  /** Copying is the main thing to do here. */
  primary?: boolean;
};

export function ShareResult({ level, turns, held, primary }: Props): JSX.Element {
  const { field, copy, copied } = useCopy<HTMLTextAreaElement>();
  const streak = useDaily(level.name).value?.streak ?? 0;
  const medals = level.medals.map((medal) => (held.includes(medal) ? EMOJI[medal] : "⚪")).join("");
  const flame = streak > 1 ? ` · 🔥${streak}` : "";
  const lines = [
    t("share.heading", { date: level.name }),
    `${medals} ${common("turns", { count: turns })}${flame}`,
    url("daily", level.name),
  ];
  return (
    <div class="stack daily-share">
      <textarea
        ref={field}
        readOnly
        rows={3}
        wrap="off"
        aria-label={t("share.label")}
        value={lines.join("\n")}
      />
      <button type="button" class={primary ? "primary" : undefined} onClick={copy}>
        <Icon name={copied ? "check" : "copy"} />
        <span aria-live="polite">{copied ? common("copied") : t("share.copy")}</span>
      </button>
    </div>
  );
}
