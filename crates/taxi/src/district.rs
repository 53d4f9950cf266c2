//! The kinds of city through which the arcade goes, each with something new to think about.

use quadrille_core::{Pos, Rng};

use crate::city::{SIDE, TOP_LEFT, add_passenger, cell_costs, empty_city};
use crate::solver::{UNREACHABLE, cabs_at, steps_from};
use crate::world::{CellIndex, HEADINGS};
use crate::{Cell, Level, Pose};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum District {
    /// The taxi starts anywhere, with any heading. So it does in all the others.
    Midtown,
    /// A line of closures with one gap lies between the taxi and its passenger.
    Parade,
    /// Of two passengers, the nearer takes more rows.
    TwoFares,
    /// Some blocks are open squares.
    Squares,
    /// A maze of lanes.
    OldTown,
    /// Of three passengers, two cannot be reached.
    Stranded,
    /// Lanes inside a ring road. The way with the fewest steps does not fit in nine rows.
    RingRoad,
}

/// The districts in the order of their first levels.
const ORDER: [District; 7] = [
    District::Midtown,
    District::Parade,
    District::TwoFares,
    District::Squares,
    District::OldTown,
    District::Stranded,
    District::RingRoad,
];
const FIRST_LEVEL: u32 = 3;

impl District {
    /// The district of an arcade level. After one of each, they come round in an order that the
    /// seed draws anew for each round.
    pub(crate) fn of(seed: u64, number: u32) -> Option<District> {
        let (index, mut order) = (number.checked_sub(FIRST_LEVEL)?, ORDER);
        let round = index / ORDER.len() as u32;
        if round > 0 {
            Rng::derive("taxi districts", &[seed, round.into()]).shuffle(&mut order);
        }
        Some(order[(index % ORDER.len() as u32) as usize])
    }

    pub(crate) fn lesson(self) -> &'static str {
        match self {
            District::Midtown => "Midtown: see where the taxi starts, and which way it faces.",
            District::Parade => "A parade cuts the city in two. Find the gap.",
            District::TwoFares => "Either fare will do, and the nearer takes more rows.",
            District::Squares => "You may turn anywhere in an open square.",
            District::OldTown => "The old town is full of dead ends. Try working backwards.",
            District::Stranded => "Three fares are waiting, and only one can be reached.",
            District::RingRoad => "The shortest way has too many corners for nine rows.",
        }
    }

    /// A city whose optimum has `target` rows, if this draw gives one.
    pub(crate) fn attempt(self, rng: &mut Rng, closures: u32, target: u8) -> Option<Level> {
        let mut city = match self {
            District::OldTown | District::RingRoad => lanes(rng, self == District::RingRoad),
            _ => empty_city(rng, &[TOP_LEFT], closures),
        };
        let parade = 5 + rng.below(6) as i16;
        match self {
            District::Parade => close_column(&mut city, parade, rng),
            District::Squares => (0..3).for_each(|_| open_square(&mut city, rng)),
            _ => {}
        }
        let roads: Vec<Pos> = city.all(Cell::Road).collect();
        let taxi = Pose { at: *rng.pick(&roads)?, heading: *rng.pick(&HEADINGS)? };
        city.taxis = vec![taxi];

        let (costs, steps) = (cell_costs(&city, taxi), steps_from(&city, city.cab()));
        let cost = |pos| costs[CellIndex::of(pos).index()];
        let distance = |pos| cabs_at(pos).map(|cab| steps[cab.index()]).into_iter().min();
        let suits = |pos: Pos| {
            let Some(cost) = cost(pos).filter(|cost| cost.rows == target) else { return false };
            match self {
                District::Parade => (pos.x - parade) * (taxi.at.x - parade) < 0,
                District::RingRoad => distance(pos).is_some_and(|least| least < cost.steps.into()),
                _ => true,
            }
        };
        add_passenger(&mut city, rng, suits).then_some(())?;
        let fare = city.passengers().next()?;
        let is_done = match self {
            District::TwoFares => add_passenger(&mut city, rng, |pos| {
                cost(pos).is_none_or(|cost| cost.rows > target) && distance(pos) < distance(fare)
            }),
            District::Stranded => (0..2).all(|_| {
                let others: Vec<Pos> = city.passengers().collect();
                let is_apart = |pos: Pos| {
                    others.iter().all(|it| (it.x - pos.x).abs() + (it.y - pos.y).abs() > 4)
                };
                add_passenger(&mut city, rng, |pos| {
                    distance(pos) == Some(UNREACHABLE) && is_apart(pos)
                })
            }),
            _ => true,
        };
        is_done.then_some(city)
    }
}

/// Closes all the road in a column but one cell.
fn close_column(city: &mut Level, x: i16, rng: &mut Rng) {
    let mut crossings: Vec<Pos> = city.all(Cell::Road).filter(|pos| pos.x == x).collect();
    rng.shuffle(&mut crossings);
    crossings.into_iter().skip(1).for_each(|pos| city.put(pos, Cell::Closed));
}

fn open_square(city: &mut Level, rng: &mut Rng) {
    const WIDTH: i16 = 4;
    let mut corner = || rng.below((SIDE - WIDTH + 1) as u32) as i16;
    let corner = Pos::new(corner(), corner());
    (0..WIDTH * WIDTH).for_each(|at| city.put(corner.offset(at % WIDTH, at / WIDTH), Cell::Road));
}

/// A maze on every other cell, with a few more lanes so that it has loops.
fn lanes(rng: &mut Rng, has_ring_road: bool) -> Level {
    const LAST: i16 = SIDE - 2;
    let is_inside = |pos: Pos| (0..=LAST).contains(&pos.x) && (0..=LAST).contains(&pos.y);
    let mut city = Level::blank();
    city.put(TOP_LEFT.at, Cell::Road);
    let mut trail = vec![TOP_LEFT.at];
    while let Some(&at) = trail.last() {
        let is_new = |&way: &_| {
            is_inside(at.step(way).step(way)) && !city.cell(at.step(way).step(way)).is_road()
        };
        let ways: Vec<_> = HEADINGS.into_iter().filter(is_new).collect();
        match rng.pick(&ways) {
            Some(&way) => {
                city.put(at.step(way), Cell::Road);
                city.put(at.step(way).step(way), Cell::Road);
                trail.push(at.step(way).step(way));
            }
            None => _ = trail.pop(),
        }
    }
    for pos in (0..=LAST).flat_map(|x| (0..=LAST).map(move |y| Pos::new(x, y))) {
        let is_on_ring = has_ring_road && (pos.x % LAST == 0 || pos.y % LAST == 0);
        if is_on_ring || (pos.x + pos.y) % 2 == 1 && rng.below(6) == 0 {
            city.put(pos, Cell::Road);
        }
    }
    city
}
