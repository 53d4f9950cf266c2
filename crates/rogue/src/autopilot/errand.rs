//! Choosing where to go next on a floor.

use quadrille_core::Rng;

use super::chart::Chart;
use super::distances::Distances;
use super::lookahead::Route;
use super::screen::Screen;
use crate::TELEPORT_COST;
use crate::cell::Cell;

/// Coins kept back while there is any way to earn more, against landing in a closed pocket.
const RESERVE: u32 = 4 * TELEPORT_COST;
/// With this many monsters out of sight, a teleport may land beside a pile that kills at once.
const DANGEROUS_PILE: usize = 4;

/// What the autopilot is trying to do.
#[derive(Clone, Debug)]
pub(super) enum Errand {
    /// Walk to a coin, the Amulet or stairs.
    Walk(Route),
    /// Teleport, since walking leads nowhere useful.
    Jump,
    /// Nothing can be reached or paid for: keep out of harm's way.
    Idle,
}

impl Errand {
    /// The most useful errand, leaving out the `shunned` places, which monsters have barred.
    pub(super) fn choose(chart: &Chart, screen: &Screen, shunned: &[Cell]) -> Errand {
        if screen.sealed {
            return Errand::Jump;
        }
        let from_player = Distances::from(chart.player, chart);
        let open = |cell: &Cell| from_player.reach(*cell) && !shunned.contains(cell);
        let mut coins: Vec<Cell> = chart.coins.iter().copied().filter(open).collect();
        coins.sort_by_key(|&coin| from_player.to(coin));
        let (goal, score) = (chart.goal(), screen.hud.score);

        if open(&goal) {
            let from_goal = Distances::from(goal, chart);
            let longest = from_player.to(goal) + detour_for_a_coin(score, chart.classic);
            coins.retain(|&coin| from_player.to(coin) + from_goal.to(coin) <= longest);
            return Errand::walk(coins.first().copied().unwrap_or(goal), chart);
        }
        // Leaving by the other stairs and coming back restocks the coins and scatters the monsters.
        let exit = [chart.down, chart.up].into_iter().filter(open).find(|&at| chart.is_exit(at));
        match (exit, coins.first()) {
            (Some(exit), _) if chart.unseen_monsters() >= DANGEROUS_PILE => {
                Errand::walk(exit, chart)
            }
            _ if goal != Cell::NOWHERE && score >= RESERVE + TELEPORT_COST => Errand::Jump,
            (_, Some(&target)) | (Some(target), _) => Errand::walk(target, chart),
            _ if score >= TELEPORT_COST => Errand::Jump,
            _ => Errand::Idle,
        }
    }

    /// A walk to some cell that depends on `number`, to draw monsters out of a passage.
    pub(super) fn stroll(chart: &Chart, number: u32) -> Errand {
        let places: Vec<Cell> = Distances::from(chart.player, chart).reached().collect();
        Rng::new(number.into()).pick(&places).map_or(Errand::Idle, |&at| Errand::walk(at, chart))
    }

    fn walk(target: Cell, chart: &Chart) -> Errand {
        Errand::Walk(Route { target, distances: Distances::from(target, chart) })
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
