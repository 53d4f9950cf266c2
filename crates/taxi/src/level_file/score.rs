//! The value of the field `best`.

use std::fmt::{self, Display};
use std::str::FromStr;

use quadrille_core::Invalid;
use quadrille_core::text::{self, plural};
use serde::{Deserialize, Serialize};

use crate::{LevelFile, Program, Run};

/// What a winning program took. Fewer rows are better, and then fewer steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Score {
    /// Its size.
    pub rows: usize,
    /// Its steps on all maps together.
    pub steps: u32,
}

impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", plural(self.rows, "row"), plural(self.steps, "step"))
    }
}

impl FromStr for Score {
    type Err = Invalid;

    /// Reads two numbers, each with its unit or else the rows first.
    fn from_str(value: &str) -> Result<Score, Invalid> {
        let numbers = value.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
        let numbers: Option<Vec<usize>> = numbers.map(|number| number.parse().ok()).collect();
        let lower = value.to_lowercase();
        let units = (lower.find("step"), lower.find("row").or(lower.find("card")));
        let steps_first = matches!(units, (Some(steps), Some(rows)) if steps < rows);
        let most = (3 * Program::MAX_ROWS, LevelFile::MAX_MAPS * Run::FUEL);
        match (numbers.as_deref(), steps_first) {
            (Some(&[rows, steps]), false) | (Some(&[steps, rows]), true)
                if (1..=most.0).contains(&rows) && (1..=most.1).contains(&steps) =>
            {
                Ok(Score { rows, steps: steps as u32 })
            }
            _ => Err(Invalid::new(format!(
                "{} is not a score such as 5 rows, 31 steps",
                text::quote(value)
            ))),
        }
    }
}
