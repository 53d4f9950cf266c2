//! How many units of each type the player would like. The figures come from tuning by matches.

use super::Plan;
use super::auction::Auction;
use super::tasks::Purpose;
use crate::Kind;
use crate::computer::memory::{Era, Mission};

/// With less of the map unseen than this percentage, the race for neutral cities is over.
const CHARTED: i32 = 30;

#[derive(Clone, Copy, Default)]
pub(super) struct Want {
    /// In hundredths of a unit, those being built included.
    pub(super) number: i32,
    /// The price of one that is lacking, on the scale of the armies' bids.
    pub(super) price: i32,
}

pub(super) fn want(plan: &Plan<'_>, auction: &Auction, kind: Kind) -> Want {
    let (board, cities) = (plan.board, plan.city_count());
    let (number, price) = match (kind, board.era) {
        (Kind::Army, _) => (0, 0),
        (Kind::Fighter, Era::Hunt) => (100 * cities.min(10), 300),
        (Kind::PatrolBoat, Era::Hunt) => (500, 300),
        (Kind::Destroyer | Kind::Battleship, Era::Hunt) => (300, 250),
        (Kind::Fighter, _) => return fighters(plan),
        (Kind::Transport, _) => return transports(plan, auction),
        (Kind::PatrolBoat, _) if plan.unknown() > 10 => {
            (((cities - 5) * 5).min(200) * board.style.reach / 100, 280)
        }
        (Kind::Satellite, _) if board.style.foresight && plan.unknown() > 40 && cities >= 14 => {
            (100, 300)
        }
        (Kind::PatrolBoat | Kind::Satellite, _) | (_, Era::Peace) => (0, 0),
        _ => return warships(plan, kind),
    };
    Want { number, price }
}

fn fighters(plan: &Plan<'_>) -> Want {
    let (board, cities) = (plan.board, plan.city_count());
    if cities == 1 && plan.count(Kind::Army) < 7 {
        return Want::default();
    }
    let per_city = board.by_rules(10, if board.era == Era::Peace { 17 } else { 42 });
    let number = (board.by_rules(10, 35) + cities * per_city) * board.style.reach / 100;
    Want { number, price: if board.style.foresight { board.by_rules(400, 700) } else { 300 } }
}

fn warships(plan: &Plan<'_>, kind: Kind) -> Want {
    let board = plan.board;
    let capital = matches!(kind, Kind::Carrier | Kind::Battleship);
    let price = if capital { 400 } else { 300 };
    // `classic` is mostly a race of armies, which a city that builds a ship drops out of. Heavy
    // ships pay only once there are more armies than the front can use.
    if capital && board.is_classic() && board.style.foresight && board.era != Era::Hunt {
        let enough = if kind == Kind::Carrier { 16 } else { 20 };
        return Want { number: (plan.count(Kind::Army) - enough) * 20, price };
    }
    let (per_city, beyond) = match kind {
        Kind::Destroyer => (board.by_rules(0, 10), 3),
        Kind::Submarine => (board.by_rules(0, 5), 6),
        Kind::Carrier => (board.by_rules(90, 5), 2),
        _ => (board.by_rules(55, 22), 3),
    };
    Want { number: per_city * (plan.city_count() - beyond) * board.style.navy / 100, price }
}

/// Enough for the armies that have no work where they are, and some ahead of need.
fn transports(plan: &Plan<'_>, auction: &Auction) -> Want {
    let (board, cities) = (plan.board, plan.city_count());
    let (foresight, charted) = (board.style.foresight, plan.unknown() < CHARTED);
    let first = !board.is_classic() && cities <= 6 && plan.count(Kind::Transport) == 0;
    if foresight && first && (cities > 1 || plan.count(Kind::Army) >= 6) {
        return Want { number: 100 + cities * 10, price: 500 };
    }
    let passengers = passengers(plan, auction);
    // So many stranded armies need a transport before any heavy ship.
    if board.is_classic() && foresight && passengers >= 16 && plan.count(Kind::Transport) == 0 {
        return Want { number: 100, price: 800 };
    }
    let overseas =
        auction.tasks.iter().any(|it| it.purpose == Purpose::Take && it.arrivals.is_empty());
    let ahead = match board.is_classic() {
        true => i32::from(overseas) * (cities - 2) * 25,
        false if cities == 1 => 0,
        false if board.era != Era::Peace && charted => cities * 18,
        false => 55 + cities * 36,
    };
    let needed = passengers * 100 / 4;
    let most = 100 + cities * if board.is_classic() || charted { 25 } else { 48 };
    let number = (ahead.max(needed).min(most) * board.style.reach / 100).max(needed.min(100));
    Want { number, price: if foresight { board.by_rules(250, 650) } else { 250 } }
}

/// The armies that are afloat, or have nowhere to march.
fn passengers(plan: &Plan<'_>, auction: &Auction) -> i32 {
    let afloat = plan.board.units(Kind::Army).filter(|army| army.aboard.is_some());
    let marching = |id| matches!(plan.missions.of(id, plan.board.map), Some(Mission::March(_)));
    let idle =
        auction.recruits.iter().filter(|it| it.price == 0 && it.delay == 0 && !marching(it.id));
    (afloat.count() + idle.count()) as i32
}
