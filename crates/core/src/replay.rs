//! Playing a record back from its actions, checking each hash on the way.

use crate::record::Entry;
use crate::{
    Actor, Game, Head, Invalid, Job, Progress, Record, RecordError, Recording, state_hash, text,
};

/// How many states a replay keeps, evenly spaced, so that stepping back is quick.
const KEPT: usize = 128;

/// Why a replay stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The record cannot be opened at all.
    #[error(transparent)]
    Record(#[from] RecordError),
    /// The rules do not do what the record says they did.
    #[error("the replay differs at action {action} ({text}): {cause}")]
    Differs {
        /// The number of the first action, from 1, at which a difference shows.
        action: usize,
        /// That action's text, quoted.
        text: String,
        /// What differs.
        cause: String,
    },
}

#[derive(Clone)]
struct Cursor<G> {
    game: G,
    played: usize,
    /// Where the next line of the log begins.
    offset: usize,
}

/// A position in a record, which can move both ways. As a [`Job`] it verifies the rest of the record.
pub struct Replay<G: Game> {
    record: Record,
    setup: G::Setup,
    at: Cursor<G>,
    last_hash: String,
    /// The state after each multiple of `spacing` actions, as far as the replay has been.
    kept: Vec<Cursor<G>>,
    spacing: usize,
}

impl<G: Game> Replay<G> {
    /// Opens a record before its first action.
    pub fn new(record: Record) -> Result<Replay<G>, RecordError> {
        let setup = record.setup_of::<G>()?;
        let game = G::start(&setup, record.head.revision)?;
        let last_hash = state_hash(&record.restore::<G>(&setup)?);
        let at = Cursor { game, played: 0, offset: 0 };
        let spacing = record.head.actions.div_ceil(KEPT).max(32);
        Ok(Replay { record, setup, kept: vec![at.clone()], at, last_hash, spacing })
    }

    /// Replays a whole record, checking every hash and the snapshot.
    pub fn verify(record: &Record) -> Result<(), ReplayError> {
        Replay::<G>::new(record.clone())?.finish()
    }

    /// The record's head.
    pub fn head(&self) -> &Head {
        &self.record.head
    }

    /// The game's setup.
    pub fn setup(&self) -> &G::Setup {
        &self.setup
    }

    /// The game at this position.
    pub fn game(&self) -> &G {
        &self.at.game
    }

    /// How many actions have been played.
    pub fn position(&self) -> usize {
        self.at.played
    }

    /// The actions played so far in text form, newest first.
    pub fn recent(&self) -> impl Iterator<Item = (Actor, &str)> {
        self.record.log[..self.at.offset].lines().rev().filter_map(|line| {
            match Entry::parse(line)? {
                Entry::Action(actor, action) => Some((actor, action)),
                Entry::Hash(_) => None,
            }
        })
    }

    /// Plays the next action, or returns `false` at the end. After an error the position is at or
    /// just before the action named.
    pub fn step(&mut self) -> Result<bool, ReplayError> {
        let number = self.at.played + 1;
        let mut lines = self.record.log[self.at.offset..].split_inclusive('\n');
        let Some(line) = lines.next() else { return Ok(false) };
        let Some(Entry::Action(actor, text)) = Entry::parse(line.trim_end_matches('\n')) else {
            return Err(RecordError::from(Invalid::new("a hash follows no action")).into());
        };
        let differs =
            |cause: String| ReplayError::Differs { action: number, text: text::quote(text), cause };
        let action = text.parse().map_err(|cause: Invalid| differs(cause.to_string()))?;
        self.at
            .game
            .apply(actor, &action)
            .map_err(|refusal| differs(format!("it is refused: {refusal}")))?;
        self.at.played = number;
        self.at.offset += line.len();

        let mut matches = true;
        if let Some(line) = lines.next()
            && let Some(Entry::Hash(hash)) = Entry::parse(line.trim_end_matches('\n'))
        {
            self.at.offset += line.len();
            matches = hash == state_hash(&self.at.game);
        }
        if number == self.kept.len() * self.spacing {
            self.kept.push(self.at.clone());
        }
        if matches {
            Ok(true)
        } else {
            Err(differs("the state hash after it is not the recorded one".into()))
        }
    }

    /// Moves to just after action number `position`, or to the end if there are fewer.
    pub fn seek(&mut self, position: usize) -> Result<(), ReplayError> {
        let nearest = &self.kept[(position / self.spacing).min(self.kept.len() - 1)];
        if position < self.at.played || nearest.played > self.at.played {
            self.at = nearest.clone();
        }
        while self.at.played < position && self.step()? {}
        Ok(())
    }

    /// A recording that plays on from this position, without the actions after it or any notes.
    pub fn take_over(&self) -> Recording<G> {
        Recording::cut(
            &self.record,
            self.setup.clone(),
            self.at.game.clone(),
            self.at.played,
            self.at.offset,
        )
    }

    fn check_snapshot(&self) -> Result<(), ReplayError> {
        if state_hash(&self.at.game) == self.last_hash {
            return Ok(());
        }
        let text = text::quote(self.recent().next().map_or("the start", |(_, text)| text));
        Err(ReplayError::Differs {
            action: self.at.played,
            text,
            cause: "the state is not the saved snapshot".into(),
        })
    }
}

impl<G: Game> Job for Replay<G> {
    type Output = Result<(), ReplayError>;

    fn advance(&mut self, work: u32) -> Option<Self::Output> {
        for _ in 0..work {
            match self.step() {
                Ok(true) => {}
                Ok(false) => return Some(self.check_snapshot()),
                Err(error) => return Some(Err(error)),
            }
        }
        None
    }

    fn progress(&self) -> Progress {
        Progress::new("actions", self.at.played as u64, Some(self.record.head.actions as u64))
    }
}
