//! A player's standing in each level of the campaign, and its file form.

use std::fmt::{self, Display};
use std::str::FromStr;

use quadrille_core::{Game, Invalid, text};
use serde::{Deserialize, Serialize};

use super::standing::Record;
use crate::{Program, Stage, Standing, Taxi};

/// A [`Standing`] for each level. Its text is the value of the option `progress`, which carries
/// one game's progress into the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Progress(pub(super) Vec<Standing>);

/// The file form of a standing. Levels that were never played have none.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedStanding {
    level: usize,
    program: String,
    size: Option<u8>,
    steps: Option<u32>,
    helped: bool,
    /// The revision of the rules, unless it is the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    revision: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    earlier: Option<Record>,
}

impl SavedStanding {
    fn revision_of(saved: &[SavedStanding]) -> u32 {
        saved.first().and_then(|first| first.revision).unwrap_or(1).max(1)
    }
}

impl Default for Progress {
    /// A campaign that has not been started.
    fn default() -> Progress {
        Progress::new(Stage::all().len(), Taxi::REVISION)
    }
}

impl Progress {
    /// How many uncleared levels are open at a time.
    const OPEN: usize = 3;
    const MAX_BYTES: usize = 1 << 20;

    pub(super) fn new(levels: usize, revision: u32) -> Progress {
        Progress(vec![Standing { is_of_revision_1: revision == 1, ..Standing::default() }; levels])
    }

    /// The standings, in the order of the levels.
    pub fn standings(&self) -> &[Standing] {
        &self.0
    }

    /// Whether the level at `index`, from 0, is cleared or among the first three that are not.
    pub fn is_open(&self, index: usize) -> bool {
        let uncleared_before = || self.0[..index].iter().filter(|one| !one.is_cleared()).count();
        self.0.get(index).is_some_and(|one| one.is_cleared() || uncleared_before() < Progress::OPEN)
    }

    /// Takes in another game's standing for the level at `index`: its program, and whichever
    /// records are better. That game may be under an earlier revision of the rules.
    pub fn absorb(&mut self, index: usize, newer: &Standing) {
        if let Some(standing) = self.0.get_mut(index) {
            standing.absorb(index, newer);
        }
    }

    pub(super) fn save(&self) -> Vec<SavedStanding> {
        let touched = self.0.iter().zip(1..).filter(|(one, _)| !one.is_untouched());
        let save = |(standing, level): (&Standing, usize)| SavedStanding {
            level,
            program: standing.program.to_string(),
            size: standing.size.map(|size| size as u8),
            steps: standing.steps,
            helped: standing.helped,
            revision: (!standing.is_of_revision_1).then_some(Taxi::REVISION),
            earlier: standing.earlier,
        };
        touched.map(save).collect()
    }

    /// The campaign's progress for a game under `revision`, from that of the same or an earlier one.
    pub(super) fn carried(saved: &[SavedStanding], revision: u32) -> Result<Progress, Invalid> {
        let written = SavedStanding::revision_of(saved).min(revision);
        let found = Progress::load(Stage::of_revision(written), saved, written)?;
        let mut progress = Progress::new(Stage::of_revision(revision).len(), revision);
        found.0.iter().enumerate().for_each(|(index, standing)| progress.absorb(index, standing));
        Ok(progress)
    }

    pub(super) fn load(
        stages: &[Stage],
        saved: &[SavedStanding],
        revision: u32,
    ) -> Result<Progress, Invalid> {
        let mut progress = Progress::new(stages.len(), revision);
        for one in saved {
            let wrong = |cause: String| Invalid::new(format!("level {}: {cause}", one.level));
            if one.revision.unwrap_or(1) != revision {
                return Err(wrong("it was played under another revision of the rules".into()));
            }
            let index = one.level.wrapping_sub(1);
            let stage =
                stages.get(index).ok_or_else(|| wrong("the campaign has no such level".into()))?;
            let program =
                Program::parse_campaign(&one.program).map_err(|e| wrong(e.to_string()))?;
            stage.kit.check_program(&program).map_err(|refusal| wrong(refusal.to_string()))?;
            let (size, steps, helped, earlier) =
                (one.size.map(usize::from), one.steps, one.helped, one.earlier);
            let is_possible = match (size, steps) {
                (Some(size), Some(steps)) => Record { size, steps }.is_possible(stage),
                records => records == (None, None),
            };
            let first = || Stage::of_revision(1).get(index).filter(|_| revision > 1);
            let was_possible = |record: Record| first().is_some_and(|it| record.is_possible(it));
            if !is_possible || !earlier.is_none_or(was_possible) {
                return Err(wrong("its records are impossible".into()));
            }
            let is_of_revision_1 = revision == 1;
            let mut standing =
                Standing { program, size, steps, helped, is_of_revision_1, ..Standing::default() };
            earlier.into_iter().for_each(|record| standing.keep_earlier(index, record));
            progress.0[index] = standing;
        }
        Ok(progress)
    }
}

impl Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(&self.save()).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Progress {
    type Err = Invalid;

    /// Reads the progress of any revision, and gives that of the newest.
    fn from_str(text: &str) -> Result<Progress, Invalid> {
        Progress::carried(&text.parse::<SavedProgress>()?.0, Taxi::REVISION)
    }
}

/// The text of a [`Progress`], checked but left in its own revision.
pub(super) struct SavedProgress(pub(super) Vec<SavedStanding>);

impl FromStr for SavedProgress {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<SavedProgress, Invalid> {
        text::check_size(text.len(), Progress::MAX_BYTES)?;
        let saved: Vec<SavedStanding> = serde_json::from_str(text)
            .map_err(|error| Invalid::new(text::clean(&error.to_string())))?;
        let revision = SavedStanding::revision_of(&saved).min(Taxi::REVISION);
        Ok(SavedProgress(Progress::carried(&saved, revision)?.save()))
    }
}
