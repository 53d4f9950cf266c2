//! Transports: where each takes on spare armies, when it sails, and where it lands them.

use std::cell::OnceCell;
use std::cmp::Reverse;

use quadrille_core::{Grid, Pos};

use super::Plan;
use super::auction::{Auction, Offer, bid, reserve_price};
use super::tasks::{Purpose, Task};
use crate::computer::memory::{Era, Mission};
use crate::computer::paths::{ANY_LENGTH, nearest_first};
use crate::{Kind, Squares, Terrain, Unit};

/// The squares of sea from which a place can be walked to, with the steps that takes.
type Beaches = Vec<(Pos, i32)>;

/// A square, and its beaches once they have been asked for.
struct Place(Pos, OnceCell<Beaches>);

/// A beach, as a choice for one transport.
#[derive(Clone, Copy)]
struct Landfall {
    beach: Pos,
    /// Turns at sea.
    sail: i32,
    /// Steps on land.
    walk: i32,
}

struct Ferries {
    /// The land that touches the sea.
    coast: Squares,
    /// The sea that touches land or a city.
    shore: Squares,
    /// One for each task.
    targets: Vec<Place>,
    /// Squares at which spare armies are gathered.
    depots: Vec<Place>,
    /// The beaches that other transports are bound for.
    taken: Vec<Pos>,
}

pub(super) fn dispatch(plan: &mut Plan<'_>, auction: &mut Auction) {
    let mut ships: Vec<&Unit> = plan.board.units(Kind::Transport).collect();
    ships.sort_by_key(|ship| Reverse(ship.cargo.len()));
    if !ships.is_empty() {
        let mut ferries = Ferries::new(plan, auction);
        for ship in ships {
            if let Some(mission) = ferries.mission(plan, auction, ship) {
                ferries.taken.extend(mission.goal());
                plan.missions.set(ship.id, mission);
            }
        }
    }
    muster(plan, auction);
}

/// Gathers spare armies at each port that is about to launch a transport.
fn muster(plan: &mut Plan<'_>, auction: &mut Auction) {
    let cities = plan.board.view.cities().iter();
    for port in cities.filter(|city| city.product == Kind::Transport && city.countdown <= 12) {
        for offer in auction.offers(plan, port.at, 16).into_iter().take(6) {
            auction.recruits[offer.recruit].enlist(plan, Mission::Wait(port.at));
        }
    }
}

impl Ferries {
    fn new(plan: &Plan<'_>, auction: &Auction) -> Ferries {
        let (board, place) = (plan.board, |at| Place(at, OnceCell::new()));
        let ashore = Squares::of(plan.foreign.iter().copied()) | &plan.land;
        let mut depots: Vec<Place> = Vec::new();
        let mut spares: Vec<_> = auction.recruits.iter().filter(|it| it.spare).collect();
        spares.sort_by_key(|spare| spare.delay);
        for spare in spares {
            if depots.iter().all(|depot| board.distance(depot.0, spare.at) > 2) {
                depots.push(place(spare.at));
            }
        }
        Ferries {
            coast: plan.sea.grown(board.map) & &plan.land,
            shore: ashore.grown(board.map) & &plan.sea,
            targets: auction.tasks.iter().map(|task| place(task.at)).collect(),
            depots,
            taken: Vec::new(),
        }
    }

