import { defineGame } from "../game";
import type { Dir, Move } from "../generated/osadnik";
import { OsadnikAnimator } from "./animator";
import { art } from "./art";
import { describeEvent, describeView } from "./describe";
import { pressByPad } from "./offers";
import { Controls, Hud, Legend, Notices, Panels } from "./panels";
import type { Osadnik } from "./view";
import { walkTo } from "./walk";

const go = (dir: Dir): Move => ({ do: "go", dir });
const WAIT: Move = { do: "wait" };

export default defineGame<Osadnik>({
  art,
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
  },
  pad: { left: go("left"), right: go("right"), up: go("up"), down: go("down"), y: WAIT },
  onPad: pressByPad,
  pace: 140,
  onCell: walkTo,
  Hud,
  Controls,
  Panels,
  Notices,
  Legend,
});
