import type { Order, PlanStep } from "../../generated/osadnik";
import { translator } from "../../i18n";
import { t as game, labelOf } from "../words";
import type en from "./en.json";

export const t = translator<typeof en>("osadnik/orders");

export function nameOfOrder(order: Order): string {
  switch (order.task) {
    case "make":
    case "tend":
      return labelOf({ verb: order.recipe });
    case "work":
      return labelOf({ verb: order.move.do });
    case "build":
      return t(`build.${order.kind}`);
    case "walk":
      return labelOf({ verb: "go" });
    case "eat":
      return game("year.eat");
    case "sleep":
      return game("do.sleep");
    case "store":
      return game("year.store");
    default:
      return order.aim ? game(`aim.${order.aim}.name`) : t("goals");
  }
}

export function nameOfStep({ do: verb, kind, times }: PlanStep): string {
  const name = labelOf({ verb, kind });
  return times > 1 ? `${name}\u00a0×${times}` : name;
}