    /// A transport loads until it is full or the next army is too long in coming. It then sails
    /// for the best target, or goes looking for one.
    fn mission(&self, plan: &mut Plan<'_>, auction: &mut Auction, ship: &Unit) -> Option<Mission> {
        let board = plan.board;
        let mut steps = board.map.grid(ANY_LENGTH as i16);
        let open = board.open(ship.kind);
        nearest_first(board.map, ship.at, &open, &self.shore, ANY_LENGTH)
            .for_each(|(at, it)| steps[at] = it as i16);
        let voyage = Voyage { ferries: self, ship, steps };

        let (cargo, room) = (ship.cargo.len() as i32, board.view.room(ship));
        let under_way = matches!(
            plan.before.of(ship.id, board.map),
            Some(Mission::Invade { .. } | Mission::Scout(_))
        );
        let invasion = voyage.best_invasion(plan, auction).filter(|_| cargo > 0);
        let patience = match &invasion {
            Some(it) if under_way && (cargo >= 2 || it.turns <= 8) => 0,
            Some(it) if it.hostile => room as i32 * 3,
            Some(_) => room as i32 * 3 / 2,
            None if cargo >= 3 && plan.unknown() > 0 => i32::from(!under_way) * 2,
            None => ANY_LENGTH,
        };
        let patience = if cargo == 0 { ANY_LENGTH } else { patience };
        if room > 0
            && patience > 0
            && let Some((berth, offers)) = voyage.best_berth(plan, auction, patience)
        {
            for offer in offers.into_iter().take(room) {
                auction.recruits[offer.recruit].enlist(plan, Mission::Board(berth));
            }
            return Some(Mission::Load(berth));
        }
        let Invasion { task, beach, turns, armies, .. } = invasion?;
        let task = &mut auction.tasks[task];
        task.arrivals.extend(std::iter::repeat_n(turns, armies));
        Some(Mission::Invade { beach, target: task.at, armies: armies as u8 })
    }

    fn beaches<'a>(&self, plan: &Plan<'_>, Place(at, beaches): &'a Place) -> &'a Beaches {
        let board = plan.board;
        beaches.get_or_init(|| {
            let from_deck = !board.is_classic() && board.is_foreign_city(*at);
            let coast = nearest_first(board.map, *at, &plan.land, &self.coast, 14).take(16);
            let mut beaches = Beaches::new();
            for (landing, walk) in from_deck.then_some((*at, 0)).into_iter().chain(coast) {
                let held = board.view.square(landing).enemy.is_some() && board.is_classic();
                for (_, beach) in board.map.neighbours(landing).filter(|_| !held) {
                    if plan.sea.contains(beach) && beaches.iter().all(|&(known, _)| known != beach)
                    {
                        beaches.push((beach, walk));
                    }
                }
            }
            beaches
        })
    }
}

struct Invasion {
    task: usize,
    beach: Pos,
    /// Until the armies reach the target.
    turns: i32,
    armies: usize,
    hostile: bool,
}

/// One transport's choices.
struct Voyage<'a> {
    ferries: &'a Ferries,
    ship: &'a Unit,
    /// The distance by sea to each square of the shore.
    steps: Grid<i16>,
}

