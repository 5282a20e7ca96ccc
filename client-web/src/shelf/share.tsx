import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ScanToOpen } from "../play/share";
import { Copyable } from "../ui/copy";
import { Dialog } from "../ui/dialog";
import { IconButton } from "../ui/icon";
import { t } from "./words";

/** Shows a page's link and its QR code. */
export function ShareButton({ link }: { link: string }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton captioned icon="people" label={t("share.title")} onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title={t("share.title")} onClose={() => setOpen(false)}>
          <ScanToOpen link={link} qrLabel={t("share.qr")}>
            <p>{t("share.means")}</p>
          </ScanToOpen>
          <Copyable label={t("share.link")} text={link} />
        </Dialog>
      )}
    </>
  );
}
