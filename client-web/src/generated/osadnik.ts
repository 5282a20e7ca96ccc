// Generated from the Rust types: UPDATE_EXPECT=1 cargo test generated
import type { PlayerId, Pos, Reason } from "./engine";

/**
 * Kilograms, exact to the milligram.
 */
export type Mass = number;

/**
 * Above 0 and up to 100, exact to a thousandth.
 */
export type Quality = number;

/**
 * What an item is.
 */
export type Kind = "axe" | "saw" | "toolbox" | "pickaxe" | "hammer" | "flint" | "stone-axe" | "stone-pickaxe" | "steel-axe" | "steel-saw" | "steel-pickaxe" | "bucket" | "chest" | "flask" | "log" | "beam" | "plank" | "shavings" | "sand" | "water" | "clay" | "stone" | "ore" | "charcoal" | "iron" | "steel" | "furnace" | "anvil" | "wall" | "fence" | "gate" | "sapling" | "mint" | "mushroom" | "luck-elixir" | "wisdom-elixir" | "mastery-elixir" | "berries" | "fish" | "meat" | "roast" | "seeds" | "grain" | "turnip" | "bread" | "stew" | "pelt" | "coat" | "spear" | "iron-spear" | "sickle" | "healing-elixir" | "growth-elixir";

/**
 * What a cell is.
 */
export type Terrain = "grass" | "tree" | "sand" | "soil" | "water" | "rock" | "ore" | "mint" | "mushrooms" | "sapling" | "young-tree" | "picked-mint" | "picked-mushrooms" | "watered-sapling" | "watered-young-tree" | "berry-bush" | "shallows" | "field" | "wheat" | "turnips" | "picked-berry-bush" | "fished-shallows" | "young-wheat" | "young-turnips";

/**
 * What a settler gets better at.
 */
export type Skill = "woodcutting" | "carpentry" | "firecraft" | "mining" | "smithing" | "herbalism" | "farming" | "cooking" | "hunting";

/**
 * What an elixir does.
 */
export type Effect = "luck" | "wisdom" | "mastery";

/**
 * A side of a cell.
 */
export type Dir = "up" | "down" | "left" | "right";

/**
 * An item keeps its id for life. A part taken from it gets a new one.
 */
export type ItemId = number;

/**
 * An item as it is now.
 */
export type Item = { id: ItemId, kind: Kind, 
/**
 * Without its contents.
 */
mass: Mass, quality: Quality, 
/**
 * Only containers have a capacity and contents.
 */
capacity?: Mass, contents?: Array<Item>, 
/**
 * Present on food that lies in a chest in a house, where it rots slowly.
 */
stored?: boolean, };

/**
 * An amount of one kind of item. It is in kg even for items that can't be divided.
 */
export type Amount = { kg: Mass, kind: Kind, };

/**
 * Two neighbouring cells, in reading order.
 */
export type Between = [Pos, Pos];

/**
 * What a player does.
 */
export type Move = { do: Verb, 
/**
 * What it is done to. A recipe takes it as the tool or material to prefer.
 */
item?: ItemId, 
/**
 * The container of a `put`.
 */
into?: ItemId, dir?: Dir, 
/**
 * How much of a divisible item to take, drop, put or feed; if absent, all of it.
 */
kg?: Mass, 
/**
 * How long to wait; if absent, one turn.
 */
turns?: number, };

/**
 * A move that can be made here, or one that nearly can.
 */
export type Offer = { id: string, move: Move, 
/**
 * Of success, between 0 and 1. Absent if it can't fail.
 */
chance?: number, 
/**
 * What would be lost in the container that it fills.
 */
absorbs?: Array<Amount>, } | { id: string, blocked: Reason, };

/**
 * What a settler knows of himself.
 */
export type You = { at: Pos, carried: Array<Item>, 
/**
 * What he carries weighs this much.
 */
load: Mass, 
/**
 * The most that he can carry.
 */
limit: Mass, offers: Array<Offer>, skills: Array<Proficiency>, effects: Array<Lasting>, 
/**
 * His achievements.
 */
journal: Array<AimId>, 
/**
 * The next achievement to try for on this level.
 */
aim?: AimId, 
/**
 * What others took from his load while he was away. It is shown until his next move.
 */
taken?: Array<Amount>, 
/**
 * Only in a year.
 */
body?: Body, };

/**
 * How good a settler is at something.
 */
export type Proficiency = { skill: Skill, level: number, 
/**
 * The percent of the way to the next level; 100 at the last.
 */
progress: number, };

/**
 * An elixir at work.
 */
export type Lasting = { effect: Effect, 
/**
 * The turn on which it fades.
 */
until: number, };

