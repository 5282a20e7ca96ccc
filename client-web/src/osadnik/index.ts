import { defineGame } from "../game";
import type { Dir, Move } from "../generated/osadnik";
import { OsadnikAnimator } from "./animator";
import { art, artIn } from "./art";
import { describeEvent, describeView } from "./describe";
import { Screen } from "./screen";
import { Legend, Notices } from "./screen/help";
import { PAUSE, pressByPad } from "./screen/keys";
import type { Osadnik } from "./view";
import { t } from "./words";

const go = (dir: Dir): Move => ({ do: "go", dir });
const WAIT: Move = { do: "wait" };

export default defineGame<Osadnik>({
  art,
  artOf: ({ year }) => artIn(year?.season),
  fillsCanvas: true,
  animator: () => new OsadnikAnimator(),
  describeEvent,
  describeView,
  keys: {
    ArrowLeft: go("left"),
    KeyA: go("left"),
    ArrowRight: go("right"),
    KeyD: go("right"),
    ArrowUp: go("up"),
    KeyW: go("up"),
    ArrowDown: go("down"),
    KeyS: go("down"),
    Space: WAIT,
    Period: WAIT,
    KeyX: { do: "strike" },
  },
  pad: { left: go("left"), right: go("right"), up: go("up"), down: go("down"), y: WAIT },
  onPad: pressByPad,
  pace: 140,
  pause: PAUSE,
  lossReason: ({ view: { year } }) => year?.cause && t(`year.lost.${year.cause}`),
  Screen,
  Notices,
  Legend,
});
