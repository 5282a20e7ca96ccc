import type { GameKind } from "../../generated/server";
import type { Kit } from "./kit";
import { osadnik } from "./osadnik";
import { zbieracz } from "./zbieracz";

export const KITS: Record<GameKind, Kit> = { zbieracz, osadnik };
