import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { About, Pos, Sketch } from "../../generated/engine";
import { translateReason } from "../../i18n";
import { Dialog } from "../../ui/dialog";
import { IconButton } from "../../ui/icon";
import type { Desk } from "../desk";
import type { Draft } from "../draft";
import { MAX_SIDE, resized } from "../edit";
import type { KitProps } from "../kits/kit";
import { t } from "../words";
import { NumberField, TextField } from "./fields";

const ANCHORS = ["0", "1", "2", "3", "4", "5", "6", "7", "8"] as const;

/** What a level has besides its cells. */
export function LevelPanel({ desk }: { desk: Desk }): JSX.Element {
  const { draft } = desk;
  const [kit, { sketch }] = [desk.kit.value, draft.now.value];
  const [isResizing, setResizing] = useState(false);
  if (!sketch) return <Naming draft={draft} />;

  const { about, width, height } = sketch;
  const set = (key: keyof About, value?: string | number): void =>
    draft.draw({ ...sketch, about: { ...about, [key]: value || null } }, key);
  const text = (key: "title" | "hint" | "title_pl" | "hint_pl" | "author"): JSX.Element => (
    <TextField label={t(`about.${key}`)} value={about[key]} onValue={(value) => set(key, value)} />
  );
  const number = (key: "par" | "players"): JSX.Element => (
    <NumberField
      whole
      label={t(`about.${key}`)}
      value={about[key]}
      onValue={(value) => set(key, value)}
    />
  );

  return (
    <>
      {text("title")}
      {text("hint")}
      <IconButton
        captioned
        icon="expand"
        label={t("size.button", { width, height })}
        onClick={() => setResizing(true)}
      />
      <kit.Settings desk={desk} sketch={sketch} />
      <Naming draft={draft} />
      <details>
        <summary>{t("about.more")}</summary>
        <div class="stack">
          {text("author")}
          <div class="pair">
            {number("par")}
            {number("players")}
          </div>
          {text("title_pl")}
          {text("hint_pl")}
        </div>
      </details>
      {isResizing && <Resize desk={desk} sketch={sketch} onClose={() => setResizing(false)} />}
    </>
  );
}

/** What the level would be published as. */
export function Naming({ draft }: { draft: Draft }): JSX.Element {
  const misnamed = draft.misnamed.value;
  return (
    <>
      <div class="pair">
        <TextField
          label={t("about.name")}
          value={draft.name.value}
          placeholder={draft.fileName}
          onValue={(name) => draft.rename("name", name)}
        />
        <TextField
          label={t("about.pack")}
          value={draft.pack.value}
          placeholder="default"
          onValue={(pack) => draft.rename("pack", pack)}
        />
      </div>
      {misnamed && (
        <p class="error" role="alert">
          {translateReason(misnamed)}
        </p>
      )}
    </>
  );
}

function Resize({ desk, sketch, onClose }: KitProps & { onClose: () => void }): JSX.Element {
  const [size, setSize] = useState<Pick<Sketch, "width" | "height">>(sketch);
  const [anchor, setAnchor] = useState(0);

  function submit(event: Event): void {
    event.preventDefault();
    const share: Pos = [(anchor % 3) / 2, Math.floor(anchor / 3) / 2];
    desk.take(desk.tool.peek());
    desk.draft.draw(resized(sketch, [size.width, size.height], share, desk.kit.peek().art.blank));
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
        defaultValue={sketch[key]}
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
        {(size.width < sketch.width || size.height < sketch.height) && <p>{t("size.cuts")}</p>}
        <button type="submit" class="primary">
          {t("size.title")}
        </button>
      </form>
    </Dialog>
  );
}
