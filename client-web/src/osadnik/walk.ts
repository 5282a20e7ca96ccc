import type { Controller } from "../controls/controller";
import type { Pos } from "../generated/engine";
import { contains, isSame } from "../net/view";
import { ordersOf } from "./orders";
import type { Osadnik, OsadnikView } from "./view";

/** Walks to a cell. Where there is no way, he is told why. */
export async function walkTo(
  at: Pos,
  { you, window }: OsadnikView,
  controller: Controller<Osadnik>,
): Promise<void> {
  if (isSame(at, you.at)) return;
  // A walk within the window starts at once, even on a slow line. An order knows longer ways.
  if (contains(window, ...at) && (await controller.walk(at))) return;
  ordersOf(controller).give({ task: "walk", to: at });
}
