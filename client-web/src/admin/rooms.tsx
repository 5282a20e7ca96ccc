import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { url } from "../browser/router";
import type { RoomInfo } from "../generated/server";
import { t as common, titleOf } from "../i18n";
import { adminRequest } from "../net/admin-token";
import { Confirm } from "../ui/dialog";
import { Failure } from "../ui/failure";
import { IconButton } from "../ui/icon";
import { toastFailure, useLoad } from "../ui/load";
import { Moderate } from "../ui/moderate";
import { ConfirmDelete } from "./by-link";
import { t } from "./words";

/** In milliseconds. */
const REFRESH = 3000;

export function Rooms({ onAct }: { onAct: () => void }): JSX.Element {
  const rooms = useLoad<RoomInfo[]>(
    async () => (await adminRequest(["admin", "rooms"])).json(),
    [],
  );
  const [toConfirm, setToConfirm] = useState<RoomInfo>();
  const [toDelete, setToDelete] = useState<string>();
  function acted(): void {
    rooms.reload();
    onAct();
  }
  useEffect(() => {
    const timer = setInterval(() => document.hidden || rooms.reload(), REFRESH);
    return () => clearInterval(timer);
  }, []);
  const close = ({ room }: RoomInfo): Promise<unknown> =>
    toastFailure(adminRequest(["admin", "rooms", room, "close"], { method: "POST" }).then(acted));
  const closing = ({ level }: RoomInfo): string => t("rooms.close", { title: titleOf(level) });

  return (
    <section class="card stack" aria-label={t("rooms.title")}>
      <h2>{t("rooms.title")}</h2>
      <Failure of={rooms} />
      {rooms.value?.length === 0 && <p class="muted">{t("rooms.none")}</p>}
      <ul class="list">
        {rooms.value?.map((room) => (
          <li key={room.room} class="row">
            <span class="grow wordy">
              <b>{titleOf(room.level)}</b>
              <br />
              <small>
                {common("front.hosted", { host: room.host || common("anonymous") })} ·{" "}
                {common("players.count", { count: room.players })} ·{" "}
                {common("players.watchers", { count: room.watchers })} ·{" "}
                {common(`clock.${room.clock}`)}
              </small>
            </span>
            <a href={url("watch", room.room)}>{t("rooms.watch")}</a>
            <Moderate of={{ room: room.room, player: room.host_player }} name={room.host} />
            <IconButton
              icon="close"
              class="quiet danger"
              label={closing(room)}
              onClick={() => setToConfirm(room)}
            />
            <IconButton
              icon="trash"
              class="quiet danger"
              label={t("rooms.delete", { title: titleOf(room.level) })}
              onClick={() => setToDelete(room.room)}
            />
          </li>
        ))}
      </ul>
      {toDelete && (
        <ConfirmDelete
          kind="game"
          id={toDelete}
          onAct={acted}
          onClose={() => setToDelete(undefined)}
        />
      )}
      {toConfirm && (
        <Confirm
          title={closing(toConfirm)}
          text={t("rooms.close-means")}
          action={t("rooms.close-yes")}
          onConfirm={() => close(toConfirm)}
          onClose={() => setToConfirm(undefined)}
        />
      )}
    </section>
  );
}
