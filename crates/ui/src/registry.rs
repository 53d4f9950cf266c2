//! The list of games. Nothing else names all four.

use std::marker::PhantomData;

use quadrille_core::{Game, Invalid, Job, Record, RecordError, Replay, ReplayError, find_game};
use quadrille_empire_ui::EmpireUi;
use quadrille_exile_ui::ExileUi;
use quadrille_protocol::{BotEntry, BotGame};
use quadrille_remote::{Lobby, RemoteEntry};
use quadrille_rogue_ui::RogueUi;
use quadrille_screen::game::{GameUi, plain_view};
use quadrille_screen::page::{Catalog, GameEntry};
use quadrille_screen::terminal::Painter;
use quadrille_taxi_ui::TaxiUi;

use crate::menu::Menu;
use crate::menu_painter::MenuPainter;

/// Every game, in the menu's order, as `$make` makes it from the type of its screens.
macro_rules! games {
    ($($make:ident)::+) => {
        [
            $($make)::+::<RogueUi>(),
            $($make)::+::<TaxiUi>(),
            $($make)::+::<EmpireUi>(),
            $($make)::+::<ExileUi>(),
        ]
    };
}

pub static CATALOG: Catalog = Catalog {
    games: &games!(GameEntry::of),
    file_openers: &[
        quadrille_empire_ui::mail::open_file,
        quadrille_rogue_ui::open_file,
        quadrille_taxi_ui::open_file,
        quadrille_exile_ui::open_file,
    ],
    file_kinds: "A saved game, a Rogue run, an Empire turn, a Taxi level, or an Exile scenario as text or .exs.",
    home: Menu::open,
};

/// The games that a referee runs.
pub static LOBBY: Lobby = Lobby {
    games: &[RemoteEntry::of::<EmpireUi>(), RemoteEntry::of::<TaxiUi>()],
    mail: |cx| quadrille_empire_ui::mail::lobby(cx),
};

/// What draws the scenes of `game` in a terminal, or else the menu.
pub(crate) fn painter(game: Option<&str>) -> Box<dyn Painter> {
    fn named<U: GameUi>() -> (&'static str, fn() -> Box<dyn Painter>) {
        (U::Game::NAME, U::painter)
    }
    let found = games!(named).into_iter().find(|(name, _)| Some(*name) == game);
    found.map_or_else(|| Box::new(MenuPainter) as _, |(_, painter)| painter())
}

/// A replay that checks a record's hashes.
pub type Verifier = Box<dyn Job<Output = Result<(), ReplayError>>>;
type NamedVerifier = (&'static str, fn(Record) -> Result<Verifier, RecordError>);

/// A job that replays a record of any game.
pub fn verifier(record: Record) -> Result<Verifier, RecordError> {
    fn named<U: GameUi>() -> NamedVerifier {
        (U::Game::NAME, |record| Ok(Box::new(Replay::<U::Game>::new(record)?)))
    }
    find_game(&games!(named), |(name, _)| name, &record.head().game)?.1(record)
}

/// The games that bots can play.
pub fn bot_games() -> Vec<BotEntry> {
    fn entry<U: GameUi>() -> BotEntry {
        BotEntry::of::<ForBots<U>>()
    }
    games!(entry).into()
}

struct ForBots<U>(PhantomData<U>);

impl<U: GameUi> BotGame for ForBots<U> {
    type Game = U::Game;

    fn opponents() -> Vec<&'static str> {
        if U::HAS_OPPONENTS { U::Game::computer_levels() } else { Vec::new() }
    }

    fn screen(view: &<U::Game as Game>::View<'_>) -> String {
        plain_view::<U>(view)
    }

    fn guess(
        setup: &<U::Game as Game>::Setup,
        view: &<U::Game as Game>::View<'_>,
        seed: u64,
    ) -> Result<<U::Game as Game>::Setup, Invalid> {
        U::guess(setup, view, seed)
    }
}
