//! A transport, and the armies aboard it.

use quadrille_core::{Dir, Pos};

use super::warship::SCREEN;
use crate::computer::board::Board;
use crate::computer::memory::{Mission, Missions};
use crate::computer::paths::{ANY_LENGTH, Way};
use crate::{Action, Effect, Kind, Terrain, Unit};

/// What a step nearer its beach is worth, against the danger of taking it.
const STEP_VALUE: i32 = 60;

pub(super) fn command(board: &Board<'_>, ship: &Unit, missions: &mut Missions) -> Option<Action> {
    if let Some(assault) = from_deck(board, ship, |_, effect| effect == Effect::Assault) {
        return Some(assault);
    }
    let mission = missions.of(ship.id, board.map);
    if let Some(Mission::Invade { beach, target, armies }) = mission {
        if armies == 0 || ship.cargo.is_empty() || board.terrain(target) == Terrain::OwnCity {
            return sail(board, ship, None);
        }
        if ship.at == beach {
            let landing = land(board, ship, target);
            if let Some(Action::Unload(..)) = landing {
                missions.set(ship.id, Mission::Invade { beach, target, armies: armies - 1 });
            }
            return landing;
        }
    }
    match mission {
        _ if ship.moves == 0 || board.rests(ship) => None,
        Some(Mission::Scout(_)) => {
            Some(Action::Move(ship.id, board.scouting_step(ship, missions)?))
        }
        Some(Mission::Invade { .. }) if awaits_escort(board, ship, missions) => {
            sail(board, ship, None)
        }
        _ => sail(board, ship, mission.and_then(Mission::goal)),
    }
}

/// Whether the ship should sail at half speed, to let its escort catch up. In an air war it does
/// not, since no escort can keep fighters off, and every turn at sea gives them another chance.
fn awaits_escort(board: &Board<'_>, ship: &Unit, missions: &Missions) -> bool {
    let escorts = |it: &&Unit| missions.of(it.id, board.map) == Some(Mission::Escort(ship.id));
    let gaps = board.view.units().iter().filter(escorts).map(|it| board.distance(it.at, ship.at));
    let convoys = board.settings.combines_arms && !board.settings.air_war;
    convoys && ship.moves == 1 && gaps.min().is_some_and(|gap| gap > SCREEN)
}

/// A step towards `goal`, or if it is there or has none, out of danger.
fn sail(board: &Board<'_>, ship: &Unit, goal: Option<Pos>) -> Option<Action> {
    let dir = match goal.filter(|&goal| goal != ship.at) {
        Some(goal) => board.advance(ship, goal, STEP_VALUE),
        None => board.best_step(ship, |_, _| Some(-30)),
    };
    Some(Action::Move(ship.id, dir?))
}

/// A move by an army aboard, which only `mainframe` allows (E54).
fn from_deck(
    board: &Board<'_>,
    ship: &Unit,
    wanted: impl Fn(Pos, Effect) -> bool,
) -> Option<Action> {
    let mut cargo = ship.cargo.iter().filter_map(|&id| board.view.unit(id));
    let army = cargo.find(|army| board.view.can_select(army) && army.moves > 0)?;
    let (dir, ..) = board.options(army).find(|&(_, to, effect)| wanted(to, effect))?;
    Some(if army.scanned { Action::Move(army.id, dir) } else { Action::Select(army.id) })
}

/// Puts an army on the square nearest to `target`, or has one fight its way ashore.
fn land(board: &Board<'_>, ship: &Unit, target: Pos) -> Option<Action> {
    let way = Way::to(board.map, ship.at, target, &board.open(Kind::Army), ANY_LENGTH)?;
    let free = |&(dir, _): &(Dir, Pos)| board.view.landing(ship.id, Some(dir)).is_ok();
    let squares = board.map.neighbours(ship.at).filter(free);
    let best = squares.map(|(dir, to)| (way.progress(to), dir)).filter(|&(it, _)| it >= 0).max();
    let unload = best.map(|(_, dir)| Action::Unload(ship.id, Some(dir)));
    unload.or_else(|| from_deck(board, ship, |_, effect| matches!(effect, Effect::Fight(_))))
}