/**
 * What is in the window besides terrain, and the level's goals.
 */
export type Scene = { ground: Array<Lying>, edges: Array<Edge>, fires: Array<Fire>, goals: Array<Goal>, unattended?: Array<UnattendedLoad>, 
/**
 * Only in a year.
 */
year?: Calendar, animals?: Array<Animal>, 
/**
 * All who are asleep or down, also outside the window.
 */
resting?: Array<Resting>, };

/**
 * An item on the ground.
 */
export type Lying = { at: Pos, id: ItemId, kind: Kind, 
/**
 * Without its contents.
 */
mass: Mass, quality: Quality, 
/**
 * Only containers have a capacity and contents.
 */
capacity?: Mass, contents?: Array<Item>, 
/**
 * Present on food that lies in a chest in a house, where it rots slowly.
 */
stored?: boolean, };

/**
 * The load of a settler who has been away for 10 seconds. Anyone on his cell may take from it.
 */
export type UnattendedLoad = { player: PlayerId, at: Pos, items: Array<Item>, };

/**
 * A wall, fence or gate.
 */
export type Edge = { kind: Kind, between: Between, 
/**
 * Present once its quality is below 50.
 */
worn?: boolean, 
/**
 * In whole points, and only in a year.
 */
quality?: number, };

/**
 * A campfire.
 */
export type Fire = { at: Pos, 
/**
 * The turn on which it goes out, unless it is fed.
 */
until: number, };

/**
 * A feat that the players of a level must do `times` times, counted over all of them.
 */
export type Goal = { aim: AimId, times: number, done: number, 
/**
 * The fewest cells of the house or enclosure.
 */
cells?: number, 
/**
 * A cell that the house or enclosure must hold.
 */
at?: Pos, };

/**
 * Something that happened.
 */
export type Event = { "type": "walked", player: PlayerId, from: Pos, to: Pos, } | { "type": "worked", player: PlayerId, at: Pos, do: Verb, success: boolean, 
/**
 * What it was done to, unless it was a recipe.
 */
target?: Amount, dir?: Dir, 
/**
 * What it produced.
 */
made: Array<Amount>, 
/**
 * What was lost in the container that he filled.
 */
absorbed?: Array<Amount>, } | { "type": "set-down", player: PlayerId, kind: Kind, } | { "type": "wore-out", player: PlayerId, kind: Kind, } | { "type": "learned", player: PlayerId, skill: Skill, level: number, } | { "type": "achieved", player: PlayerId, aim: AimId, } | { "type": "faded", player: PlayerId, effect: Effect, } | { "type": "burned-out", at: Pos, } | { "type": "grew", at: Pos, terrain: Terrain, } | { "type": "won" } | YearEvent;

/**
 * What all items of a kind have in common.
 */
export type Spec = { 
/**
 * Its name in a level file.
 */
code: string | null, 
/**
 * For a divisible item this is only the default mass.
 */
mass: Mass, form: Form, 
/**
 * The usual capacity of a container.
 */
capacity: Mass | null, 
/**
 * Lost every 100 turns.
 */
decay: Quality, 
/**
 * Lost by each use.
 */
wear: Quality, 
/**
 * How much better it is than a common tool, in percent.
 */
grade: number, 
/**
 * Turns of fire for each kilogram.
 */
fuel: number | null, serves_as: Kind | null, mended_with: Kind | null, 
/**
 * Only a year in the wild has it.
 */
year?: boolean, 
/**
 * Boars eat it, and a chest in a house slows its decay.
 */
food?: boolean, 
/**
 * The health that a hit with it takes from an animal.
 */
harm?: number, };

/**
 * Pieces and heaps are divisible, and heaps of one kind merge.
 */
export type Form = "whole" | "piece" | "heap";

/**
 * One way of turning things into others.
 */
export type Recipe = { id: RecipeId, 
/**
 * A recipe with no skill never fails.
 */
skill: Skill | null, level: number, 
/**
 * Must be carried.
 */
tool: Kind | null, 
/**
 * Must be at hand.
 */
station: Kind | null, fire: FireUse | null, 
/**
 * Where it can be done; if empty, anywhere.
 */
on: Array<Terrain>, leaves: Terrain | null, 
/**
 * Only what lies on the ground counts.
 */
from_ground: boolean, uses: Array<Amount>, gives: Array<Amount>, 
/**
 * What a failure turns the materials into. If there is no list, a failure keeps them.
 */
spoils: Array<Amount> | null, grants: Effect | null, 
/**
 * Only a year in the wild has it.
 */
year?: boolean, 
/**
 * It is refused in the winter of a year.
 */
not_in_winter?: boolean, restores?: Restores, 
/**
 * It ripens the crops that are at most this many cells away.
 */
ripens?: number, };

