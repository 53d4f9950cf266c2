//! The base game: one city after another, or a single level of the player's own.

use quadrille_core::text::plural;
use quadrille_core::{Invalid, Outcome, Refusal, Seat};
use serde::{Deserialize, Serialize};

use super::player_state::SavedPlayerState;
use crate::district::District;
use crate::{Action, Attempt, Desk, Level, Program, Rules, Table};

/// What an arcade game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// A program and its run.
    Editing,
    /// `retry` or `end`: the run was lost, or it won an own level short of the optimum.
    Stopped,
    /// Nothing: the game is over.
    Over,
}

/// An arcade game as its player sees it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Arcade {
    /// The rule set.
    pub rules: Rules,
    /// Whether this is one level of the player's own.
    pub own: bool,
    /// The level counter, from 1.
    pub level: u32,
    /// The city.
    pub map: Level,
    /// A line on what is special about the city, if anything is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lesson: Option<&'static str>,
    /// What the game is waiting for.
    pub status: Status,
    /// The level on which the player first took a hint or a retry.
    pub helped_at: Option<u32>,
    /// The table, the hint and the last run, which may be the win of the level before.
    #[serde(flatten)]
    pub desk: Desk,
    #[serde(skip)]
    revision: u32,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct SavedArcade {
    level: u32,
    map: Vec<String>,
    over: bool,
    helped_at: Option<u32>,
    desk: SavedPlayerState,
}

impl Arcade {
    pub(super) fn new(seed: u64, rules: Rules, own: Option<Level>, revision: u32) -> Arcade {
        Arcade {
            rules,
            own: own.is_some(),
            level: 1,
            map: own.unwrap_or_else(|| Level::arcade_of_revision(seed, 1, rules, revision)),
            lesson: None,
            status: Status::Editing,
            helped_at: None,
            desk: Desk::new(Table::nine_rows()),
            revision,
        }
    }

    /// The highest level reached without help, which is what counts for a record.
    pub fn unaided_level(&self) -> u32 {
        self.helped_at.unwrap_or(self.level)
    }

    pub(super) fn legal_actions(&self) -> Vec<Action> {
        match self.status {
            Status::Editing => {
                let hint = self.map.solve(self.rules).map(|_| Action::Hint);
                [Action::Run].into_iter().chain(hint).chain(self.desk.table.edits()).collect()
            }
            Status::Stopped => vec![Action::Retry, Action::End],
            Status::Over => Vec::new(),
        }
    }

    pub(super) fn apply(&mut self, seed: u64, action: &Action) -> Result<(), Refusal> {
        match (self.status, action) {
            (Status::Stopped, Action::Retry) => {
                self.helped_at = self.helped_at.or((!self.own).then_some(self.level));
                (self.status, self.desk.just_ran) = (Status::Editing, false);
            }
            (Status::Stopped, Action::End) => self.status = Status::Over,
            (Status::Stopped, _) => return Err(Refusal::new("the run is over: retry or end")),
            (_, Action::Retry | Action::End) => return Err(Refusal::new("no run has been lost")),
            (_, Action::Run) => self.run(seed),
            (_, Action::Hint) => {
                let hint = self.map.hint(&self.desk.table.program, self.rules);
                self.desk.set_hint(hint.ok_or(Refusal::new("nine rows cannot win this level"))?);
                self.helped_at = self.helped_at.or(Some(self.level));
            }
            _ => self.desk.edit(action)?,
        }
        Ok(())
    }

    fn run(&mut self, seed: u64) {
        let attempt = self.attempt(self.level, &self.map, &self.desk.table.program);
        if attempt.won && !self.own {
            self.go_to(seed, self.level.saturating_add(1));
            self.desk.table = Table::nine_rows();
        }
        self.desk.record(attempt);
        self.status = self.status_after_run();
    }

    fn city(&self, seed: u64, level: u32) -> Level {
        match self.own {
            true => self.map.clone(),
            false => Level::arcade_of_revision(seed, level, self.rules, self.revision),
        }
    }

    fn go_to(&mut self, seed: u64, level: u32) {
        let has_districts = !self.own && self.rules == Rules::Standard && self.revision > 1;
        self.lesson = District::of(seed, level).filter(|_| has_districts).map(District::lesson);
        (self.level, self.map) = (level, self.city(seed, level));
    }

    fn status_after_run(&self) -> Status {
        match &self.desk.last_run {
            Some(last) if last.won && !self.own => Status::Editing,
            Some(last) if last.is_optimal() || self.rules == Rules::Classic => Status::Over,
            _ => Status::Stopped,
        }
    }

    fn attempt(&self, level: u32, map: &Level, program: &Program) -> Attempt {
        let maps = std::slice::from_ref(map);
        let mut attempt = Attempt::new(level, program, maps, |map| map.run(program, self.rules));
        attempt.rows = attempt.runs[0].last_row().map_or(0, |place| place.index() + 1);
        attempt.optimum = attempt.won.then(|| map.solve(self.rules)).flatten();
        attempt
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        let last = self.desk.last_run.as_ref().filter(|_| self.status == Status::Over)?;
        let (rows, steps) = (plural(last.rows, "row"), plural(last.steps, "step"));
        Some(match (last.won, self.own) {
            (true, _) => Outcome::new(Some(Seat::ONE), format!("Picked up in {rows} and {steps}.")),
            (_, true) => Outcome::new(None, format!("Game over. {}", last.reason())),
            _ => {
                Outcome::new(None, format!("Game over on level {}. {}", self.level, last.reason()))
            }
        })
    }

    pub(super) fn summary(&self) -> String {
        let helped = if self.helped_at.is_some() { ", helped" } else { "" };
        match self.own {
            true => format!("own level{helped}"),
            false => format!("arcade, level {}{helped}", self.level),
        }
    }

    pub(super) fn save(&self) -> SavedArcade {
        SavedArcade {
            level: self.level,
            map: self.map.rows(),
            over: self.status == Status::Over,
            helped_at: self.helped_at,
            desk: self.desk.save(),
        }
    }

    pub(super) fn load(&mut self, seed: u64, saved: &SavedArcade) -> Result<(), Invalid> {
        let reached = |level: u32| (1..=saved.level).contains(&level);
        Invalid::unless(reached(saved.helped_at.unwrap_or(1)), "its level counter is wrong")?;

        let attempt =
            |level, program: &Program| self.attempt(level, &self.city(seed, level), program);
        (self.desk, self.helped_at) = (self.desk.load(&saved.desk, attempt)?, saved.helped_at);
        self.go_to(seed, saved.level);
        self.status = if self.desk.just_ran { self.status_after_run() } else { Status::Editing };
        if saved.over && self.status == Status::Stopped {
            self.status = Status::Over;
        }
        Ok(())
    }
}
