//! Choosing where to go next on a floor.

use super::chart::Chart;
use super::distances::Distances;
use super::lookahead::Route;
use super::screen::Screen;
use crate::TELEPORT_COST;
use crate::cell::Cell;

/// Coins kept back while there is any way to earn more, against landing in a closed pocket.
const RESERVE: u32 = 4 * TELEPORT_COST;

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
        let from_player = Distances::from(chart.player, chart);
        let open = |cell: &Cell| from_player.reach(*cell) && !shunned.contains(cell);
        let coins = || chart.coins.iter().copied().filter(open);
        let walk =
            |target| Errand::Walk(Route { target, distances: Distances::from(target, chart) });
        let (goal, score) = (chart.goal(), screen.hud.score);

        if screen.sealed {
            return Errand::Jump;
        }
        if open(&goal) {
            let distances = Distances::from(goal, chart);
            let longest = from_player.to(goal) + detour_for_a_coin(score, chart.classic);
            let on_the_way =
                coins().filter(|&coin| from_player.to(coin) + distances.to(coin) <= longest);
            return match on_the_way.min_by_key(|&coin| from_player.to(coin)) {
                Some(coin) => walk(coin),
                None => Errand::Walk(Route { target: goal, distances }),
            };
        }
        if score >= RESERVE + TELEPORT_COST {
            return Errand::Jump;
        }
        // Leaving by the other stairs and coming back restocks the coins and moves the monsters.
        let exit = [chart.down, chart.up].into_iter().filter(open).find(|&at| chart.is_exit(at));
        match coins().min_by_key(|&coin| from_player.to(coin)).or(exit) {
            Some(target) => walk(target),
            None if score >= TELEPORT_COST => Errand::Jump,
            None => Errand::Idle,
        }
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
