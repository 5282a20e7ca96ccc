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
import { Desk, TOOLS } from "./desk";
import type { Draft } from "./draft";
import { KeptDrafts, Starters } from "./drafts";
import { LevelPanel } from "./panels/level";
import { Chosen, Palette } from "./panels/palette";
import { ProblemList } from "./panels/problems";
import { TextPanel } from "./panels/text";
import { t } from "./words";

/** On a phone one shows at a time. With room, only the level and the text take turns. */
const TABS = ["palette", "level", "text", "problems"] as const;
type Tab = (typeof TABS)[number];

export function Editor({ draft }: { draft: Draft }): JSX.Element {
  const desk = useMemo(() => new Desk(draft), [draft]);
  const [tab, setTab] = useState<Tab>(draft.now.peek().sketch ? "palette" : "text");
  const [sought, setSought] = useState<Problem>();
  useEffect(() => draft.recheck(), [draft]);

  function show(problem: Problem): void {
    if (problem.at) desk.show(problem.at);
    if (problem.at && tab !== "text") return;
    setTab("text");
    setSought({ ...problem });
  }
  function choose(tab: Tab): void {
    setSought(undefined);
    setTab(tab);
  }

  return (
    <div class="workshop">
      <Heading draft={draft} />
      <main class={`showing-${tab}`}>
        <Tools desk={desk} />
        <div class="stage-of-work">
          <Alarms draft={draft} />
          <Board desk={desk} />
        </div>
        <Tabs draft={draft} tab={tab} onTab={choose} />
        <section class="panel palette" aria-label={t("tab.palette")}>
          <Palette desk={desk} />
          <Chosen desk={desk} />
        </section>
        {tab === "text" ? (
          <section class="panel text" aria-label={t("tab.text")}>
            <TextPanel draft={draft} sought={sought} />
          </section>
        ) : (
          <section class="panel level" aria-label={t("tab.level")}>
            <LevelPanel desk={desk} />
          </section>
        )}
        <section class="panel checks" aria-label={t("tab.problems")}>
          <ProblemList draft={draft} onChoose={show} />
        </section>
        <Actions draft={draft} onErrors={() => tab !== "text" && choose("problems")} />
      </main>
    </div>
  );
}

function save(draft: Draft): void {
  toastFailure(draft.file().then((file) => download(file.name, file)));
}

function Heading({ draft }: { draft: Draft }): JSX.Element {
  const [isChoosing, setChoosing] = useState(false);
  const title = draft.now.value.sketch?.about.title || draft.fileName;
  useTitle(title);
  return (
    <header class="bar">
      <Logo />
      <h1 class="grow">{title}</h1>
      <IconButton
        class="quiet"
        icon="undo"
        label={t("tool.undo")}
        disabled={draft.past.value.length === 0}
        onClick={() => draft.undo()}
      />
      <IconButton
        class="quiet"
        icon="redo"
        label={t("tool.redo")}
        disabled={draft.future.value.length === 0}
        onClick={() => draft.redo()}
      />
      <button type="button" class="quiet" onClick={() => save(draft)}>
        <Icon name="download" /> <span class="wide-only">{t("drafts.download")}</span>
      </button>
      <button type="button" class="quiet" onClick={() => setChoosing(true)}>
        <Icon name="folder" /> <span class="wide-only">{t("drafts.title")}</span>
      </button>
      <span class="row tight roomy-only">
        <Preferences />
      </span>
      {isChoosing && (
        <Dialog title={t("drafts.title")} onClose={() => setChoosing(false)}>
          <Starters />
          <KeptDrafts />
        </Dialog>
      )}
    </header>
  );
}

function Tools({ desk }: { desk: Desk }): JSX.Element {
  return (
    <fieldset class="toolbox" aria-label={t("tool.title")}>
      {TOOLS.map((tool) => (
        <button
          key={tool}
          type="button"
          class="square"
          aria-label={t(`tool.${tool}`)}
          title={`${t(`tool.${tool}`)} (${TOOL_KEYS[tool]})`}
          aria-keyshortcuts={TOOL_KEYS[tool]}
          aria-pressed={tool === desk.tool.value}
          onClick={() => desk.take(tool)}
        >
          <Icon name={tool === "brush" ? "pencil" : tool} />
        </button>
      ))}
    </fieldset>
  );
}

function Tabs({
  draft,
  tab,
  onTab,
}: {
  draft: Draft;
  tab: Tab;
  onTab: (tab: Tab) => void;
}): JSX.Element {
  const { errors = [], warnings = [] } = draft.report.value ?? {};
  const count = errors.length + warnings.length;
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

/** Whatever puts the author's work at risk. */
function Alarms({ draft }: { draft: Draft }): JSX.Element {
  const trouble = draft.trouble.value;
  const { text } = draft.now.value;
  return (
    <div class="alarms" role="alert">
      {draft.storage.value === "failed" && (
        <p class="spread">
          {t("drafts.unsaved")}
          <IconButton
            captioned
            icon="download"
            label={t("drafts.download")}
            onClick={() => save(draft)}
          />
        </p>
      )}
      {trouble && (
        <p>
          {translateReason(trouble)} {draft.storage.value !== "failed" && t("drafts.kept")}
        </p>
      )}
      {text.includes("\ufffd") && <p>{t("drafts.garbled")}</p>}
    </div>
  );
}
