//! What a player has achieved in one level.

use serde::{Deserialize, Serialize};

use crate::{Attempt, Program, Run, Stage};

/// A player's last program and records for one level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The program as it was left.
    pub program: Program,
    /// The least size of a program that cleared the level, as it is now drawn.
    pub size: Option<usize>,
    /// The fewest steps of such a program, which may be another.
    pub steps: Option<u32>,
    /// Whether a hint was taken.
    pub helped: bool,
    /// The records from revision 1, if the level has changed since. It stays cleared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) earlier: Option<Record>,
    /// Whether those records earned the star, which is kept.
    #[serde(skip)]
    pub(super) had_star: bool,
    #[serde(skip)]
    pub(super) is_of_revision_1: bool,
}

/// The least size and the fewest steps that cleared a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Record {
    pub(super) size: usize,
    pub(super) steps: u32,
}

impl Record {
    pub(super) fn is_possible(self, stage: &Stage) -> bool {
        let steps = 1..=Run::FUEL * stage.maps.len();
        self.size > 0 && stage.is_cleared_by(self.size) && steps.contains(&(self.steps as usize))
    }
}

/// What a player has earned in a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Marks {
    /// A win within [`Stage::SLACK`] rows of par.
    pub cleared: bool,
    /// A win of par size or less.
    pub star: bool,
    /// A win in fewer rows than par, which is possible only where par is not proved.
    pub beat_par: bool,
    /// A win that clears the level in no more than [`Stage::steps`].
    pub fewest_steps: bool,
}

impl Standing {
    /// Whether the level has been cleared. If that was before it was redrawn, there is no size.
    pub fn is_cleared(&self) -> bool {
        self.size.is_some() || self.earlier.is_some()
    }

    /// Whether the star of `stage`, whose standing this is, has been earned.
    pub fn has_star(&self, stage: &Stage) -> bool {
        self.had_star || self.size.is_some_and(|size| stage.is_starred_by(size))
    }

    /// The marks earned in `stage`, whose standing this is.
    pub fn marks(&self, stage: &Stage) -> Marks {
        Marks {
            cleared: self.is_cleared(),
            star: self.has_star(stage),
            beat_par: self.size.zip(stage.par).is_some_and(|(size, par)| size < par),
            fewest_steps: self.steps.zip(stage.steps).is_some_and(|(steps, least)| steps <= least),
        }
    }

    pub(super) fn is_untouched(&self) -> bool {
        self.program.size() == 0 && !self.helped && !self.is_cleared()
    }

    pub(super) fn record_attempt(&mut self, stage: &Stage, attempt: &Attempt) {
        if attempt.won && stage.is_cleared_by(attempt.rows) {
            self.keep_best(Some(attempt.rows), Some(attempt.steps));
        }
    }

    /// Takes in a newer standing for the campaign's level at `index`.
    pub(super) fn absorb(&mut self, index: usize, newer: &Standing) {
        self.program = newer.program.clone();
        self.helped |= newer.helped;
        let then_and_now = match (newer.is_of_revision_1, self.is_of_revision_1) {
            (true, false) => Stage::of_revision(1).get(index).zip(Stage::all().get(index)),
            _ => None,
        };
        match (then_and_now, newer.size.zip(newer.steps)) {
            (Some((then, now)), Some((size, steps)))
                if (&then.maps, then.par) != (&now.maps, now.par) =>
            {
                self.keep_earlier(index, Record { size, steps });
                if then.maps == now.maps && now.is_cleared_by(size) {
                    self.keep_best(newer.size, newer.steps);
                }
            }
            _ => self.keep_best(newer.size, newer.steps),
        }
        newer.earlier.into_iter().for_each(|record| self.keep_earlier(index, record));
    }

    fn keep_best(&mut self, size: Option<usize>, steps: Option<u32>) {
        self.size = self.size.into_iter().chain(size).min();
        self.steps = self.steps.into_iter().chain(steps).min();
    }

    /// Takes in records from revision 1's form of the level at `index`.
    pub(super) fn keep_earlier(&mut self, index: usize, new: Record) {
        let old = self.earlier.unwrap_or(new);
        self.earlier =
            Some(Record { size: old.size.min(new.size), steps: old.steps.min(new.steps) });
        let then = Stage::of_revision(1).get(index);
        self.had_star |= then.is_some_and(|stage| stage.is_starred_by(new.size));
    }
}
