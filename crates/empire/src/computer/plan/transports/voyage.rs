//! One transport's voyage: the series of calls that puts the most armies to use soonest.
//!
//! Time is counted in the ship's steps, two to a turn, from the start of this go. Whatever a call
//! earns is worth less the later it comes. The search is a beam: for each span of time it extends
//! only the best voyage with each size of load.

use quadrille_core::Pos;

use super::candidates::{Approach, Candidate};
use super::stops::{Beach, BoardingLists, LONGEST_LEG, Stop, StopKind};
use super::weights::VoyageWeights;
use super::{HOLD, Ship};
use crate::Terrain;
use crate::computer::plan::Plan;
use crate::computer::plan::auction::Auction;
use crate::computer::plan::tasks::Task;

/// How far it looks ahead, in spans of `SPAN` steps. A last call may end any time later.
const SPANS: usize = 11;
const SPAN: i32 = 3;

/// The worth of an army aboard, on the scale of the tasks'. None is landed for less.
const CARGO: i32 = 23;

/// What one unit of worth counts for now.
pub(super) const PRESENT: i32 = 1024;

/// What one unit of worth counts for at a later time.
fn discount(weights: &VoyageWeights, time: i32) -> i32 {
    const FACTORS: [i16; 200] = {
        let (mut factors, mut time, mut factor) = ([0; 200], 0, PRESENT * 1000);
        while time < factors.len() {
            factors[time] = (factor / 1000) as i16;
            factor -= factor * 34 / 1000;
            time += 1;
        }
        factors
    };
    FACTORS[((time.max(0) * weights.haste / 100) as usize).min(FACTORS.len() - 1)].into()
}

/// A call at a stop.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub(super) stop: &'a Stop,
    pub(super) beach: Beach,
    pub(super) arrival: i32,
    /// How many armies are loaded or landed.
    pub(super) armies: i32,
}

/// How a voyage stands after some calls.
#[derive(Clone, Copy, Default)]
struct Progress {
    time: i32,
    cargo: i32,
    value: i32,
    /// The stops that it has called at, as bits.
    visited: u32,
    /// The bidders that it has loaded, as bits. In a huge empire some share one.
    loaded: u128,
    /// The leg that led here.
    leg: Option<usize>,
    /// The first span in which the next call can end.
    span: usize,
}

#[derive(Clone, Copy)]
struct Leg<'a> {
    call: Call<'a>,
    after: Progress,
}

