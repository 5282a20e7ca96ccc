import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { NumberField, TextField } from "../../document/fields";
import type { Size } from "../../document/geometry";
import { MAX_SIDE } from "../../document/level-document";
import type { About } from "../../generated/engine";
import { translateReason } from "../../i18n";
import { Dialog } from "../../ui/dialog";
import { IconButton } from "../../ui/icon";
import type { EditorState } from "../editor-state";
import type { OpenDocument } from "../open-document";
import { t } from "../words";

const ANCHORS = ["0", "1", "2", "3", "4", "5", "6", "7", "8"] as const;

type TextKey = "author" | `${"title" | "hint" | "spoiler"}${"" | "_pl"}`;

/** What a level has besides its cells. */
export function LevelPanel({ editor }: { editor: EditorState }): JSX.Element {
  const { doc } = editor;
  const [game, { level }] = [editor.game.value, doc.revision.value];
  const [isResizing, setResizing] = useState(false);
  if (!level) return <NameFields doc={doc} />;

  const { about, width, height } = level;
  const set = (key: keyof About, value?: string | number): void =>
    doc.draw({ ...level, about: { ...about, [key]: value || null } }, key);
  const text = (key: TextKey): JSX.Element => (
    <TextField label={t(`about.${key}`)} value={about[key]} onValue={(value) => set(key, value)} />
  );
  const number = (key: "par" | "players" | "best"): JSX.Element => (
    <NumberField
      whole
      label={t(`about.${key}`)}
      value={about[key]}
      onValue={(value) => set(key, value)}
    />
  );

  return (
    <>
      <fieldset class="lockable" disabled={!doc.drawable}>
        {text("title")}
        {text("hint")}
        <IconButton
          captioned
          icon="expand"
          label={t("size.button", { width, height })}
          onClick={() => setResizing(true)}
        />
        <game.Settings {...editor.panelProps(level)} />
      </fieldset>
      <NameFields doc={doc} />
      <details>
        <summary>{t("about.more")}</summary>
        <fieldset class="stack" disabled={!doc.drawable}>
          {text("author")}
          <div class="pair">
            {number("par")}
            {number("players")}
          </div>
          {text("title_pl")}
          {text("hint_pl")}
        </fieldset>
      </details>
      <details>
        <summary>{t("about.puzzle")}</summary>
        <fieldset class="stack" disabled={!doc.drawable}>
          {text("spoiler")}
          {text("spoiler_pl")}
          {number("best")}
          <label class="check">
            <input
              type="checkbox"
              checked={about.free_undo}
              onChange={({ currentTarget }) =>
                doc.draw({ ...level, about: { ...about, free_undo: currentTarget.checked } })
              }
            />
            {t("about.free_undo")}
          </label>
        </fieldset>
      </details>
      {isResizing && (
        <Resize editor={editor} old={{ width, height }} onClose={() => setResizing(false)} />
      )}
    </>
  );
}

/** What the level would be published as. */
export function NameFields({ doc }: { doc: OpenDocument }): JSX.Element {
  const nameError = doc.nameError.value;
  return (
    <>
      <div class="pair">
        <TextField
          label={t("about.name")}
          value={doc.name.value}
          placeholder={doc.fileName}
          onValue={(name) => doc.rename("name", name)}
        />
        <TextField
          label={t("about.pack")}
          value={doc.pack.value}
          placeholder="default"
          onValue={(pack) => doc.rename("pack", pack)}
        />
      </div>
      {nameError && (
        <p class="error" role="alert">
          {translateReason(nameError)}
        </p>
      )}
    </>
  );
}

type ResizeProps = { editor: EditorState; old: Size; onClose: () => void };

function Resize({ editor, old, onClose }: ResizeProps): JSX.Element {
  const [size, setSize] = useState(old);
  const [anchor, setAnchor] = useState(0);

  function submit(event: Event): void {
    event.preventDefault();
    editor.resize(size, [(anchor % 3) / 2, Math.floor(anchor / 3) / 2]);
    onClose();
  }
  const side = (key: "width" | "height"): JSX.Element => (
    <label class="field">
      {t(`size.${key}`)}
      <input
        type="number"
        required
        min={1}
        max={MAX_SIDE}
        defaultValue={old[key]}
        onInput={({ currentTarget }) => setSize({ ...size, [key]: currentTarget.valueAsNumber })}
      />
    </label>
  );

  return (
    <Dialog title={t("size.title")} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <div class="pair">
          {side("width")}
          {side("height")}
        </div>
        <fieldset>
          <legend class="field">{t("size.anchor")}</legend>
          <div class="segments anchors">
            {ANCHORS.map((place, index) => (
              <label key={place} class={index === anchor ? "checked" : undefined}>
                <input
                  type="radio"
                  name="anchor"
                  checked={index === anchor}
                  onChange={() => setAnchor(index)}
                />
                {t(`size.at.${place}`)}
              </label>
            ))}
          </div>
        </fieldset>
        {(size.width < old.width || size.height < old.height) && <p>{t("size.cuts")}</p>}
        <button type="submit" class="primary">
          {t("size.title")}
        </button>
      </form>
    </Dialog>
  );
}
