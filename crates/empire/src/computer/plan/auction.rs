//! Sharing the tasks out among the armies, by worth over arrival time.
//!
//! The armies that cities have yet to build bid too. So no army marches far for a task that a
//! nearer city will cover, and a city learns what its next armies are worth.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use quadrille_core::Pos;

use super::Plan;
use super::production::is_free_to_change;
use super::tasks::{Purpose, Task};
use crate::computer::board::Board;
use crate::computer::memory::Mission;
use crate::computer::paths::{ANY_LENGTH, nearest_first};
use crate::squares::Flood;
use crate::{Id, Kind, Squares};

/// The bid of an army that is `worth` this much and arrives in `turns`.
fn bid(board: &Board<'_>, worth: i32, turns: i32) -> i32 {
    worth * 1000 / (10 * turns + board.by_rules(40, 12))
}

/// A bidder: an army ashore, or one that a city could build.
pub(super) struct Bidder {
    /// The army, or the city.
    pub(super) id: Id,
    pub(super) at: Pos,
    /// Turns until it is built: 0 if it exists.
    pub(super) delay: i32,
    /// Turns until it has a move.
    ready: i32,
    /// The bid with which it won a task, or 0.
    pub(super) price: i32,
    pub(super) spare: bool,
    /// Whether it is due soon enough to bid for tasks. Later ones only count for the transports.
    bids: bool,
}

pub(super) struct Auction {
    pub(super) tasks: Vec<Task>,
    /// In order of square.
    pub(super) bidders: Vec<Bidder>,
    squares: Squares,
    /// The land and the player's cities.
    pub(super) open: Squares,
}

/// A bidder's offer for a task.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Offer {
    pub(super) turns: i32,
    pub(super) bidder: usize,
}

impl Auction {
    pub(super) fn new(plan: &Plan<'_>, tasks: Vec<Task>) -> Auction {
        let board = plan.board;
        let bidder = |id, at, delay| Bidder {
            id,
            at,
            delay,
            ready: delay,
            price: 0,
            spare: true,
            bids: true,
        };
        let ashore = board.units(Kind::Army).filter(|army| army.aboard.is_none());
        let mut bidders: Vec<Bidder> = ashore
            .map(|army| Bidder { ready: i32::from(army.moves == 0), ..bidder(army.id, army.at, 0) })
            .collect();
        for city in board.view.cities() {
            let first = match city.product {
                Kind::Army => city.countdown,
                _ if is_free_to_change(&board.view, city) => Kind::Army.first_cost(),
                _ => continue,
            };
            for later in 0..3 {
                let delay = i32::from(first) + later * i32::from(Kind::Army.cost());
                let bids = later < 2;
                bidders.push(Bidder { bids, ..bidder(city.id, city.at, delay) });
            }
        }
        bidders.sort_by_key(|bidder| bidder.at);
        let squares = Squares::of(bidders.iter().map(|bidder| bidder.at));
        Auction { tasks, bidders, squares, open: board.own_cities() | &plan.walkable }
    }

    /// The indices of the spare bidders on a square.
    fn spare_at(&self, at: Pos) -> impl Iterator<Item = usize> {
        let first = self.bidders.partition_point(|bidder| bidder.at < at);
        let here = (first..self.bidders.len()).take_while(move |&it| self.bidders[it].at == at);
        here.filter(|&index| self.bidders[index].spare)
    }

    /// The spare bidders that could be at `goal` within `range` turns, soonest first. Those that
    /// were already bound there count as a turn nearer.
    fn offers(&self, plan: &Plan<'_>, goal: Pos, range: i32) -> Vec<Offer> {
        let mut offers = Vec::new();
        for (at, steps) in nearest_first(plan.board.map, goal, &self.open, &self.squares, range) {
            for index in self.spare_at(at) {
                let bidder = &self.bidders[index];
                let before = plan.before.of(bidder.id, plan.board.map).and_then(Mission::goal);
                let steady = before.is_some_and(|before| plan.board.distance(before, goal) <= 2);
                let turns = (steps + bidder.delay - i32::from(steady)).max(0);
                if bidder.bids && turns <= range {
                    offers.push(Offer { turns, bidder: index });
                }
            }
            if offers.len() >= 24 {
                break;
            }
        }
        offers.sort_unstable();
        offers
    }

    /// The spare bidders that could board a ship at `beach`, each with the turns until it could.
    pub(super) fn passengers(&self, plan: &Plan<'_>, beach: Pos) -> Vec<Offer> {
        let mut offers = Vec::new();
        for (at, steps) in nearest_first(plan.board.map, beach, &self.open, &self.squares, 14) {
            let offer =
                |bidder: usize| Offer { turns: self.bidders[bidder].ready + steps - 1, bidder };
            offers.extend(self.spare_at(at).map(offer));
            if offers.len() >= 24 {
                break;
            }
        }
        offers.sort_unstable();
        offers
    }

