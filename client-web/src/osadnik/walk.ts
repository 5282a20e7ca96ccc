import type { Pos } from "../generated/engine";
import type { Seat } from "../play/seat";
import { beside, DIRS, isSame, type Osadnik, type Sight } from "./kinds";
import { t } from "./words";

/** Walks to a cell. Where there is no way, he is told why. */
export async function walkTo(at: Pos, { you }: Sight, seat: Seat<Osadnik>): Promise<void> {
  if (isSame(at, you.at) || (await seat.walk(at))) return;
  const dir = DIRS.find((side) => isSame(beside(you.at, side), at));
  if (dir) await seat.play({ do: "go", dir });
  else seat.refusal.value = { code: "no-way-there", args: {}, message: t("no-way") };
}
