import { defineGame } from "../game";
import { ownReason } from "../net/reason";
import { isSame } from "../net/view";
import { ZbieraczAnimator } from "./animator";
import { art } from "./art";
import { describeEvent, describeView, lossReason } from "./describe";
import { Controls, Hud, Legend } from "./panels";
import type { Zbieracz } from "./types";
import { t } from "./words";

export default defineGame<Zbieracz>({
  art,
  animator: () => new ZbieraczAnimator(),
  describeEvent,
  describeView,
  lossReason,
  keys: {
    ArrowLeft: "left",
    KeyA: "left",
    ArrowRight: "right",
    KeyD: "right",
    ArrowUp: "jump",
    KeyW: "jump",
    KeyQ: "jump-left",
    KeyE: "jump-right",
    ArrowDown: "wait",
    KeyS: "wait",
    Space: "wait",
    Period: "wait",
  },
  pad: {
    left: "left",
    right: "right",
    up: "jump",
    a: "jump",
    x: "jump-left",
    lb: "jump-left",
    b: "jump-right",
    rb: "jump-right",
    down: "wait",
    y: "wait",
  },
  pace: 120,
  onCell: async (at, { you }, controller) => {
    if ((you.at && isSame(at, you.at)) || (await controller.walk(at))) return;
    controller.refuse(ownReason("no-walk-there"));
  },
  nameOf: (move) => t(`move.${move}`),
  Hud,
  Controls,
  Legend,
});
