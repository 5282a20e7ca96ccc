import { defineGame } from "../game";
import { art } from "./art";
import { t, type Zbieracz } from "./kinds";
import { Controls, Hud, Legend } from "./panels";
import { CaveShow } from "./show";
import { describe, epitaph, tell } from "./tell";

export default defineGame<Zbieracz>({
  art,
  show: () => new CaveShow(),
  tell,
  describe,
  epitaph,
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
  onCell: (at, _view, seat) => seat.walk(at),
  nameOf: (move) => t(`move.${move}`),
  Hud,
  Controls,
  Legend,
});
