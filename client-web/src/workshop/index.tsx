import type { JSX } from "preact";
import { t as common } from "../i18n";
import { DropZone } from "../ui/files";
import { toastFailure, useLoad } from "../ui/load";
import { Page, Pending } from "../ui/page";
import { ConfirmSwitch, NewDocumentButtons, openDropped, StoredDocuments } from "./documents";
import { Editor } from "./editor";
import { syncNow } from "./follow-profile";
import { OpenDocument, openDocument } from "./open-document";
import { lastOpenDocument } from "./storage";
import { t } from "./words";
import "./styles/index.css";

export default function Workshop(): JSX.Element {
  const resumed = useLoad(resume, []);
  const doc = openDocument.value;
  if (!doc && !resumed.value) return <Pending of={resumed} />;
  return (
    <>
      {doc ? <Editor key={doc} doc={doc} /> : <Welcome />}
      <DropZone
        label={t("welcome.drop")}
        onDrop={(dropped) => toastFailure(openDropped(dropped))}
      />
      <ConfirmSwitch />
    </>
  );
}

/** If storage is forbidden there is nothing to resume. The editor says so at the first save. */
async function resume(): Promise<true> {
  const stored = openDocument.peek() ? undefined : await lastOpenDocument().catch(() => undefined);
  if (stored) openDocument.value ??= new OpenDocument(stored);
  syncNow();
  return true;
}

function Welcome(): JSX.Element {
  return (
    <Page title={common("page.editor")}>
      <div class="stack welcome">
        <h1>{t("welcome.title")}</h1>
        <p>{t("welcome.lead")}</p>
        <NewDocumentButtons />
        <StoredDocuments />
      </div>
    </Page>
  );
}
