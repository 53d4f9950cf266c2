//! The duel through a referee.

use quadrille_core::Options;
use quadrille_remote::RemoteUi;
use quadrille_screen::page::Cx;
use quadrille_screen::widgets::{Answers, Form};
use quadrille_taxi::{Mode, View};

use crate::lobby::{CLOCK, CLOCKS};
use crate::{Game, TaxiUi};

impl RemoteUi for TaxiUi {
    const MATCH: &'static str = "Taxi duel";
    const ABOUT: &'static str =
        "Two taxis and one passenger: a race to write the program. You both play at once.";
    const HEAD_START: bool = false;

    fn choices(form: Form) -> Form {
        form.options(CLOCK, &CLOCKS)
    }

    fn chosen(answers: &Answers) -> Options {
        Options::new(0).with("mode", Mode::Duel).with("clock", answers.get(CLOCK) == "on")
    }

    /// A referee runs only duels.
    fn copy(&self, game: &Game) -> Option<TaxiUi> {
        let TaxiUi::Duel(page) = self else { return None };
        Some(TaxiUi::Duel(page.copy(game).into()))
    }

    fn catch_up(&mut self, game: &Game, cx: &Cx) {
        if let TaxiUi::Duel(page) = self {
            page.catch_up(game, cx);
        }
    }

    fn go(view: &View<'_>) -> u32 {
        if let View::Duel { duel, .. } = view { duel.round } else { 0 }
    }
}
