//! How many units of each type the player would like. The figures are tuned by matches.

use super::Plan;
use super::auction::{Auction, Bidder};
use super::production::is_free_to_change;
use super::sea_demand;
use super::tasks::Purpose;
use crate::computer::memory::{Era, Mission};
use crate::{City, Kind};

#[derive(Clone, Copy, Default)]
pub(super) struct Demand {
    /// In hundredths of a unit, those being built included.
    pub(super) number: i32,
    /// The price of one that is lacking, on the scale of the armies' bids.
    pub(super) price: i32,
}

pub(super) fn demand(plan: &Plan<'_>, auction: &Auction, kind: Kind) -> Demand {
    let (board, cities) = (plan.board, plan.city_count());
    let (number, price) = match (kind, board.era) {
        (Kind::Army, _) => (0, 0),
        (Kind::Fighter, Era::Hunt) => (100 * cities.min(10), 300),
        (Kind::PatrolBoat, Era::Hunt) => (500, 300),
        (Kind::Destroyer | Kind::Battleship, Era::Hunt) => (300, 250),
        _ if board.settings.builds_for_sea => return sea_demand::demand(plan, auction, kind),
        (Kind::Fighter, _) => return fighters(plan),
        (Kind::Transport, _) if board.is_one_landmass() => (0, 0),
        (Kind::Transport, _) if board.is_classic() => return classic_transports(plan, auction),
        (Kind::Transport, _) => return mainframe_transports(plan, auction),
        (Kind::PatrolBoat, _) if plan.unknown() > 10 => {
            (((cities - 5) * 5).min(200) * board.settings.scouts / 100, 280)
        }
        (Kind::Satellite, _) if board.settings.foresight && plan.unknown() > 40 && cities >= 16 => {
            (100, 300)
        }
        (Kind::PatrolBoat | Kind::Satellite, _) | (_, Era::Peace) => (0, 0),
        _ => return warships(plan, kind),
    };
    Demand { number, price }
}

/// How far to arm, as a percentage. While the enemy is known only by a city or two, it is better
/// to go on after the neutral ones.
pub(super) fn threat(plan: &Plan<'_>) -> i32 {
    ((plan.board.signs_of_enemy() - 1) * 20).clamp(0, 100).max(100 - 4 * plan.unknown())
}

fn fighters(plan: &Plan<'_>) -> Demand {
    let (board, cities, ships) = (plan.board, plan.city_count(), plan.count(Kind::Transport));
    if cities == 1 && plan.count(Kind::Army) < 7 {
        return Demand::default();
    }
    // In `mainframe` the first one is in time if it finds work for the first transport.
    let early = (2..=3).contains(&cities) && ships == 0 && !is_launching(plan);
    let number = match board.is_classic() || board.is_land_war() {
        true => 10 + cities * 10,
        false if early && board.settings.foresight => 0,
        false => {
            let per_city = 25 + 30 * threat(plan) / 100;
            55 + cities * per_city + ships * 12 - plan.foreign.len() as i32 * 5
        }
    };
    let price = if board.settings.foresight { board.by_rules(400, 600) } else { 300 };
    Demand { number: number * board.settings.scouts / 100, price }
}

fn warships(plan: &Plan<'_>, kind: Kind) -> Demand {
    let board = plan.board;
    let capital = matches!(kind, Kind::Carrier | Kind::Battleship);
    let price = if capital { 400 } else { 300 };
    // Armies mostly decide `classic`, and a city that builds a ship builds no armies. Heavy
    // ships pay only once there are more armies than the front can use.
    if capital && board.is_classic() && board.settings.foresight && board.era != Era::Hunt {
        let enough = if kind == Kind::Carrier { 16 } else { 20 };
        return Demand { number: (plan.count(Kind::Army) - enough) * 20, price };
    }
    let (per_city, beyond) = match kind {
        Kind::Destroyer => (board.by_rules(0, 10), 3),
        Kind::Submarine => (board.by_rules(0, 5), 6),
        Kind::Carrier => (board.by_rules(90, 5), 2),
        _ => (board.by_rules(55, 22), 3),
    };
    let number = per_city * (plan.city_count() - beyond) * board.by_rules(100, threat(plan)) / 100;
    Demand { number: number * board.settings.navy / 100, price }
}

