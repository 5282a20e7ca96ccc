import type { JSX } from "preact";
import { t as common } from "../i18n";
import { DropZone } from "../ui/files";
import { useLoad } from "../ui/load";
import { Page, Pending } from "../ui/page";
import { current, Draft } from "./draft";
import { KeptDrafts, Leaving, openFile, Starters } from "./drafts";
import { latestDraft } from "./drawer";
import { Editor } from "./editor";
import { t } from "./words";
import "./styles/index.css";

export default function Workshop(): JSX.Element {
  const resumed = useLoad(resume, []);
  const draft = current.value;
  if (!draft && !resumed.value) return <Pending of={resumed} />;
  return (
    <>
      {draft ? <Editor key={draft} draft={draft} /> : <Welcome />}
      <DropZone label={t("welcome.drop")} onDrop={({ files }) => openFile(files[0])} />
      <Leaving />
    </>
  );
}

/** Where storage is forbidden there is nothing to resume, and the editor will say so. */
async function resume(): Promise<true> {
  const kept = current.peek() ? undefined : await latestDraft().catch(() => undefined);
  if (kept) current.value ??= new Draft(kept);
  return true;
}

function Welcome(): JSX.Element {
  return (
    <Page title={common("page.editor")}>
      <div class="stack welcome">
        <h1>{t("welcome.title")}</h1>
        <p>{t("welcome.lead")}</p>
        <Starters />
        <KeptDrafts />
      </div>
    </Page>
  );
}
