//! Programs: three lists of rows, each a command with a count.

use std::fmt::{self, Display};
use std::str::FromStr;

use quadrille_core::{Invalid, text};
use serde::{Serialize, Serializer};

/// What a row does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// `^`: drive one cell.
    Forward,
    /// `<`: turn left.
    Left,
    /// `>`: turn right.
    Right,
    /// `-`: wait.
    Wait,
    /// `A`: run routine A.
    CallA,
    /// `B`: run routine B.
    CallB,
}

impl Command {
    /// Every command, in the order in which the editor cycles through them.
    pub const ALL: &[Command] = &[
        Command::Forward,
        Command::Left,
        Command::Right,
        Command::Wait,
        Command::CallA,
        Command::CallB,
    ];

    /// Its character in a program's text.
    pub fn symbol(self) -> char {
        ['^', '<', '>', '-', 'A', 'B'][self as usize]
    }

    /// The routine that it calls, if it is a call.
    #[inline]
    pub fn callee(self) -> Option<List> {
        match self {
            Command::CallA => Some(List::A),
            Command::CallB => Some(List::B),
            _ => None,
        }
    }
}

/// A test of the cell next to the taxi, made before each repetition of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Guard {
    /// `f`: there is road ahead.
    Free,
    /// `b`: there is no road ahead.
    Blocked,
    /// `l`: there is road to the left.
    Left,
    /// `r`: there is road to the right.
    Right,
}

impl Guard {
    /// Every guard, in the order in which the editor cycles through them.
    pub const ALL: &[Guard] = &[Guard::Free, Guard::Blocked, Guard::Left, Guard::Right];

    /// Its character in a program's text.
    pub fn symbol(self) -> char {
        ['f', 'b', 'l', 'r'][self as usize]
    }
}

/// A command, a count from 1 to 9 and perhaps a guard. Its text is like `^3` or `b>1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    guard: Option<Guard>,
    command: Command,
    count: u8,
}

impl Row {
    /// The highest count.
    pub const MAX_COUNT: u8 = 9;
    /// `^1`, which a row holds until it is edited.
    pub const FRESH: Row = Row { guard: None, command: Command::Forward, count: 1 };

    /// An unguarded row. The count is brought within 1 to 9.
    pub fn new(command: Command, count: u8) -> Row {
        Row { guard: None, command, count: count.clamp(1, Row::MAX_COUNT) }
    }

    /// This row with another guard, or none.
    pub fn with_guard(self, guard: Option<Guard>) -> Row {
        Row { guard, ..self }
    }

    /// This row with another command.
    pub fn with_command(self, command: Command) -> Row {
        Row { command, ..self }
    }

    /// This row with another count, brought within 1 to 9.
    pub fn with_count(self, count: u8) -> Row {
        Row::new(self.command, count).with_guard(self.guard)
    }

    /// Its guard.
    pub fn guard(self) -> Option<Guard> {
        self.guard
    }

    /// Its command.
    pub fn command(self) -> Command {
        self.command
    }

    /// How often the command is repeated.
    pub fn count(self) -> u8 {
        self.count
    }
}

impl Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(guard) = self.guard {
            write!(f, "{}", guard.symbol())?;
        }
        write!(f, "{}{}", self.command.symbol(), self.count)
    }
}

/// One of a program's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum List {
    /// Where a run begins.
    #[default]
    Main,
    /// Routine A.
    A,
    /// Routine B.
    B,
}

impl List {
    /// Every list. `list as usize` is the position here.
    pub const ALL: &[List] = &[List::Main, List::A, List::B];

    /// `A`, `B`, or nothing for the main list.
    pub fn letter(self) -> &'static str {
        ["", "A", "B"][self as usize]
    }
}

/// Where a row stands. Its text counts from 1: `3` in the main list, `A2` in a routine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    list: List,
    index: u8,
}

impl Place {
    /// The row at `index`, from 0, of `list`. An index beyond the ninth row means the ninth.
    pub fn new(list: List, index: usize) -> Place {
        Place { list, index: index.min(Program::MAX_ROWS - 1) as u8 }
    }

    /// Its list.
    pub fn list(self) -> List {
        self.list
    }

    /// Its position in the list, from 0.
    pub fn index(self) -> usize {
        self.index.into()
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.list.letter(), self.index + 1)
    }
}

impl FromStr for Place {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Place, Invalid> {
        let places = |&list| (0..Program::MAX_ROWS).map(move |index| Place::new(list, index));
        let named = |place: &Place| place.to_string().eq_ignore_ascii_case(text);
        List::ALL.iter().flat_map(places).find(named).ok_or_else(|| {
            let text = text::quote(text);
            Invalid::new(format!("{text} names no row: write 1 to 9, A1 to A9 or B1 to B9"))
        })
    }
}

/// A main list and two routines, each of up to nine rows. Its text, which is also its JSON form,
/// is like `^3 >1 ^6` or `A1; A: f^1 b>1 A1`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    pub(crate) lists: [Vec<Row>; 3],
}

impl Program {
    /// The most rows in a list.
    pub const MAX_ROWS: usize = 9;
    /// The most bytes a program's text may have.
    pub const MAX_BYTES: usize = 1 << 16;

    /// A program with only a main list.
    pub(crate) fn plain(rows: Vec<Row>) -> Program {
        Program { lists: [rows, Vec::new(), Vec::new()] }
    }

    /// The rows of one list.
    pub fn rows(&self, list: List) -> &[Row] {
        &self.lists[list as usize]
    }

    /// The row at `place`, if its list is that long.
    pub fn row(&self, place: Place) -> Option<Row> {
        self.rows(place.list).get(place.index()).copied()
    }

    /// The number of rows in all three lists.
    pub fn size(&self) -> usize {
        self.lists.iter().map(Vec::len).sum()
    }

    /// Every row with its place, the main list first.
    pub(crate) fn places(&self) -> impl Iterator<Item = (Place, Row)> + '_ {
        List::ALL.iter().flat_map(|&list| {
            self.rows(list).iter().enumerate().map(move |(at, &row)| (Place::new(list, at), row))
        })
    }
}

impl Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.places().try_for_each(|(place, row)| match (place.list, place.index) {
            (List::Main, 0) => write!(f, "{row}"),
            (list, 0) => write!(f, "; {}: {row}", list.letter()),
            _ => write!(f, " {row}"),
        })
    }
}

impl Serialize for Program {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for Place {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
