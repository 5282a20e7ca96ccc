//! A generated puzzle's title and spoiler, in English and Polish.

use super::cave::{Piece, ROW, Spot};
use super::family::Family;
use super::judge::{Judged, pushes};
use super::marks::*;
use super::model::Model;
use crate::zbieracz::Move;
use crate::zbieracz::cell::Cell;

pub(super) struct Trick {
    pub mark: Marks,
    /// The points that a cave earns if every line needs it. Surprising tricks earn more.
    pub worth: i32,
    spoiler: [&'static str; 2],
}

const fn trick(mark: Marks, worth: i32, english: &'static str, polish: &'static str) -> Trick {
    Trick { mark, worth, spoiler: [english, polish] }
}

/// The worthiest come first.
#[rustfmt::skip]
pub(super) const TRICKS: [Trick; 24] = [
    trick(USE_REGROWN, 90, "Something that is gone has to grow back, and bear a weight.", "Coś, co zniknie, musi odrosnąć i utrzymać ciężar."),
    trick(BLOCK_TELEPORT, 80, "A teleport does nothing while its far end is blocked.", "Teleport nie działa, gdy jego wylot jest zastawiony."),
    trick(ONTO_EXIT, 60, "The exit itself has to hold something up.", "Samo wyjście musi coś podeprzeć."),
    trick(FALL_AFTER_BLAST, 55, "A blast has to bring something down.", "Wybuch musi coś zrzucić."),
    trick(ONTO_DEVICE, 50, "A mine, a detonator or a teleport can hold up a stone or a bomb.", "Mina, detonator czy teleport utrzyma kamień albo bombę."),
    trick(ONTO_TROPHY, 45, "Something that you could pick up has to bear a weight first.", "Coś, co możesz zebrać, musi najpierw utrzymać ciężar."),
    trick(TROLL_ON_STONE, 40, "The troll has to get onto a stone.", "Troll musi wejść na kamień."),
    trick(CHAIN, 40, "One blast has to set off another.", "Jeden wybuch musi wywołać drugi."),
    trick(INTO_ABYSS, 35, "One stone has to go into the abyss.", "Jeden kamień musi spaść w przepaść."),
    trick(BLAST_STONE, 35, "One stone has to be blown up.", "Jeden kamień trzeba wysadzić."),
    trick(TAKE_FROM_UNDER, 35, "Take what a stone rests on, but at the right moment.", "Zbierz to, na czym leży kamień, ale we właściwej chwili."),
    trick(ROW_PUSH, 35, "You have to push two things at once.", "Musisz pchnąć dwie rzeczy naraz."),
    trick(PUSH_IN_FLIGHT, 35, "You have to push a stone while you fly.", "Musisz pchnąć kamień w locie."),
    trick(DROP_TO_BLAST, 30, "A falling stone has to set off a blast.", "Spadający kamień musi wywołać wybuch."),
    trick(KILL_TROLL, 30, "The troll has to be crushed.", "Trolla trzeba przygnieść."),
    trick(PUSH_BOMB, 30, "A bomb has to be moved.", "Bombę trzeba przesunąć."),
    trick(PUSH_FROM_UNDER, 25, "Push from the bottom of a pile: what is above stays on your head.", "Pchnij spód stosu: to, co wyżej, zostanie ci na głowie."),
    trick(STACK, 25, "One thing that you can push has to get on top of another.", "Jedna z rzeczy, które da się pchać, musi trafić na drugą."),
    trick(BLAST_BRICK, 20, "A brick wall has to be blown up.", "Trzeba wysadzić ceglany mur."),
    trick(HIGH_JUMP, 15, "The very next jump spends a high jump, so plan where you make it.", "Wysoki skok zużywa się przy najbliższym skoku, więc zaplanuj, skąd skoczysz."),
    trick(FLY, 15, "Flight lasts twenty turns and has no way down, so plan your route.", "Lot trwa dwadzieścia tur i nie da się w nim zniżać, więc zaplanuj trasę."),
    trick(FUSE, 15, "You have to step on a mine to arm it.", "Musisz wejść na minę, żeby ją uzbroić."),
    trick(DETONATE, 15, "A detonator sets off every bomb within three steps.", "Detonator odpala każdą bombę w odległości do trzech kroków."),
    trick(TELEPORT, 15, "You need the teleport.", "Teleport jest niezbędny."),
];

/// The Polish ones are in the genitive. Their number has no factor in common with that of the
/// families or of their nouns, so a title comes again only after 748 seeds.
const OWNERS: [[&str; 2]; 17] = [
    ["mason", "murarza"],
    ["miller", "młynarza"],
    ["king", "króla"],
    ["witch", "wiedźmy"],
    ["mole", "kreta"],
    ["miser", "skąpca"],
    ["giant", "olbrzyma"],
    ["queen", "królowej"],
    ["smuggler", "przemytnika"],
    ["badger", "borsuka"],
    ["hermit", "pustelnika"],
    ["baker", "piekarza"],
    ["dragon", "smoka"],
    ["owl", "sowy"],
    ["miner", "górnika"],
    ["jester", "błazna"],
    ["captain", "kapitana"],
];

/// `round` counts the times that the seeds have gone through all families.
pub(super) fn title(family: &Family, seed: u64, round: u64) -> [String; 2] {
    let owner = OWNERS[(seed % OWNERS.len() as u64) as usize];
    let noun = family.nouns[(round % family.nouns.len() as u64) as usize];
    [format!("The {}'s {}", owner[0], noun[0]), format!("{} {}", noun[1], owner[1])]
}

/// The two best tricks that every winning line needs, and the first push of the shortest line.
pub(super) fn spoiler(puzzle: &Judged, model: &Model) -> [String; 2] {
    let tricks = TRICKS.iter().filter(|trick| puzzle.needed & trick.mark > 0).take(2);
    let mut sentences: Vec<_> = tricks.map(|trick| trick.spoiler.map(String::from)).collect();
    if let Some(push) = pushes(model, puzzle.shortest.iter().copied()).first() {
        let [thing, thing_pl] = name(puzzle, push.thing);
        let [side, side_pl] =
            if push.action == Move::Left { ["left", "lewo"] } else { ["right", "prawo"] };
        sentences.push([
            format!("The first push moves {thing} to the {side}."),
            format!("Pierwsze pchnięcie przesuwa {thing_pl} w {side_pl}."),
        ]);
    }
    [0, 1].map(|language| sentences.iter().map(|it| &*it[language]).collect::<Vec<_>>().join(" "))
}

/// Words that tell one stone or bomb from the others. The Polish ones are in the accusative.
fn name(puzzle: &Judged, thing: Spot) -> [String; 2] {
    let piece = puzzle.cave.piece_in(thing);
    let is_bomb = piece == Some(Piece::Cell(Cell::Bomb));
    let [noun, noun_pl] = if is_bomb { ["bomb", "bombę"] } else { ["stone", "kamień"] };
    let others = puzzle.cave.pieces.iter().filter(|&&(it, at)| Some(it) == piece && at != thing);
    let all = |holds: fn(Spot, Spot) -> bool| others.clone().all(|&(_, other)| holds(thing, other));
    let [which, which_pl] = match () {
        () if others.clone().next().is_none() => return [format!("the {noun}"), noun_pl.into()],
        () if all(|it, other| it / ROW < other / ROW) => ["highest", "najwyżej"],
        () if all(|it, other| it / ROW > other / ROW) => ["lowest", "najniżej"],
        () if all(|it, other| it % ROW < other % ROW) => ["leftmost", "najdalej z lewej"],
        () if all(|it, other| it % ROW > other % ROW) => ["rightmost", "najdalej z prawej"],
        () => {
            let (column, row) = (thing % ROW + 1, thing / ROW + 1);
            return [
                format!("the {noun} in column {column}, row {row},"),
                format!("{noun_pl} z kolumny {column} i rzędu {row}"),
            ];
        }
    };
    let lying = if is_bomb { "leżącą" } else { "leżący" };
    [format!("the {which} {noun}"), format!("{noun_pl} {lying} {which_pl}")]
}