/// In `classic` most wars are won on foot, so only as many as the stranded armies need.
fn classic_transports(plan: &Plan<'_>, auction: &Auction) -> Demand {
    let (settings, cities, passengers) =
        (plan.board.settings, plan.city_count(), passengers(plan, auction));
    // So many stranded armies need a transport before any heavy ship, and so does a sea map.
    let urgent = passengers >= 16 || cities > 1 && !plan.board.is_land_war();
    if settings.foresight && urgent && plan.count(Kind::Transport) == 0 {
        return Demand { number: 100, price: 800 };
    }
    let overseas =
        auction.tasks.iter().any(|it| it.purpose == Purpose::Take && it.arrivals.is_empty());
    let (ahead, needed) = (i32::from(overseas) * (cities - 2) * 25, passengers * 25);
    let number = ahead.max(needed).min(100 + cities * 25) * settings.transports / 100;
    Demand { number: number.max(needed.min(100)), price: 250 }
}

/// In `mainframe` the first is begun as soon as another city can build the armies. The rest follow
/// the armies that have no work where they are, and the cities that will build more such.
fn mainframe_transports(plan: &Plan<'_>, auction: &Auction) -> Demand {
    let settings = plan.board.settings;
    let (cities, passengers) = (plan.city_count(), passengers(plan, auction));
    if !has_begun_transport(plan) {
        let wanted = passengers >= 4 || settings.foresight && cities > 1;
        return Demand { number: 100 * i32::from(wanted), price: 1200 };
    }
    let sources = unemployed_cities(auction);
    let number = 38 + cities.min(4) * 10 + cities * 12 + passengers * 4 + sources * 21;
    let number = number * (100 - threat(plan) * 20 / 100) / 100;
    Demand { number: number * settings.transports / 100, price: 270 + cities.min(20) * 10 }
}

/// Whether it has a transport, or has put work into one.
pub(super) fn has_begun_transport(plan: &Plan<'_>) -> bool {
    let view = plan.board.view;
    let building = |city: &City| city.product == Kind::Transport && !is_free_to_change(&view, city);
    plan.count(Kind::Transport) > 0 || view.cities().iter().any(building)
}

/// Whether a transport will be launched by the time that a fighter could find it work.
pub(super) fn is_launching(plan: &Plan<'_>) -> bool {
    let launching = |city: &City| city.product == Kind::Transport && city.countdown <= 31;
    plan.board.view.cities().iter().any(launching)
}

/// The cities whose next army has no work waiting.
pub(super) fn unemployed_cities(auction: &Auction) -> i32 {
    let unemployed = |it: &&Bidder| (1..=6).contains(&it.delay) && it.price == 0;
    auction.bidders.iter().filter(unemployed).count() as i32
}

/// The spare armies near a city, up to a little more than a transport holds.
pub(super) fn waiting_armies(plan: &Plan<'_>, auction: &Auction, city: &City) -> i32 {
    let waits =
        |it: &&Bidder| it.delay == 0 && it.spare && plan.board.distance(it.at, city.at) <= 6;
    auction.bidders.iter().filter(waits).take(8).count() as i32
}

/// The armies that are afloat, or have nowhere to march.
pub(super) fn passengers(plan: &Plan<'_>, auction: &Auction) -> i32 {
    let afloat = plan.board.units(Kind::Army).filter(|army| army.aboard.is_some());
    let marching = |id| matches!(plan.missions.of(id, plan.board.map), Some(Mission::March(_)));
    let idle =
        auction.bidders.iter().filter(|it| it.price == 0 && it.delay == 0 && !marching(it.id));
    (afloat.count() + idle.count()) as i32
}
