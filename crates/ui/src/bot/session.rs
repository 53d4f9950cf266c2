//! One game with a bot in some of its seats. In the record, those seats are a person's, so that a
//! person can take the game over.

use quadrille_core::text::quote;
use quadrille_core::{Game, Invalid, Record, Seat};
use quadrille_driver::{HUMAN, Host, Table, fresh_seed};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::reply::{Code, Fault, Reply};
use super::request::{Part, Request};
use super::{Opposed, PROTOCOL};
use crate::Theme;
use crate::game::{GameUi, Spectator};
use crate::screen::{Screen, plain_text};

/// What the protocol calls a seat that the bot plays.
const BOT: &str = "bot";
const SCREEN: Rect = Rect::new(0, 0, 80, 24);

type Opened = Result<Box<dyn Session>, Fault>;

/// The ways into one of the games.
#[derive(Clone, Copy)]
pub(crate) struct Doors {
    pub(super) rules: &'static [&'static str],
    pub(super) opponents: &'static [&'static str],
    pub(super) start: fn(&Request, &dyn Host) -> Opened,
    pub(super) load: fn(Record) -> Opened,
}

impl Doors {
    pub(crate) const fn of<U: GameUi<Game: Opposed>>() -> Doors {
        Doors {
            rules: U::Game::RULES,
            opponents: U::Game::OPPONENTS,
            start: Seated::<U>::start,
            load: |record| Seated::<U>::open(Table::resume(record)?),
        }
    }
}

/// A game of any kind.
pub(super) trait Session {
    /// Says what game this is.
    fn introduce(&self, reply: &mut Reply);

    /// The seat asked for, if it is the bot's; or else the bot's seat that is to move.
    fn viewer(&self, asked: Option<Seat>) -> Result<Seat, Fault>;

    /// Says how the game stands, as `seat` sees it.
    fn show(&self, seat: Seat, parts: &[Part], reply: &mut Reply);

    /// Plays an action, and then the computers until the bot is to move again.
    fn act(&mut self, seat: Option<Seat>, action: &str) -> Result<(), Fault>;

    fn record(&mut self, host: &dyn Host) -> Result<String, Invalid>;
}

struct Seated<U: GameUi> {
    table: Table<U::Game>,
    /// The bot's seats: at least one.
    own: Vec<Seat>,
}

impl<U: GameUi<Game: Opposed>> Seated<U> {
    fn start(request: &Request, host: &dyn Host) -> Opened {
        let setup = U::Game::setup(&request.options(fresh_seed::<U::Game>(host))?)?;
        let names = request.players()?;
        let players: Vec<&str> =
            names.iter().map(|name| if name == BOT { HUMAN } else { name }).collect();
        Self::open(Table::start(setup, &players, host)?)
    }

    fn open(mut table: Table<U::Game>) -> Opened {
        let (own, others): (Vec<_>, Vec<_>) = table.seats().partition(|&seat| table.is_human(seat));
        let mut names = others.iter().map(|&seat| table.player(seat));
        if let Some(stranger) = names.find(|name| !U::Game::OPPONENTS.contains(name)) {
            let (stranger, known) =
                (quote(stranger), [&[BOT], U::Game::OPPONENTS].concat().join(", "));
            return Err(
                Invalid::new(format!("unknown player {stranger}: choose from {known}")).into()
            );
        }
        Invalid::unless(!own.is_empty(), "no seat is left for the bot")?;
        table.set_mark("played by a bot");
        let mut seated = Seated::<U> { table, own };
        seated.let_computers_play();
        Ok(Box::new(seated))
    }

    fn to_move(&self) -> Option<Seat> {
        self.own.iter().copied().find(|&seat| self.table.awaiting().includes(seat))
    }

    fn let_computers_play(&mut self) {
        while self.to_move().is_none()
            && let Some(seat) = self.table.awaiting().seats().next()
            && U::Game::play_computer(&mut self.table, seat)
        {}
    }

    fn screen(&self, seat: Seat) -> String {
        let mut buffer = Buffer::empty(SCREEN);
        let mut screen = Screen::new(&mut buffer, Theme { color: false, ..Theme::default() });
        U::Spectator::default().draw(&self.table.view(seat), SCREEN, &mut screen);
        plain_text(&buffer)
    }
}

impl<U: GameUi<Game: Opposed>> Session for Seated<U> {
    fn introduce(&self, reply: &mut Reply) {
        let table = &self.table;
        let name = |seat| if table.is_human(seat) { BOT } else { table.player(seat) };
        reply.field("protocol", &PROTOCOL);
        reply.field("game", U::Game::NAME);
        reply.field("rules", &table.head().rules);
        reply.field("seed", &table.seed());
        reply.field("players", &table.seats().map(name).collect::<Vec<_>>());
    }

    fn viewer(&self, asked: Option<Seat>) -> Result<Seat, Fault> {
        match asked {
            None => Ok(self.to_move().unwrap_or(self.own[0])),
            Some(seat) if self.own.contains(&seat) => Ok(seat),
            Some(seat) => Err(Fault::new(Code::Seat, format!("seat {seat} is not yours"))),
        }
    }

    fn show(&self, seat: Seat, parts: &[Part], reply: &mut Reply) {
        reply.field("seat", &seat);
        reply.field("to_move", &self.to_move());
        reply.field("outcome", &self.table.outcome());
        if parts.contains(&Part::View) {
            reply.field("view", &self.table.view(seat));
        }
        if parts.contains(&Part::Screen) {
            reply.field("screen", &self.screen(seat));
        }
        if parts.contains(&Part::Legal) {
            let legal = self.table.legal_actions(seat);
            reply.field("legal", &legal.iter().map(ToString::to_string).collect::<Vec<_>>());
        }
    }

    fn act(&mut self, seat: Option<Seat>, action: &str) -> Result<(), Fault> {
        self.table.act(self.viewer(seat)?, &action.parse()?)?;
        self.let_computers_play();
        Ok(())
    }

    fn record(&mut self, host: &dyn Host) -> Result<String, Invalid> {
        self.table.to_text(host)
    }
}
