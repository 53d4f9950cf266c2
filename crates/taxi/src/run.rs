//! A run: one program driving one taxi, with a frame for everything that happens.

use quadrille_core::text::plural;
use quadrille_core::{Dir, Pos};
use serde::Serialize;

use crate::interpreter::{Interpreter, Tick};
use crate::world::CellIndex;
use crate::{Cell, Level, List, Place, Pose, Program, Row, Rules};

/// How a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The taxi has its fare: any passenger, or in the campaign all of them.
    PickedUp,
    /// The taxi left the road or, under `classic`, slid over a passenger.
    OffRoad,
    /// No rows were left.
    OutOfProgram,
    /// The program had used [`Run::FUEL`] units, and was still going.
    OutOfFuel,
}

/// What happens in a [`Frame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The taxi drove, turned or waited.
    Step,
    /// The taxi drove onto a passenger.
    PickUp,
    /// The taxi left the road, or slid over a passenger.
    Crash,
    /// The other taxi of a duel was in the way.
    Bump,
    /// A routine was called.
    Call,
    /// A guard failed, which ended its row.
    Skip,
}

/// For each list that is being run: its current row, and the repetitions left there.
type ListPositions = [Option<(Place, u8)>; 3];

/// One moment of a run: the state after a step, a call or a failed guard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// What happened.
    pub event: Event,
    /// The taxi afterwards.
    pub taxi: Pose,
    /// The row that did it.
    pub place: Place,
    /// The steps taken so far.
    pub steps: u32,
    /// How many calls have been made and have yet to return.
    pub depth: u16,
    pub(crate) positions: ListPositions,
}

impl Frame {
    /// The row that `list` has reached and how many repetitions it has left, if the list is
    /// running or waiting for a routine that it called.
    pub fn reached(&self, list: List) -> Option<(Place, u8)> {
        self.positions[list as usize]
    }
}

/// What came of running a program. Its JSON form has the five fields from `outcome` to `heading`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Run {
    /// How it ended.
    pub outcome: Ending,
    /// The steps taken: moves, turns and waits.
    pub steps: u32,
    /// The taxi's last column, which is off the road after a crash.
    pub x: i16,
    /// Its last row.
    pub y: i16,
    /// Its last heading.
    pub heading: Dir,
    /// Everything that happened, in order.
    #[serde(skip)]
    pub frames: Vec<Frame>,
    /// The passengers who were not picked up.
    #[serde(skip)]
    pub(crate) waiting: Vec<Pos>,
}

impl Run {
    /// How many steps, calls and failed guards a run may have.
    pub const FUEL: usize = 2000;

    /// Whether the taxi got its fare.
    pub fn won(&self) -> bool {
        self.outcome == Ending::PickedUp
    }

    /// The row that ran last, unless the program was empty.
    pub fn last_row(&self) -> Option<Place> {
        self.frames.last().map(|frame| frame.place)
    }

    /// Why the run ended, as a sentence.
    pub fn reason(&self) -> String {
        let Some(row) = self.last_row() else { return "The main list is empty.".into() };
        let at = format!("({}, {})", self.x, self.y);
        let waiting = plural(self.waiting.len(), "passenger");
        match self.outcome {
            Ending::PickedUp => format!("Picked up at {at} in row {row}."),
            Ending::OffRoad if self.waiting.contains(&Pos::new(self.x, self.y)) => {
                format!("The taxi slid over the passenger at {at} in row {row}.")
            }
            Ending::OffRoad => format!("The taxi went off the road at {at} in row {row}."),
            Ending::OutOfProgram => format!("The program ran out at {at} with {waiting} waiting."),
            Ending::OutOfFuel => {
                format!("Out of fuel in row {row} with {waiting} waiting: the program never ends.")
            }
        }
    }
}

impl Level {
    /// Runs a program under the base game's rules, where any one passenger wins.
    pub fn run(&self, program: &Program, rules: Rules) -> Run {
        self.record(program, rules, 1)
    }

    /// Runs a program under the campaign's rules, where every passenger must be collected.
    pub fn run_campaign(&self, program: &Program) -> Run {
        self.record(program, Rules::Standard, self.passengers().count())
    }

    /// Runs a program that needs `fare` passengers, and keeps a frame for each event.
    fn record(&self, program: &Program, rules: Rules, fare: usize) -> Run {
        let mut interpreter = Interpreter::new(self, rules, fare);
        let mut waiting: Vec<Pos> = self.passengers().collect();
        let mut frames: Vec<Frame> = Vec::new();
        // For each call that is under way, the positions of the lists when it was made.
        let mut callers: Vec<ListPositions> = Vec::new();
        let outcome = loop {
            let before = interpreter.state;
            let Ok(tick) = interpreter.tick(program);
            let event = match tick {
                Tick::Event(event) => event,
                Tick::End(ending) => break ending,
                Tick::NextRow => continue,
                Tick::Return { .. } => {
                    callers.pop();
                    continue;
                }
            };
            let ending = match event {
                Event::Crash => Some(Ending::OffRoad),
                _ => interpreter.has_won().then_some(Ending::PickedUp),
            };
            // The original stops before it has lowered the count on the screen.
            let counts = event != Event::Skip && (ending.is_none() || rules != Rules::Classic);
            let (place, taxi) = (before.at.place(), interpreter.state.cab.pose(rules));
            let left = program.row(place).map_or(0, Row::count) - before.at.done - u8::from(counts);
            let mut positions = callers.last().copied().unwrap_or_default();
            positions[place.list() as usize] = Some((place, left));
            match event {
                Event::Call => callers.push(positions),
                Event::PickUp => waiting.retain(|&pos| pos != taxi.at),
                Event::Step if rules == Rules::Classic => {
                    let earlier = frames.last().map_or(place, |frame| frame.place);
                    repaint(&mut interpreter, before.cab.cell_index, place, earlier);
                }
                _ => {}
            }
            let (steps, depth) = (interpreter.state.steps.into(), callers.len() as u16);
            frames.push(Frame { event, taxi, place, steps, depth, positions });
            if let Some(ending) = ending {
                break ending;
            }
        };
        let Pose { at: Pos { x, y }, heading } = interpreter.state.cab.pose(rules);
        Run { outcome, steps: interpreter.state.steps.into(), x, y, heading, frames, waiting }
    }
}

/// The original draws road behind the taxi, then parts of its table over whatever is there.
fn repaint(interpreter: &mut Interpreter, from: CellIndex, place: Place, earlier: Place) {
    if from != interpreter.state.cab.cell_index {
        interpreter.world[from] = Cell::Road;
    }
    for (x, row) in [(-11, place), (-9, place), (-8, place), (-8, earlier)] {
        interpreter.world[CellIndex::of(Pos::new(x, 2 * row.index() as i16 - 1))] = Cell::OffRoad;
    }
}
