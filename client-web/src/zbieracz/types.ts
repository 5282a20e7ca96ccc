import type { Event, Move, Scene, You } from "../generated/zbieracz";

export type Zbieracz = { you: You; scene: Scene; event: Event; move: Move };
