//! The generators: the original's cities, and the arcade and duel cities made from them.

use quadrille_core::{Dir, Game, Pos, Rng};

use crate::district::District;
use crate::solve::{Cost, Search};
use crate::world::{Cab, CellIndex};
use crate::{Cell, Level, Pose, Program, Rules, Taxi};

/// The length of a street or avenue.
pub(crate) const SIDE: i16 = 16;
pub(crate) const TOP_LEFT: Pose = Pose { at: Pos::new(0, 0), heading: Dir::E };
const TOP_RIGHT: Pose = Pose { at: Pos::new(SIDE - 1, 0), heading: Dir::W };
const MOST_CLOSURES: u32 = 24;
const DUEL_CLOSURES: u32 = 12;
/// The fewest steps that a duel's passenger may be from the taxis.
const DUEL_DISTANCE: u8 = 15;

impl Level {
    /// One of the original's 81 cities. Each draw is 0, 1 or 2 (more counts as 2), and the first
    /// and last make no difference.
    pub fn original(draws: [u8; 6]) -> Level {
        let mut city = Level::blank();
        let mut offset = 0;
        for (draw, i) in draws.into_iter().zip(0..) {
            offset = if matches!(i, 1..=4) { offset + i16::from(draw.min(2)) - 1 } else { 0 };
            let (avenue, street) = (3 * i + offset, 3 * i - offset);
            for along in 0..SIDE {
                city.put(Pos::new(avenue, along), Cell::Road);
                city.put(Pos::new(along, street), Cell::Road);
            }
            if offset < i - 4 {
                city.put(Pos::new(3 * (offset + 4), street), Cell::Passenger);
            }
        }
        city.taxis.push(TOP_LEFT);
        city
    }

    /// The city for level `number`, from 1, of the arcade game with this seed. It can be won.
    pub fn arcade(seed: u64, number: u32, rules: Rules) -> Level {
        Level::arcade_of_revision(seed, number, rules, Taxi::REVISION)
    }

    /// The same for a game under a revision of the rules.
    pub fn arcade_of_revision(seed: u64, number: u32, rules: Rules, revision: u32) -> Level {
        let mut rng = Rng::derive("taxi arcade", &[seed, number.into()]);
        if rules == Rules::Classic {
            return draw_original(&mut rng);
        }
        let earlier = number.saturating_sub(1);
        let closures = earlier.saturating_mul(2).min(MOST_CLOSURES);
        let target = (3 + earlier / 2).min(Program::MAX_ROWS as u32) as u8;
        let district = District::of(seed, number).filter(|_| revision > 1);
        loop {
            if let Some(district) = district {
                match district.attempt(&mut rng, closures, target) {
                    Some(city) => return city,
                    None => continue,
                }
            }
            let mut city = empty_city(&mut rng, &[TOP_LEFT], closures);
            let needs = cell_costs(&city, TOP_LEFT);
            let rows = |pos| needs[CellIndex::of(pos).index()].map(|need| need.rows);
            if add_passenger(&mut city, &mut rng, |pos| rows(pos) == Some(target)) {
                if rng.below(4) == 0 {
                    add_passenger(&mut city, &mut rng, |pos| rows(pos) >= Some(target));
                }
                return city;
            }
        }
    }

    /// The city for a round, from 1, of the duel with this seed. Its passenger is the same number
    /// of steps from both taxis.
    pub fn duel(seed: u64, round: u32) -> Level {
        let mut rng = Rng::derive("taxi duel", &[seed, round.into()]);
        loop {
            let mut city = empty_city(&mut rng, &[TOP_LEFT, TOP_RIGHT], DUEL_CLOSURES);
            let needs = [TOP_LEFT, TOP_RIGHT].map(|taxi| cell_costs(&city, taxi));
            let steps =
                |seat: usize, pos| needs[seat][CellIndex::of(pos).index()].map(|need| need.steps);
            let fair = |pos| steps(0, pos) >= Some(DUEL_DISTANCE) && steps(0, pos) == steps(1, pos);
            if add_passenger(&mut city, &mut rng, fair) {
                return city;
            }
        }
    }
}

fn draw_original(rng: &mut Rng) -> Level {
    Level::original(std::array::from_fn(|_| rng.below(3) as u8))
}

/// An original city with no passengers, and with `closures` of its road cells closed.
pub(crate) fn empty_city(rng: &mut Rng, taxis: &[Pose], closures: u32) -> Level {
    let mut city = draw_original(rng);
    city.taxis = taxis.to_vec();
    for pos in city.passengers().collect::<Vec<_>>() {
        city.put(pos, Cell::Road);
    }
    let mut open: Vec<Pos> =
        city.all(Cell::Road).filter(|&pos| taxis.iter().all(|taxi| taxi.at != pos)).collect();
    for _ in 0..closures {
        let closed = open.swap_remove(rng.below(open.len() as u32) as usize);
        city.put(closed, Cell::Closed);
    }
    city
}

pub(crate) fn cell_costs(city: &Level, taxi: Pose) -> Vec<Option<Cost>> {
    Search::new(&city.world, Cab::of(taxi), Rules::Standard).cell_costs()
}

/// Puts a passenger on a uniformly chosen empty road cell that `suits`, if there is one.
pub(crate) fn add_passenger(city: &mut Level, rng: &mut Rng, suits: impl Fn(Pos) -> bool) -> bool {
    let cells: Vec<Pos> = city.all(Cell::Road).filter(|&pos| suits(pos)).collect();
    rng.pick(&cells).map(|&pos| city.put(pos, Cell::Passenger)).is_some()
}
