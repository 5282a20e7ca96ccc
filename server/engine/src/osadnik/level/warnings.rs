//! What a level is allowed to do, but its author probably didn't mean.

use super::{
    entries::{Entry, Start, Thing},
    parse::Located,
    reach::{Barriers, Reach},
};
use crate::{
    Problem, Reason, Size,
    board::Board,
    level::Problems,
    osadnik::{
        action::Verb,
        edges::Edges,
        names::{Kind, Terrain},
        rulebook::RULEBOOK,
    },
    reason,
};

/// `open` is what the settler could reach if no segment stood in his way.
pub(super) fn of(
    board: &Board<Terrain>,
    edges: &Edges,
    start: &Located<Start>,
    entries: &[Located<Entry>],
    open: &Reach,
) -> Vec<Problem> {
    // Segments matter only if he can't get an axe without crossing one.
    let has_segments =
        entries.iter().any(|entry| matches!(entry.it, Entry::Thing(Thing { side: Some(_), .. })));
    let walled = has_segments
        .then(|| Reach::survey(board, start.it, entries, Barriers::WaterAndSegments(edges)))
        .filter(|walled| !walled.can(Verb::Demolish));
    let reach = walled.as_ref().unwrap_or(open);

    let mut warnings = Problems::default();
    if let Some(reason) = about_start(board.size(), open, reach) {
        warnings.add(|| start.problem(reason).on_cell(start.it.at));
    }
    for entry in entries {
        match entry.it {
            Entry::Goal(goal) if !reach.allows(goal.aim) || !reach.has_room_for(goal) => warnings
                .add(|| {
                    entry.problem(reason!(
                        "goal-out-of-reach",
                        "the goal \"{aim}\" can't be met with what can be reached on this board",
                        aim = goal.aim.name()
                    ))
                }),
            Entry::Thing(Thing { kind, at, side: None, .. }) if !reach.reaches(at) => {
                warnings.add(|| entry.problem(out_of_reach(kind, open.reaches(at))).on_cell(at));
            }
            Entry::Thing(Thing { kind, at, .. })
                if kind.spec().mass > start.it.limit() && is_tool(kind) =>
            {
                warnings.add(|| entry.problem(too_heavy(kind)).on_cell(at));
            }
            _ => {}
        }
    }
    warnings.in_file_order()
}

fn about_start(size: Size, open: &Reach, reach: &Reach) -> Option<Reason> {
    if open.cell_count() == 1 && (size.width, size.height) != (1, 1) {
        return Some(reason!("start-marooned", "the start has water all round"));
    }
    // Otherwise it is more natural to say that the other land is walled off.
    let is_smaller_part = 2 * reach.cell_count() <= open.cell_count();
    is_smaller_part.then(|| {
        reason!("start-walled-in", "walls or fences shut the start in, with no axe to cut them")
    })
}

fn out_of_reach(kind: Kind, is_behind_segments: bool) -> Reason {
    if is_behind_segments {
        reason!(
            "item-walled-off",
            "walls or fences keep the player from this {kind}, and he has no axe to cut them",
            kind = kind
        )
    } else {
        reason!("item-out-of-reach", "water keeps the player from this {kind}", kind = kind)
    }
}

fn too_heavy(kind: Kind) -> Reason {
    reason!("tool-too-heavy", "this {kind} weighs more than the player can carry", kind = kind)
}

fn is_tool(kind: Kind) -> bool {
    RULEBOOK.recipes.iter().any(|recipe| recipe.tool.is_some_and(|tool| kind.serves_as(tool)))
}
