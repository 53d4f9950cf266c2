//! What `expert` builds for a war across the sea. Such a war is limited by transports and by what
//! the fighters have found, so it opens with both, and matches its armies to its holds.

use super::Plan;
use super::auction::Auction;
use super::demand::{
    Demand, has_begun_transport, is_launching, passengers, threat, unemployed_cities,
    waiting_armies,
};
use super::expansion_demand;
use crate::computer::memory::Era;
use crate::setup::TRANSPORT_HOLD;
use crate::{City, Kind};

/// With this many more armies than the transports hold, cities begin to turn to other things.
const ARMIES_IN_HAND: i32 = 12;

/// With this many armies waiting or afloat, each one more calls for more transports.
const CROWDED_PIERS: i32 = 20;

/// A city nearer than this to one of the enemy's may fall before a long job is done.
const SAFE_DISTANCE: i32 = 14;

/// A city this near to one of the enemy's leaves the fighters to others, whose armies are too far.
const FRONT_DEPTH: i32 = 13;

/// With less than this percentage of the map unseen, cities can only be had from the enemy.
const SETTLED: i32 = 25;

pub(super) fn demand(plan: &Plan<'_>, auction: &Auction, kind: Kind) -> Demand {
    let (board, cities, armies) = (plan.board, plan.city_count(), plan.count(Kind::Army));
    let threat = if board.era == Era::Peace { 0 } else { threat(plan) };
    let (number, price) = match kind {
        Kind::Fighter => return fighters(plan, threat),
        Kind::Transport => return transports(plan, auction, threat),
        // Under the piece limit, heavy ships pay once most of the world is won.
        Kind::Carrier if board.is_classic() => (cities * 40 + armies * 4 - 300, 400),
        Kind::Battleship if board.is_classic() => (cities * 30 + armies * 3 - 400, 400),
        _ if board.is_classic() => (0, 0),
        Kind::PatrolBoat if plan.unknown() > 10 && !board.settings.expands => {
            (((cities - 5) * 5).min(200), 280)
        }
        Kind::Satellite if plan.unknown() > 40 && cities >= 16 => (100, 300),
        Kind::Carrier => ((cities - 2) * 7 * threat / 100, 400),
        Kind::Battleship => ((cities - 8) * 8 * threat / 100, 400),
        Kind::Destroyer => ((cities - 3) * threat / 100, 300),
        _ => (0, 0),
    };
    Demand { number, price }
}

/// The first is timed to find work for the first transport. In a war they are the cheapest way to
/// sink the enemy's.
fn fighters(plan: &Plan<'_>, threat: i32) -> Demand {
    let (board, cities, ships) = (plan.board, plan.city_count(), plan.count(Kind::Transport));
    let early = cities <= 3 && ships == 0 && !is_launching(plan);
    if early || cities == 1 && plan.count(Kind::Army) < 7 {
        return Demand::default();
    }
    if board.settings.expands {
        return expansion_demand::fighters(plan);
    }
    let per_city = board.by_rules(10, 25) + board.by_rules(10, 170) * threat / 100;
    let number =
        board.by_rules(80, 55) + cities * per_city + ships * 12 - plan.foreign.len() as i32 * 5;
    Demand { number, price: board.by_rules(500, 550) }
}

/// In `mainframe` it wants fewer as the war grows, since fighters sink them as fast as they sail.
/// But once the map is shared out, only transports will end the war, and the further it is ahead
/// the more of them it can afford to lose.
fn transports(plan: &Plan<'_>, auction: &Auction, threat: i32) -> Demand {
    let (board, cities, passengers) = (plan.board, plan.city_count(), passengers(plan, auction));
    if !has_begun_transport(plan) {
        // In `classic` two armies are enough for the home island, since assaults use none up.
        let enough_armies = board.is_classic() && plan.count(Kind::Army) >= 2;
        let wanted = cities > 1 || passengers >= 4 || enough_armies;
        return Demand { number: 100 * i32::from(wanted), price: board.by_rules(3000, 1200) };
    }
    if board.settings.expands {
        return expansion_demand::transports(plan, auction);
    }
    let crowd = board.by_rules(0, (passengers - CROWDED_PIERS).max(0));
    let sources = unemployed_cities(auction) * board.by_rules(15, 21);
    let number = board.by_rules(110, 38)
        + cities.min(4) * 10
        + cities * 12
        + sources
        + passengers * 4
        + crowd * 12 * (100 - threat) / 100;
    let number = number * (100 - board.by_rules(0, threat / 5)) / 100;
    let price = board.by_rules(450, 270) + cities.min(20) * 10 + crowd.min(30) * 10;
    if board.is_classic() {
        return Demand { number, price };
    }
    let (settled, lead) = (i32::from(plan.unknown() < SETTLED), cities_over_half(plan));
    Demand { number: number + 350 * settled + 26 * lead, price: price + 170 * settled + 31 * lead }
}

/// How many it has beyond half of all cities, if they are as dense on the unseen map as on the seen.
fn cities_over_half(plan: &Plan<'_>) -> i32 {
    let known = plan.city_count() + plan.foreign.len() as i32;
    (plan.city_count() - known * 50 / (100 - plan.unknown()).max(1)).max(0)
}

/// The price of a city's next army when no task bids for it. `idle` armies stand near the city.
pub(super) fn army_floor(plan: &Plan<'_>, auction: &Auction, idle: i32) -> i32 {
    if plan.board.settings.expands {
        return expansion_demand::army_floor(idle);
    }
    let holds = TRANSPORT_HOLD as i32 * plan.count(Kind::Transport);
    let unshipped = (passengers(plan, auction) - holds - ARMIES_IN_HAND).max(0);
    plan.board.by_rules(250 - 40 * idle, 310 - 11 * idle - 3 * unshipped)
}

/// How well a city suits a product, as a percentage of its price. Armies belong near the enemy,
/// long jobs far from it, and a transport where a load is waiting.
pub(super) fn suitability(plan: &Plan<'_>, auction: &Auction, city: &City, kind: Kind) -> i32 {
    let board = plan.board;
    if board.is_classic() || kind == Kind::Army {
        return 100;
    }
    if board.settings.expands {
        return expansion_demand::suitability(plan, auction, city, kind);
    }
    let front = plan.enemy_cities().map(|at| board.distance(at, city.at)).min();
    if kind.cost() < 20 {
        return if front.is_some_and(|gap| gap <= FRONT_DEPTH) { 27 } else { 100 };
    }
    let safety = (100 - 8 * (SAFE_DISTANCE - front.unwrap_or(SAFE_DISTANCE))).clamp(10, 100);
    if kind != Kind::Transport || plan.city_count() <= 8 {
        return safety;
    }
    safety * (70 + 10 * waiting_armies(plan, auction, city)) / 100
}
