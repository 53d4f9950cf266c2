//! A game's screen as a page, with its saving, its score, its help and its menu.

use quadrille_core::text::quote;
use quadrille_core::{Game, Invalid, Options, Record, RecordError};
use quadrille_driver::scores::{Score, Scores};
use quadrille_driver::{HUMAN, Place, Slot, Table, kept};

use super::keeper::{Keeper, Shelved};
use crate::game::GameUi;
use crate::page::{Cx, Opened, Page};
use crate::screen::Screen;
use crate::widgets::{Choice, Reader, sentence};
use crate::{Hint, Input, Key, Manner};

pub(crate) struct Play<U: GameUi> {
    table: Table<U::Game>,
    ui: U,
    keeper: Box<dyn Keeper<U::Game>>,
    /// The score last entered in the table of best scores.
    entered: Option<Score>,
}

impl<U: GameUi> Play<U> {
    /// A new game. `players` names who sits in each seat; none at all means people in every one.
    pub(crate) fn start(options: &Options, players: &[&str], cx: &mut Cx) -> Opened {
        Self::from_setup(U::Game::setup(options)?, players, cx)
    }

    pub(crate) fn from_setup(
        setup: <U::Game as Game>::Setup,
        players: &[&str],
        cx: &mut Cx,
    ) -> Opened {
        let known = [&[HUMAN], U::COMPUTERS].concat();
        if let Some(stranger) = players.iter().find(|player| !known.contains(player)) {
            let cause =
                format!("unknown player {}: choose from {}", quote(stranger), known.join(", "));
            return Err(Invalid::new(cause));
        }
        Self::shelved(Table::start(setup, players, cx.host.as_ref())?, None, cx)
    }

    pub(crate) fn resume(
        record: Record,
        from: Option<Slot>,
        cx: &mut Cx,
    ) -> Result<Box<dyn Page>, RecordError> {
        let known = |player: &&String| *player == HUMAN || U::COMPUTERS.contains(&player.as_str());
        if let Some(stranger) = record.head().players.iter().find(|player| !known(player)) {
            let cause = format!("its player {} is not one that this release has", quote(stranger));
            return Err(Invalid::new(cause).into());
        }
        Ok(Self::shelved(Table::resume(record)?, from, cx)?)
    }

    /// Plays at `table`, saving in the usual way.
    pub(crate) fn shelved(table: Table<U::Game>, from: Option<Slot>, cx: &mut Cx) -> Opened {
        let keeper = Shelved::new(&table, from, cx)?;
        Ok(Self::kept_by(keeper, table, cx))
    }

    /// Plays at `table`, leaving the saving to `keeper`.
    pub(crate) fn kept_by(
        keeper: impl Keeper<U::Game> + 'static,
        mut table: Table<U::Game>,
        cx: &mut Cx,
    ) -> Box<dyn Page> {
        let now = std::mem::take(&mut cx.now);
        let ui = U::open(&mut table, cx);
        cx.now = now;
        Box::new(Play { table, ui, keeper: Box::new(keeper), entered: None })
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
        kept::update(cx.storage(), |scores: &mut Scores| scores.enter(score))?;
        self.entered = Some(earned);
        Ok(())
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
        let (status, to_menu, leave) = match (&saved, self.keeper.place()) {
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
        let mut menu = Choice::new(U::TITLE, text.trim_end()).item('c', "Continue", |_| {}).item(
            'h',
            "Rules and keys",
            |cx| cx.push(help),
        );
        if let Ok(record) = self.table.to_text(cx.host.as_ref()) {
            let name = super::saved::file_name(&self.table.head());
            menu = menu.item('x', "Export a copy of the record", move |cx| {
                super::saved::export(&name, record.as_bytes(), cx)
            });
        }
        menu = menu.item('m', to_menu, Cx::menu);
        if cx.can_leave {
            menu = menu.item('q', leave, Cx::leave);
        }
        menu.page()
    }

    fn help_page(&self, cx: &Cx) -> Box<dyn Page> {
        let rules = format!("{}\n\n{}", U::HELP.trim_end(), self.keeper.help());
        let mut text = format!("{}\n\n# This game\n{}", rules.trim_end(), self.identity());
        if let Some(place) = self.keeper.place() {
            text += &format!("\nSaved in {}", cx.storage().describe(place));
        }
        Reader::help(U::TITLE, &text)
    }
}

impl<U: GameUi> Page for Play<U> {
    fn input(&mut self, input: Input, cx: &mut Cx) {
        let escape = input == Key::Esc.into();
        let used = self.ui.input(input, &mut self.table, cx);
        if escape && !used && !self.keeper.escape(&self.table, cx) {
            let menu = self.game_menu(cx);
            cx.push(menu);
        }
        self.keeper.watch(&mut self.table, cx);
    }

    fn draw(&mut self, screen: &mut Screen) {
        self.ui.draw(&self.table, screen);
    }

    fn keys(&self) -> Vec<Hint> {
        self.ui.keys(&self.table)
    }

    fn help(&self, cx: &Cx) -> Option<Box<dyn Page>> {
        Some(self.help_page(cx))
    }

    fn manner(&self) -> Manner {
        self.ui.manner()
    }

    fn wake(&self) -> Option<u64> {
        self.ui.wake(&self.table)
    }

    fn tick(&mut self, cx: &mut Cx) {
        self.ui.tick(&mut self.table, cx);
        self.keeper.watch(&mut self.table, cx);
    }

    fn save(&mut self, cx: &mut Cx) -> Result<(), Invalid> {
        let progress = self.ui.store(&mut self.table, cx);
        let worth_keeping = self.ui.worth_keeping(&self.table);
        let game = self.keeper.save(&mut self.table, worth_keeping, cx);
        let score = self.enter_score(cx);
        game.and(progress).and(score)
    }

    fn farewell(&self, cx: &Cx) -> Option<String> {
        let place =
            self.keeper.place().filter(|_| !self.table.is_over() && !self.table.is_unsaved());
        let resume = place.map(|place| match place {
            Place::Data(_) => "To continue: quadrille resume".to_owned(),
            Place::File(_) => {
                format!("To continue: quadrille resume '{}'", cx.storage().describe(place))
            }
        });
        let lines: Vec<String> = self.ui.farewell(&self.table).into_iter().chain(resume).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    fn last_words(&self) -> Option<String> {
        self.ui.last_words(&self.table)
    }
}
