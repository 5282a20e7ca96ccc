import type { ComponentChildren, JSX } from "preact";

type Props = { label: string; icon?: ComponentChildren; children?: ComponentChildren };

/** One number above the board. With an icon, the label shows only on a wide screen. */
export function Stat({ label, icon, children }: Props): JSX.Element {
  return (
    <span class={icon ? "stat with-icon" : "stat"} title={label}>
      {icon}
      <span class={icon ? "stat-label wide-only" : "stat-label"}>{label}</span> <b>{children}</b>
    </span>
  );
}
