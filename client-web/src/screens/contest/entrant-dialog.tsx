// What the organiser can do to one entrant.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { spaced, t } from "../../contests/words";
import type { ContestView, Handover, Standing } from "../../generated/server";
import { api, request } from "../../net/api";
import { Confirm, Dialog } from "../../ui/dialog";
import { Icon } from "../../ui/icon";
import { toastFailure, useAction } from "../../ui/load";
import { nameOfEntrant } from "./grid";

type Props = { contest: ContestView; id?: string; onClose: () => void };

/** Nothing, unless the contest has an entrant with this ID. */
export function EntrantDialog({ contest, id, onClose }: Props): JSX.Element | null {
  const entrant = contest.standings.find((each) => each.id === id);
  return entrant ? <Actions key={id} code={contest.code} {...{ entrant, onClose }} /> : null;
}

type ActionsProps = { code: string; entrant: Standing; onClose: () => void };

function Actions({ code, entrant, onClose }: ActionsProps): JSX.Element {
  const [nickname, setNickname] = useState(entrant.nickname);
  const [handover, setHandover] = useState<Handover>();
  const [isRemoving, setRemoving] = useState(false);
  const [isBusy, run] = useAction();
  const path = ["contests", code, "entrants", entrant.id];
  const name = nameOfEntrant(entrant);

  function rename(event: Event): void {
    event.preventDefault();
    run(() => request(path, { method: "PATCH", json: { nickname } }).then(onClose));
  }
  function handOver(): void {
    run(async () => setHandover(await api([...path, "handover"], { method: "POST" })));
  }

  if (isRemoving) {
    return (
      <Confirm
        title={t("entrant.remove")}
        text={t("entrant.remove-means", { name })}
        action={t("entrant.remove")}
        onConfirm={() => toastFailure(request(path, { method: "DELETE" }))}
        onClose={onClose}
      />
    );
  }
  if (handover) {
    return (
      <Dialog key="handover" title={name} onClose={onClose}>
        <p>{t("handover.means", { minutes: handover.seconds / 60 })}</p>
        <details>
          <summary>{t("handover.show")}</summary>
          <b class="contest-code" data-testid="handover">
            {spaced(handover.code)}
          </b>
        </details>
      </Dialog>
    );
  }
  return (
    <Dialog title={name} onClose={onClose}>
      <form class="stack" onSubmit={rename}>
        <label class="field">
          {t("grid.name")}
          <input
            value={nickname}
            required
            maxLength={40}
            onInput={({ currentTarget }) => setNickname(currentTarget.value)}
          />
        </label>
        <button type="submit" disabled={isBusy}>
          <Icon name="pencil" /> {t("entrant.rename")}
        </button>
      </form>
      <button type="button" disabled={isBusy} onClick={handOver}>
        <Icon name="key" /> {t("handover.give")}
      </button>
      <button type="button" class="danger" onClick={() => setRemoving(true)}>
        <Icon name="trash" /> {t("entrant.remove")}
      </button>
    </Dialog>
  );
}
