import type { JSX } from "preact";
import { Drawing } from "../../board/drawing";
import type { Order, Plan } from "../../generated/osadnik";
import { translateReason } from "../../i18n";
import { Icon } from "../../ui/icon";
import { spriteOfVerb } from "../art";
import { amountOf, listOf } from "../words";
import type { Props } from "./gold-button";
import { ordersOf } from "./orders";
import { nameOfStep, t } from "./words";

/** The server takes no larger count. */
const MOST_TIMES = 100;

/** What the proposed order would take. Its buttons stay in place while the plan changes. */
export function OrderSheet({
  controller,
  onDone,
}: Props & { onDone?: () => void }): JSX.Element | null {
  const orders = ordersOf(controller);
  const proposal = orders.proposal.value;
  if (!proposal) return null;
  const { order, plan } = proposal;
  const start = (): void => {
    orders.confirm();
    onDone?.();
  };
  return (
    <div class="order-sheet">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div class="order-takes" role="status" tabIndex={0}>
        {plan ? <Takes plan={plan} /> : <p class="muted">{t("planning")}</p>}
      </div>
      <div class="order-buttons">
        {order.task === "make" && (
          <Times order={order} onChange={(it) => orders.propose(it)} onEnter={start} />
        )}
        <button type="button" class="primary" disabled={plan?.turns === 0} onClick={start}>
          {t("start")}
        </button>
      </div>
    </div>
  );
}

function Takes({ plan }: { plan: Plan }): JSX.Element {
  const { turns, steps, uses, done, total, partial, stop } = plan;
  return (
    <>
      {stop && (
        <p class="order-stop">
          {done > 0 && `${t("only-some", { done, total })} `}
          {translateReason(stop)}
        </p>
      )}
      {turns > 0 && (
        <p>
          <b>{t(partial ? "over-turns" : "about-turns", { count: turns })}</b>{" "}
          {uses.length > 0 && <small>{t("uses", { things: listOf(uses.map(amountOf)) })}</small>}
        </p>
      )}
      <ol>
        {steps.map((step) => (
          <li key={`${step.do}/${step.kind}`}>
            <Drawing sprite={spriteOfVerb(step.do)} size={20} /> {nameOfStep(step)}
          </li>
        ))}
      </ol>
    </>
  );
}

type TimesProps = {
  order: Extract<Order, { task: "make" }>;
  onChange: (order: Order) => void;
  onEnter: () => void;
};

function Times({ order, onChange, onEnter }: TimesProps): JSX.Element {
  const { times = 1 } = order;
  const set = (wanted: number): void => {
    if (wanted >= 1) onChange({ ...order, times: Math.min(Math.floor(wanted), MOST_TIMES) });
  };
  return (
    <>
      <button type="button" class="square" aria-label={t("fewer")} onClick={() => set(times - 1)}>
        <Icon name="minus" />
      </button>
      <input
        type="number"
        inputMode="numeric"
        min={1}
        max={MOST_TIMES}
        value={times}
        aria-label={t("times")}
        onInput={({ currentTarget }) => set(currentTarget.valueAsNumber)}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          onEnter();
        }}
      />
      <button type="button" class="square" aria-label={t("more")} onClick={() => set(times + 1)}>
        <Icon name="plus" />
      </button>
    </>
  );
}
