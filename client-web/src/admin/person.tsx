// What an admin can do to the owner of a name. The page's query says where he has seen it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { navigate, url } from "../browser/router";
import type { AdminPerson, PersonChange } from "../generated/server";
import { t as common } from "../i18n";
import { adminRequest } from "../net/admin-token";
import { Ask } from "../ui/ask";
import { Confirm } from "../ui/dialog";
import { Failure } from "../ui/failure";
import { IconButton } from "../ui/icon";
import { toastFailure, useLoad } from "../ui/load";
import { toast } from "../ui/toast";
import { t } from "./words";

const PATH = ["admin", "person"];

export function Person(): JSX.Element {
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const loaded = useLoad<AdminPerson>(async () => (await adminRequest(PATH, { query })).json(), []);
  const [asked, ask] = useState<"rename" | "ban" | "erase">();
  const person = loaded.value;
  const name = person?.nickname || common("anonymous");
  const kind = person?.profile ? "profile" : "seat";
  const close = (): void => ask(undefined);

  async function change(json: PersonChange): Promise<void> {
    await adminRequest(PATH, { method: "PATCH", query, json });
    toast(t("person.done"));
    loaded.reload();
  }
  async function erase(): Promise<void> {
    await adminRequest(PATH, { method: "DELETE", query });
    toast(t("person.erased"));
    navigate(url("admin"), { replace: true });
  }

  return (
    <section class="card stack narrow">
      <Failure of={loaded} />
      {person && (
        <>
          <h1>
            <bdi>{name}</bdi> {person.banned && <span class="badge">{t("person.banned")}</span>}
          </h1>
          <p class="muted">{t(`person.${kind}`)}</p>
          <div class="choices">
            {person.banned ? (
              <IconButton
                captioned
                icon="undo"
                label={t("person.unban")}
                onClick={() => toastFailure(change({ banned: false }))}
              />
            ) : (
              <>
                <IconButton
                  captioned
                  icon="pencil"
                  label={t("person.rename")}
                  onClick={() => ask("rename")}
                />
                <IconButton
                  captioned
                  icon="shield"
                  label={t("person.ban")}
                  onClick={() => ask("ban")}
                />
              </>
            )}
            <IconButton
              captioned
              class="danger"
              icon="trash"
              label={t("person.erase")}
              onClick={() => ask("erase")}
            />
          </div>
        </>
      )}
      <a href={url("admin")}>{t("person.back")}</a>
      {asked === "rename" && (
        <Ask
          title={`${t("person.rename")}: ${name}`}
          text={t("person.rename-means")}
          label={common("start.nickname")}
          action={t("person.rename")}
          onAnswer={(nickname) => change({ nickname })}
          onClose={close}
        />
      )}
      {(asked === "ban" || asked === "erase") && (
        <Confirm
          title={`${t(`person.${asked}`)}: ${name}`}
          text={t(`person.${asked}-${kind}`)}
          action={t(`person.${asked}`)}
          onConfirm={() => toastFailure(asked === "ban" ? change({ banned: true }) : erase())}
          onClose={close}
        />
      )}
    </section>
  );
}
