import { SOUNDS, type Sound } from "../board/sound";
import type { Event, Skill } from "../generated/osadnik";
import { RECIPES } from "../generated/osadnik-book";

export const STEP: Sound = [0.12, 0.2, 130, 0, 0.005, 0.04, 4, 1, 0, 0, 0, 0, 0, 1];
const HANDLE: Sound = [0.25, 0.1, 380, 0, 0.01, 0.06, 0, 1, 18];
const MISS: Sound = [0.35, 0.05, 160, 0, 0.04, 0.12, 1, 1, -6];
const SPLASH: Sound = [0.3, 0.2, 420, 0.02, 0.08, 0.2, 4, 1, -3, 0, 0, 0, 0, 4];
const RASP: Sound = [0.22, 0.05, 150, 0.02, 0.1, 0.04, 2, 1, 4, 0, 0, 0, 0.07, 3];
const CHIME: Sound = [0.4, 0, 523, 0.01, 0.16, 0.25, 1, 1, 0, 0, 131, 0.07, 0.08];
const SNAP: Sound = [0.5, 0.1, 240, 0, 0.02, 0.18, 4, 2, -9];
const HOWL: Sound = [0.35, 0.02, 330, 0.35, 0.5, 0.7, 0, 1, 0.6, -0.01];
const ALARM: Sound = [0.35, 0, 294, 0.01, 0.2, 0.15, 1, 1, 0, 0, -60, 0.12];
const CRAFTS: Record<Skill, Sound> = {
  woodcutting: [0.55, 0.1, 140, 0, 0.01, 0.09, 1, 2, -14, 0, 0, 0, 0, 1.5],
  carpentry: [0.45, 0.05, 210, 0, 0.1, 0.05, 1, 2, -20, 0, 0, 0, 0.07],
  firecraft: [0.3, 0.2, 80, 0.04, 0.1, 0.25, 4, 1, 1, 0, 0, 0, 0, 5],
  mining: [0.4, 0.15, 520, 0, 0.01, 0.08, 4, 2, -12],
  smithing: [0.35, 0.02, 1250, 0, 0.01, 0.35, 1, 2],
  herbalism: [0.3, 0.1, 330, 0.01, 0.12, 0.08, 0, 1, 22, 0, 0, 0, 0.06],
  farming: [0.3, 0.2, 110, 0.01, 0.05, 0.1, 4, 1, -2],
  cooking: [0.2, 0.2, 500, 0.04, 0.15, 0.2, 4, 1, 0, 0, 0, 0, 0, 8],
  hunting: SNAP,
};

export function soundOf(event: Event): Sound | undefined {
  switch (event.type) {
    case "walked":
      return STEP;
    case "worked": {
      if (!event.success) return MISS;
      if (event.do === "saw") return RASP;
      if (event.do.includes("water")) return SPLASH;
      if (event.do === "demolish") return SNAP;
      if (event.dir) return CRAFTS.carpentry;
      const skill = RECIPES.find(({ id }) => id === event.do)?.skill;
      return skill ? CRAFTS[skill] : HANDLE;
    }
    case "achieved":
    case "learned":
    case "revived":
      return CHIME;
    case "spring":
      return SOUNDS.won;
    case "wore-out":
    case "bitten":
    case "broke":
      return SNAP;
    case "gnawed":
      return RASP;
    case "announced":
      return event.what === "wolves" ? HOWL : event.what === "boars" ? ALARM : undefined;
    case "warned":
    case "collapsed":
      return ALARM;
    default:
      return undefined;
  }
}
