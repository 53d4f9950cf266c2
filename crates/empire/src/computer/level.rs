//! The levels of play.

use std::fmt::{self, Display};
use std::str::FromStr;

use quadrille_core::{ErrorKind, Invalid, text};
use serde::{Deserialize, Serialize};

use crate::names;

/// How well a [`Computer`](super::Computer) plays. Its text and JSON form is its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// A fair first opponent: sensible, but slow.
    Easy,
    /// Moves at full speed, but plans little and fights simply.
    #[default]
    Normal,
    /// Plans its voyages and weighs its fights.
    Hard,
    /// As strong as it can be.
    Expert,
}

impl Level {
    /// Every level, the weakest first.
    pub const ALL: &[Level] = &[Level::Easy, Level::Normal, Level::Hard, Level::Expert];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Level::Easy => "easy",
            Level::Normal => "normal",
            Level::Hard => "hard",
            Level::Expert => "expert",
        }
    }

    /// How it plays, in a sentence for a menu.
    pub const fn description(self) -> &'static str {
        match self {
            Level::Easy => "A computer player that is sensible but slow: the one for a first game.",
            Level::Normal => "A computer player that expands and fights in earnest.",
            Level::Hard => "A computer player that plans ahead and picks its fights.",
            Level::Expert => {
                "The strongest computer player. Like the others, it sees only its own map."
            }
        }
    }
}

impl Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Level, Invalid> {
        names::find(Level::ALL, Level::name, text).map_err(|names| {
            let text = text::quote(text);
            Invalid::of(ErrorKind::NotFound, format!("{text} is not a level: choose from {names}"))
        })
    }
}