/**
 * What a recipe has to do with a fire on the settler's cell.
 */
export type FireUse = "needs" | "lights" | "douses";

/**
 * What a player asks his settler to do.
 */
export type Order = { "task": "make", recipe: RecipeId, times?: number, } | { "task": "work", move: Move, at: Pos, times?: number, } | { "task": "build", kind: "wall" | "fence", from: Pos, to: Pos, gate?: Between, } | { "task": "tend", recipe: RecipeId, from: Pos, to: Pos, } | { "task": "eat" } | { "task": "sleep" } | { "task": "store" } | { "task": "walk", to: Pos, } | { "task": "pursue", aim?: AimId, } | { "task": "next", aim?: AimId, };

/**
 * What an order would take, if no try failed.
 */
export type Plan = { 
/**
 * Its moves, with each turn of a long wait.
 */
turns: number, 
/**
 * Each kind of work, in the order in which it first comes. If there is no work, the last move.
 */
steps: Array<PlanStep>, 
/**
 * What it uses up of the things that exist now.
 */
uses: Array<Amount>, 
/**
 * The cells that he walks through before the first piece of work.
 */
path: Array<Pos>, 
/**
 * The segments that it places.
 */
edges: Array<PlanEdge>, 
/**
 * How many of the pieces of work that were asked for it does, and how many that were.
 */
done: number, total: number, 
/**
 * The entry of the journal that it is for.
 */
aim?: AimId, 
/**
 * More follows, and is planned on the way.
 */
partial?: boolean, 
/**
 * Why it would stop before its end.
 */
stop?: Reason, };

/**
 * One kind of work in a plan.
 */
export type PlanStep = { do: Verb, 
/**
 * What it is done to, unless it is a recipe.
 */
kind?: Kind, times: number, 
/**
 * Where it is first done.
 */
at: Pos, };

/**
 * A segment that is yet to be placed.
 */
export type PlanEdge = { kind: Kind, between: Between, };

/**
 * An order that is offered for a cell or an item. It keeps its id and its place while it is blocked.
 */
export type Choice = { id: string, order: Order, do: Verb, 
/**
 * What it is done to, unless it is a recipe.
 */
kind?: Kind, 
/**
 * The container of a `put`.
 */
into?: Kind, dir?: Dir, 
/**
 * The most that can be moved of something divisible. The order moves that much.
 */
most?: Mass, 
/**
 * How many of these whole items can be moved. The order moves one, unless it is given `times`.
 */
count?: number, 
/**
 * Its moves, with walking and fetching.
 */
turns?: number, 
/**
 * Of success at each try, between 0 and 1. Absent if it can't fail.
 */
chance?: number, 
/**
 * What would be lost in the container that it fills.
 */
absorbs?: Array<Amount>, blocked?: Reason, };

/**
 * How dangerous a year in the wild is.
 */
export type Setting = "gentle" | "hard";

export type Season = "spring" | "summer" | "autumn" | "winter";

/**
 * A part of a day.
 */
export type Phase = "day" | "dusk" | "night";

/**
 * What took the last of a settler's health.
 */
export type Cause = "hunger" | "cold" | "wolves";

export type Species = "boar" | "wolf";

/**
 * What is between a settler and the cold.
 */
export type Shelter = "open" | "fire" | "house" | "warm-house";

/**
 * Points of health, food or warmth, or a change in them, exact to a thousandth.
 */
export type Meter = number;

/**
 * What a meal or a remedy of quality 100 gives.
 */
export type Restores = { health: Meter, food: Meter, warmth: Meter, };

/**
 * How a settler is, in points of 100.
 */
export type Body = { health: number, food: number, warmth: number, shelter: Shelter, 
/**
 * He is losing warmth.
 */
cooling: boolean, };

/**
 * Today, and what it will still bring.
 */
export type Calendar = { setting: Setting, 
/**
 * The year, from 1.
 */
number: number, 
/**
 * The day of the year, from 1.
 */
day: number, season: Season, phase: Phase, 
/**
 * The turn on which today began. `dusk`, `night` and `next_dawn` are turns too.
 */
dawn: number, dusk: number, night: number, next_dawn: number, 
/**
 * How many are still to come today.
 */
wolves: number, boars: number, 
/**
 * Tonight is colder than usual.
 */
frost: boolean, 
/**
 * Of the last spring.
 */
score?: Score, 
/**
 * Why the level was lost.
 */
cause?: Cause, };

/**
 * What a spring found.
 */
export type Score = { total: number, parts: Array<Counted>, };

/**
 * One line of a score.
 */
export type Counted = { part: Part, count: number, points: number, };

