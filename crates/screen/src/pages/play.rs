//! A game's screen as a page, with its saving, its score, its help and its menu.

use quadrille_core::text::quote;
use quadrille_core::{ErrorKind, Game, Invalid, Options, Record};
use quadrille_driver::scores::{Score, Scores};
use quadrille_driver::{HUMAN, Occupant, Place, Slot, Table, json_store};

use super::saver::{LocalSaver, Saver};
use crate::game::GameUi;
use crate::page::{Cx, FromRecord, Opened, Page};
use crate::widgets::{Choice, sentence};
use crate::{Help, Input, Key, Medium, PageFlags, Scene};

pub struct Play<U: GameUi> {
    table: Table<U::Game>,
    ui: U,
    saver: Box<dyn Saver<U::Game>>,
    /// The score last entered in the table of best scores.
    entered: Option<Score>,
}

impl<U: GameUi> Play<U> {
    /// The players that somebody asked for by name.
    pub fn players(names: &[impl AsRef<str>]) -> Result<Vec<Occupant>, Invalid> {
        Occupant::requested(names, HUMAN, &U::Game::computer_levels())
    }

    /// A new game. With no `players` at all, people sit in every seat.
    pub fn start(options: &Options, players: &[Occupant], cx: &mut Cx) -> Opened {
        Self::from_setup(U::Game::setup(options)?, players, cx)
    }

    pub fn from_setup(
        setup: <U::Game as Game>::Setup,
        players: &[Occupant],
        cx: &mut Cx,
    ) -> Opened {
        Self::saved_locally(Table::start_with(setup, players, cx.host.as_ref())?, None, cx)
    }

    pub fn resume(record: Record, from: Option<Slot>, cx: &mut Cx) -> FromRecord {
        let seated = |wanted| {
            record.head().players.iter().find(|name| Occupant::named::<U::Game>(name) == wanted)
        };
        if seated(Occupant::Remote).is_some() {
            return Ok(U::resume_remote(record, cx)?);
        }
        if let Some(stranger) = seated(Occupant::Other) {
            let cause = format!("its player {} is not one that this release has", quote(stranger));
            return Err(Invalid::of(ErrorKind::NotFound, cause).into());
        }
        let mut table = Table::resume(record)?;
        let is_kept_here = from.as_ref().is_some_and(|slot| matches!(slot.place(), Place::Data(_)));
        // A script enters no score, and cannot see what is kept here.
        if !is_kept_here && !cx.scripted {
            table.mark_if_imported(cx.storage());
        }
        Ok(Self::saved_locally(table, from, cx)?)
    }

    /// Plays at `table`, saving in the usual way.
    pub fn saved_locally(table: Table<U::Game>, from: Option<Slot>, cx: &mut Cx) -> Opened {
        let saver = LocalSaver::new(&table, from, cx)?;
        Ok(Self::saved_by(saver, table, cx))
    }

    /// Plays at `table`, leaving the saving to `saver`.
    pub fn saved_by(
        saver: impl Saver<U::Game> + 'static,
        mut table: Table<U::Game>,
        cx: &mut Cx,
    ) -> Box<dyn Page> {
        let now = std::mem::take(&mut cx.now);
        let ui = U::open(&mut table, cx);
        cx.now = now;
        Box::new(Play { table, ui, saver: Box::new(saver), entered: None })
    }

    fn enter_score(&mut self, cx: &Cx) -> Result<(), Invalid> {
        let earned =
            self.ui.score(&self.table).filter(|score| Some(score) != self.entered.as_ref());
        let Some(earned) = earned else { return Ok(()) };
        let score = Score {
            mark: earned.mark.clone().or_else(|| self.table.mark()),
            id: self.table.id().into(),
            time: cx.host.now() / 1000,
            ..earned.clone()
        };
        json_store::update(cx.storage(), |scores: &mut Scores| scores.enter(score))?;
        self.entered = Some(earned);
        Ok(())
    }

    /// Whether the game as it stands has been saved.
    fn is_stored(&self) -> bool {
        self.saver.place().is_some() && !self.table.is_unsaved()
    }

    /// The rule set and the seed.
    fn identity(&self) -> String {
        let seed = match self.table.seed() {
            Some(seed) => format!("Seed: {seed} ({seed:#x})"),
            None => "The seed is shown when the game ends".into(),
        };
        format!("Rules: {}. {seed}.", self.table.head().rules)
    }

