// Starting a level, opening a file, and going back to an earlier draft.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Drawing } from "../board/drawing";
import { aboutGame } from "../games";
import type { GameKind } from "../generated/server";
import { language } from "../i18n";
import { Confirm } from "../ui/dialog";
import { FileButton } from "../ui/files";
import { Icon, IconButton } from "../ui/icon";
import { toastFailure, useLoad } from "../ui/load";
import { current, Draft } from "./draft";
import { discardDraft, type Kept, keptDrafts } from "./drawer";
import { KITS } from "./kits";
import { t } from "./words";

/** The change of draft that waits for a yes, because the open one could not be kept. */
const leaving = signal<(() => void) | undefined>(undefined);

async function switchTo(make: () => Draft | Promise<Draft>): Promise<void> {
  async function go(): Promise<void> {
    current.value = (await toastFailure(Promise.resolve(make()))) ?? current.peek();
  }
  if (current.peek()?.storage.peek() === "failed") leaving.value = go;
  else await go();
}

export async function openFile(file: File | undefined, pack?: string): Promise<void> {
  if (file) await switchTo(() => Draft.opened(file, pack));
}

export function Leaving(): JSX.Element | undefined {
  const go = leaving.value;
  return (
    go && (
      <Confirm
        title={t("drafts.leave")}
        text={t("drafts.leave-means")}
        action={t("drafts.leave-yes")}
        onConfirm={go}
        onClose={() => (leaving.value = undefined)}
      />
    )
  );
}

export function Starters(): JSX.Element {
  return (
    <>
      <div class="starters">
        {(Object.keys(KITS) as GameKind[]).map((game) => (
          <button
            key={game}
            type="button"
            aria-label={t("welcome.new", { game: aboutGame(game, "name") })}
            onClick={() => switchTo(() => Draft.drawn(game, KITS[game].starter()))}
          >
            <Drawing sprite={KITS[game].hero} size={64} />
            <b>{t("welcome.new", { game: aboutGame(game, "name") })}</b>
            <small>{aboutGame(game, "tagline")}</small>
          </button>
        ))}
      </div>
      <FileButton onFiles={([file]) => openFile(file)}>
        <Icon name="upload" /> {t("welcome.open")}
      </FileButton>
    </>
  );
}

export function KeptDrafts(): JSX.Element | null {
  const drafts = useLoad(keptDrafts, []);
  const [doomed, setDoomed] = useState<Kept>();
  const nameOf = ({ name, step }: Kept): string =>
    step.sketch?.about.title || name || t("untitled");
  const when = ({ saved }: Kept): string =>
    new Date(saved * 1000).toLocaleString(language.value, {
      dateStyle: "medium",
      timeStyle: "short",
    });

  async function discard({ id }: Kept): Promise<void> {
    await toastFailure(discardDraft(id));
    if (current.peek()?.id === id) current.value = undefined;
    drafts.reload();
  }

  if (!drafts.value?.length) return null;
  return (
    <section>
      <h3>{t("drafts.yours")}</h3>
      <ul class="list kept">
        {drafts.value.map((kept) => {
          const { game, sketch } = kept.step;
          const isOpen = kept.id === current.value?.id;
          return (
            <li key={kept.id} class="row tight">
              <Drawing sprite={KITS[game].hero} size={32} label={aboutGame(game, "name")} />
              <button
                type="button"
                class="plain grow"
                disabled={isOpen}
                onClick={() => switchTo(() => new Draft(kept))}
              >
                {nameOf(kept)}
                <small>
                  {sketch && `${sketch.width} × ${sketch.height} · `}
                  {isOpen ? t("drafts.open-now") : when(kept)}
                </small>
              </button>
              <IconButton
                icon="trash"
                class="quiet"
                label={t("drafts.discard", { name: nameOf(kept) })}
                onClick={() => setDoomed(kept)}
              />
            </li>
          );
        })}
      </ul>
      {doomed && (
        <Confirm
          title={t("drafts.discard", { name: nameOf(doomed) })}
          text={t("drafts.discard-means")}
          action={t("drafts.discard-yes")}
          onConfirm={() => discard(doomed)}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </section>
  );
}
