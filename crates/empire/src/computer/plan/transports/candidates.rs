//! The few stops that one ship considers, and its ways to each.

use quadrille_core::Pos;

use super::Ship;
use super::stops::{Beach, Stop, StopKind};
use super::weights::VoyageWeights;
use crate::computer::memory::Mission;
use crate::computer::paths::Distances;
use crate::computer::plan::Plan;
use crate::computer::plan::auction::Auction;
use crate::computer::plan::tasks::{Purpose, Task};
use crate::squares::Flood;
use crate::{Kind, Squares, Terrain, Unit};

/// The unseen squares within this distance of a task make a landing there count for more.
const HINTERLAND: u16 = 12;

/// The expected loss that is worth one more step to avoid.
const LOSS_PER_STEP: i32 = 15;

/// A way from where the ship is to a stop.
#[derive(Clone, Copy)]
pub(super) struct Approach {
    pub(super) beach: Beach,
    pub(super) steps: i32,
    /// The risk of waiting there, as the steps that it is worth to avoid it.
    pub(super) danger: i32,
    /// Whether the ship was already bound there.
    pub(super) steady: bool,
}

/// A stop as one ship sees it.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub(super) stop: &'a Stop,
    /// The approach with the shortest walk for the armies, and the one with the shortest sail.
    pub(super) approaches: [Approach; 2],
    /// What a delivery counts for, as a percentage.
    pub(super) weight: i32,
}

/// The most promising stops that the ship can reach without using a `taken` beach.
pub(super) fn list<'a>(
    plan: &Plan<'_>,
    auction: &Auction,
    stops: &'a [Stop],
    ship: &Ship<'_>,
    taken: &[Pos],
) -> Vec<Candidate<'a>> {
    let (board, start) = (plan.board, Squares::of([ship.at]));
    let by_sea = Distances::new(board.map, start, &plan.navigable, &plan.shore, u8::MAX - 1);
    let lingers = |unit: &Unit| unit.kind == Kind::Transport || unit.is_damaged();
    let free = |at: Pos| {
        at == ship.at || !(board.view.unit_at(at).is_some_and(lingers) || taken.contains(&at))
    };
    let before = plan.before.of(ship.id, board.map);
    let candidate = |stop: &'a Stop| {
        let dangers = ship.unit.map(|unit| board.dangers(unit, stop.at, 6));
        let approach = |&beach: &Beach| {
            let steps = by_sea.to(beach.at).filter(|_| free(beach.at))?;
            let danger = dangers.as_ref().map_or(0, |it| it.at(board, beach.at)) / LOSS_PER_STEP;
            let change = match (before, stop.kind) {
                (Some(Mission::Invade { target, .. }), StopKind::Deliver(_)) => {
                    Some((target, stop.at))
                }
                (Some(Mission::Load(berth)), StopKind::Collect) => Some((berth, beach.at)),
                _ => None,
            };
            let steady = change.is_some_and(|(old, new)| board.distance(old, new) <= 2);
            Some(Approach { beach, steps, danger, steady })
        };
        let all: Vec<Approach> = stop.beaches(plan).iter().filter_map(approach).collect();
        let best = |per_walk: i32| {
            all.iter()
                .min_by_key(|it| 10 * (it.steps + it.danger) + per_walk * it.beach.walk)
                .copied()
        };
        let (approaches, weight) = match stop.kind {
            StopKind::Deliver(task) => {
                ([best(106)?, best(3)?], weight(plan, auction, &auction.tasks[task]))
            }
            StopKind::Collect => ([best(23)?, best(5)?], 100),
        };
        Some(Candidate { stop, approaches, weight })
    };
    let rank = |(index, stop): (usize, &Stop)| {
        Some((board.distance(ship.at, stop.at) + distance_penalty(plan, auction, stop)?, index))
    };
    let mut ranked: Vec<(i32, usize)> = stops.iter().enumerate().filter_map(rank).collect();
    ranked.sort_unstable();
    let (mut candidates, mut room) = (Vec::new(), VoyageWeights::of(plan).shortlist);
    for (_, index) in ranked {
        let room = &mut room[usize::from(stops[index].kind == StopKind::Collect)];
        if *room > 0
            && let Some(candidate) = candidate(&stops[index])
        {
            *room -= 1;
            candidates.push(candidate);
        }
    }
    candidates
}

/// The steps added to a stop's distance for its low value, or `None` if it has no value.
fn distance_penalty(plan: &Plan<'_>, auction: &Auction, stop: &Stop) -> Option<i32> {
    if let StopKind::Deliver(task) = stop.kind {
        return Some((100 - auction.tasks[task].next_worth()) / 5);
    }
    let soon = auction.bidders.iter().filter(|it| it.spare && it.delay <= 10);
    let near = soon.filter(|it| plan.board.distance(it.at, stop.at) <= 4).take(6).count() as i32;
    (near > 0).then_some(3 * (6 - near))
}

/// What a landing at `at` gains by the unseen squares round it.
fn hinterland(plan: &Plan<'_>, at: Pos) -> i32 {
    let (board, weight) = (plan.board, VoyageWeights::of(plan).unseen);
    if weight == 0 {
        return 0;
    }
    let unseen = board.around(Squares::of([at]), HINTERLAND) - board.view.seen();
    weight * unseen.len() as i32 / i32::from(2 * HINTERLAND + 1).pow(2)
}

/// What it gains by the ships that are bound for somewhere near.
fn company(plan: &Plan<'_>, at: Pos) -> i32 {
    let (board, weight) = (plan.board, VoyageWeights::of(plan).company);
    if weight == 0 {
        return 0;
    }
    let is_bound_near = |ship: &&Unit| match plan.missions.of(ship.id, board.map) {
        Some(Mission::Invade { target, .. }) => board.distance(target, at) <= 10,
        _ => false,
    };
    weight * board.units(Kind::Transport).filter(is_bound_near).count() as i32
}

/// A city near other tasks or unseen squares counts for more, since its armies will have work.
/// One that enemy armies stand round counts for less.
fn weight(plan: &Plan<'_>, auction: &Auction, task: &Task) -> i32 {
    let (board, weights) = (plan.board, VoyageWeights::of(plan));
    let on_foot = Flood::from(board.map, task.at, &auction.open).fill(12).grown(board.map);
    let untended = |other: &&Task| {
        other.at != task.at
            && other.arrivals.is_empty()
            && matches!(other.purpose, Purpose::Take | Purpose::Explore)
    };
    let share = |other: &Task| match on_foot.contains(other.at) {
        true => other.worth(0) * weights.island,
        false if board.distance(other.at, task.at) <= 10 => other.worth(0) * 3,
        false => 0,
    };
    let nearby = (auction.tasks.iter().filter(untended).map(share).sum::<i32>() / 100)
        .min(weights.most_nearby);
    let settled = board.view.cities().iter().any(|city| on_foot.contains(city.at));
    let own = match task.purpose {
        Purpose::Explore => weights.exploring,
        Purpose::Take if !board.borders(task.at, Terrain::Sea) => 100 + weights.inland,
        _ => 100,
    };
    let nearby = if settled { nearby * weights.settled / 100 } else { nearby };
    let weight = (own + nearby + hinterland(plan, task.at) + company(plan, task.at)).max(10);
    let defenders = if board.settings.wary { task.defenders.min(6) } else { 0 };
    weight * 5 / (5 + defenders)
}
