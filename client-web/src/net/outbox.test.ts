import { expect, test } from "vitest";
import { Outbox } from "./outbox";

function afterThreeMoves() {
  const sent = [];
  const outbox = new Outbox((seq, move) => sent.push(`${seq} ${move}`));
  outbox.resume(10);
  const answers = ["left", "jump", "wait"].map((move) => outbox.post(move));
  expect(sent.splice(0)).toEqual(["11 left", "12 jump", "13 wait"]);
  return { outbox, sent, answers };
}

test("a new connection resends only what the server has not made", async () => {
  const { outbox, sent, answers } = afterThreeMoves();
  outbox.resume(12);
  outbox.post("right");
  expect(sent).toEqual(["13 wait", "14 right"]);
  expect(await Promise.all(answers.slice(0, 2))).toEqual([{}, {}]);
});

test("a refusal goes to its own move, and uses up its seq", async () => {
  const { outbox, sent, answers } = afterThreeMoves();
  outbox.answered(11);
  outbox.answered(12, { code: "blocked" });
  outbox.resend();
  expect(await answers[1]).toEqual({ refusal: { code: "blocked" } });
  expect(sent).toEqual(["13 wait"]);
});

test("a late second answer does not turn the count back", () => {
  const { outbox, sent } = afterThreeMoves();
  outbox.answered(13);
  outbox.answered(11);
  outbox.post("right");
  expect(sent).toEqual(["14 right"]);
});

test("a server that has gone back to a backup gets no gap", () => {
  const { outbox, sent } = afterThreeMoves();
  outbox.resume(4);
  expect(sent).toEqual(["5 left", "6 jump", "7 wait"]);
});

test("discarded moves are refused, and free their numbers", async () => {
  const { outbox, sent, answers } = afterThreeMoves();
  outbox.discard({ code: "not-sent" });
  outbox.post("right");
  expect(await answers[2]).toEqual({ refusal: { code: "not-sent" } });
  expect(sent).toEqual(["11 right"]);
});
