//! Transports: each is given the first call of its best voyage, and the armies and tasks of its
//! next calls are kept for it.

mod candidates;
mod stops;
mod voyage;
mod weights;

use std::cmp::Reverse;

use quadrille_core::Pos;

use super::Plan;
use super::auction::Auction;
use crate::computer::memory::{Mission, Phase};
use crate::{City, Id, Kind, Unit};
use stops::{BoardingLists, Stop, StopKind};
use voyage::PRESENT;
use weights::VoyageWeights;

const HOLD: i32 = crate::setup::TRANSPORT_HOLD as i32;

/// A transport as it sets out, which may be one that is about to be launched.
struct Ship<'a> {
    /// The ship, or the city that is building it.
    id: Id,
    unit: Option<&'a Unit>,
    at: Pos,
    /// When it can take its first step, in steps from the start of this go.
    time: i32,
    cargo: i32,
}

struct Dispatch<'a, 'b> {
    plan: &'b mut Plan<'a>,
    auction: &'b mut Auction,
    queues: BoardingLists,
    /// The beaches that ships are bound for.
    taken: Vec<Pos>,
}

pub(super) fn dispatch(plan: &mut Plan<'_>, auction: &mut Auction) {
    let mut ships = ships(plan);
    let count = ships.len();
    let mut dispatch =
        Dispatch { plan, auction, queues: BoardingLists::default(), taken: Vec::new() };
    ships.retain(|ship| !dispatch.holds_course(ship));
    if !ships.is_empty() {
        let stops = stops::list(dispatch.plan, dispatch.auction);
        ships.iter().for_each(|ship| dispatch.set_course(ship, &stops));
    }
    if ships.len() < count {
        dispatch.keep_boarding_missions();
    }
}

/// The transports, the fullest first, and then those that are about to be launched.
fn ships<'a>(plan: &Plan<'a>) -> Vec<Ship<'a>> {
    let afloat = plan.board.units(Kind::Transport).map(|unit| {
        let (time, cargo) = (2 - i32::from(unit.moves), unit.cargo.len() as i32);
        Ship { id: unit.id, unit: Some(unit), at: unit.at, time, cargo }
    });
    let launching = |city: &&City| {
        city.product == Kind::Transport
            && city.countdown <= VoyageWeights::of(plan).boarding_lead
            && plan.board.settings.foresight
    };
    let launches = plan.board.view.cities().iter().filter(launching).map(|city| Ship {
        id: city.id,
        unit: None,
        at: city.at,
        time: 2 * i32::from(city.countdown),
        cargo: 0,
    });
    let mut ships: Vec<Ship> = afloat.chain(launches).collect();
    ships.sort_by_key(|ship| (ship.time / 3, Reverse(ship.cargo)));
    ships
}

impl Dispatch<'_, '_> {
    /// Lets a ship keep its mission if there is no need yet to search for a better one.
    fn holds_course(&mut self, ship: &Ship<'_>) -> bool {
        let board = self.plan.board;
        let again = board.phase == Phase::Rest;
        let review = !again && board.view.turn().is_multiple_of(board.settings.replan_period);
        let Some(unit) = ship.unit.filter(|_| !review) else { return !review };
        let spent = again && unit.moves == 0;
        let Some(mission) = self.plan.before.of(ship.id, board.map) else { return spent };
        let Some(beach) = mission.goal() else { return false };
        let steps = board.distance(ship.at, beach);
        let mut cargo = unit.cargo.iter().filter_map(|&id| board.view.unit(id));
        let can_act = unit.moves > 0 || cargo.any(|army| army.moves > 0 || board.is_classic());
        let waits = !again && matches!(mission, Mission::Load(_));
        if steps == 0 && can_act && !waits {
            return false;
        }
        let holds = match mission {
            Mission::Invade { target, armies, .. } if ship.cargo > 0 && armies > 0 => {
                // The edge of the known land moves.
                let slack = if board.terrain(target).is_city() { 0 } else { 2 };
                let mut tasks = self.auction.tasks.iter();
                let task = tasks.position(|task| board.distance(task.at, target) <= slack);
                let walk = board.distance(beach, target) - 1;
                task.map(|task| self.promise(task, armies.into(), steps / 2, walk)).is_some()
            }
            Mission::Load(_) if ship.cargo < HOLD => {
                self.send_to_beach(beach, HOLD - ship.cargo, steps / 2 + 4) > 0
            }
            _ => spent,
        };
        if holds {
            self.assign(ship, mission);
        }
        holds
    }

    /// Searches for a ship's best voyage. While much is unknown, a loaded ship that has no good
    /// one is left to scout.
    fn set_course(&mut self, ship: &Ship<'_>, stops: &[Stop]) {
        let candidates = candidates::list(self.plan, self.auction, stops, ship, &self.taken);
        let (calls, value) =
            voyage::best(self.plan, self.auction, &mut self.queues, &candidates, ship);
        let weights = VoyageWeights::of(self.plan);
        if ship.cargo >= 3 && value < self.plan.unknown() * weights.scouting * PRESENT / 100 {
            return;
        }
        for (index, call) in calls.iter().enumerate() {
            if index > 0 && call.arrival - ship.time > weights.claim {
                break;
            }
            let (beach, target) = (call.beach.at, call.stop.at);
            let mission = match call.stop.kind {
                StopKind::Deliver(task) => {
                    self.promise(task, call.armies, call.arrival / 2, call.beach.walk);
                    Mission::Invade { beach, target, armies: call.armies as u8 }
                }
                StopKind::Collect => {
                    self.send_to_beach(beach, call.armies, i32::MAX);
                    Mission::Load(beach)
                }
            };
            if index == 0 && ship.unit.is_some() {
                self.assign(ship, mission);
            }
        }
    }

    fn assign(&mut self, ship: &Ship<'_>, mission: Mission) {
        self.plan.missions.set(ship.id, mission);
        self.taken.extend(mission.goal());
    }

    /// Promises armies to a task. At a port there are usually more on deck if the first ones fail.
    fn promise(&mut self, task: usize, armies: i32, sail: i32, walk: i32) {
        let task = &mut self.auction.tasks[task];
        let reserve = walk == 0 && armies > 1 && self.plan.board.is_open_to_assault_by_sea(task.at);
        (0..armies.min(HOLD) + i32::from(reserve)).for_each(|_| task.promise(sail + walk));
    }

    /// Sends up to `wanted` armies that can board within `turns` to `beach`, and counts them.
    fn send_to_beach(&mut self, beach: Pos, wanted: i32, turns: i32) -> i32 {
        let mut sent = 0;
        for offer in self.queues.at(self.plan, self.auction, beach) {
            let bidder = &mut self.auction.bidders[offer.bidder];
            if sent < wanted && offer.turns <= turns && bidder.spare {
                bidder.assign_mission(self.plan, Mission::Board(beach));
                sent += 1;
            }
        }
        sent
    }

    /// Spare armies that were walking to a beach go on, for a ship that has held its course may
    /// call there next.
    fn keep_boarding_missions(&mut self) {
        for army in self.auction.bidders.iter_mut().filter(|it| it.spare && it.delay == 0) {
            if let Some(mission @ Mission::Board(_)) =
                self.plan.before.of(army.id, self.plan.board.map)
            {
                army.assign_mission(self.plan, mission);
            }
        }
    }
}
