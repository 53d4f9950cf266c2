//! An army ashore.

use quadrille_core::{Dir, Pos};

use super::path_search;
use crate::computer::board::Board;
use crate::computer::memory::{Era, Mission, Missions, Phase};
use crate::{Effect, Terrain, Unit};

/// An army goes on whatever the danger, and only picks the safest of the shortest ways.
const STEP_VALUE: i32 = 100;

/// A fight worth more than this comes before an assault.
const URGENT_FIGHT: i32 = 60;

/// An explorer this near its goal searches for the path that should show the most.
const SEARCH_DISTANCE: i32 = 12;

pub(super) fn direct(board: &Board<'_>, army: &Unit, missions: &Missions) -> Option<Dir> {
    let assault = board.option(army, |effect| effect == Effect::Assault);
    match board.attack(army) {
        Some((dir, gain)) if gain > URGENT_FIGHT || assault.is_none() => Some(dir),
        _ => assault.or_else(|| travel(board, army, missions)),
    }
}

fn travel(board: &Board<'_>, army: &Unit, missions: &Missions) -> Option<Dir> {
    // Until there is a war, an army with nothing to do boards any passing ship.
    let (mission, peace) = (missions.of(army.id, board.map), board.era == Era::Peace);
    let takes_it = |effect| match (effect, mission) {
        (Effect::Board(_), Some(Mission::Board(_) | Mission::Wait(_))) if peace => true,
        (Effect::Board(ship), Some(Mission::Board(_))) => {
            matches!(missions.of(ship, board.map), Some(Mission::Load(_)))
        }
        _ => false,
    };
    match mission {
        _ if let Some(dir) = board.option(army, takes_it) => Some(dir),
        _ if board.rests(army) => None,
        // The city has fallen in this go, and the next plan will have other work.
        Some(Mission::March(goal)) if board.terrain(goal) == Terrain::OwnCity => None,
        Some(Mission::March(goal)) if let Some(dir) = exploring_step(board, army, goal) => {
            Some(dir)
        }
        Some(Mission::March(goal)) if goal != army.at => board.advance(army, goal, STEP_VALUE),
        Some(Mission::Board(berth)) => board.advance(army, berth, STEP_VALUE),
        Some(Mission::Wait(post))
            if board.distance(army.at, post) > 1 + i32::from(board.terrain(post).is_city()) =>
        {
            board.advance(army, post, STEP_VALUE)
        }
        _ if board.phase == Phase::Rest => stand_aside(board, army),
        _ => None,
    }
}

/// The searched step of an army whose goal is the edge of the known land.
fn exploring_step(board: &Board<'_>, army: &Unit, goal: Pos) -> Option<Dir> {
    let square = board.view.square(goal);
    let explores = !square.terrain.is_city() && square.enemy.is_none();
    if !board.settings.expands || !explores || board.distance(army.at, goal) > SEARCH_DISTANCE {
        return None;
    }
    let best = path_search::first_step(board, army, Some(goal), |_, _| true)?;
    board
        .options(army)
        .any(|(dir, _, effect)| dir == best && effect == Effect::Step)
        .then_some(best)
}

/// Leaves the squares beside a city free for what it builds (E16), and moves out of danger.
fn stand_aside(board: &Board<'_>, army: &Unit) -> Option<Dir> {
    let in_the_way = |at| i32::from(board.borders(at, Terrain::OwnCity));
    let here = in_the_way(army.at);
    board.best_step(army, |_, to| Some(10 * (here - in_the_way(to)) - 1))
}
