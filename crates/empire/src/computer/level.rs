//! The three levels of play.

use std::fmt::{self, Display};
use std::str::FromStr;

use quadrille_core::{Invalid, text};
use serde::{Deserialize, Serialize};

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
    /// As strong as it can be.
    Hard,
}

impl Level {
    /// Every level, the weakest first.
    pub const ALL: &[Level] = &[Level::Easy, Level::Normal, Level::Hard];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Level::Easy => "easy",
            Level::Normal => "normal",
            Level::Hard => "hard",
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
        let named = |level: &Level| level.name().eq_ignore_ascii_case(text.trim());
        Level::ALL.iter().copied().find(named).ok_or_else(|| {
            let text = text::quote(text);
            Invalid::new(format!("{text} is not a level: choose from easy, normal, hard"))
        })
    }
}
