import { computed, effect, signal } from "@preact/signals";
import { readForTab, writeForTab } from "../../browser/storage";
import type { Controller } from "../../controls/controller";
import type { OrderProgress, Pos, Reason } from "../../generated/engine";
import type { AimId, Choice, Order, Plan, PlanEdge, Verb } from "../../generated/osadnik";
import type { Osadnik, OsadnikView } from "../view";

/** A long order that is being carried out, or that has stopped and can be taken up again. */
export type Current = {
  order: Order;
  /** The round in which it was given. */
  round?: number;
  done: number;
  /** 0 if the work can't be counted. */
  total: number;
  doing?: Verb;
  isRunning: boolean;
  /** Why it stopped, unless the player stopped it. */
  stop?: Reason;
};

/** What a tab keeps of its latest game's orders, so that a reload loses none. */
type Kept = { address: string; current?: Current; pinned?: AimId };

const KEPT = "orders";
/** These only say that the order is over. */
const ENDINGS = ["order-done", "game-over", "stale"];
/** These say that it was cut off, and nothing about the work. */
const CUT_OFF = ["run-stopped", "not-sent"];

const byController = new WeakMap<Controller<Osadnik>, Orders>();

export function ordersOf(controller: Controller<Osadnik>): Orders {
  const orders = byController.get(controller) ?? new Orders(controller);
  byController.set(controller, orders);
  return orders;
}

/** One player's orders: the one he is thinking of, the one at work, and the gold button's. */
export class Orders {
  readonly proposal = signal<{ order: Order; plan?: Plan } | undefined>(undefined);
  readonly current = signal<Current | undefined>(undefined);
  readonly pinned = signal<AimId | undefined>(undefined);
  /** What the gold button would do. */
  readonly next = signal<Plan | undefined>(undefined);
  /** The segments that the proposal or the current order is yet to place. */
  readonly ghosts = computed(
    () => this.proposal.value?.plan?.edges ?? (this.current.value ? this.unbuilt.value : []),
  );
  /** The order that he is carrying out, long or short. */
  readonly running = computed(
    () =>
      this.errand.value ?? (this.current.value?.isRunning ? this.current.value.order : undefined),
  );

  /** A short order. It leaves the current one waiting, so that a house goes on after a night. */
  private readonly errand = signal<Order | undefined>(undefined);
  private readonly unbuilt = signal<PlanEdge[]>([]);
  private known = { view: {}, choices: new Map<string, Promise<Choice[] | undefined>>() };
  private isPlanning = false;

  constructor(private readonly controller: Controller<Osadnik>) {
    const { address } = controller;
    const kept: Kept | null = JSON.parse(readForTab(KEPT) ?? "null");
    if (kept?.address === address) {
      this.pinned.value = kept.pinned;
      if (kept.current) this.show({ ...kept.current, isRunning: false });
    }
    effect(() => {
      const now: Kept = { address, current: this.current.value, pinned: this.pinned.value };
      writeForTab(KEPT, JSON.stringify(now));
    });
    controller.online.subscribe((isOnline) => isOnline && this.planProposal());
  }

  /** What can be done to a cell, or to an item. Nothing if the server can't be asked. */
  choices(at: Pos, item?: number): Promise<Choice[] | undefined> {
    const { view } = this.controller;
    if (this.known.view !== view) this.known = { view, choices: new Map() };
    const [{ choices }, key] = [this.known, `${at}/${item}`];
    const answer =
      choices.get(key) ??
      this.controller.ask({ type: "choices", at, item }).then((message) => {
        if (!message) choices.delete(key);
        return message?.choices as Choice[] | undefined;
      });
    choices.set(key, answer);
    return answer;
  }

  /** Shows what an order would take. Only one question is on the line at a time. */
  propose(order: Order): void {
    const shown = this.proposal.peek();
    const isAlike =
      shown?.order.task === "make" &&
      isSame(shown.order, { ...order, times: shown.order.times } as Order);
    this.proposal.value = { order, plan: isAlike ? shown.plan : undefined };
    this.planProposal();
  }

  confirm(): void {
    const proposal = this.proposal.peek();
    this.dismiss();
    if (proposal) this.give(proposal.order);
  }

  dismiss(): void {
    this.proposal.value = undefined;
  }

