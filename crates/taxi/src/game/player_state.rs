//! The player's state in the arcade and the campaign: the program, a hint and the last run.

use quadrille_core::{Invalid, Pos, Refusal};
use serde::{Deserialize, Serialize};

use super::table::SavedTable;
use crate::{Action, Cell, Level, Optimum, Place, Program, Run, Table};

/// The player's program, hint and last run. [`PlayerState`] is a plainer name for it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Desk {
    /// The program being edited.
    #[serde(flatten)]
    pub table: Table,
    /// The action that the last hint advised, until it is followed or another row is edited.
    pub hint: Option<Action>,
    /// The last run.
    pub last_run: Option<Attempt>,
    /// Whether nothing has been done since that run.
    pub just_ran: bool,
}

/// The player's program, hint and last run, in the arcade or the campaign.
pub type PlayerState = Desk;

/// A program's run on each map of a level, up to the first that it lost.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Attempt {
    /// The level's number.
    pub level: u32,
    /// The program.
    pub program: Program,
    /// The level's maps.
    pub maps: Vec<Level>,
    /// A run for each map that was reached.
    pub runs: Vec<Run>,
    /// Whether every map was won.
    pub won: bool,
    /// The program's size in the campaign; elsewhere the number of the last row that ran.
    pub rows: usize,
    /// The steps on all maps together.
    pub steps: u32,
    /// The row that ran last, if the program failed.
    pub failed_at: Option<Place>,
    /// The best that can be done, after a win outside the campaign.
    pub optimum: Option<Optimum>,
}

impl Attempt {
    pub(super) fn new(
        level: u32,
        program: &Program,
        maps: &[Level],
        run: impl Fn(&Level) -> Run,
    ) -> Attempt {
        let mut runs: Vec<Run> = Vec::new();
        for map in maps {
            if runs.iter().all(Run::won) {
                runs.push(run(map));
            }
        }
        let won = runs.iter().all(Run::won);
        Attempt {
            level,
            program: program.clone(),
            maps: maps.to_vec(),
            won,
            rows: program.size(),
            steps: runs.iter().map(|run| run.steps).sum(),
            failed_at: runs.last().and_then(Run::last_row).filter(|_| !won),
            optimum: None,
            runs,
        }
    }

    /// Whether it won with the optimum's rows and steps.
    pub fn is_optimal(&self) -> bool {
        self.optimum.as_ref().is_some_and(|best| (best.rows, best.steps) == (self.rows, self.steps))
    }

    /// Why its last run ended, as a sentence.
    pub fn reason(&self) -> String {
        let reason = |(run, map): (&Run, &Level)| match map.cell(Pos::new(run.x, run.y)) {
            Cell::Closed => run.reason().replace("went off the road", "hit a barrier"),
            _ => run.reason(),
        };
        self.runs.iter().zip(&self.maps).next_back().map(reason).unwrap_or_default()
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct SavedPlayerState {
    table: SavedTable,
    hint: Option<String>,
    /// The level's number and the program.
    last_run: Option<(u32, String)>,
    just_ran: bool,
}

impl Desk {
    pub(super) fn new(table: Table) -> Desk {
        Desk { table, hint: None, last_run: None, just_ran: false }
    }

    pub(super) fn edit(&mut self, action: &Action) -> Result<(), Refusal> {
        self.table.edit(action)?;
        self.just_ran = false;
        // Typing a hinted row takes several edits, and the hint stays until the last of them.
        self.hint = self.hint.take().filter(|hint| match (hint, action) {
            (Action::Set(place, row), Action::Set(at, typed)) => place == at && row != typed,
            _ => false,
        });
        Ok(())
    }

    pub(super) fn set_hint(&mut self, hint: Action) {
        (self.hint, self.just_ran) = (Some(hint), false);
    }

    pub(super) fn record(&mut self, attempt: Attempt) {
        (self.hint, self.last_run, self.just_ran) = (None, Some(attempt), true);
    }

    pub(super) fn save(&self) -> SavedPlayerState {
        SavedPlayerState {
            table: self.table.save(),
            hint: self.hint.as_ref().map(Action::to_string),
            last_run: self.last_run.as_ref().map(|last| (last.level, last.program.to_string())),
            just_ran: self.just_ran,
        }
    }

    /// A copy with the saved state loaded. `attempt` runs the last program again.
    pub(super) fn load(
        &self,
        saved: &SavedPlayerState,
        attempt: impl Fn(u32, &Program) -> Attempt,
    ) -> Result<Desk, Invalid> {
        let mut table = self.table.clone();
        table.load(&saved.table)?;
        let last_run = match &saved.last_run {
            Some((level, program)) => Some(attempt(*level, &table.read(program)?)),
            None => None,
        };
        let hint = saved.hint.as_deref().map(str::parse).transpose()?;
        Ok(Desk { table, hint, just_ran: saved.just_ran && last_run.is_some(), last_run })
    }
}
