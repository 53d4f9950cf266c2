//! The fewest steps in which a taxi could finish a map, whatever its program.

use std::collections::VecDeque;

use quadrille_core::Pos;

use crate::world::{Cab, CellIndex, HEADINGS};
use crate::{Cell, Command, Level, Pose, Rules};

/// The steps to somewhere that no road leads to.
pub(crate) const UNREACHABLE: u16 = u16::MAX;
/// How many of a map's passengers are taken into account.
const MOST_PASSENGERS: usize = 5;

/// The fewest steps from `start` to each cell and heading, by [`Cab::index`].
pub(crate) fn steps_from(map: &Level, start: Cab) -> Vec<u16> {
    let mut steps = vec![UNREACHABLE; Cab::COUNT];
    steps[start.index()] = 0;
    let mut open = VecDeque::from([start]);
    while let Some(from) = open.pop_front() {
        for command in [Command::Forward, Command::Left, Command::Right] {
            let mut cab = from;
            cab.step(command, &map.world, Rules::Standard);
            if map.world[cab.cell_index].is_road() && steps[cab.index()] == UNREACHABLE {
                steps[cab.index()] = steps[from.index()] + 1;
                open.push_back(cab);
            }
        }
    }
    steps
}

/// A taxi on a cell, with each heading.
pub(crate) fn cabs_at(at: Pos) -> [Cab; 4] {
    HEADINGS.map(|heading| Cab::of(Pose { at, heading }))
}

/// Whether road joins the taxi to every passenger.
pub(super) fn reaches_everyone(map: &Level) -> bool {
    let steps = steps_from(map, map.cab());
    map.passengers().all(|pos| steps[cabs_at(pos)[0].index()] != UNREACHABLE)
}

/// For one map of a level, a bound below the steps that the level has left.
pub(super) struct Distances {
    passengers: Vec<CellIndex>,
    /// For each set of those passengers who have been picked up, the bound for each taxi.
    steps: Vec<u16>,
    /// The bound for all the maps that follow.
    later: u32,
}

impl Distances {
    /// The distances for each of a level's maps, and the bound for the whole level.
    pub(super) fn of(maps: &[Level]) -> (Vec<Distances>, u32) {
        let mut total = 0;
        let mut all = Vec::new();
        for map in maps.iter().rev() {
            let distances = Distances::new(map, total);
            total = distances.left(0, map.cab());
            all.insert(0, distances);
        }
        (all, total)
    }

    fn new(map: &Level, later: u32) -> Distances {
        let passengers = far_apart(map);
        let reversed = |cab: Cab| cab.turned(Command::Right).turned(Command::Right);
        // A route driven backwards takes as many steps, so one search from each goal will do.
        let goals: Vec<(usize, Cab, Vec<u16>)> = (passengers.iter().enumerate())
            .flat_map(|(bit, &pos)| {
                cabs_at(pos).map(|cab| (1 << bit, cab, steps_from(map, reversed(cab))))
            })
            .collect();
        let cabs: Vec<Cab> = map.roads().flat_map(cabs_at).collect();
        let everyone = (1 << passengers.len()) - 1;
        let mut steps = vec![UNREACHABLE; Cab::COUNT * everyone];
        steps.resize(Cab::COUNT * (everyone + 1), 0);
        for set in (0..everyone).rev() {
            for (bit, goal, to_goal) in goals.iter().filter(|(bit, ..)| set & bit == 0) {
                let rest = steps[(set | bit) * Cab::COUNT + goal.index()];
                for &cab in &cabs {
                    let least = &mut steps[set * Cab::COUNT + cab.index()];
                    *least = to_goal[reversed(cab).index()].saturating_add(rest).min(*least);
                }
            }
        }
        Distances { passengers: passengers.into_iter().map(CellIndex::of).collect(), steps, later }
    }

    /// The bit that stands for the passenger on a cell, or 0 if that one is not counted.
    pub(super) fn bit(&self, cell_index: CellIndex) -> u8 {
        self.passengers.iter().position(|&it| it == cell_index).map_or(0, |index| 1 << index)
    }

    #[inline]
    pub(super) fn left(&self, picked_up: u8, cab: Cab) -> u32 {
        u32::from(self.steps[usize::from(picked_up) * Cab::COUNT + cab.index()]) + self.later
    }
}

/// Some of a map's passengers, each as far as can be from the taxi and from those before it.
fn far_apart(map: &Level) -> Vec<Pos> {
    let mut chosen: Vec<Pos> = Vec::new();
    for _ in map.all(Cell::Passenger).take(MOST_PASSENGERS) {
        let others = || chosen.iter().chain([&map.taxis[0].at]);
        let gap = |pos: &Pos| others().map(|it| (it.x - pos.x).abs() + (it.y - pos.y).abs()).min();
        chosen.extend(map.passengers().max_by_key(gap));
    }
    chosen
}
