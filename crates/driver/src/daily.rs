//! The results of games that change each day, and the streaks that they make.
//!
//! ```
//! use quadrille_driver::daily::{self, Entry, History};
//! use quadrille_driver::{Host, MemoryHost, json_store};
//!
//! let host = MemoryHost::new(1);
//! let today = daily::day_of(host.now());
//! daily::enter(&host, Entry::new("Chess", today, &[3], "mate in 3"))?;
//! let history: History = json_store::load(host.storage())?;
//! assert_eq!(history.streak("Chess", today).current, 1);
//! # Ok::<(), quadrille_core::Invalid>(())
//! ```

use quadrille_core::{Day, Invalid};
use serde::{Deserialize, Serialize};

use crate::Host;
use crate::json_store::{self, JsonFile};

/// The day, counted from 1970 UTC, of a time in milliseconds.
pub fn day_of(now: u64) -> u32 {
    Day::at(now).number()
}

/// The best result for one day's game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// Which daily game it is, such as `Rogue`.
    pub series: String,
    /// The day that the game belongs to.
    pub day: u32,
    /// Compared in order; higher is better.
    pub points: Vec<i64>,
    /// The result in words.
    pub text: String,
    /// Whether the game was only played on another day, so that it adds to no streak.
    #[serde(default)]
    pub late: bool,
}

impl Entry {
    /// A result that counts towards the streak.
    pub fn new(series: &str, day: u32, points: &[i64], text: impl Into<String>) -> Entry {
        Entry { series: series.into(), day, points: points.into(), text: text.into(), late: false }
    }
}

/// Runs of consecutive days with a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Streak {
    /// The run that ends today or, since today can still be played, yesterday.
    pub current: u32,
    /// The longest run.
    pub best: u32,
}

/// Every day's result in every series, the earliest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct History(Vec<Entry>);

impl JsonFile for History {
    const FILE: &'static str = "daily.json";
}

impl History {
    /// Keeps the better of `entry` and its day's result so far. The day is late only if both are.
    pub fn enter(&mut self, entry: Entry) {
        match self.0.iter_mut().find(|old| old.day == entry.day && old.series == entry.series) {
            Some(old) => {
                old.late &= entry.late;
                if entry.points > old.points {
                    (old.points, old.text) = (entry.points, entry.text);
                }
            }
            None => self.0.insert(self.0.partition_point(|old| old.day <= entry.day), entry),
        }
    }

    /// The results of one series, the earliest first.
    pub fn series<'a>(&'a self, name: &'a str) -> impl DoubleEndedIterator<Item = &'a Entry> {
        self.0.iter().filter(move |entry| entry.series == name)
    }

    /// The result for one day, if there is one.
    pub fn on<'a>(&'a self, series: &'a str, day: u32) -> Option<&'a Entry> {
        self.series(series).rfind(|entry| entry.day == day)
    }

    /// The streaks of a series as they stand `today`.
    pub fn streak(&self, series: &str, today: u32) -> Streak {
        let (mut run, mut best, mut next) = (0, 0, 0);
        for entry in self.series(series).filter(|entry| !entry.late && entry.day <= today) {
            run = if entry.day == next { run + 1 } else { 1 };
            (best, next) = (best.max(run), entry.day.saturating_add(1));
        }
        Streak { current: if next >= today { run } else { 0 }, best }
    }
}

/// Enters a result in the history as it is on file now, and returns that history.
pub fn enter(host: &dyn Host, entry: Entry) -> Result<History, Invalid> {
    json_store::update(host.storage(), |history: &mut History| history.enter(entry))
}
