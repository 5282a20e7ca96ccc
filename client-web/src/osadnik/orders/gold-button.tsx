import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Drawing } from "../../board/drawing";
import type { Controller } from "../../controls/controller";
import type { Plan } from "../../generated/osadnik";
import { translateReason } from "../../i18n";
import { Icon } from "../../ui/icon";
import { spriteOf, spriteOfVerb } from "../art";
import type { Osadnik, OsadnikView } from "../view";
import { t as game } from "../words";
import { ordersOf } from "./orders";
import { nameOfStep, t } from "./words";

export type Props = { view: OsadnikView; controller: Controller<Osadnik> };

/** The fewest milliseconds between two questions about the next step. */
const RENEW = 400;

/** Does the next piece of work towards the goals or the pinned entry. It is always there. */
export function GoldButton({ view, controller }: Props): JSX.Element {
  const orders = ordersOf(controller);
  const plan = orders.next.value;
  const isMoving = controller.running.value !== undefined;
  const isOnline = controller.online.value;
  const askedAt = useRef(-Infinity);
  useEffect(() => {
    if (isMoving || !isOnline || view.status !== "playing") return;
    const renew = (): void => {
      askedAt.current = performance.now();
      orders.renewNext();
    };
    const timer = setTimeout(renew, askedAt.current + RENEW - performance.now());
    return () => clearTimeout(timer);
  }, [orders, view, isMoving, isOnline, orders.pinned.value]);

  const step = plan?.steps[0];
  const [title, note] = wordsFor(plan);
  return (
    <button
      type="button"
      class="gold-button primary"
      title={`${title} ${note}`}
      aria-busy={orders.running.value?.task === "next"}
      aria-disabled={plan && !step}
      disabled={view.status !== "playing"}
      onClick={() => orders.give({ task: "next", aim: orders.pinned.peek() })}
    >
      {step && step.do !== "go" && step.do !== "wait" ? (
        <Drawing sprite={step.kind ? spriteOf(step.kind) : spriteOfVerb(step.do)} size={32} />
      ) : (
        <Icon name={step ? (step.do === "go" ? "map" : "wait") : "star"} />
      )}
      <span>
        <b>{title}</b> <small>{note}</small>
      </span>
    </button>
  );
}

function wordsFor(plan?: Plan): [title: string, note: string] {
  if (!plan) return [t("next-step"), ""];
  const [step] = plan.steps;
  const purpose = plan.aim ? game(`aim.${plan.aim}.name`) : "";
  if (!step) return [purpose || t("next-step"), plan.stop ? translateReason(plan.stop) : ""];
  const turns = t("turns", { count: plan.turns });
  const title = step.do === "go" ? t("explore") : nameOfStep(step);
  return [title, purpose ? `${purpose} · ${turns}` : turns];
}