    /// Accepts bids, the highest first, until none reaches the reserve price.
    pub(super) fn settle(&mut self, plan: &mut Plan<'_>) {
        let reserve = plan.board.settings.weights.reserve_price;
        let reachable = Flood::new(plan.board.map, self.squares.clone(), &self.open)
            .fill(60)
            .grown(plan.board.map);
        let offers_for = |task: &Task| match reachable.contains(task.at) {
            true => self.offers(plan, task.at, task.range.min(task.worth(0) * 100 / reserve)),
            false => Vec::new(),
        };
        let mut offers: Vec<_> =
            self.tasks.iter().map(|task| offers_for(task).into_iter()).collect();
        let board = plan.board;
        let mut next_bid = |index: usize, task: &Task| {
            let offer = offers[index].next()?;
            let price = bid(board, task.next_worth(), offer.turns);
            (price >= reserve).then_some((price, Reverse(index), offer))
        };
        let mut bids: BinaryHeap<_> = self
            .tasks
            .iter()
            .enumerate()
            .filter_map(|(index, task)| next_bid(index, task))
            .collect();
        while let Some((price, Reverse(index), offer)) = bids.pop() {
            let (task, bidder) = (&mut self.tasks[index], &mut self.bidders[offer.bidder]);
            if bidder.spare {
                task.promise(offer.turns);
                bidder.price = price;
                let guard = task.purpose == Purpose::Guard;
                bidder.assign_mission(
                    plan,
                    if guard { Mission::Wait(task.at) } else { Mission::March(task.at) },
                );
            }
            bids.extend(next_bid(index, task));
        }
        // A city whose next army has work will probably find some for the ones after it.
        let mut spare = true;
        for bidder in &mut self.bidders {
            bidder.spare &= bidder.bids || spare;
            spare = bidder.spare;
        }
    }

    /// Sends the armies that are still spare to the nearest city to take, or else to whatever
    /// else they can walk to.
    pub(super) fn assign_spare_armies(&mut self, plan: &mut Plan<'_>) {
        for purpose in [Purpose::Take, Purpose::Intercept, Purpose::Explore] {
            let tasks = self.tasks.iter().filter(|task| task.purpose == purpose);
            let goals = Squares::of(tasks.map(|task| task.at));
            let (map, open) = (plan.board.map, goals.clone() | &plan.walkable);
            let reachable = Flood::new(map, goals.clone(), &open).fill(ANY_LENGTH as u16);
            for bidder in self.bidders.iter().filter(|it| it.spare && it.delay == 0) {
                if !plan.missions.has(bidder.id)
                    && reachable.contains(bidder.at)
                    && let Some((goal, _)) =
                        nearest_first(map, bidder.at, &open, &goals, ANY_LENGTH).next()
                {
                    plan.missions.set(bidder.id, Mission::March(goal));
                }
            }
        }
        if plan.board.settings.foresight {
            self.gather(plan);
        }
    }

    /// The cities that too few armies are bound for.
    fn wanted_cities(&self) -> impl Iterator<Item = Pos> {
        let wanted = |task: &&Task| task.purpose == Purpose::Take && task.arrivals.len() < 2;
        self.tasks.iter().filter(wanted).map(|task| task.at)
    }

    /// Sends the armies that have nowhere to walk to the coast that faces the nearest city to take,
    /// where a transport will find them together.
    fn gather(&self, plan: &mut Plan<'_>) {
        let board = plan.board;
        let targets: Vec<Pos> = self.wanted_cities().collect();
        for army in self.bidders.iter().filter(|it| it.spare && it.delay == 0) {
            let target = targets.iter().min_by_key(|&&target| board.distance(army.at, target));
            if let (false, Some(&target)) = (plan.missions.has(army.id), target) {
                let walk = board.settings.weights.gathering_walk;
                let coast = Flood::from(board.map, army.at, plan.land).fill(walk) & &plan.coast;
                let cost = |&at: &Pos| 3 * board.distance(at, target) + board.distance(army.at, at);
                if let Some(pier) = coast.iter().min_by_key(cost) {
                    plan.missions.set(army.id, Mission::Wait(pier));
                }
            }
        }
    }
}

impl Bidder {
    pub(super) fn assign_mission(&mut self, plan: &mut Plan<'_>, mission: Mission) {
        self.spare = false;
        if self.delay == 0 {
            plan.missions.set(self.id, mission);
        }
    }
}
