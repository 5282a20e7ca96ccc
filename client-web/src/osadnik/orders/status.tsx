import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { translateReason } from "../../i18n";
import { Icon } from "../../ui/icon";
import { labelOf } from "../words";
import type { Props } from "./gold-button";
import { ordersOf } from "./orders";
import { nameOfOrder, t } from "./words";

/** How far an order has got, or why it has stopped. */
export function OrderStatus({ view, controller }: Props): JSX.Element | null {
  const orders = ordersOf(controller);
  const current = orders.current.value;
  useLayoutEffect(() => {
    if (orders.current.peek()?.round !== view.round) orders.close();
  }, [orders, view.round]);
  if (!current || view.status !== "playing") return null;
  const { order, done, total, doing, isRunning, stop } = current;
  const close = (): void => {
    orders.stop();
    orders.close();
  };
  return (
    <section class="order-status" aria-label={t("order")}>
      <div>
        <b>{nameOfOrder(order)}</b> {total > 1 && <small>{t("progress", { done, total })}</small>}
        <progress
          max={total || 1}
          value={total || !isRunning ? done : undefined}
          aria-label={t("order")}
        />
        {isRunning && <small>{doing ? labelOf({ verb: doing }) : t("planning")}</small>}
        <small role="status" class={stop && "order-stop"}>
          {!isRunning && (stop ? translateReason(stop) : t("stopped"))}
        </small>
      </div>
      <button
        type="button"
        class="square"
        aria-label={t("go-on")}
        title={t("go-on")}
        disabled={isRunning}
        onClick={() => orders.resume()}
      >
        <Icon name="play" />
      </button>
      <button
        type="button"
        class="square"
        aria-label={t("cancel")}
        title={t("cancel")}
        onClick={close}
      >
        <Icon name="close" />
      </button>
    </section>
  );
}
