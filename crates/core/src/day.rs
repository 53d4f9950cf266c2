//! A day of the calendar, which names a daily game.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Invalid, text};

/// A day from 1970 to 9999, in UTC. Its text, which is also its JSON form, is like `2027-01-31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Day(u32);

const FIRST_YEAR: u32 = 1970;
/// The number of 9999-12-31.
const LAST_DAY: u64 = 2_932_896;

impl Day {
    /// The day of a moment, given in milliseconds since 1970.
    pub fn at(milliseconds: u64) -> Day {
        Day::numbered(milliseconds / 86_400_000)
    }

    /// The day that comes this many after 1970-01-01, or else the last there is.
    pub fn numbered(number: u64) -> Day {
        Day(number.min(LAST_DAY) as u32)
    }

    /// How many days it comes after 1970-01-01. A streak is a run of these.
    pub fn number(self) -> u32 {
        self.0
    }

    /// Its place in the week, from 0 for Monday.
    pub fn weekday(self) -> usize {
        (self.0 as usize + 3) % 7
    }
}

/// Every month from 1970 on: its year, its number, the number of its first day, and its length.
fn months() -> impl Iterator<Item = (u32, u32, u32, u32)> {
    let all = (FIRST_YEAR..=9999).flat_map(|year| (1..=12).map(move |month| (year, month)));
    all.scan(0, |first, (year, month)| {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let length = match month {
            2 => 28 + u32::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        *first += length;
        Some((year, month, *first - length, length))
    })
}

impl Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let month = months().find(|&(.., first, length)| self.0 < first + length);
        let (year, month, first, _) = month.ok_or(fmt::Error)?;
        write!(f, "{year}-{month:02}-{:02}", self.0 - first + 1)
    }
}

impl FromStr for Day {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Day, Invalid> {
        let day = || {
            let parts = text.trim().splitn(3, ['-', '/', '.']).map(|part| part.parse().ok());
            let [year, month, day] = parts.collect::<Option<Vec<u32>>>()?[..] else { return None };
            let (.., first, length) = months().find(|it| (it.0, it.1) == (year, month))?;
            (1..=length).contains(&day).then(|| Day(first + day - 1))
        };
        day().ok_or_else(|| {
            let text = text::quote(text);
            Invalid::new(format!("{text} is not a day from 1970 on: write it like 2027-01-31"))
        })
    }
}

impl TryFrom<String> for Day {
    type Error = Invalid;

    fn try_from(text: String) -> Result<Day, Invalid> {
        text.parse()
    }
}

impl From<Day> for String {
    fn from(day: Day) -> String {
        day.to_string()
    }
}
