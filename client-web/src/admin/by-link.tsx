// Deleting a draft or a game, of which an admin has been sent a link.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Invitation, SessionInfo } from "../generated/server";
import { adminRequest } from "../net/admin-token";
import { api } from "../net/api";
import { Confirm } from "../ui/dialog";
import { toastFailure } from "../ui/load";
import { Moderate } from "../ui/moderate";
import { toast } from "../ui/toast";
import { t } from "./words";

const LINK = /(?:^|\/)(draft|watch|join|play)\/([0-9a-f-]{36})/i;

export type Doomed = { kind: "draft" | "game"; id: string };

async function doomedBy(page: string, id: string): Promise<Doomed> {
  if (page === "draft") return { kind: "draft", id };
  if (page === "watch") return { kind: "game", id };
  const { room } = await api<Invitation | SessionInfo>([
    page === "join" ? "invites" : "sessions",
    id,
  ]);
  return { kind: "game", id: room };
}

export function DeleteByLink({ onAct }: { onAct: () => void }): JSX.Element {
  const [link, setLink] = useState("");
  const [doomed, setDoomed] = useState<Doomed>();
  const [, page, id] = LINK.exec(link.trim()) ?? [];
  async function find(event: Event): Promise<void> {
    event.preventDefault();
    if (page && id) setDoomed(await toastFailure(doomedBy(page.toLowerCase(), id)));
    else toast(t("delete.not-a-link"), "bad");
  }
  function done(): void {
    setLink("");
    onAct();
  }
  return (
    <section class="card stack" aria-label={t("delete.title")}>
      <h2>{t("delete.title")}</h2>
      <form class="row upload-buttons" onSubmit={find}>
        <label class="field by-link">
          {t("delete.link")}
          <input
            required
            value={link}
            onInput={({ currentTarget }) => setLink(currentTarget.value)}
          />
        </label>
        <button type="submit" class="danger">
          {t("delete.button")}
        </button>
        {id && page?.toLowerCase() === "draft" && (
          <Moderate of={{ draft: id }} name={t("delete.author")} />
        )}
      </form>
      {doomed && <ConfirmDelete {...doomed} onAct={done} onClose={() => setDoomed(undefined)} />}
    </section>
  );
}

type Props = Doomed & { onAct: () => void; onClose: () => void };

export function ConfirmDelete({ kind, id, onAct, onClose }: Props): JSX.Element {
  async function remove(): Promise<void> {
    const path = kind === "draft" ? ["drafts", id] : ["admin", "rooms", id];
    await adminRequest(path, { method: "DELETE" });
    toast(t("delete.done"));
    onAct();
  }
  return (
    <Confirm
      title={t(`delete.${kind}`)}
      text={t(`delete.${kind}-means`)}
      action={t("delete.button")}
      onConfirm={() => toastFailure(remove())}
      onClose={onClose}
    />
  );
}
