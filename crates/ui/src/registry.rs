//! The list of games, with each one's type erased.

use quadrille_core::text::quote;
use quadrille_core::{Game, Invalid, Job, Options, Record, RecordError, Replay, ReplayError};
use quadrille_driver::Slot;
use ratatui::layout::Rect;

use crate::bot::{Doors, Opposed};
use crate::game::GameUi;
use crate::page::{Cx, Opened, Page};
use crate::pages::{Play, Viewer};
use crate::screen::Screen;

/// Every game, in the menu's order.
pub(crate) const GAMES: &[Entry] = &[
    Entry::of::<crate::rogue::RogueUi>(),
    Entry::of::<crate::taxi::TaxiUi>(),
    Entry::of::<crate::empire::EmpireUi>(),
    Entry::of::<crate::exile::ExileUi>(),
];

/// A replay that checks a record's hashes.
pub type Verifier = Box<dyn Job<Output = Result<(), ReplayError>>>;
type FromRecord = Result<Box<dyn Page>, RecordError>;

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) tagline: &'static str,
    pub(crate) blurb: &'static str,
    pub(crate) help: &'static str,
    pub(crate) poster: fn(Rect, &mut Screen),
    pub(crate) lobby: fn(&mut Cx) -> Opened,
    pub(crate) start: fn(&Options, &[&str], &mut Cx) -> Opened,
    pub(crate) resume: fn(Record, Option<Slot>, &mut Cx) -> FromRecord,
    pub(crate) replay: fn(Record, &Cx) -> FromRecord,
    pub(crate) bot: Doors,
    verify: fn(Record) -> Result<Verifier, RecordError>,
}

impl Entry {
    pub(crate) const fn of<U: GameUi<Game: Opposed>>() -> Entry {
        Entry {
            name: U::Game::NAME,
            title: U::TITLE,
            tagline: U::TAGLINE,
            blurb: U::BLURB,
            help: U::HELP,
            poster: U::poster,
            lobby: U::lobby,
            start: Play::<U>::start,
            resume: Play::<U>::resume,
            replay: Viewer::<U>::open,
            bot: Doors::of::<U>(),
            verify: |record| Ok(Box::new(Replay::<U::Game>::new(record)?)),
        }
    }
}

pub(crate) fn find(name: &str) -> Result<Entry, Invalid> {
    GAMES.iter().copied().find(|game| game.name == name).ok_or_else(|| {
        let names: Vec<_> = GAMES.iter().map(|game| game.name).collect();
        Invalid::new(format!("unknown game {}: this release has {}", quote(name), names.join(", ")))
    })
}

/// A job that replays a record of any game.
pub fn verifier(record: Record) -> Result<Verifier, RecordError> {
    (find(&record.head().game)?.verify)(record)
}
