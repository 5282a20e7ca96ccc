// Showing an address so that another device can open it.

import type { ComponentChildren, JSX } from "preact";
import { url } from "../browser/router";
import { t } from "../i18n";
import { Copyable } from "../ui/copy";
import { Dialog } from "../ui/dialog";
import { QrCode } from "../ui/qr-code";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

type Props = { link: string; qrLabel: string; children: ComponentChildren };

/** A link's QR code, with an explanation beside it. */
export function ScanToOpen({ link, qrLabel, children }: Props): JSX.Element {
  return (
    <>
      <div class="scan-to-open">
        <QrCode text={link} label={qrLabel} />
        <div class="stack">{children}</div>
      </div>
      {LOOPBACK.includes(location.hostname) && <small>{t("invite.loopback")}</small>}
    </>
  );
}

/** The only place in a game's screen that shows its secret ID, since the screen may be shared. */
export function GameIdDialog({ id, onClose }: { id: string; onClose: () => void }): JSX.Element {
  return (
    <Dialog title={t("play.id")} onClose={onClose}>
      <ScanToOpen link={url("play", id)} qrLabel={t("play.id-qr")}>
        <p>{t("play.id-scan")}</p>
        <b>{t("play.id-secret")}</b>
      </ScanToOpen>
      <Copyable label={t("play.id")} text={id} />
    </Dialog>
  );
}
