import { defineGame } from "../game";
import type { Pos } from "../generated/engine";
import type { Dir, Move } from "../generated/osadnik";
import type { Seat } from "../play/seat";
import { art } from "./art";
import { beside, DIRS, distance, isSame, type Osadnik, type Sight } from "./kinds";
import { pressByPad } from "./offers";
import { Controls, Hud, Legend, Panels } from "./panels";
import { LandShow } from "./show";
import { describe, tell } from "./tell";
import { t } from "./words";

const go = (dir: Dir): Move => ({ do: "go", dir });
const WAIT: Move = { do: "wait" };

/** Walks to a cell. Where there is no way, he is told why. */
async function onCell(at: Pos, { you }: Sight, seat: Seat<Osadnik>): Promise<void> {
  if (distance(at, you.at) === 0 || (await seat.walk(at))) return;
  const dir = DIRS.find((side) => isSame(beside(you.at, side), at));
  if (dir) await seat.play(go(dir));
  else seat.refusal.value = { code: "no-way-there", args: {}, message: t("no-way") };
}

export default defineGame<Osadnik>({
  art,
  show: () => new LandShow(),
  tell,
  describe,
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
  onCell,
  Hud,
  Controls,
  Panels,
  Legend,
});
