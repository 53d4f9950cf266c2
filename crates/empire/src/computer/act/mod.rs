//! Turning a piece's mission into its next action.
//!
//! Every action spends a move, lands an army, fills a tank, changes a product or removes a unit,
//! so a piece soon has nothing more to do.

mod army;
mod fighter;
mod path_search;
mod steering;
mod transport;
mod warship;

use super::board::Board;
use super::memory::{Memory, Mission};
use crate::{Action, Id, Kind};

/// The piece's next action, or `None` if it has finished for this phase.
pub(super) fn command(board: &Board<'_>, id: Id, memory: &mut Memory) -> Option<Action> {
    let Memory { missions, trails, .. } = memory;
    let (view, mission) = (board.view, missions.of(id, board.map));
    let unit = view.unit(id);
    if unit.is_some_and(|unit| unit.kind == Kind::Army && unit.aboard.is_some()) {
        return None;
    }
    if view.needs_selecting(id) {
        return Some(Action::Select(id));
    }
    let Some(unit) = unit else {
        let (city, Mission::Build(kind)) = (view.city(id)?, mission?) else { return None };
        let possible = city.port || !kind.is_ship();
        return (possible && city.product != kind).then_some(Action::Build(id, kind));
    };
    let dir = match unit.kind {
        _ if mission == Some(Mission::Disband) => return Some(Action::Disband(id)),
        Kind::Transport => return transport::command(board, unit, missions),
        _ if unit.moves == 0 => None,
        Kind::Satellite => return board.is_classic().then_some(Action::Activate(id)),
        Kind::Army => army::direct(board, unit, missions),
        Kind::Fighter => fighter::direct(board, unit, missions, trails),
        _ => warship::direct(board, unit, missions),
    };
    Some(Action::Move(id, dir?))
}
