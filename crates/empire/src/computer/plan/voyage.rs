//! One transport's choices: the best place to load, and the best to land.

use quadrille_core::{Grid, Pos};

use super::Plan;
use super::auction::{Auction, Offer, RESERVE_PRICE, bid};
use super::ferries::{Ferries, Place};
use super::tasks::{Purpose, Task};
use crate::computer::memory::{Era, Mission};
use crate::computer::paths::{ANY_LENGTH, nearest_first};
use crate::{Kind, Terrain, Unit};

/// A beach, as a way to some place.
#[derive(Clone, Copy)]
struct Landfall {
    beach: Pos,
    /// Turns at sea.
    sail: i32,
    /// Steps on land.
    walk: i32,
    /// The risk of lying there, as the turns that it is worth to avoid it.
    danger: i32,
}

pub(super) struct Invasion {
    pub(super) task: usize,
    pub(super) beach: Pos,
    /// Until the armies reach the target.
    pub(super) turns: i32,
    pub(super) armies: usize,
    pub(super) hostile: bool,
}

pub(super) struct Voyage<'a> {
    ferries: &'a Ferries,
    ship: &'a Unit,
    /// The distance by sea to each square of the shore.
    steps: Grid<i16>,
}

impl<'a> Voyage<'a> {
    pub(super) fn new(plan: &Plan<'_>, ferries: &'a Ferries, ship: &'a Unit) -> Voyage<'a> {
        let (map, open) = (plan.board.map, plan.board.open(ship.kind));
        let mut steps = map.grid(ANY_LENGTH as i16);
        for (at, distance) in nearest_first(map, ship.at, &open, &ferries.shore, ANY_LENGTH) {
            steps[at] = distance as i16;
        }
        Voyage { ferries, ship, steps }
    }

    /// The beach from which a place is reached soonest and most safely.
    fn landfall(&self, plan: &Plan<'_>, place: &Place) -> Option<Landfall> {
        let board = plan.board;
        let perils = board.perils(self.ship, place.0, 6);
        let lingers = |unit: &Unit| unit.kind == Kind::Transport || unit.is_damaged();
        let usable = |&&(beach, _): &&(Pos, i32)| {
            let taken = || {
                board.view.unit_at(beach).is_some_and(lingers)
                    || self.ferries.taken.contains(&beach)
            };
            beach == self.ship.at || (i32::from(self.steps[beach]) < ANY_LENGTH && !taken())
        };
        let beaches = self.ferries.beaches(plan, place).iter().filter(usable);
        let rated = beaches.map(|&(beach, walk)| {
            let (steps, danger) = (i32::from(self.steps[beach]), perils.at(board, beach) / 30);
            (steps + 4 * walk + danger, Landfall { beach, sail: (steps + 1) / 2, walk, danger })
        });
        rated.min_by_key(|&(cost, _)| cost).map(|(_, landfall)| landfall)
    }

    /// Where it fills soonest and nearest to its targets, with the armies that would come, if the
    /// first of them comes within `patience` turns.
    pub(super) fn best_berth(
        &self,
        plan: &Plan<'_>,
        auction: &Auction,
        patience: i32,
    ) -> Option<(Pos, Vec<Offer>)> {
        let (board, room) = (plan.board, plan.board.view.room(self.ship));
        let before = plan.before.of(self.ship.id, board.map).and_then(Mission::goal);
        let rate = |depot: &Place| {
            let Landfall { beach, sail, walk, danger } = self.landfall(plan, depot)?;
            let near = auction
                .recruits
                .iter()
                .filter(|it| it.spare && board.distance(it.at, depot.0) <= 5);
            let mut waits: Vec<i32> = near
                .map(|it| sail.max(walk.max(board.distance(it.at, beach)) + it.delay))
                .collect();
            waits.sort_unstable();
            let onward = auction.wanted_cities().map(|city| board.distance(beach, city)).min();
            let overhead = danger + onward.unwrap_or(0) / 2 + 3;
            let flow: i32 = waits.iter().take(room).map(|wait| 10_000 / (wait + overhead)).sum();
            let steady = before.is_some_and(|before| board.distance(before, beach) <= 2);
            (*waits.first()? <= patience).then_some((flow * if steady { 13 } else { 10 }, beach))
        };
        let in_time = |depot: &&Place| board.distance(self.ship.at, depot.0) <= 2 * patience + 4;
        let (_, berth) = self.ferries.depots.iter().filter(in_time).filter_map(rate).max()?;
        let offers = auction.offers(plan, berth, 20);
        offers.first().is_some_and(|offer| offer.turns <= patience).then_some((berth, offers))
    }

    /// The task at which its armies are worth most for the time that they take to get there.
    pub(super) fn best_invasion(&self, plan: &Plan<'_>, auction: &Auction) -> Option<Invasion> {
        // While much is unknown, looking for a city beats a long voyage to a poor target.
        let floor = if self.ship.cargo.len() >= 3 { plan.unknown() * 6 } else { 0 };
        let wanted = |&index: &usize| match auction.tasks[index].purpose {
            Purpose::Take | Purpose::Explore => true,
            Purpose::Intercept => plan.board.era == Era::Hunt,
            Purpose::Guard => false,
        };
        let rated = (0..auction.tasks.len())
            .filter(wanted)
            .filter_map(|index| self.rate(plan, auction, index));
        rated.filter(|&(score, _)| score >= floor).max_by_key(|&(score, _)| score).map(|(_, it)| it)
    }

    /// An invasion for one task and its score, unless others will have done the work by then.
    fn rate(&self, plan: &Plan<'_>, auction: &Auction, index: usize) -> Option<(i32, Invasion)> {
        let (board, cargo, task) = (plan.board, self.ship.cargo.len(), &auction.tasks[index]);
        let Landfall { beach, sail, walk, danger } =
            self.landfall(plan, &self.ferries.targets[index])?;
        let turns = sail + walk;
        let ahead = task.arrivals.iter().filter(|&&other| other <= turns + 9).count();
        let worths = (ahead..ahead + cargo).map(|others| task.worth(others));
        let useful: Vec<i32> =
            worths.take_while(|&worth| bid(worth, walk) >= RESERVE_PRICE).collect();
        if useful.is_empty() {
            return None;
        }
        let untended = |other: &&Task| {
            other.at != task.at
                && other.arrivals.is_empty()
                && board.distance(other.at, task.at) <= 8
                && matches!(other.purpose, Purpose::Take | Purpose::Explore)
        };
        let nearby: i32 = auction.tasks.iter().filter(untended).map(|other| other.worth(0)).sum();
        let own = useful.iter().sum::<i32>()
            * if task.purpose == Purpose::Explore { 115 } else { 100 }
            / 100;
        let worth = own + (nearby * 18 / 100).min(own * 2);
        let steady = match plan.before.of(self.ship.id, board.map) {
            Some(Mission::Invade { target, .. }) => board.distance(target, task.at) <= 2,
            _ => false,
        };
        let score = worth * if steady { 115 } else { 100 } / (turns + danger + 2);
        let hostile = board.terrain(task.at) == Terrain::EnemyCity;
        let armies =
            if hostile { cargo } else { (useful.len() + nearby as usize / 300).min(cargo) };
        Some((score, Invasion { task: index, beach, turns, armies, hostile }))
    }
}