impl Voyage<'_> {
    /// The beach from which a place is reached soonest and most safely.
    fn landfall(&self, plan: &Plan<'_>, place: &Place) -> Option<(Landfall, i32)> {
        let board = plan.board;
        let perils = board.perils(self.ship, place.0, 6);
        let usable = |&&(beach, _): &&(Pos, i32)| {
            let free = || {
                board.view.unit_at(beach).is_none_or(|unit| {
                    unit.kind != Kind::Transport && unit.hits == unit.kind.hits()
                })
            };
            let reachable = i32::from(self.steps[beach]) < ANY_LENGTH;
            beach == self.ship.at || (reachable && free() && !self.ferries.taken.contains(&beach))
        };
        let beaches = self.ferries.beaches(plan, place).iter().filter(usable);
        let rated = beaches.map(|&(beach, walk)| {
            let (steps, danger) = (i32::from(self.steps[beach]), perils.at(board, beach) / 30);
            (steps + 3 * walk + danger, danger, Landfall { beach, sail: (steps + 1) / 2, walk })
        });
        rated.min_by_key(|&(cost, ..)| cost).map(|(_, danger, landfall)| (landfall, danger))
    }

    /// Where it fills soonest, with the armies that would come, if the first comes in time.
    fn best_berth(
        &self,
        plan: &Plan<'_>,
        auction: &Auction,
        patience: i32,
    ) -> Option<(Pos, Vec<Offer>)> {
        let (board, room) = (plan.board, plan.board.view.room(self.ship));
        let before = plan.before.of(self.ship.id, board.map).and_then(Mission::goal);
        let mut berths: Vec<(i32, Pos)> = Vec::new();
        for depot in &self.ferries.depots {
            if board.distance(self.ship.at, depot.0) > 2 * patience + 4 {
                continue;
            }
            let Some((Landfall { beach, sail, walk }, danger)) = self.landfall(plan, depot) else {
                continue;
            };
            let near = auction
                .recruits
                .iter()
                .filter(|it| it.spare && board.distance(it.at, depot.0) <= 5);
            let mut waits: Vec<i32> = near
                .map(|it| sail.max(walk.max(board.distance(it.at, beach)) + it.delay))
                .collect();
            waits.sort_unstable();
            let flow: i32 = waits.iter().take(room).map(|wait| 1000 / (wait + danger + 6)).sum();
            let steady = before.is_some_and(|before| board.distance(before, beach) <= 2);
            if waits.first().is_some_and(|&wait| wait <= patience) {
                berths.push((flow * if steady { 13 } else { 10 }, beach));
            }
        }
        let (_, berth) = berths.into_iter().max()?;
        let offers = auction.offers(plan, berth, 20);
        offers.first().is_some_and(|offer| offer.turns <= patience).then_some((berth, offers))
    }

    /// The task at which its armies are worth most for the time that they take to get there.
    fn best_invasion(&self, plan: &Plan<'_>, auction: &Auction) -> Option<Invasion> {
        let (board, cargo) = (plan.board, self.ship.cargo.len());
        let before = match plan.before.of(self.ship.id, board.map) {
            Some(Mission::Invade { target, .. }) => Some(target),
            _ => None,
        };
        let rate = |(index, task): (usize, &Task)| {
            let wanted = match task.purpose {
                Purpose::Take | Purpose::Explore => true,
                Purpose::Intercept => board.era == Era::Hunt,
                Purpose::Guard => false,
            };
            if !wanted || cargo == 0 {
                return None;
            }
            let (Landfall { beach, sail, walk }, danger) =
                self.landfall(plan, &self.ferries.targets[index])?;
            let turns = sail + walk;
            let ahead = task.arrivals.iter().filter(|&&other| other <= turns + 4).count();
            let worths = (ahead..ahead + cargo).map(|others| task.worth(others));
            let useful: Vec<i32> =
                worths.take_while(|&worth| bid(worth, walk) >= reserve_price() * 12 / 10).collect();
            let untended = |other: &&Task| {
                other.at != task.at
                    && other.arrivals.is_empty()
                    && board.distance(other.at, task.at) <= 8
                    && matches!(other.purpose, Purpose::Take | Purpose::Explore)
            };
            let beyond: i32 =
                auction.tasks.iter().filter(untended).map(|other| other.worth(0)).sum();
            let own = useful.iter().sum::<i32>()
                * if task.purpose == Purpose::Explore { 50 } else { 100 }
                / 100;
            let worth = own + (beyond * 40 / 100).min(own * 2);
            let steady = before.is_some_and(|before| board.distance(before, task.at) <= 2);
            let score = worth * if steady { 130 } else { 100 } / (turns + danger + 6);
            let hostile = board.terrain(task.at) == Terrain::EnemyCity;
            let armies =
                if hostile { cargo } else { (useful.len() + (beyond / 150) as usize).min(cargo) };
            (!useful.is_empty())
                .then_some((score, Invasion { task: index, beach, turns, armies, hostile }))
        };
        auction
            .tasks
            .iter()
            .enumerate()
            .filter_map(rate)
            .max_by_key(|&(score, _)| score)
            .map(|(_, it)| it)
    }
}