    fn game_menu(&mut self, cx: &mut Cx) -> Box<dyn Page> {
        let saved = if cx.scripted { Ok(()) } else { self.save(cx) };
        let (status, to_menu, leave) = match (&saved, self.saver.place()) {
            (Err(cause), _) => (
                format!("NOT SAVED. {} Export a copy to keep this game.", sentence(cause)),
                "Main menu, losing this game",
                "Leave, losing this game",
            ),
            (Ok(()), None) => (String::new(), "Main menu", "Leave"),
            (Ok(()), Some(_)) => (
                "The game is saved as you play.".into(),
                "Save and go to the main menu",
                "Save and leave",
            ),
        };
        let text =
            format!("{}\n{}\n{status}", sentence(&self.table.head().summary), self.identity());
        let help = self.help_page(cx);
        let mut menu = Choice::new(U::TITLE, text.trim_end())
            .item('c', "Continue", |_| {})
            .with(|item| item.icon("continue").primary())
            .item('h', "Rules and keys", |cx| cx.show_help(help))
            .with(|item| item.icon("help"));
        if let Ok(record) = self.table.to_text(cx.host.as_ref()) {
            let name = super::file_name(&self.table.head());
            menu = menu
                .item('x', "Export a copy of the record", move |cx| {
                    super::export(&name, record.as_bytes(), cx)
                })
                .with(|item| item.icon("export"));
        }
        menu = menu.item('m', to_menu, Cx::menu).with(|item| item.icon("home"));
        if cx.can_leave {
            menu = menu.item('q', leave, Cx::leave);
        }
        menu.page()
    }

    fn help_page(&self, cx: &Cx) -> Help {
        let rules = format!("{}\n\n{}", U::HELP.trim_end(), self.saver.help());
        let mut text = format!("{}\n\n# This game\n{}", rules.trim_end(), self.identity());
        if let Some(place) = self.saver.place() {
            text += &format!("\nSaved in {}", cx.storage().describe(place));
        }
        Help::new(U::TITLE, &text)
    }
}

impl<U: GameUi> Page for Play<U> {
    fn input(&mut self, input: Input, cx: &mut Cx) {
        // A game that has its own use for `Esc` gives its menu button the command `menu`.
        let wants_menu = matches!(&input, Input::Command(name, _) if name == "menu");
        let escape = wants_menu || input == Key::Esc.into();
        let used = !wants_menu && self.ui.input(input, &mut self.table, cx);
        if cx.take_save_request() {
            // The stack saves too, and reports any failure.
            let _ = self.save(cx);
            let stored = self.is_stored() && cx.storage().confirm().is_ok();
            self.ui.after_save(stored, &self.table, cx);
        }
        if escape && !used && !self.saver.escape(&self.table, cx) {
            let menu = self.game_menu(cx);
            cx.push(menu);
        }
        self.saver.watch(&mut self.table, cx);
    }

    fn scene(&mut self, medium: Medium) -> Scene {
        self.ui.scene(&self.table, medium)
    }

    fn route(&self) -> Option<String> {
        Some(format!("game:{}", self.table.id()))
    }

    fn help(&self, cx: &Cx) -> Option<Help> {
        Some(self.help_page(cx))
    }

    fn flags(&self) -> PageFlags {
        self.ui.flags()
    }

    fn wake(&self) -> Option<u64> {
        self.ui.wake(&self.table)
    }

    fn tick(&mut self, cx: &mut Cx) {
        self.ui.tick(&mut self.table, cx);
        self.saver.watch(&mut self.table, cx);
    }

    fn save(&mut self, cx: &mut Cx) -> Result<(), Invalid> {
        let progress = self.ui.store(&mut self.table, cx);
        let worth_keeping = self.ui.worth_keeping(&self.table);
        let game = self.saver.save(&mut self.table, worth_keeping, cx);
        let score = self.enter_score(cx);
        cx.storage().confirm().map_err(|cause| Invalid::new(cause.to_string()))?;
        game.and(progress).and(score)
    }

    fn farewell(&self, cx: &Cx) -> Option<String> {
        let place = self.saver.place().filter(|_| !self.table.is_over() && self.is_stored());
        let resume = place.map(|place| match place {
            Place::Data(_) => "To continue: quadrille resume".to_owned(),
            Place::File(_) => {
                format!("To continue: quadrille resume '{}'", cx.storage().describe(place))
            }
        });
        let lines: Vec<String> =
            self.ui.farewell(&self.table, self.is_stored()).into_iter().chain(resume).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    fn last_words(&self) -> Option<String> {
        self.ui.last_words(&self.table, self.is_stored())
    }
}
