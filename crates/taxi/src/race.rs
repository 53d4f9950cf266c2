//! One round of a duel: two taxis stepping together.

use quadrille_core::{Pos, Seat};
use serde::Serialize;

use crate::world::Cab;
use crate::{Cell, Command, Ending, Event, Frame, Level, List, Place, Program, Rules};

/// Who reached a duel's passenger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Finish {
    /// Player 1's taxi, alone.
    First,
    /// Player 2's taxi, alone.
    Second,
    /// Both at once.
    Tie,
    /// Neither: each crashed or parked.
    Nobody,
}

/// What came of running two programs against each other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Race {
    /// Who reached the passenger.
    pub finish: Finish,
    /// How many ticks it took.
    pub ticks: u32,
    /// Each taxi's last cell.
    pub cells: [Pos; 2],
    /// Each taxi's frame for every tick, until it crashed or parked.
    #[serde(skip)]
    pub frames: [Vec<Frame>; 2],
}

impl Race {
    /// Who takes the fare, given who locked first.
    pub(crate) fn winner(&self, first_to_lock: Seat) -> Option<Seat> {
        match self.finish {
            Finish::First => Some(Seat::ONE),
            Finish::Second => Some(Seat::TWO),
            Finish::Tie => Some(first_to_lock),
            Finish::Nobody => None,
        }
    }
}

impl Level {
    /// Runs two programs at once, or gives `None` unless the level has two taxis. Guards are
    /// ignored, and a call counts as a wait.
    pub fn race(&self, programs: [&Program; 2]) -> Option<Race> {
        let &[one, two] = self.taxis() else { return None };
        let mut racers =
            [Racer::new(Cab::of(one), programs[0]), Racer::new(Cab::of(two), programs[1])];
        let mut ticks = 0;
        let finish = loop {
            match racers.each_ref().map(|racer| self.world[racer.cab.cell_index] == Cell::Passenger)
            {
                [true, true] => break Finish::Tie,
                [true, false] => break Finish::First,
                [false, true] => break Finish::Second,
                _ if racers.iter().all(|racer| racer.to_do.is_empty()) => break Finish::Nobody,
                _ => ticks += 1,
            }
            self.tick(&mut racers, ticks);
        };
        let cells = racers.each_ref().map(|racer| racer.cab.pose(Rules::Standard).at);
        Some(Race { finish, ticks, cells, frames: racers.map(|racer| racer.frames) })
    }

    fn tick(&self, racers: &mut [Racer; 2], tick: u32) {
        let from = racers.each_ref().map(|racer| racer.cab.cell_index);
        let steps = racers.each_mut().map(|racer| racer.to_do.pop());
        let mut events = [0, 1].map(|seat| {
            let command = steps[seat].map_or(Command::Wait, |step| step.command);
            match racers[seat].cab.step(command, &self.world, Rules::Standard) {
                Some(Ending::PickedUp) => Event::PickUp,
                Some(_) => Event::Crash,
                None => Event::Step,
            }
        });
        let to = racers.each_ref().map(|racer| racer.cab.cell_index);
        let on_plain_road = to.iter().all(|&cell_index| self.world[cell_index] == Cell::Road);
        if on_plain_road && (to[0] == to[1] || to == [from[1], from[0]]) {
            events = [Event::Bump; 2];
            (racers[0].cab.cell_index, racers[1].cab.cell_index) = (from[0], from[1]);
        }
        for ((racer, step), event) in racers.iter_mut().zip(steps).zip(events) {
            if let Some(step) = step {
                racer.record(step, event, tick);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Step {
    command: Command,
    place: Place,
    /// The repetitions of its row that come after it.
    left: u8,
}

struct Racer {
    cab: Cab,
    /// The steps to come, last first.
    to_do: Vec<Step>,
    frames: Vec<Frame>,
}

impl Racer {
    fn new(cab: Cab, program: &Program) -> Racer {
        let rows = program.rows(List::Main).iter().enumerate().rev();
        let to_do = rows.flat_map(|(index, row)| {
            let place = Place::new(List::Main, index);
            (0..row.count()).map(move |left| Step { command: row.command(), place, left })
        });
        Racer { cab, to_do: to_do.collect(), frames: Vec::new() }
    }

    fn record(&mut self, Step { place, left, .. }: Step, event: Event, tick: u32) {
        let (taxi, positions) = (self.cab.pose(Rules::Standard), [Some((place, left)), None, None]);
        self.frames.push(Frame { event, taxi, place, steps: tick, depth: 0, positions });
        if event == Event::Crash {
            self.to_do.clear();
        }
    }
}
