import type { JSX } from "preact";
import { t } from "../i18n";

/** Each row is an action, its keys, and its gamepad buttons. Spaces separate several of them. */
export function KeyTable({ rows }: { rows: [string, string, string][] }): JSX.Element {
  const caps = (names: string): JSX.Element[] =>
    names.match(/\S+/g)?.map((name) => <kbd key={name}>{name}</kbd>) ?? [];
  return (
    <table class="keys">
      <thead>
        <tr>
          <td />
          <th>{t("help.keys")}</th>
          <th>{t("help.pad")}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(([what, keys, pad]) => (
          <tr key={what}>
            <th scope="row">{what}</th>
            <td>{caps(keys)}</td>
            <td>{caps(pad)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
