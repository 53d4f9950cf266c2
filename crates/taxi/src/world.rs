//! The grid and the rule for one step on it, which runs, duels and the solver all share.
//!
//! The world is the original's screen of 40 by 25 cells, with the map's corner at column 12 of
//! row 4. Under `classic` a taxi can slide anywhere on it.

use std::ops::{Index, IndexMut};
use std::str::FromStr;

use quadrille_core::{Dir, Invalid, Options, Pos};
use serde::{Deserialize, Serialize};

use crate::{Command, Ending};

/// A rule set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rules {
    /// The game as its author describes it.
    #[default]
    Standard,
    /// What his program does: a taxi that heads west slides west on every step.
    Classic,
}

impl Rules {
    pub(crate) const NAMES: &[&str] = &["standard", "classic"];

    /// The name on the command line and in records.
    pub fn name(self) -> &'static str {
        Rules::NAMES[self as usize]
    }

    pub(crate) fn requested(options: &Options) -> Result<Rules, Invalid> {
        let classic = options.rules_among(Rules::NAMES)? == Rules::Classic.name();
        Ok(if classic { Rules::Classic } else { Rules::Standard })
    }
}

impl FromStr for Rules {
    type Err = Invalid;

    fn from_str(name: &str) -> Result<Rules, Invalid> {
        Rules::requested(&Options::default().with_rules(name))
    }
}

/// What a cell of a map holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cell {
    /// No road.
    OffRoad,
    /// Road that a generator has closed. It counts, and is written, as off-road.
    Closed,
    /// Road.
    Road,
    /// Road with a passenger on it.
    Passenger,
}

impl Cell {
    /// Whether a taxi can drive onto it.
    #[inline]
    pub fn is_road(self) -> bool {
        matches!(self, Cell::Road | Cell::Passenger)
    }
}

/// Where a taxi is and where it points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pose {
    /// Its cell.
    pub at: Pos,
    /// East, south, west or north.
    pub heading: Dir,
}

const COLUMNS: i16 = 40;
const CORNER: Pos = Pos::new(12, 4);

/// A cell of the world, by its place in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellIndex(u16);

impl CellIndex {
    /// The screen's 1000 cells, rounded up so that an index needs no check.
    pub(crate) const COUNT: usize = 1024;

    pub(crate) fn of(pos: Pos) -> CellIndex {
        CellIndex((COLUMNS * (pos.y + CORNER.y) + pos.x + CORNER.x) as u16)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % CellIndex::COUNT
    }

    /// The map's coordinates for it. Only under `classic` does the screen's right edge wrap round.
    fn pos(self, rules: Rules) -> Pos {
        let first_column = i16::from(rules == Rules::Standard);
        let index = self.index() as i16 - first_column;
        Pos::new(index % COLUMNS + first_column - CORNER.x, index / COLUMNS - CORNER.y)
    }
}

/// Every cell of the world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct World(Box<[Cell; CellIndex::COUNT]>);

impl Default for World {
    fn default() -> World {
        World(Box::new([Cell::OffRoad; CellIndex::COUNT]))
    }
}

impl Index<CellIndex> for World {
    type Output = Cell;

    #[inline]
    fn index(&self, cell_index: CellIndex) -> &Cell {
        &self.0[cell_index.index()]
    }
}

impl IndexMut<CellIndex> for World {
    fn index_mut(&mut self, cell_index: CellIndex) -> &mut Cell {
        &mut self.0[cell_index.index()]
    }
}

/// The headings in the order of right turns.
pub(crate) const HEADINGS: [Dir; 4] = [Dir::E, Dir::S, Dir::W, Dir::N];

/// A taxi in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cab {
    pub(crate) cell_index: CellIndex,
    /// An index into [`HEADINGS`].
    heading: u8,
}

impl Cab {
    pub(crate) const COUNT: usize = CellIndex::COUNT * HEADINGS.len();

    pub(crate) fn of(pose: Pose) -> Cab {
        let heading = HEADINGS.iter().position(|&dir| dir == pose.heading).unwrap_or(0);
        Cab { cell_index: CellIndex::of(pose.at), heading: heading as u8 }
    }

    pub(crate) fn pose(self, rules: Rules) -> Pose {
        Pose { at: self.cell_index.pos(rules), heading: HEADINGS[self.heading()] }
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.cell_index.index() * HEADINGS.len() + self.heading()
    }

    #[inline]
    fn heading(self) -> usize {
        usize::from(self.heading) % HEADINGS.len()
    }

    #[inline]
    pub(crate) fn ahead(self) -> CellIndex {
        CellIndex(self.cell_index.0.wrapping_add_signed([1, COLUMNS, -1, -COLUMNS][self.heading()]))
    }

    /// The taxi after `command`, if that is a turn.
    #[inline]
    pub(crate) fn turned(self, command: Command) -> Cab {
        let quarters = match command {
            Command::Right => 1,
            Command::Left => 3,
            _ => 0,
        };
        Cab { heading: (self.heading + quarters) % 4, ..self }
    }

    /// Whether its next step moves it whatever the command.
    #[inline]
    pub(crate) fn slides(self, rules: Rules) -> bool {
        rules == Rules::Classic && HEADINGS[self.heading()] == Dir::W
    }

    /// Takes one step, and says how the run ends if this step ends it.
    #[inline]
    pub(crate) fn step(&mut self, command: Command, world: &World, rules: Rules) -> Option<Ending> {
        let drives = command == Command::Forward;
        if drives || self.slides(rules) {
            self.cell_index = self.ahead();
        }
        *self = self.turned(command);
        match world[self.cell_index] {
            Cell::Road => None,
            Cell::Passenger if drives => Some(Ending::PickedUp),
            Cell::Passenger => Some(Ending::OffRoad),
            Cell::OffRoad | Cell::Closed => drives.then_some(Ending::OffRoad),
        }
    }
}
