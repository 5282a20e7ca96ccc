import type { JSX } from "preact";
import { url } from "../browser/router";
import type { AdminLog } from "../generated/server";
import { language } from "../i18n";
import { adminRequest } from "../net/admin-token";
import { Failure } from "../ui/failure";
import { ShowMore, usePages } from "../ui/pages";
import { t } from "./words";

/** Where to see what an act was about, if that can still be seen. */
function linkTo({ act, subject }: AdminLog["acts"][number]): string | undefined {
  const [kind, id = ""] = subject.split("/");
  if (act === "erase" || act === "refuse" || act.startsWith("delete")) return undefined;
  if (kind === "profile") return `${url("admin", "person")}?profile=${id}`;
  return kind === "shelf" ? url("level", kind, id) : url(kind === "room" ? "watch" : "replay", id);
}

/** It is loaded again when the number of `acts` changes. */
export function Log({ acts }: { acts: number }): JSX.Element {
  const log = usePages(
    async (after) => {
      const answer = await adminRequest(["admin", "log"], { query: { after, limit: 10 } });
      const page: AdminLog = await answer.json();
      return { items: page.acts, next: page.next };
    },
    [acts],
  );
  const timeOf = (seconds: number): string =>
    new Date(seconds * 1000).toLocaleString(language.value, {
      dateStyle: "medium",
      timeStyle: "short",
    });
  return (
    <section class="card stack" aria-label={t("log.title")}>
      <h2>{t("log.title")}</h2>
      <Failure of={log} />
      {log.value?.length === 0 && <p class="muted">{t("log.none")}</p>}
      <ul class="list log">
        {log.value?.map((entry, index) => (
          <li key={index} class="row">
            <small>{timeOf(entry.time)}</small>
            <b>{t(`log.${entry.act}`)}</b>
            <a href={linkTo(entry)}>
              <code>{entry.subject}</code>
            </a>
          </li>
        ))}
      </ul>
      <ShowMore onClick={log.showMore} />
    </section>
  );
}