/**
 * What a score counts: settlers on their feet, cells of houses, cells of fields that are closed
 * in, kilograms of food, kinds of metal tools, and entries of the journals.
 */
export type Part = "settlers" | "houses" | "fields" | "food" | "metal" | "journal";

/**
 * A boar or a wolf.
 */
export type Animal = { id: number, species: Species, at: Pos, health: number, 
/**
 * It does no more harm, and will soon be gone.
 */
leaving: boolean, };

/**
 * A settler who is not on his feet.
 */
export type Resting = { player: PlayerId, state: "asleep" | "down", 
/**
 * Why he is down.
 */
cause?: Cause, };

/**
 * Something that happened in a year in the wild.
 */
export type YearEvent = { "type": "announced", what: News, } | { "type": "warned", player: PlayerId, danger: Danger, } | { "type": "bitten", player: PlayerId, at: Pos, harm: number, } | { "type": "gnawed", by: Species, between: Between, kind: Kind, quality: number, } | { "type": "broke", by: Species, between: Between, kind: Kind, } | { "type": "raided", at: Pos, crop?: Terrain, food?: Amount, } | { "type": "struck", player: PlayerId, at: Pos, species: Species, killed: boolean, } | { "type": "collapsed", player: PlayerId, cause: Cause, } | { "type": "revived", player: PlayerId, by: PlayerId, } | { "type": "woke", player: PlayerId, } | { "type": "spring", year: number, score: Score, } | { "type": "lost", cause: Cause, };

export type News = "dawn" | "dusk" | "night" | "boars" | "wolves" | "frost" | "winter";

/**
 * `breach`: a wall or the gate of the house that he is in will soon give way.
 */
export type Danger = "hungry" | "starving" | "cold" | "freezing" | "weak" | "breach";

/**
 * What stops an order. `fire`: the one that warmed him in the night has gone out.
 */
export type Threat = "dusk" | "boars" | "wolves" | "hunger" | "cold" | "weakness" | "breach" | "collapse" | "fire";

/** A recipe of the book. */
export type RecipeId = "fell" | "hew" | "saw" | "make-fence" | "make-wall" | "make-gate" | "make-bucket" | "make-chest" | "whittle" | "find-flint" | "light-fire" | "douse-with-water" | "douse-with-sand" | "burn-charcoal" | "gather-stone" | "quarry" | "mine-ore" | "dig-clay" | "dig-sand" | "make-stone-pickaxe" | "make-hammer" | "make-stone-axe" | "make-furnace" | "smelt-iron" | "make-anvil" | "forge-axe" | "forge-saw" | "forge-pickaxe" | "forge-toolbox" | "smelt-steel" | "forge-steel-axe" | "forge-steel-saw" | "forge-steel-pickaxe" | "blow-flask" | "cut-sapling" | "plant" | "water-sapling" | "water-young-tree" | "pick-mint" | "pick-mushrooms" | "brew-luck" | "brew-wisdom" | "brew-mastery" | "drink-luck" | "drink-wisdom" | "drink-mastery" | "pick-berries" | "eat-berries" | "make-spear" | "catch-fish" | "roast-fish" | "roast-meat" | "eat-roast" | "gather-seeds" | "till" | "sow-wheat" | "sow-turnips" | "harvest-wheat" | "reap-wheat" | "pull-turnips" | "eat-turnip" | "cook-stew" | "eat-stew" | "bake-bread" | "eat-bread" | "make-coat" | "forge-sickle" | "forge-spear" | "brew-healing" | "drink-healing" | "brew-growth" | "sprinkle-growth";

/** A move that is not a recipe. */
export type Deed = "go" | "wait" | "take" | "drop" | "put" | "pour" | "fill-water" | "fill-sand" | "place-wall" | "place-fence" | "place-gate" | "demolish" | "repair" | "feed" | "sleep" | "strike" | "revive";

/** What a move does. */
export type Verb = Deed | RecipeId;

/** An entry of the journal. */
export type AimId = "axe" | "log" | "beam" | "plank" | "segment" | "fence" | "bucket" | "water" | "fire" | "stoker" | "charcoal" | "stone" | "pickaxe" | "ore" | "furnace" | "iron" | "anvil" | "smith" | "wall" | "gate" | "house" | "demolition" | "repair" | "forester" | "sand" | "flask" | "herbs" | "elixir" | "cheers" | "steel" | "journeyman" | "mastery" | "berries" | "meal" | "dawn" | "spear" | "fish" | "cook" | "field" | "sowing" | "enclosure" | "sleep" | "harvest" | "bread" | "store" | "hunter" | "coat" | "sickle" | "remedy" | "spring";
