//! The work that there is for armies.

use std::cmp::Reverse;

use quadrille_core::Pos;

use super::Plan;
use crate::computer::board::Sighting;
use crate::computer::memory::Era;
use crate::{Kind, Squares, Terrain};

/// An enemy city this far from the nearest of the player's has its plain worth.
const USUAL_GAP: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Take,
    Intercept,
    Explore,
    Guard,
}

/// A square that armies are wanted at.
pub(super) struct Task {
    pub(super) purpose: Purpose,
    pub(super) at: Pos,
    /// What the first army is worth, and each one after it.
    worths: [i32; 20],
    /// The longest wait after which an army is still of use.
    pub(super) range: i32,
    /// How many enemy armies have been seen near it.
    pub(super) defenders: i32,
    /// In how many turns each army that has been promised will arrive, the soonest first.
    pub(super) arrivals: Vec<i32>,
}

impl Task {
    /// Each army is worth `fade` percent of the one before.
    fn new(purpose: Purpose, at: Pos, worth: i32, fade: i32, range: i32) -> Task {
        let mut worth = worth * 16;
        let worths = [(); 20].map(|()| {
            let this = worth / 16;
            worth = worth * fade / 100;
            this
        });
        Task { purpose, at, worths, range, defenders: 0, arrivals: Vec::new() }
    }

    /// Notes that an army will arrive in `turns`.
    pub(super) fn promise(&mut self, turns: i32) {
        self.arrivals.insert(self.arrivals.partition_point(|&other| other <= turns), turns);
    }

    /// What one more army is worth, after all that have been promised.
    pub(super) fn next_worth(&self) -> i32 {
        self.worth(self.arrivals.len())
    }

    /// What an army is worth that comes after `others`.
    pub(super) fn worth(&self, others: usize) -> i32 {
        self.worths.get(others).copied().unwrap_or(0)
    }
}

pub(super) fn list(plan: &Plan<'_>) -> Vec<Task> {
    let mut tasks: Vec<Task> = plan.foreign.iter().map(|&at| city(plan, at)).collect();
    tasks.extend(intruders(plan));
    tasks.extend(frontier(plan));
    tasks.extend(garrisons(plan));
    tasks
}

/// In `classic` one army takes a city sooner or later; in `mainframe` each has an even chance.
fn city(plan: &Plan<'_>, at: Pos) -> Task {
    let (board, weights) = (plan.board, plan.board.settings.weights);
    let near = |it: &&Sighting| it.kind == Kind::Army && board.distance(it.at, at) <= 5;
    let defenders = board.enemies.iter().filter(near).count() as i32;
    let (worth, fade) = match board.terrain(at) {
        Terrain::EnemyCity => {
            let nearness = USUAL_GAP - board.distance_home(at).min(2 * USUAL_GAP);
            let percent = 100 + weights.enemy_city_nearness * nearness;
            (weights.enemy_city * percent / 100, weights.enemy_city_fade)
        }
        _ if defenders > 0 => (120, 70),
        _ => (weights.neutral_city, weights.neutral_city_fade),
    };
    Task { defenders, ..Task::new(Purpose::Take, at, worth, fade, 60) }
}

/// Enemy armies, which matter more the nearer they are to a city of the player's.
fn intruders(plan: &Plan<'_>) -> impl Iterator<Item = Task> {
    let (board, weights) = (plan.board, plan.board.settings.weights);
    let armies = board.enemies.iter().filter(|sighting| sighting.kind == Kind::Army);
    armies.filter_map(|army| {
        let distance = board.distance_home(army.at);
        let (worth, range) = match board.era {
            Era::Hunt => (100, 60),
            _ if army.age > 3 || distance > weights.intercept_distance => return None,
            _ => (weights.intercept / (2 + distance + army.age), distance + 4),
        };
        Some(Task::new(Purpose::Intercept, army.at, worth, 50, range))
    })
}

/// Well-spaced squares at the edge of the known land, valued by how much is unseen beyond them.
fn frontier(plan: &Plan<'_>) -> Vec<Task> {
    let (board, weights) = (plan.board, plan.board.settings.weights);
    let unseen = board.unseen();
    let no_city_squares = board.no_city_squares();
    let offshore = plan.sea.grown(board.map);
    let coastal = offshore.grown(board.map);
    let promise = |at| {
        let beyond = board.map.within(at, 2).filter(|&near| unseen.contains(near));
        let chance = |near| {
            if offshore.contains(near) {
                2
            } else if coastal.contains(near) {
                8
            } else {
                10
            }
        };
        beyond
            .map(|near| chance(near) * if no_city_squares.contains(near) { 6 } else { 30 })
            .sum::<i32>()
            / 100
    };
    let edge = unseen.grown(board.map) & plan.land;
    let mut edge: Vec<(i32, Pos)> = edge.iter().map(|at| (promise(at), at)).collect();
    edge.sort_by_key(|&(promise, _)| Reverse(promise));
    let (mut tasks, mut covered) = (Vec::new(), Squares::default());
    for (promise, at) in edge {
        if !covered.contains(at) {
            board.map.within(at, 2).for_each(|near| covered.set(near, true));
            let worth = weights.frontier * (promise.min(33) + weights.frontier_floor) / 36;
            tasks.push(Task::new(Purpose::Explore, at, worth, 45, 40));
        }
    }
    tasks
}

/// A few armies stay near each city that the enemy is close to.
fn garrisons(plan: &Plan<'_>) -> impl Iterator<Item = Task> {
    let board = plan.board;
    let landers = board.enemies.iter().filter(|it| matches!(it.kind, Kind::Army | Kind::Transport));
    let enemy = Squares::of(plan.enemy_cities().chain(landers.map(|sighting| sighting.at)));
    let exposed = board.around(enemy, 10);
    let cities = board
        .view
        .cities()
        .iter()
        .filter(move |city| board.settings.wary && exposed.contains(city.at));
    cities.map(|city| Task::new(Purpose::Guard, city.at, board.settings.weights.guard, 60, 6))
}