  /** Starts an order. Giving the one that is at work again does nothing, so a double tap is safe. */
  async give(order: Order): Promise<void> {
    const running = this.running.peek();
    if (running && this.controller.running.peek()?.isOrder && isSame(running, order)) return;
    await (isLong(order) ? this.work(order) : this.runErrand(order));
  }

  /** Takes up what is left of the order that has stopped. */
  resume(): void {
    const { order, done = 0 } = this.current.peek() ?? {};
    if (order) this.give("times" in order ? { ...order, times: (order.times ?? 1) - done } : order);
  }

  stop(): void {
    this.controller.stop();
  }

  /** Forgets the order that has stopped. */
  close(): void {
    this.current.value = undefined;
  }

  /** Asks what the gold button would do now. An entry that has been earned is unpinned. */
  async renewNext(): Promise<void> {
    const aim = this.pinned.peek();
    const plan = await this.plan({ task: "next", aim });
    if (!plan || aim !== this.pinned.peek()) return;
    if (aim && plan.stop?.code === "order-done") this.pinned.value = undefined;
    else this.next.value = plan;
  }

  private show(current: Current): void {
    const { order } = current;
    this.current.value = current;
    this.unbuilt.value = [];
    if (order.task !== "build") return;
    this.plan(order).then((plan) => {
      if (this.current.peek()?.order === order) this.unbuilt.value = plan?.edges ?? [];
    });
  }

  private async work(order: Order): Promise<void> {
    const { round } = this.controller.view;
    let own: Current = { order, round, done: 0, total: 0, isRunning: true };
    const update = (changes: Partial<Current>): void => {
      if (this.current.peek() !== own) return;
      own = { ...own, ...changes };
      this.current.value = own;
    };
    this.show(own);
    this.errand.value = undefined;
    // The gold button is not asked again until he stops, and its step would soon be untrue.
    this.next.value = undefined;
    const { isOver, stop } = await this.carryOut(order, update);
    if (!isOver) update({ isRunning: false, stop });
    else if (this.current.peek() === own) this.close();
  }

  private async runErrand(order: Order): Promise<void> {
    const waiting = this.current.peek();
    if (waiting?.stop) this.current.value = { ...waiting, stop: undefined };
    this.errand.value = order;
    const { stop } = await this.carryOut(order);
    if (this.errand.peek() !== order) return;
    this.errand.value = undefined;
    if (stop) this.controller.refuse(stop);
  }

  private async carryOut(
    order: Order,
    onProgress?: (progress: Partial<Current>) => void,
  ): Promise<{ isOver: boolean; stop?: Reason }> {
    let isDone = false;
    const refusal = await this.controller.order(order, (progress: OrderProgress) => {
      isDone = progress.total > 0 && progress.done >= progress.total;
      onProgress?.({ ...progress, doing: progress.doing as Verb | undefined });
      this.forgetBuilt();
    });
    const code = refusal?.code ?? "";
    const isOver = isDone || ENDINGS.includes(code) || this.controller.view.status !== "playing";
    return { isOver, stop: isOver || CUT_OFF.includes(code) ? undefined : refusal };
  }

  private async plan(order: Order): Promise<Plan | undefined> {
    return (await this.controller.ask({ type: "plan", order }))?.plan as Plan | undefined;
  }

  private async planProposal(): Promise<void> {
    const asked = this.proposal.peek();
    if (!asked || this.isPlanning) return;
    this.isPlanning = true;
    const plan = await this.plan(asked.order);
    this.isPlanning = false;
    if (this.proposal.peek() === asked) this.proposal.value = { ...asked, plan };
    else await this.planProposal();
  }

  private forgetBuilt(): void {
    const { edges }: OsadnikView = this.controller.view;
    const built = new Set(edges.map(({ between }) => String(between)));
    const left = this.unbuilt.peek().filter(({ between }) => !built.has(String(between)));
    if (left.length < this.unbuilt.peek().length) this.unbuilt.value = left;
  }
}

/** Whether its progress is shown, and it can be taken up again after a stop. */
function isLong(order: Order): boolean {
  if (order.task === "work") return (order.times ?? 1) > 1;
  return !["next", "walk", "eat", "sleep"].includes(order.task);
}

function isSame(one: Order, other: Order): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
