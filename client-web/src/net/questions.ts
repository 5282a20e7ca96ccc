import type { ToClient, ToServer } from "./wire";

type Kind = "plan" | "choices";
export type Question = Extract<ToServer, { type: Kind }>;
export type Reply<Asked extends Question = Question> = Extract<ToClient, { type: Asked["type"] }>;

/** The questions about orders that wait for a reply. A reply repeats its question. */
export class Questions {
  private waiting: { key: string; settle: (reply?: Reply) => void }[] = [];

  get size(): number {
    return this.waiting.length;
  }

  add(question: Question): Promise<Reply | undefined> {
    return new Promise((settle) => this.waiting.push({ key: keyOf(question), settle }));
  }

  answered(reply: Reply): void {
    const index = this.waiting.findIndex(({ key }) => key === keyOf(reply));
    if (index >= 0) this.waiting.splice(index, 1)[0]?.settle(reply);
  }

  dropAll(): void {
    for (const { settle } of this.waiting.splice(0)) settle();
  }
}

/** The server may write an object's keys in another order. */
function keyOf(message: Question | Reply): string {
  const sorted = (_: string, value: unknown): unknown =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  return JSON.stringify(
    message.type === "plan" ? message.order : [message.at, message.item],
    sorted,
  );
}
