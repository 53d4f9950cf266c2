//! What sets the levels apart.

use super::Level;

/// A level's habits. Every level runs the same code.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// Out of every six goes, how many a unit spends without travelling.
    pub(super) rests: u32,
    /// Whether it weighs what a fight may cost, keeps out of danger, and escorts its transports.
    pub(super) wary: bool,
    /// Whether it builds fighters and transports before it has run out of land.
    pub(super) foresight: bool,
    /// How many fighters and transports it wants, as a percentage of the best number.
    pub(super) reach: i32,
    /// The same for warships.
    pub(super) navy: i32,
}

impl Style {
    pub(super) fn of(level: Level) -> Style {
        match level {
            Level::Easy => Style { rests: 4, wary: false, foresight: false, reach: 40, navy: 30 },
            Level::Normal => Style { rests: 2, wary: false, foresight: false, reach: 42, navy: 35 },
            Level::Hard => Style { rests: 0, wary: true, foresight: true, reach: 100, navy: 100 },
        }
    }
}
