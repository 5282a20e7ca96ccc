import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Problem } from "../generated/engine";
import { translateReason } from "../i18n";
import { Dialog } from "../ui/dialog";
import { download } from "../ui/files";
import { Icon, IconButton } from "../ui/icon";
import { toastFailure } from "../ui/load";
import { Logo, Preferences, useTitle } from "../ui/page";
import { Actions } from "./actions";
import { Board } from "./board";
import { TOOL_KEYS } from "./board/input";
import { NewDocumentButtons, StoredDocuments } from "./documents";
import { EditorState, TOOLS } from "./editor-state";
import type { OpenDocument } from "./open-document";
import { LevelPanel } from "./panels/level";
import { CursorPanel, Palette } from "./panels/palette";
import { ProblemList } from "./panels/problems";
import { TextPanel } from "./panels/text";
import { t } from "./words";

/** On a phone one shows at a time. On a wide screen only "level" and "text" share a place. */
const TABS = ["palette", "level", "text", "problems"] as const;
type Tab = (typeof TABS)[number];

export function Editor({ doc }: { doc: OpenDocument }): JSX.Element {
  const editor = useMemo(() => new EditorState(doc), [doc]);
  const [tab, setTab] = useState<Tab>(doc.revision.peek().level ? "palette" : "text");
  const [caretTarget, setCaretTarget] = useState<Problem>();
  useEffect(() => doc.recheck(), [doc]);

  function show(problem: Problem): void {
    if (problem.at) editor.goTo(problem.at);
    if (problem.at && tab !== "text") return;
    setTab("text");
    setCaretTarget({ ...problem });
  }
  function choose(tab: Tab): void {
    setCaretTarget(undefined);
    setTab(tab);
  }

  return (
    <div class="workshop">
      <Heading doc={doc} />
      <main class={`showing-${tab}`}>
        <Tools editor={editor} />
        <div class="board-column">
          <Alerts doc={doc} />
          <Board editor={editor} />
        </div>
        <Tabs doc={doc} tab={tab} onTab={choose} />
        <section class="panel palette" aria-label={t("tab.palette")}>
          <Palette editor={editor} />
          <CursorPanel editor={editor} />
        </section>
        {tab === "text" ? (
          <section class="panel text" aria-label={t("tab.text")}>
            <TextPanel doc={doc} caretTarget={caretTarget} />
          </section>
        ) : (
          <section class="panel level" aria-label={t("tab.level")}>
            <LevelPanel editor={editor} />
          </section>
        )}
        <section class="panel checks" aria-label={t("tab.problems")}>
          <ProblemList doc={doc} onChoose={show} />
        </section>
        <Actions doc={doc} onErrors={() => tab !== "text" && choose("problems")} />
      </main>
    </div>
  );
}

function downloadFile(doc: OpenDocument): void {
  toastFailure(doc.file().then((file) => download(file.name, file)));
}

function Heading({ doc }: { doc: OpenDocument }): JSX.Element {
  const [isChoosing, setChoosing] = useState(false);
  const title = doc.revision.value.level?.about.title || doc.fileName;
  useTitle(title);
  return (
    <header class="bar">
      <Logo />
      <h1 class="grow">{title}</h1>
      <IconButton
        class="quiet"
        icon="undo"
        label={t("tool.undo")}
        disabled={doc.past.value.length === 0}
        onClick={() => doc.undo()}
      />
      <IconButton
        class="quiet"
        icon="redo"
        label={t("tool.redo")}
        disabled={doc.future.value.length === 0}
        onClick={() => doc.redo()}
      />
      <button type="button" class="quiet" onClick={() => downloadFile(doc)}>
        <Icon name="download" /> <span class="wide-only">{t("documents.download")}</span>
      </button>
      <button type="button" class="quiet" onClick={() => setChoosing(true)}>
        <Icon name="folder" /> <span class="wide-only">{t("documents.title")}</span>
      </button>
      <span class="row tight roomy-only">
        <Preferences />
      </span>
      {isChoosing && (
        <Dialog title={t("documents.title")} onClose={() => setChoosing(false)}>
          <NewDocumentButtons />
          <StoredDocuments />
        </Dialog>
      )}
    </header>
  );
}

function Tools({ editor }: { editor: EditorState }): JSX.Element {
  return (
    <fieldset class="tool-buttons" aria-label={t("tool.title")}>
      {TOOLS.map((tool) => (
        <button
          key={tool}
          type="button"
          class="square"
          aria-label={t(`tool.${tool}`)}
          title={`${t(`tool.${tool}`)} (${TOOL_KEYS[tool]})`}
          aria-keyshortcuts={TOOL_KEYS[tool]}
          aria-pressed={tool === editor.tool.value}
          onClick={() => editor.selectTool(tool)}
        >
          <Icon name={tool === "brush" ? "pencil" : tool} />
        </button>
      ))}
    </fieldset>
  );
}

function Tabs({
  doc,
  tab,
  onTab,
}: {
  doc: OpenDocument;
  tab: Tab;
  onTab: (tab: Tab) => void;
}): JSX.Element {
  const { errors = [], warnings = [] } = doc.report.value ?? {};
  const count = errors.length + warnings.length + Number(doc.outdatedPar !== undefined);
  return (
    <fieldset class="tabs" aria-label={t("tab.title")}>
      {TABS.map((each) => (
        <button
          key={each}
          type="button"
          class={`quiet to-${each}`}
          aria-current={each === tab}
          onClick={() => onTab(each)}
        >
          {t(`tab.${each}`)}
          {each === "problems" && count > 0 && (
            <span class={errors.length > 0 ? "count bad" : "count"}>
              {count > 99 ? "99+" : count}
            </span>
          )}
        </button>
      ))}
    </fieldset>
  );
}

/** Warnings that the author's work is at risk. */
function Alerts({ doc }: { doc: OpenDocument }): JSX.Element {
  const serverError = doc.serverError.value;
  const { text } = doc.revision.value;
  return (
    <div class="alerts" role="alert">
      {doc.storage.value === "failed" && (
        <p class="spread">
          {t("documents.unsaved")}
          <IconButton
            captioned
            icon="download"
            label={t("documents.download")}
            onClick={() => downloadFile(doc)}
          />
        </p>
      )}
      {serverError && (
        <p>
          {translateReason(serverError)} {doc.storage.value !== "failed" && t("documents.kept")}
        </p>
      )}
      {text.includes("\ufffd") && <p>{t("documents.garbled")}</p>}
    </div>
  );
}
