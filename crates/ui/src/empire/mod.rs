//! The screens of Empire. Numbers such as E41 refer to `docs/empire-rules.md`.
//!
//! A `Session` decides whose `Desk` is on the screen, a `Hand` turns that person's keys into
//! actions, and a `Board` draws the desk. They are handed only that person's view (E25).

mod board;
mod camera;
mod chart;
mod desk;
mod ending;
mod hand;
mod lobby;
mod map;
mod marks;
mod onlooker;
mod palette;
mod panel;
mod prefs;
mod prompts;
pub(crate) mod rivals;
mod session;
mod sheet;
mod steering;
mod watch;
mod words;

use quadrille_core::Invalid;
use quadrille_core::text::plural;
use quadrille_driver::Table;
use quadrille_driver::scores::Score;
use quadrille_empire::Empire;
use ratatui::layout::Rect;

use self::ending::Ending;
use self::rivals::Rivals;
use self::session::Session;
use self::watch::Watch;
use crate::game::GameUi;
use crate::page::{Cx, Opened};
use crate::screen::Screen;
use crate::{Hint, Input, Manner};

/// The computer players that are watched unless others are named.
pub const WATCHED: [&str; 2] = ["hard", "normal"];

/// Who is in front of the screen.
enum Audience {
    Players(Box<Session>),
    Watcher(Watch),
}

pub(crate) struct EmpireUi {
    audience: Audience,
    rivals: Rivals,
    ending: Ending,
}

impl GameUi for EmpireUi {
    type Game = Empire;
    type Spectator = onlooker::Onlooker;

    const TITLE: &'static str = "Empire";
    const TAGLINE: &'static str = "conquer the world";
    const BLURB: &'static str = "One city, and a world in the dark. Explore it, take its cities, \
        build armies, fighters and fleets, and find the enemy first. Play the computer or a friend.";
    const HELP: &'static str = include_str!("help.txt");
    const COMPUTERS: &'static [&'static str] = &["easy", "normal", "hard"];

    fn poster(area: Rect, screen: &mut Screen) {
        map::poster(area, screen);
    }

    fn lobby(_cx: &mut Cx) -> Opened {
        lobby::open()
    }

    fn open(table: &mut Table<Empire>, cx: &mut Cx) -> EmpireUi {
        let audience = match Session::open(table, cx) {
            Some(session) => Audience::Players(Box::new(session)),
            None => Audience::Watcher(Watch::new()),
        };
        EmpireUi { audience, rivals: Rivals::open(table), ending: Ending::default() }
    }

    fn input(&mut self, input: Input, table: &mut Table<Empire>, cx: &mut Cx) -> bool {
        match (&mut self.audience, input) {
            (_, Input::Key(key)) if table.is_over() => self.ending.key(key, table, cx),
            _ if table.is_over() => false,
            (Audience::Players(session), input) => session.input(input, table, cx),
            (Audience::Watcher(watch), Input::Key(key)) => watch.key(key, table, cx),
            (Audience::Watcher(_), _) => false,
        }
    }

    fn draw(&mut self, table: &Table<Empire>, screen: &mut Screen) {
        match &mut self.audience {
            _ if table.is_over() => self.ending.draw(table, screen),
            Audience::Players(session) => session.draw(table, screen),
            Audience::Watcher(watch) => watch.draw(table, screen),
        }
    }

    fn keys(&self, table: &Table<Empire>) -> Vec<Hint> {
        match &self.audience {
            _ if table.is_over() => self.ending.keys(table),
            Audience::Players(session) => session.keys(table),
            Audience::Watcher(watch) => watch.keys(),
        }
    }

    fn manner(&self) -> Manner {
        Manner { diagonals: true, ..Manner::default() }
    }

    fn wake(&self, table: &Table<Empire>) -> Option<u64> {
        match &self.audience {
            _ if table.is_over() => None,
            Audience::Players(session) => rivals::to_move(table).map(|_| 0).or(session.wake(table)),
            Audience::Watcher(watch) => rivals::to_move(table).and(watch.wake()),
        }
    }

    fn tick(&mut self, table: &mut Table<Empire>, cx: &mut Cx) {
        match &mut self.audience {
            Audience::Players(session) => {
                self.rivals.play(table, &mut { rivals::SLICE });
                session.tick(table, cx);
            }
            Audience::Watcher(watch) => watch.tick(&mut self.rivals, table, cx),
        }
    }

    fn store(&mut self, table: &mut Table<Empire>, _cx: &Cx) -> Result<(), Invalid> {
        self.rivals.store(table);
        if let Audience::Players(session) = &self.audience {
            session.store(table);
        }
        Ok(())
    }

    fn worth_keeping(&self, table: &Table<Empire>) -> bool {
        matches!(self.audience, Audience::Players(_)) && table.action_count() > 0
    }

    /// A win against a computer player, the quicker the better.
    fn score(&self, table: &Table<Empire>) -> Option<Score> {
        let view = table.view(ending::only_person(table)?);
        view.ending().filter(|ending| ending.winner == view.seat())?;
        let rival =
            Some(table.player(view.seat().other())).filter(|p| Self::COMPUTERS.contains(p))?;
        let board = format!("Empire, {}, against {rival}", view.rules().name());
        let text = format!("won in {}", plural(view.turn(), "turn"));
        Some(Score::new(board, &[-i64::from(view.turn())], text))
    }
}
