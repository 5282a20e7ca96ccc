// The profile's devices, and the two kinds of code that add one.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { url } from "../../browser/router";
import type { Device, Me, NewCode } from "../../generated/server";
import { dateOf, translateReason } from "../../i18n";
import { api, request } from "../../net/api";
import { refreshMe, refreshMeSoon } from "../../profile/me";
import { newCode } from "../../profile/pairing";
import { t } from "../../profile/words";
import { Copyable } from "../../ui/copy";
import { Confirm, Dialog } from "../../ui/dialog";
import { download } from "../../ui/files";
import { Icon } from "../../ui/icon";
import { useAction, useLoad } from "../../ui/load";
import { QrCode } from "../../ui/qr-code";
import { toast } from "../../ui/toast";
import { signOut } from "./leaving";

/** In milliseconds: how often the list is read while a code waits to be used. */
const POLL = 2000;

/** The code is after the `#`, so that opening the link sends it to no proxy and no link preview. */
function linkTo(code: string): string {
  return `${url("pair")}#${code}`;
}

export function Devices({ profile }: { profile: Me }): JSX.Element {
  const devices = useLoad(() => api<Device[]>(["me", "devices"]), [profile.id]);
  const [shown, show] = useState<NewCode>();
  const [unwanted, setUnwanted] = useState<Device>();
  const [isBusy, run] = useAction();
  const list = devices.value ?? [];
  const nameOf = (device: Device): string => device.name || t("devices.unknown");

  useEffect(() => {
    if (!shown) return;
    const poll = setInterval(devices.reload, POLL);
    const expiry = setTimeout(() => show(undefined), (shown.seconds ?? 0) * 1000);
    return () => {
      clearInterval(poll);
      clearTimeout(expiry);
    };
  }, [shown]);
  useEffect(() => {
    if (!shown) return;
    show(undefined);
    toast(t("devices.added"));
    refreshMeSoon();
  }, [list.map(({ id }) => id).join()]);

  async function remove({ id }: Device): Promise<void> {
    if (id === profile.device) await signOut();
    else await request(["me", "devices", id], { method: "DELETE" }).finally(devices.reload);
  }

  return (
    <section class="card stack" aria-label={t("devices.title")}>
      <h2>{t("devices.title")}</h2>
      {devices.error && !shown && <p class="note bad">{translateReason(devices.error.reason)}</p>}
      <ul class="list">
        {list.map((device) => (
          <li key={device.id} class="spread">
            <span>
              <b>{nameOf(device)}</b>
              <small>
                {device.id === profile.device
                  ? t("devices.this")
                  : t("devices.seen", { date: dateOf(device.seen) })}
              </small>
            </span>
            <button type="button" disabled={isBusy} onClick={() => setUnwanted(device)}>
              {t("devices.sign-out")}
            </button>
          </li>
        ))}
      </ul>
      {!profile.banned && (
        <div class="choices">
          <button
            type="button"
            class="primary"
            disabled={isBusy || !devices.value}
            onClick={() => run(async () => show(await newCode("pairings")))}
          >
            <Icon name="plus" /> {t("devices.add")}
          </button>
          <a class="button" href={url("pair")}>
            {t("have-code")}
          </a>
        </div>
      )}
      {shown && <PairingCode code={shown.code} onClose={() => show(undefined)} />}
      {unwanted && (
        <Confirm
          title={t("devices.sign-out-of", { name: nameOf(unwanted) })}
          text={t("devices.sign-out-means")}
          warning={list.length === 1 && !profile.has_recovery ? t("devices.last") : undefined}
          action={t("devices.sign-out")}
          onConfirm={() => run(() => remove(unwanted))}
          onClose={() => setUnwanted(undefined)}
        />
      )}
    </section>
  );
}

function PairingCode({ code, onClose }: { code: string; onClose: () => void }): JSX.Element {
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return (
    <Dialog title={t("devices.add")} class="pairing" onClose={onClose}>
      <QrCode text={linkTo(code)} label={t("devices.qr")} />
      <p>{t("devices.scan", { address: url("pair") })}</p>
      <output class="pairing-code" aria-label={t("pair.code")}>
        {code.match(/.../g)?.join("-")}
      </output>
      <small>{t("devices.once")}</small>
      {isLocal && <p class="note">{t("devices.local")}</p>}
    </Dialog>
  );
}

export function Recovery({ profile }: { profile: Me }): JSX.Element {
  const [link, setLink] = useState<string>();
  const [isAsking, setAsking] = useState(false);
  const [isBusy, run] = useAction();
  const make = (): void =>
    run(async () => {
      setLink(linkTo((await newCode("recovery")).code));
      await refreshMe();
    });
  const save = (): void =>
    download("plansza-recovery.txt", new Blob([`${t("recovery.file")}\n${link}\n`]));

  return (
    <section class="card stack" aria-label={t("recovery.title")}>
      <h2>{t("recovery.title")}</h2>
      <p>{t("recovery.means")}</p>
      {link ? (
        <>
          <Copyable label={t("recovery.shown-once")} text={link} />
          <button type="button" onClick={save}>
            <Icon name="download" /> {t("recovery.save")}
          </button>
        </>
      ) : (
        <button
          type="button"
          disabled={isBusy}
          onClick={profile.has_recovery ? () => setAsking(true) : make}
        >
          <Icon name="key" /> {t(profile.has_recovery ? "recovery.replace" : "recovery.make")}
        </button>
      )}
      {isAsking && (
        <Confirm
          title={t("recovery.replace")}
          text={t("recovery.replace-means")}
          action={t("recovery.replace-yes")}
          onConfirm={make}
          onClose={() => setAsking(false)}
        />
      )}
    </section>
  );
}
