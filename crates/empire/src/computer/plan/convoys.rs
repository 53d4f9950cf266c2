//! How `expert` covers an invasion: a fighter sweeps ahead of it, and a transport with nothing to
//! carry shows itself off another coast.

use quadrille_core::Pos;

use super::Plan;
use crate::computer::memory::Mission;
use crate::{Kind, Terrain, Unit};

/// How far ahead of a transport its fighter looks: three turns' sailing.
const SWEEP_AHEAD: i16 = 6;
/// How far a fighter is called from.
const FIGHTER_CALL: i32 = 12;
/// A feint is at least this far from every real landing, and at most twice as far from its ship.
const FEINT_DISTANCE: i32 = 8;

pub(super) fn cover(plan: &mut Plan<'_>) {
    let invasions = invasions(plan);
    // In `mainframe` a fighter does more good hunting the enemy's transports.
    if plan.board.is_classic() {
        invasions.iter().for_each(|&(ship, beach)| sweep_ahead(plan, ship, beach));
    }
    if !invasions.is_empty() {
        feint(plan, &invasions);
    }
}

/// The loaded transports that are bound for an enemy city, each with its beach.
fn invasions<'a>(plan: &Plan<'a>) -> Vec<(&'a Unit, Pos)> {
    let board = plan.board;
    let invasion = |ship: &'a Unit| match plan.missions.of(ship.id, board.map)? {
        Mission::Invade { beach, target, .. } if board.terrain(target) == Terrain::EnemyCity => {
            Some((ship, beach))
        }
        _ => None,
    };
    board.units(Kind::Transport).filter(|ship| ship.cargo.len() >= 3).filter_map(invasion).collect()
}

/// Sends the nearest free fighter to look at the water that the ship will reach in three turns.
fn sweep_ahead(plan: &mut Plan<'_>, ship: &Unit, beach: Pos) {
    let board = plan.board;
    let (dx, dy) = board.map.delta(ship.at, beach);
    let limit = |gap: i16| gap.clamp(-SWEEP_AHEAD, SWEEP_AHEAD);
    let Some(ahead) = board.map.locate(ship.at.offset(limit(dx), limit(dy))) else {
        return;
    };
    if board.view.square(ahead).turn() + 2 >= board.view.turn() {
        return;
    }
    let free = board.units(Kind::Fighter).filter(|it| !plan.missions.has(it.id));
    let nearest = free.map(|it| (board.distance(it.at, ahead), it.id)).min();
    if let Some((_, fighter)) = nearest.filter(|&(distance, _)| distance <= FIGHTER_CALL) {
        plan.missions.set(fighter, Mission::Scout(ahead));
    }
}

/// Sends an empty transport that has no work to the nearest enemy port far from every invasion.
/// The enemy cannot see that it is empty.
fn feint(plan: &mut Plan<'_>, invasions: &[(&Unit, Pos)]) {
    let board = plan.board;
    let elsewhere = |&port: &Pos| {
        board.borders(port, Terrain::Sea)
            && invasions.iter().all(|&(_, beach)| board.distance(beach, port) >= FEINT_DISTANCE)
    };
    let ports: Vec<Pos> = plan.enemy_cities().filter(elsewhere).collect();
    let idle =
        board.units(Kind::Transport).filter(|it| it.cargo.is_empty() && !plan.missions.has(it.id));
    let trips = idle.flat_map(|ship| {
        ports.iter().map(move |&port| (board.distance(ship.at, port), ship.id, port))
    });
    if let Some((_, ship, port)) =
        trips.min().filter(|&(distance, ..)| distance <= 2 * FEINT_DISTANCE)
    {
        plan.missions.set(ship, Mission::Feint(port));
    }
}