struct Search<'a, 'b> {
    plan: &'b Plan<'b>,
    auction: &'b Auction,
    weights: &'b VoyageWeights,
    queues: &'b mut BoardingLists,
    candidates: &'b [Candidate<'a>],
    start: Pos,
    /// For each span and each size of load, the best leg that ends in it.
    beam: [[Option<(i32, Leg<'a>)>; HOLD as usize + 1]; SPANS + 1],
}

/// The calls of the best voyage, and what they earn.
pub(super) fn best<'a>(
    plan: &Plan<'_>,
    auction: &Auction,
    queues: &mut BoardingLists,
    candidates: &[Candidate<'a>],
    ship: &Ship<'_>,
) -> (Vec<Call<'a>>, i32) {
    let (weights, beam) = (VoyageWeights::of(plan), Default::default());
    let mut search = Search { plan, auction, weights, queues, candidates, start: ship.at, beam };
    let start = Progress { time: ship.time, cargo: ship.cargo, ..Progress::default() };
    for (index, candidate) in candidates.iter().enumerate() {
        let distinct =
            1 + usize::from(candidate.approaches[0].beach.at != candidate.approaches[1].beach.at);
        for approach in &candidate.approaches[..distinct] {
            let value = i32::from(approach.steady) * weights.same_call * PRESENT;
            search.call(
                Progress { value, ..start },
                index,
                approach.beach,
                approach.steps + approach.danger,
            );
        }
    }
    let mut legs = Vec::new();
    for span in 0..=SPANS {
        for (_, leg) in search.beam[span].into_iter().flatten() {
            if span < SPANS && plan.board.settings.foresight {
                search.extend(
                    leg.call,
                    Progress { leg: Some(legs.len()), span: span + 1, ..leg.after },
                );
            }
            legs.push(leg);
        }
    }
    let outcome = |&&Leg { after, .. }: &&Leg| {
        let end = after.time.max(SPANS as i32 * SPAN);
        after.value + (CARGO * after.cargo + weights.time_beyond) * discount(weights, end)
    };
    let last = legs.iter().max_by_key(outcome);
    let back = std::iter::successors(last, |leg| leg.after.leg.map(|index| &legs[index]));
    let mut calls: Vec<Call> = back.map(|leg| leg.call).collect();
    calls.reverse();
    (calls, last.map_or(0, |leg| leg.after.value))
}

impl<'a> Search<'a, '_> {
    /// Tries each stop as the next after `last`: by sailing to it, and from where the ship lies.
    fn extend(&mut self, last: Call<'a>, from: Progress) {
        for (index, Candidate { stop, approaches, .. }) in self.candidates.iter().enumerate() {
            let collects = stop.kind == StopKind::Collect;
            let useful = match collects {
                true => from.cargo < HOLD,
                false => from.cargo > 0 && from.visited >> index & 1 == 0,
            };
            if !useful {
                continue;
            }
            // A long leg is taken to wind as much as the way there from where the ship is.
            let (beach, steps) = stop.approach(self.plan, last.beach.at).unwrap_or_else(|| {
                let Approach { beach, steps, .. } = approaches[0];
                let straight = |from| self.plan.board.distance(from, beach.at);
                (
                    beach,
                    (steps - straight(self.start) + straight(last.beach.at))
                        .max(LONGEST_LEG.into()),
                )
            });
            if steps > 0 {
                self.call(from, index, beach, steps + approaches[0].danger);
            }
            if !(collects && last.stop.kind == StopKind::Collect)
                && let Some(&here) =
                    stop.beaches(self.plan).iter().find(|it| it.at == last.beach.at)
            {
                self.call(from, index, here, 0);
            }
        }
    }

    /// Tries each way of loading or landing at a stop after sailing `steps` to it.
    fn call(&mut self, mut from: Progress, candidate: usize, beach: Beach, steps: i32) {
        let Candidate { stop, weight, .. } = self.candidates[candidate];
        from.time += steps;
        from.visited |= 1 << candidate;
        let call = Call { stop, beach, arrival: from.time, armies: 0 };
        match stop.kind {
            StopKind::Deliver(task) => self.deliver(call, from, &self.auction.tasks[task], weight),
            StopKind::Collect => self.collect(call, from),
        }
    }

    /// An enemy city gets every army, and a neutral port as many as it takes, which is two on
    /// average. A raider treats the enemy's ports so too. Anything else may get any number.
    fn deliver(&mut self, call: Call<'a>, from: Progress, task: &Task, weight: i32) {
        let (board, weights) = (self.plan.board, self.weights);
        let (now, arrival) =
            (discount(weights, from.time), from.time + weights.walk * call.beach.walk / 10);
        let worth = |armies| added_worth(weights, task, arrival, armies) * weight / 100;
        let mut land = |armies: i32, worth: i32| {
            let value = from.value + worth + armies * weights.landing * now;
            self.keep(
                Call { armies, ..call },
                Progress { cargo: from.cargo - armies, value, ..from },
            );
        };
        let from_deck = call.beach.walk == 0 && board.is_open_to_assault_by_sea(task.at);
        let raids = from_deck && board.settings.combines_arms;
        let (armies, worth) = if board.terrain(task.at) == Terrain::EnemyCity && !raids {
            (from.cargo, worth(from.cargo))
        } else if from_deck {
            (from.cargo.min(2), worth(4) * from.cargo.min(2) * weights.from_deck / 100)
        } else {
            let pays = |&armies: &i32| worth(armies) - worth(armies - 1) > CARGO * now;
            return (1..=from.cargo)
                .take_while(pays)
                .for_each(|armies| land(armies, worth(armies)));
        };
        if worth > armies.min(3) * CARGO * now {
            land(armies, worth);
        }
    }

    /// The ship may leave whenever it would have to wait for the next army.
    fn collect(&mut self, mut call: Call<'a>, mut from: Progress) {
        let queue = self.queues.at(self.plan, self.auction, call.beach.at).iter();
        let bit = |bidder: usize| 1u128 << (bidder % 128);
        let left = queue.filter(|it| {
            self.auction.bidders[it.bidder].spare && from.loaded & bit(it.bidder) == 0
        });
        let mut offers = [None; HOLD as usize];
        offers.iter_mut().zip(left).for_each(|(slot, &offer)| *slot = Some(offer));
        let mut leave = |call: Call<'a>, from: Progress| {
            if call.armies > 0 {
                let value = from.value
                    + call.armies * self.weights.loading * discount(self.weights, from.time);
                self.keep(call, Progress { cargo: from.cargo + call.armies, value, ..from });
            }
        };
        for offer in offers.into_iter().flatten().take((HOLD - from.cargo).max(0) as usize) {
            // About three armies can stand beside a ship, and the rest need another turn.
            let ready = (2 * offer.turns).max(call.arrival + 2 * (call.armies / 3));
            if ready > from.time {
                leave(call, from);
                from.time = ready;
            }
            call.armies += 1;
            from.loaded |= bit(offer.bidder);
        }
        leave(call, from);
    }

    /// Records a leg, unless one that ends as soon and as full is better.
    fn keep(&mut self, call: Call<'a>, mut after: Progress) {
        let weights = self.weights;
        let promise =
            after.value + (CARGO * after.cargo + weights.time_left) * discount(weights, after.time);
        after.time += 1;
        let span = ((after.time / SPAN) as usize).clamp(after.span, SPANS);
        let best = &mut self.beam[span][(after.cargo as usize).div_ceil(weights.load_step)];
        if best.is_none_or(|(other, _)| promise > other) {
            *best = Some((promise, Leg { call, after }));
        }
    }
}

/// What `armies` more, arriving at `time`, add to those that a task has been promised. Arriving
/// only a little before those counts for nothing.
fn added_worth(weights: &VoyageWeights, task: &Task, time: i32, armies: i32) -> i32 {
    let (due, armies) = (|turns: i32| 2 * turns - weights.lead, armies as usize);
    let ahead = task.arrivals.partition_point(|&turns| due(turns) <= time);
    let own: i32 = (ahead..ahead + armies).map(|others| task.worth(others)).sum();
    let displaced = task.arrivals.iter().enumerate().skip(ahead).map(|(others, &turns)| {
        (task.worth(others) - task.worth(others + armies)) * discount(weights, due(turns))
    });
    own * discount(weights, time) - displaced.sum::<i32>()
}
