import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { navigate, url } from "../../browser/router";
import type { Draft } from "../../generated/server";
import { t, translateReason } from "../../i18n";
import { ApiError, api, formOf } from "../../net/api";
import { restoreGame, startGame } from "../../sessions/start";
import { Dialog } from "../../ui/dialog";
import {
  DropZone,
  droppedFiles,
  FileButton,
  Problems,
  readFile,
  readLevelFile,
} from "../../ui/files";
import { Icon } from "../../ui/icon";

const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;

/** The ways to open a game from elsewhere: its ID, a save file, or level files. */
export function OpenFromElsewhere(): JSX.Element {
  const [failure, setFailure] = useState<ApiError>();
  const report = (work: Promise<void>): Promise<void> =>
    work.catch((thrown) => setFailure(ApiError.from(thrown)));

  const openDropped = async (dropped: DataTransfer): Promise<void> => open(droppedFiles(dropped));

  return (
    <section class="card stack" aria-label={t("front.bring")}>
      <h2>{t("front.bring")}</h2>
      <p class="muted">{t("front.bring-lead")}</p>
      <IdBox />
      <div class="row">
        <FileButton onFiles={([file]) => file && report(readFile(file).then(restoreGame))}>
          <Icon name="upload" /> {t("menu.restore")}
        </FileButton>
        <FileButton multiple onFiles={(files) => report(open(files))}>
          <Icon name="upload" /> {t("front.own")}
        </FileButton>
      </div>
      <DropZone label={t("front.drop")} onDrop={(dropped) => report(openDropped(dropped))} />
      {failure && (
        <Dialog title={t("front.unplayable")} onClose={() => setFailure(undefined)}>
          <p>{translateReason(failure.reason)}</p>
          {failure.reason.files?.map(
            ({ name, errors }) =>
              errors.length > 0 && (
                <div key={name}>
                  <h3>{name}</h3>
                  <Problems of={errors} />
                </div>
              ),
          )}
        </Dialog>
      )}
    </section>
  );
}

async function open(files: File[]): Promise<void> {
  const [first] = files;
  if (!first) return;
  if (/\.json$/i.test(first.name)) return restoreGame(await readFile(first));
  const body = formOf(await Promise.all(files.map(readLevelFile)));
  const { id } = await api<Draft>(["drafts"], { body });
  await startGame({ draft: id });
}

function IdBox(): JSX.Element {
  const [typed, setTyped] = useState("");
  const [error, setError] = useState("");

  // People paste the ID with spaces around it, or the whole link.
  async function resume(): Promise<void> {
    const id = UUID.exec(typed)?.[0].toLowerCase();
    if (!id) return setError(t("front.not-an-id"));
    try {
      await api(["sessions", id]);
      navigate(url("play", id));
    } catch (thrown) {
      setError(translateReason(ApiError.from(thrown).reason));
    }
  }

  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        resume();
      }}
    >
      <div class="row tight">
        <input
          class="grow"
          value={typed}
          aria-label={t("play.id")}
          placeholder={t("play.id")}
          aria-invalid={error !== ""}
          autocomplete="off"
          spellcheck={false}
          onInput={({ currentTarget }) => {
            setTyped(currentTarget.value);
            setError("");
          }}
        />
        <button type="submit">{t("front.open")}</button>
      </div>
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
    </form>
  );
}
