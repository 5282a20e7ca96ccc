import type { Controller } from "../controls/controller";
import type { Pos } from "../generated/engine";
import { ownReason } from "../net/reason";
import { isSame } from "../net/view";
import { beside, DIRS, type Osadnik, type OsadnikView } from "./view";

/** Walks to a cell. Where there is no way, he is told why. */
export async function walkTo(
  at: Pos,
  { you }: OsadnikView,
  controller: Controller<Osadnik>,
): Promise<void> {
  if (isSame(at, you.at) || (await controller.walk(at))) return;
  const dir = DIRS.find((side) => isSame(beside(you.at, side), at));
  if (dir) await controller.play({ do: "go", dir });
  else controller.refuse(ownReason("no-way-there"));
}
