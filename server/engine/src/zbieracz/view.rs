//! What a player sees, and what `plansza run` prints.

use super::Zbieracz;
use super::cell::Cell;
use super::collector::{Collector, FLIGHT_TURNS};
use super::timers::FUSE_TURNS;
use super::wire::{Fuse, Scene, VisibleTroll, You};
use crate::{PlayerId, Pos, View, Window};
use serde_json::{Value, json};

pub(super) fn of(game: &Zbieracz, player: PlayerId) -> View<Zbieracz> {
    let window = game.window(player);
    let trolls = game.trolls.living().filter(|&(_, at, _)| window.contains(at));
    let trolls = trolls.map(|(index, at, troll)| {
        let start = game.layout.trolls[index];
        VisibleTroll(at.column, at.row, start.kind, start.id, troll.facing)
    });
    let mut fuses = Vec::new();
    if !game.timers.fuses.is_empty() {
        let armed = window.rows().flat_map(|row| game.timers.fuses.range(row));
        fuses.extend(armed.map(|(&at, &due)| game.fuse(at, due)));
    }
    let (links, coming) = game.clues();
    View {
        turn: game.turn,
        status: game.status,
        window,
        cells: game.board.codes(window),
        you: game.you(player),
        scene: Scene { trolls: trolls.collect(), fuses, links, coming },
    }
}

pub(super) fn revealed(game: &Zbieracz, player: PlayerId) -> Value {
    let size = game.board.size();
    let row = |row| (1..=size.width).map(move |column| game.notation(Pos::new(column, row)));
    let board = (1..=size.height).map(|number| row(number).collect::<Vec<_>>().join(";"));
    let trolls = game.trolls.living();
    let trolls = trolls.map(|(index, at, _)| (at.column, at.row, game.layout.trolls[index].kind));
    let fuses = game.timers.fuses.iter().map(|(&at, &due)| game.fuse(at, due));
    let you = game.you(player);
    json!({
        "turn": game.turn,
        "status": game.status,
        "at": you.at,
        "score": you.score,
        "lives": you.lives,
        "high_jump": you.high_jump,
        "flight": you.flight,
        "board": board.collect::<Vec<_>>(),
        "trolls": trolls.collect::<Vec<_>>(),
        "fuses": fuses.collect::<Vec<_>>(),
    })
}

impl Zbieracz {
    /// A player who is out gets the window of the first collector who is still playing.
    pub(super) fn window(&self, player: PlayerId) -> Window {
        let own = self.collector(player);
        let watched = own.into_iter().chain(&self.collectors).find(|collector| !collector.is_out());
        let centre = watched.or(own).map_or(self.layout.start, |collector| collector.at);
        Window::around(centre, self.board.size())
    }

    fn you(&self, player: PlayerId) -> You {
        let Some(collector) = self.collector(player) else {
            return You { at: None, score: 0, lives: 0, high_jump: false, flight: 0, out: true };
        };
        You {
            at: collector.drawn_at(),
            score: collector.score,
            lives: collector.lives,
            high_jump: collector.high_jump,
            flight: self.flight_left(collector),
            out: collector.is_out(),
        }
    }

    pub(super) fn flight_left(&self, collector: &Collector) -> u32 {
        collector.flies_until.map_or(0, |due| self.turns_until(due, FLIGHT_TURNS))
    }

    fn fuse(&self, at: Pos, due: u32) -> Fuse {
        Fuse(at.column, at.row, self.turns_until(due, FUSE_TURNS))
    }

    /// Capped at `duration`, since in real time a view can be made during the turn that started it.
    fn turns_until(&self, due: u32, duration: u32) -> u32 {
        due.saturating_sub(self.turn).min(duration)
    }

    /// The cell as a level file would have it.
    fn notation(&self, at: Pos) -> String {
        let cell = self.board.get(at);
        let content = match self.layout.teleports.get(&at) {
            Some(to) => format!("T({to})"),
            None => cell.content().symbol().to_string(),
        };
        if let Cell::Surprise(_) = cell { format!("N({content})") } else { content }
    }
}
