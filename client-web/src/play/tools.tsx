import type { JSX } from "preact";
import type { Controller } from "../controls/controller";
import { MoveButton } from "../controls/move-button";
import { t } from "../i18n";
import { isSolo, mayRestart, type View } from "../net/view";
import { Icon, IconButton } from "../ui/icon";
import type { BoardOptions } from "./board-view";

type Props = {
  view: View;
  controller: Controller;
  options: BoardOptions;
  onRestart: () => void;
  /** Missing where there is no help to ask for. */
  onHint?: () => void;
  onSay: () => void;
};

/** The buttons under the board that every game has. */
export function Tools(props: Props): JSX.Element {
  const { view, controller, options, onRestart, onHint, onSay } = props;
  const { pointing } = options;
  return (
    <div class="tools">
      {isSolo(view) && !view.no_undo && (
        <MoveButton
          controller={controller}
          move="undo"
          label={t("play.undo")}
          class="quiet"
          disabled={!view.can_undo}
        >
          <Icon name="undo" /> {t("play.undo")}
        </MoveButton>
      )}
      <Tool
        icon="restart"
        label={t("play.restart")}
        onClick={onRestart}
        disabled={!mayRestart(view)}
      />
      {onHint && (
        <Tool
          icon="hint"
          label={t("play.hint")}
          onClick={onHint}
          disabled={view.status !== "playing"}
        />
      )}
      {view.players.length > 1 && (
        <>
          <Tool
            class="quiet point"
            icon="pin"
            label={t("play.point")}
            pressed={pointing.value}
            onClick={() => (pointing.value = !pointing.value)}
          />
          <Tool icon="say" label={t("say.title")} onClick={onSay} />
        </>
      )}
    </div>
  );
}

function Tool(props: Parameters<typeof IconButton>[0]): JSX.Element {
  return <IconButton class="quiet" captioned {...props} />;
}
