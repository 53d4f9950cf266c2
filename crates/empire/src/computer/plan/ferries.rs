//! Transports: where each takes on spare armies, when it sails, and where it lands them.

use std::cell::OnceCell;
use std::cmp::Reverse;

use quadrille_core::Pos;

use super::Plan;
use super::auction::Auction;
use super::voyage::{Invasion, Voyage};
use crate::computer::memory::Mission;
use crate::computer::paths::{ANY_LENGTH, nearest_first};
use crate::{Kind, Squares, Unit};

/// The squares of sea from which a place can be walked to, with the steps that takes.
type Beaches = Vec<(Pos, i32)>;

/// A square, and its beaches once they have been asked for.
pub(super) struct Place(pub(super) Pos, OnceCell<Beaches>);

/// What the transports' choices have in common.
pub(super) struct Ferries {
    /// The sea that touches land or a city.
    pub(super) shore: Squares,
    /// One for each task.
    pub(super) targets: Vec<Place>,
    /// Squares at which spare armies are gathered.
    pub(super) depots: Vec<Place>,
    /// The beaches that other transports are bound for.
    pub(super) taken: Vec<Pos>,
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
    for port in cities.filter(|city| city.product == Kind::Transport && city.countdown <= 15) {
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
        let voyage = Voyage::new(plan, self, ship);
        let (cargo, room) = (ship.cargo.len() as i32, board.view.room(ship));
        let under_way = matches!(
            plan.before.of(ship.id, board.map),
            Some(Mission::Invade { .. } | Mission::Scout(_))
        );
        let invasion = (cargo > 0).then(|| voyage.best_invasion(plan, auction)).flatten();
        let patience = match &invasion {
            Some(it) if under_way && (cargo >= 3 || it.turns <= 6) => 0,
            Some(it) if it.hostile => room as i32 * 3,
            Some(_) => room as i32 / 2,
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

    pub(super) fn beaches<'a>(
        &self,
        plan: &Plan<'_>,
        Place(at, beaches): &'a Place,
    ) -> &'a Beaches {
        let board = plan.board;
        beaches.get_or_init(|| {
            let from_deck = !board.is_classic() && board.is_foreign_city(*at);
            let wanted = if board.terrain(*at).is_city() { 12 } else { 6 };
            let coast = nearest_first(board.map, *at, &plan.land, &plan.coast, 14).take(wanted);
            let (mut beaches, mut listed) = (Beaches::with_capacity(32), Squares::default());
            for (landing, walk) in from_deck.then_some((*at, 0)).into_iter().chain(coast) {
                let held = board.view.square(landing).enemy.is_some() && board.is_classic();
                for (_, beach) in board.map.neighbours(landing).filter(|_| !held) {
                    if plan.sea.contains(beach) && !listed.contains(beach) {
                        listed.set(beach, true);
                        beaches.push((beach, walk));
                    }
                }
            }
            beaches
        })
    }
}
