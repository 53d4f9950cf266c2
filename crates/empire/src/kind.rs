//! The nine types of unit (E6).

use std::fmt::{self, Display};
use std::str::FromStr;

use quadrille_core::{Invalid, text};
use serde::{Deserialize, Serialize};

use crate::names;

/// A type of unit. Its text and JSON form is its name, with `patrol_boat` as one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Kind {
    Army,
    Fighter,
    PatrolBoat,
    Destroyer,
    Submarine,
    Transport,
    Carrier,
    Battleship,
    Satellite,
}

struct Row {
    name: &'static str,
    letter: char,
    moves: u8,
    hits: u8,
    strength: u8,
    cost: u8,
}

const fn row(name: &'static str, letter: char, [moves, hits, strength, cost]: [u8; 4]) -> Row {
    Row { name, letter, moves, hits, strength, cost }
}

const TABLE: [Row; 9] = [
    row("army", 'A', [1, 1, 1, 5]),
    row("fighter", 'F', [8, 1, 1, 10]),
    row("patrol boat", 'P', [4, 1, 1, 15]),
    row("destroyer", 'D', [2, 3, 1, 20]),
    row("submarine", 'S', [2, 2, 3, 20]),
    row("transport", 'T', [2, 1, 1, 30]),
    row("carrier", 'C', [2, 8, 1, 30]),
    row("battleship", 'B', [2, 10, 2, 40]),
    row("satellite", 'Z', [10, 1, 0, 50]),
];

impl Kind {
    /// All nine, in menu order. `kind as usize` is the position in this list.
    pub const ALL: [Kind; 9] = [
        Kind::Army,
        Kind::Fighter,
        Kind::PatrolBoat,
        Kind::Destroyer,
        Kind::Submarine,
        Kind::Transport,
        Kind::Carrier,
        Kind::Battleship,
        Kind::Satellite,
    ];

    const fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }

    /// The name in lower case, such as `patrol boat`.
    pub const fn name(self) -> &'static str {
        self.row().name
    }

    /// The letter on the map, in upper case.
    pub const fn letter(self) -> char {
        self.row().letter
    }

    /// The type with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| kind.letter() == letter.to_ascii_uppercase())
    }

    /// Moves in a go, when undamaged.
    pub const fn moves(self) -> u8 {
        self.row().moves
    }

    /// Hits when undamaged. A satellite, which never fights, has 1.
    pub const fn hits(self) -> u8 {
        self.row().hits
    }

    /// The hits that one of its blows takes off. A satellite has 0.
    pub const fn strength(self) -> u8 {
        self.row().strength
    }

    /// Turns to build each one after the first.
    pub const fn cost(self) -> u8 {
        self.row().cost
    }

    /// Turns to build the first one after a change of product.
    pub const fn first_cost(self) -> u8 {
        self.cost() / 5 * 6
    }

    /// A fighter's full tank, or a satellite's life, in steps. Other types have 0.
    pub const fn fuel(self) -> u16 {
        match self {
            Kind::Fighter => 32,
            Kind::Satellite => 500,
            _ => 0,
        }
    }

    /// Whether it is one of the six ships.
    pub const fn is_ship(self) -> bool {
        !matches!(self, Kind::Army | Kind::Fighter | Kind::Satellite)
    }

    /// How far its scans reach.
    pub const fn sight(self) -> i16 {
        if matches!(self, Kind::Satellite) { 2 } else { 1 }
    }

    /// Which of a city's three rally points it heads for (E68).
    pub(crate) const fn rally_slot(self) -> Option<usize> {
        match self {
            Kind::Army => Some(0),
            Kind::Fighter => Some(1),
            Kind::Satellite => None,
            _ => Some(2),
        }
    }

    /// The name as one word.
    pub(crate) const fn word(self) -> &'static str {
        match self {
            Kind::PatrolBoat => "patrol_boat",
            _ => self.name(),
        }
    }
}

impl Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Kind {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Kind, Invalid> {
        let word = text.trim().replace([' ', '-'], "_");
        names::find(&Kind::ALL, Kind::word, &word).map_err(|names| {
            Invalid::new(format!("{} is not a unit: choose from {names}", text::quote(text)))
        })
    }
}
