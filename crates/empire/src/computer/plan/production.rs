//! What each city builds. Every type has a price, which for an army is the winning bid of the
//! city's next one, and for the others grows with their shortage.

use super::Plan;
use super::auction::Auction;
use super::demand::{Demand, demand};
use super::sea_demand;
use crate::computer::memory::Mission;
use crate::{Blocked, City, Entry, Event, Kind, View};

/// Whether a change of product would throw away next to no work (E14).
pub(super) fn is_free_to_change(view: &View<'_>, city: &City) -> bool {
    let delivery = |entry: &Entry| {
        let near = |at| view.geometry().distance(at, city.at) <= 1;
        entry.event == Event::Built && entry.at.is_some_and(near)
    };
    let (cost, first_cost) = (city.product.cost(), city.product.first_cost());
    let just_begun = city.countdown + 1 >= first_cost;
    just_begun
        || city.blocked.is_some()
        || (city.countdown == cost && view.news().iter().any(delivery))
}

pub(super) fn decide(plan: &mut Plan<'_>, auction: &Auction) {
    let view = plan.board.view;
    let demand = Kind::ALL.map(|kind| demand(plan, auction, kind));
    let weights = plan.board.settings.weights;
    let mut stock = [0; Kind::ALL.len()];
    view.units().iter().for_each(|unit| stock[unit.kind as usize] += 1);
    view.cities().iter().for_each(|city| stock[city.product as usize] += 1);
    let free = view.cities().iter().filter(|city| is_free_to_change(&view, city));
    let mut free: Vec<(i32, &City)> =
        free.map(|city| (army_price(plan, auction, city), city)).collect();
    free.sort_by_key(|&(price, _)| price);
    for (army_price, city) in free {
        if city.blocked == Some(Blocked::PieceLimit) && city.product != Kind::Army {
            continue;
        }
        stock[city.product as usize] -= 1;
        let price = |&kind: &Kind| {
            let Demand { number, price } = demand[kind as usize];
            let shortage = (number - 100 * stock[kind as usize]).clamp(0, 150);
            let price = match kind {
                Kind::Army => army_price,
                _ if shortage == 0 => surplus_price(plan, kind, stock[kind as usize]),
                _ => price * shortage / 100,
            };
            let price = match plan.board.settings.builds_for_sea {
                true => price * sea_demand::suitability(plan, auction, city, kind) / 100,
                false => price,
            };
            price * if kind == city.product { weights.same_product } else { 100 }
        };
        let possible = Kind::ALL.into_iter().filter(|kind| city.port || !kind.is_ship());
        let kind = possible.rev().max_by_key(price).unwrap_or(Kind::Army);
        stock[kind as usize] += 1;
        plan.missions.set(city.id, Mission::Build(kind));
    }
    make_room(plan, auction);
}

/// The winning bid of the city's next army, or else a base price that falls as idle armies pile up.
fn army_price(plan: &Plan<'_>, auction: &Auction, city: &City) -> i32 {
    let board = plan.board;
    if board.is_crowded() && city.port || city.blocked == Some(Blocked::NoRoom) {
        return 0;
    }
    let own = auction.bidders.iter().filter(|bidder| bidder.id == city.id);
    let price = |bid: i32| (bid * board.settings.weights.army_bid / 100).max(270);
    let fetched = own
        .take(board.by_rules(2, 1))
        .filter(|it| !it.spare)
        .map(|it| price(it.price))
        .max()
        .unwrap_or(0);
    let idle = auction
        .bidders
        .iter()
        .filter(|it| it.delay == 0 && it.price == 0 && board.distance(it.at, city.at) <= 8);
    let marching =
        |id| matches!(plan.missions.of(id, board.map), Some(Mission::March(_) | Mission::Board(_)));
    let idle = idle.filter(|it| !marching(it.id)).count() as i32;
    let floor = match board.settings.foresight {
        _ if board.settings.builds_for_sea => sea_demand::army_floor(plan, auction, idle),
        true => board.by_rules(250, 215) - 15 * idle,
        false => 120 - 15 * idle,
    };
    fetched.max(floor).max(0)
}

/// The price of a type of which there are enough, for a city that has no use for armies either.
fn surplus_price(plan: &Plan<'_>, kind: Kind, stock: i32) -> i32 {
    let price = match kind {
        Kind::Fighter => 40,
        Kind::Destroyer => 50,
        Kind::Battleship => plan.board.by_rules(80, 50),
        Kind::Satellite => 6,
        _ => 0,
    };
    price * 4 / (4 + stock)
}

/// At the piece limit, gives up a spare army for each better unit that is due (E17).
fn make_room(plan: &mut Plan<'_>, auction: &Auction) {
    let (board, view) = (plan.board, plan.board.view);
    let Some(limit) = view.rules().piece_limit() else { return };
    let mut due = view
        .cities()
        .iter()
        .filter(|city| city.countdown == 1 && city.blocked != Some(Blocked::NoRoom));
    if view.piece_count() < limit || due.all(|city| city.product == Kind::Army) {
        return;
    }
    let spare = auction.bidders.iter().filter(|it| it.delay == 0 && it.spare);
    let busy = |id| plan.missions.of(id, board.map).and_then(Mission::goal);
    let least_use =
        spare.max_by_key(|army| busy(army.id).map_or(999, |goal| board.distance(army.at, goal)));
    if let Some(army) = least_use {
        plan.missions.set(army.id, Mission::Disband);
    }
}
