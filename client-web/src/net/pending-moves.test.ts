import { expect, test } from "vitest";
import { PendingMoves } from "./pending-moves";

function afterThreeMoves() {
  const sent = [];
  const pending = new PendingMoves((seq, { move }) => sent.push(`${seq} ${move}`));
  pending.resume(10);
  const answers = ["left", "jump", "wait"].map((move) => pending.add({ move }));
  expect(sent.splice(0)).toEqual(["11 left", "12 jump", "13 wait"]);
  return { pending, sent, answers };
}

test("a new connection resends only what the server has not made", async () => {
  const { pending, sent, answers } = afterThreeMoves();
  pending.resume(12);
  pending.add({ move: "right" });
  expect(sent).toEqual(["13 wait", "14 right"]);
  expect(await Promise.all(answers.slice(0, 2))).toEqual([{}, {}]);
});

test("a refusal goes to its own move, and uses up its seq", async () => {
  const { pending, sent, answers } = afterThreeMoves();
  pending.answered(11);
  pending.answered(12, { code: "blocked" });
  pending.resend();
  expect(await answers[1]).toEqual({ refusal: { code: "blocked" } });
  expect(sent).toEqual(["13 wait"]);
});

test("a late second answer does not turn the count back", () => {
  const { pending, sent } = afterThreeMoves();
  pending.answered(13);
  pending.answered(11);
  pending.add({ move: "right" });
  expect(sent).toEqual(["14 right"]);
});

test("a server that has gone back to a backup gets no gap", () => {
  const { pending, sent } = afterThreeMoves();
  pending.resume(4);
  expect(sent).toEqual(["5 left", "6 jump", "7 wait"]);
});

test("discarded moves are refused, and free their numbers", async () => {
  const { pending, sent, answers } = afterThreeMoves();
  pending.discard({ code: "not-sent" });
  pending.add({ move: "right" });
  expect(await answers[2]).toEqual({ refusal: { code: "not-sent" } });
  expect(sent).toEqual(["11 right"]);
});

test("a fourth move waits for an answer, and until then it can be dropped", async () => {
  const { pending, sent } = afterThreeMoves();
  const [, fifth] = ["up", "down"].map((move) => pending.add({ move }));
  expect(sent).toEqual([]);
  pending.answered(11);
  pending.dropQueued({ code: "dropped" });
  pending.answered(14);
  expect(sent).toEqual(["14 up"]);
  expect(await fifth).toEqual({ refusal: { code: "dropped" } });
});
