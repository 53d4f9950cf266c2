//! Missions for fighters and warships: repair, escort, and a stretch of the map for each to watch.

use quadrille_core::{Grid, Pos};

use super::{Plan, ScoutValues};
use crate::computer::board::Board;
use crate::computer::memory::{Era, Mission};
use crate::computer::paths::ANY_LENGTH;
use crate::squares::Flood;
use crate::{Kind, Squares, Unit};

/// The side of the blocks that the map is rated in: what one scan covers.
const BLOCK: i16 = 3;

/// How far from a base a fighter is sent.
const FIGHTER_RADIUS: u16 = 14;

/// A block of the map.
struct Block {
    /// Its most interesting square.
    at: Pos,
    by_air: i32,
    by_sea: i32,
}

impl Board<'_> {
    /// Whether a warship has too few hits left to go on.
    pub(in crate::computer) fn needs_repair(&self, ship: &Unit) -> bool {
        i32::from(ship.hits) * 100 <= i32::from(ship.kind.hits()) * 45
    }
}

pub(super) fn dispatch(plan: &mut Plan<'_>) {
    let board = plan.board;
    let mut free: Vec<&Unit> = board.view.units().iter().collect();
    free.retain(|unit| match unit.kind {
        Kind::Army | Kind::Satellite => false,
        _ => !plan.missions.has(unit.id),
    });
    for ship in free.iter().filter(|unit| unit.is_damaged()) {
        let mending = plan.before.of(ship.id, board.map) == Some(Mission::Repair);
        if mending || board.needs_repair(ship) || board.distance_home(ship.at) <= 1 {
            plan.missions.set(ship.id, Mission::Repair);
        }
    }
    if board.settings.wary && board.era == Era::War {
        escorts(plan, &free);
    }
    free.retain(|unit| !plan.missions.has(unit.id));
    scouts(plan, &free);
}

/// Gives each loaded transport that is bound for hostile waters the nearest free warship.
fn escorts(plan: &mut Plan<'_>, free: &[&Unit]) {
    let board = plan.board;
    let enemy = plan.enemy_cities().chain(board.enemies.iter().map(|sighting| sighting.at));
    let hostile = board.around(Squares::of(enemy), 8);
    for transport in board.units(Kind::Transport).filter(|ship| ship.cargo.len() >= 3) {
        let goal = plan.missions.of(transport.id, board.map).and_then(Mission::goal);
        if !goal.is_some_and(|goal| hostile.contains(goal)) {
            continue;
        }
        let mission = Mission::Escort(transport.id);
        let able = free.iter().filter(|ship| ship.kind.hits() > 1 && !plan.missions.has(ship.id));
        let distances = able.map(|ship| {
            let steady = plan.before.of(ship.id, board.map) == Some(mission);
            (board.distance(ship.at, transport.at) - 4 * i32::from(steady), ship.id)
        });
        if let Some((_, ship)) = distances.min().filter(|&(distance, _)| distance <= 8) {
            plan.missions.set(ship, mission);
        }
    }
}

/// Each scout keeps its goal until that has been seen, and then takes the best block that is not
/// near another's.
fn scouts(plan: &mut Plan<'_>, scouts: &[&Unit]) {
    let (board, most_rivals) = (plan.board, plan.board.settings.weights.most_rival_scouts);
    let (mut goals, mut unassigned) = (Vec::new(), Vec::new());
    for &scout in scouts {
        match plan.before.of(scout.id, board.map) {
            Some(Mission::Scout(goal))
                if board.view.square(goal).turn() + 2 < board.view.turn() =>
            {
                plan.missions.set(scout.id, Mission::Scout(goal));
                goals.push(goal);
            }
            _ => unassigned.push(scout),
        }
    }
    if unassigned.is_empty() {
        return;
    }
    let (blocks, mut rivals) = (blocks(plan), board.map.grid(0));
    let claim = |rivals: &mut Grid<i32>, goal| {
        board.map.within(goal, 5).for_each(|at| rivals[at] += 1);
    };
    goals.into_iter().for_each(|goal| claim(&mut rivals, goal));
    for scout in unassigned {
        let score = |block: &&Block| {
            let worth = if scout.kind == Kind::Fighter { block.by_air } else { block.by_sea };
            let share = 64 / (1 + 3 * rivals[block.at].min(most_rivals));
            worth * share / (board.distance(scout.at, block.at) + 8)
        };
        if let Some(block) = blocks.iter().max_by_key(score).filter(|block| score(block) > 0) {
            plan.missions.set(scout.id, Mission::Scout(block.at));
            claim(&mut rivals, block.at);
        }
    }
}

/// Fighters favour what is round the player's transports and cities, and ships the enemy's coast.
fn blocks(plan: &Plan<'_>) -> Vec<Block> {
    let (board, map, weights) = (plan.board, plan.board.map, plan.board.settings.weights);
    let scout_values = ScoutValues::new(board);
    let flyable = board.around(Squares::of(board.bases()), FIGHTER_RADIUS);
    let ships = Squares::of(board.units(Kind::Transport).flat_map(|ship| {
        plan.missions.of(ship.id, map).and_then(Mission::goal).into_iter().chain([ship.at])
    }));
    let ships = board.around(ships, 12);
    let home = board.around(board.own_cities(), 10);
    let visible = Flood::new(map, plan.sea.clone(), &board.open(Kind::Transport))
        .fill(ANY_LENGTH as u16)
        .grown(map);
    let enemy = Squares::of(plan.enemy_cities());
    let (enemy_coast, front) =
        (board.around(enemy.clone(), 5), board.around(enemy, weights.front_radius));
    // One square tells enough of a block that has no city and is all seen, or all unseen.
    let varied =
        board.unseen().grown(map) & &board.view.seen().grown(map) | &board.cities().grown(map);
    let plain =
        if board.era == Era::Hunt { Squares::default() } else { Squares::all(map) - &varied };
    let corners = (0..map.height())
        .step_by(BLOCK as usize)
        .flat_map(|y| (0..map.width()).step_by(BLOCK as usize).map(move |x| Pos::new(x, y)));
    let block = |corner: Pos| {
        let (mut total, mut best) = (0, (0, corner));
        let centre = corner.offset(1, 1);
        if plain.contains(centre) {
            best = (scout_values.interest(board, centre), centre);
            total = best.0 * i32::from(BLOCK * BLOCK);
        } else {
            for at in (0..BLOCK * BLOCK).map(|index| corner.offset(index % BLOCK, index / BLOCK)) {
                let interest = if map.contains(at) { scout_values.interest(board, at) } else { 0 };
                total += interest;
                best = best.max((interest, at));
            }
        }
        let at = best.1;
        let weight =
            |squares: &Squares, weight: i32| if squares.contains(at) { weight } else { 10 };
        let total = total * weight(&front, weights.front_watch);
        let air =
            total * weight(&home, weights.home_watch) * weight(&ships, weights.transport_watch)
                / 10;
        let sea = total * weight(&enemy_coast, 40);
        let only = |squares: &Squares, worth| if squares.contains(at) { worth } else { 0 };
        (total > 0).then(|| Block { at, by_air: only(&flyable, air), by_sea: only(&visible, sea) })
    };
    corners.filter_map(block).collect()
}
