//! What `expert` builds while it has a `mainframe` sea map to itself. Armies soon outnumber the
//! holds, so every army without work calls for more transports. The figures are tuned by matches.

use super::Plan;
use super::auction::Auction;
use super::demand::{Demand, passengers, unemployed_cities, waiting_armies};
use crate::{City, Kind};

/// The armies of cities this near to a port can help to fill its transport.
const CATCHMENT: i32 = 8;

/// Fighters only find work for transports, so fewer are wanted for every city already found.
pub(super) fn fighters(plan: &Plan<'_>) -> Demand {
    let (cities, ships) = (plan.city_count(), plan.count(Kind::Transport));
    Demand { number: 29 + cities * 29 + ships * 12 - plan.foreign.len() as i32 * 11, price: 684 }
}

/// The transports after the first.
pub(super) fn transports(plan: &Plan<'_>, auction: &Auction) -> Demand {
    let cities = plan.city_count();
    let number = 75
        + cities.min(4) * 10
        + cities * 7
        + plan.count(Kind::Army).min(30) * 4
        + unemployed_cities(auction) * 12
        + passengers(plan, auction) * 7;
    Demand { number, price: 190 + cities.min(20) * 11 }
}

/// The price of a city's next army when no task bids for it. `idle` armies stand near the city.
pub(super) fn army_floor(idle: i32) -> i32 {
    161 - 20 * idle
}

/// How well a city suits a product, as a percentage of its price. Ports are kept for transports,
/// and those are built where they can be filled.
pub(super) fn suitability(plan: &Plan<'_>, auction: &Auction, city: &City, kind: Kind) -> i32 {
    let board = plan.board;
    match kind {
        Kind::Fighter if !city.port => 134,
        Kind::Transport => {
            let near = |it: &&City| it.id != city.id && board.distance(it.at, city.at) <= CATCHMENT;
            let neighbours = board.view.cities().iter().filter(near).take(4).count() as i32;
            let load = match plan.city_count() {
                ..=8 => 100,
                _ => 82 + 17 * waiting_armies(plan, auction, city),
            };
            (100 + 26 * (neighbours - 1)) * load / 100
        }
        _ => 100,
    }
}
