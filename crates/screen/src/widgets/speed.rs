//! The pace of something that plays by itself, under `+`, `-` and Space.

use crate::{Command, Key};

/// Each speed's name, and its steps in the time of four normal ones.
const SPEEDS: [(&str, u64); 9] = [
    ("1/4x", 1),
    ("1/2x", 2),
    ("1x", 4),
    ("2x", 8),
    ("4x", 16),
    ("8x", 32),
    ("16x", 64),
    ("64x", 256),
    ("256x", 1024),
];
/// Ticks come no more often than this, in milliseconds; beyond that, each takes more steps.
const FRAME: u64 = 16;

#[derive(Clone, Debug)]
pub struct Speed {
    pub paused: bool,
    /// Milliseconds to a step at normal speed.
    pace: u64,
    level: usize,
    due: u64,
}

impl Speed {
    pub fn new(pace: u64) -> Speed {
        Speed { paused: false, pace: pace.max(1), level: 2, due: pace }
    }

    /// Takes `+`, `-` or Space, and says whether the key was one of them.
    pub fn key(&mut self, key: Key, now: u64) -> bool {
        match key {
            Key::Char('+' | '=') => self.level = (self.level + 1).min(SPEEDS.len() - 1),
            Key::Char('-' | '_') => self.level = self.level.saturating_sub(1),
            Key::Char(' ') => self.paused = !self.paused,
            _ => return false,
        }
        self.due = self.due.min(now + FRAME);
        true
    }

    /// Changes to the slowest speed, after a pause for a first look.
    pub(crate) fn slow_down(&mut self) {
        (self.level, self.due) = (0, 10 * self.pace);
    }

    /// When the next step is due.
    pub fn wake(&self) -> Option<u64> {
        (!self.paused).then_some(self.due)
    }

    /// How many steps to take in this tick.
    pub fn steps(&mut self, now: u64) -> u64 {
        let (period, steps) = (4 * self.pace, SPEEDS[self.level].1);
        self.due = now + (period / steps).max(FRAME);
        (steps * FRAME / period).max(1)
    }

    /// `paused`, or the speed, such as `4x`.
    pub fn label(&self) -> &'static str {
        if self.paused { "paused" } else { SPEEDS[self.level].0 }
    }

    pub fn keys(&self) -> [Command; 3] {
        let command = |key, name: &'static str| Command::char(key, name).icon(name).repeatable();
        let toggle = command(' ', if self.paused { "play" } else { "pause" }).primary();
        [toggle, command('+', "faster"), command('-', "slower")]
    }
}
