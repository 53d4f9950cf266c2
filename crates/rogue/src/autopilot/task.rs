//! Choosing where to go next on a floor.

use quadrille_core::Rng;

use super::lookahead::Route;
use crate::TELEPORT_COST;
use crate::cell::Cell;
use crate::floor_map::{Distances, FloorMap, Screen};

/// Coins left unspent while more can be earned, in case a teleport lands in a closed pocket.
const RESERVE: u32 = 4 * TELEPORT_COST;
/// With this many monsters out of sight, a teleport may land beside a pile that kills at once.
const DANGEROUS_PILE: usize = 4;

/// What the autopilot is trying to do.
#[derive(Clone, Debug)]
pub(super) enum Task {
    /// Walk to a coin, the Amulet or stairs.
    Walk(Route),
    /// Teleport, since walking leads nowhere useful.
    Jump,
    /// Nothing can be reached or paid for: avoid the monsters.
    Idle,
}

impl Task {
    /// The most useful task, leaving out the `avoided` places, which monsters block.
    pub(super) fn choose(floor_map: &FloorMap, screen: &Screen, avoided: &[Cell]) -> Task {
        if screen.sealed {
            return Task::Jump;
        }
        let from_player = Distances::from(floor_map.player, floor_map);
        let open = |cell: &Cell| from_player.reach(*cell) && !avoided.contains(cell);
        let mut coins: Vec<Cell> = floor_map.coins.iter().copied().filter(open).collect();
        coins.sort_by_key(|&coin| from_player.to(coin));
        let (goal, score) = (floor_map.goal(), screen.hud.score);

        if open(&goal) {
            let from_goal = Distances::from(goal, floor_map);
            let longest = from_player.to(goal) + detour_for_a_coin(score, floor_map.classic);
            coins.retain(|&coin| from_player.to(coin) + from_goal.to(coin) <= longest);
            return Task::walk(coins.first().copied().unwrap_or(goal), floor_map);
        }
        // Leaving by the other stairs and coming back restocks the coins and scatters the monsters.
        let exit = [floor_map.down, floor_map.up]
            .into_iter()
            .filter(open)
            .find(|&at| floor_map.is_exit(at));
        match (exit, coins.first()) {
            (Some(exit), _) if floor_map.unseen_monsters() >= DANGEROUS_PILE => {
                Task::walk(exit, floor_map)
            }
            _ if goal != Cell::NOWHERE && score >= RESERVE + TELEPORT_COST => Task::Jump,
            (_, Some(&target)) | (Some(target), _) => Task::walk(target, floor_map),
            _ if score >= TELEPORT_COST => Task::Jump,
            _ => Task::Idle,
        }
    }

    /// A walk to some cell that depends on `number`, to draw monsters out of a passage.
    pub(super) fn decoy_walk(floor_map: &FloorMap, number: u32) -> Task {
        let places: Vec<Cell> = Distances::from(floor_map.player, floor_map).reached().collect();
        Rng::new(number.into()).pick(&places).map_or(Task::Idle, |&at| Task::walk(at, floor_map))
    }

    fn walk(target: Cell, floor_map: &FloorMap) -> Task {
        Task::Walk(Route { target, distances: Distances::from(target, floor_map) })
    }
}

/// How many extra steps a coin is worth. Only `classic` can demand a long run of teleports.
fn detour_for_a_coin(score: u32, classic: bool) -> u32 {
    match score {
        0..RESERVE => 40,
        RESERVE..200 if classic => 14,
        _ => 6,
    }
}
