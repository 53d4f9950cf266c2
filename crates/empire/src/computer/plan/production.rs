//! What each city builds. Every type has a price, which for an army is what the city's next one
//! fetched at auction, and for the others grows with their shortage.

use super::Plan;
use super::auction::Auction;
use super::tasks::Purpose;
use crate::computer::memory::{Era, Mission};
use crate::{Blocked, City, Kind};

/// Whether a change of product would throw away next to no work (E14).
pub(super) fn is_free_to_change(city: &City) -> bool {
    let cost = city.product.cost();
    city.countdown == cost || city.countdown == city.product.first_cost() || city.blocked.is_some()
}

/// How many of a type are wanted, in hundredths, and the price of one that is lacking.
#[derive(Clone, Copy, Default)]
struct Want {
    number: i32,
    price: i32,
}

pub(super) fn decide(plan: &mut Plan<'_>, auction: &Auction) {
    let view = plan.board.view;
    let wants = Kind::ALL.map(|kind| want(plan, auction, kind));
    let mut stock = [0; Kind::ALL.len()];
    view.units().iter().for_each(|unit| stock[unit.kind as usize] += 1);
    view.cities().iter().for_each(|city| stock[city.product as usize] += 1);
    let free = view.cities().iter().filter(|city| is_free_to_change(city));
    let mut free: Vec<(i32, &City)> =
        free.map(|city| (army_price(plan, auction, city), city)).collect();
    free.sort_by_key(|&(price, _)| price);
    for (army_price, city) in free {
        if city.blocked == Some(Blocked::PieceLimit) && city.product != Kind::Army {
            continue;
        }
        stock[city.product as usize] -= 1;
        let price = |&kind: &Kind| {
            let Want { number, price } = wants[kind as usize];
            let shortage = (number - 100 * stock[kind as usize]).clamp(0, 150);
            let price = match kind {
                Kind::Army => army_price,
                _ if shortage == 0 => surplus_price(plan, kind, stock[kind as usize]),
                _ => price * shortage / 100,
            };
            price * if kind == city.product { 125 } else { 100 }
        };
        let possible = Kind::ALL.into_iter().filter(|kind| city.port || !kind.is_ship());
        let kind = possible.rev().max_by_key(price).unwrap_or(Kind::Army);
        stock[kind as usize] += 1;
        plan.missions.set(city.id, Mission::Build(kind));
    }
    make_room(plan, auction);
}

fn army_price(plan: &Plan<'_>, auction: &Auction, city: &City) -> i32 {
    let board = plan.board;
    if board.is_crowded() && city.port || city.blocked == Some(Blocked::NoRoom) {
        return 0;
    }
    let own = auction.recruits.iter().filter(|recruit| recruit.id == city.id);
    let fetched = own.map(|it| if it.spare { 0 } else { it.price.max(200) }).max().unwrap_or(0);
    let idle = auction
        .recruits
        .iter()
        .filter(|it| it.delay == 0 && it.price == 0 && board.distance(it.at, city.at) <= 8);
    let marching =
        |id| matches!(plan.missions.of(id, board.map), Some(Mission::March(_) | Mission::Board(_)));
    let idle = idle.filter(|it| !marching(it.id)).count() as i32;
    fetched.max(150 - 15 * idle).max(0)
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

fn want(plan: &Plan<'_>, auction: &Auction, kind: Kind) -> Want {
    let (board, style) = (plan.board, plan.board.style);
    let cities = board.view.cities().len() as i32;
    let hunt = board.era == Era::Hunt;
    let war = i32::from(board.era != Era::Peace);
    let navy = |per_city: i32, after: i32| war * per_city * (cities - after) * style.navy / 100;
    let (number, price) = match kind {
        Kind::Army => (0, 0),
        Kind::Fighter if hunt => (100 * cities.min(10), 300),
        Kind::Fighter => {
            let number = 60 + cities * (board.by_rules(10, 20) + war * board.by_rules(0, 20));
            (number * style.reach / 100, if style.foresight { 600 } else { 300 })
        }
        Kind::Transport => (transports(plan, auction), if style.foresight { 600 } else { 250 }),
        Kind::PatrolBoat if hunt => (500, 300),
        Kind::PatrolBoat if plan.unknown() > 10 => ((cities - 5) * 12 * style.reach / 100, 300),
        Kind::PatrolBoat => (0, 0),
        Kind::Destroyer if hunt => (300, 250),
        Kind::Destroyer => (navy(board.by_rules(0, 20), 3), 300),
        Kind::Submarine => (navy(board.by_rules(0, 5), 6), 300),
        Kind::Carrier => (navy(board.by_rules(50, 5), 2), 500),
        Kind::Battleship if hunt => (300, 250),
        Kind::Battleship => (navy(board.by_rules(30, 10), 3), 400),
        Kind::Satellite if style.foresight && plan.unknown() > 40 && cities >= 12 => (100, 300),
        Kind::Satellite => (0, 0),
    };
    Want { number, price }
}

/// Enough transports for the armies that have no work where they are, and in `mainframe`, where
/// most cities are overseas, some ahead of need.
fn transports(plan: &Plan<'_>, auction: &Auction) -> i32 {
    let board = plan.board;
    let cities = board.view.cities().len() as i32;
    let afloat = board.units(Kind::Army).filter(|army| army.aboard.is_some()).count();
    let marching = |id| matches!(plan.missions.of(id, board.map), Some(Mission::March(_)));
    let idle = auction
        .recruits
        .iter()
        .filter(|it| it.price == 0 && it.delay == 0 && !marching(it.id))
        .count();
    let overseas =
        auction.tasks.iter().any(|task| task.purpose == Purpose::Take && task.arrivals.is_empty());
    let ahead = match board.is_classic() {
        true => i32::from(overseas) * (cities - 2) * 25,
        false => 20 + cities * 25,
    };
    let needed = (afloat + idle) as i32 * 100 / 6;
    let most = 100 + cities * board.by_rules(25, 35);
    (ahead.max(needed).min(most) * board.style.reach / 100).max(needed.min(100))
}

/// At the piece limit, gives up a spare army for each better unit that is due (E17).
fn make_room(plan: &mut Plan<'_>, auction: &Auction) {
    let (board, view) = (plan.board, plan.board.view);
    let Some(limit) = view.rules().piece_limit() else { return };
    let due = view
        .cities()
        .iter()
        .filter(|city| city.countdown == 1 && city.blocked != Some(Blocked::NoRoom));
    if view.piece_count() < limit || due.into_iter().all(|city| city.product == Kind::Army) {
        return;
    }
    let spare = auction.recruits.iter().filter(|it| it.delay == 0 && it.spare);
    let busy = |id| plan.missions.of(id, board.map).and_then(Mission::goal);
    let least_use =
        spare.max_by_key(|army| busy(army.id).map_or(999, |goal| board.distance(army.at, goal)));
    if let Some(army) = least_use {
        plan.missions.set(army.id, Mission::Disband);
    }
}
