//! Choosing a game of Rogue.

use quadrille_core::{Game, Invalid};
use quadrille_driver::daily::day_of;
use quadrille_driver::{Occupant, json_store};
use quadrille_rogue::{Autopilot, Rogue, SaveCode};

use super::RogueUi;
use crate::daily::{self, HistoryPage, daily_seed};
use quadrille_screen::game::GameUi;
use quadrille_screen::page::{Cx, Opened};
use quadrille_screen::pages::Play;
use quadrille_screen::widgets::{Answers, Form};

const CODE: &str = "Save string";

pub(super) fn open(cx: &Cx) -> Opened {
    let history = json_store::load(cx.storage()).unwrap_or_default();
    Form::new("Rogue", daily::summary(&history, day_of(cx.host.now())), start)
        .options(
            "Rules",
            &[
                ("amulet", "Fetch the Amulet of Yendor from floor 26 and bring it back. You are never sealed in."),
                ("classic", "The original, turn for turn: reach floor 100, if the caves let you."),
            ],
        )
        .options(
            "Cave",
            &[
                ("new", "A cave of your own."),
                ("daily", "Today's cave, the same for everyone until midnight UTC."),
                ("history", "Your streak, your results in the daily caves, and those that you missed."),
            ],
        )
        .options(
            "Player",
            &[
                ("you", "You play."),
                (Autopilot::NAME, "Watch the autopilot, which sees only the screen. You can take over."),
            ],
        )
        .seed()
        .text(CODE, "none", "Start from a string such as :69879ddb:00:0a:10:43:00: It sets the cave and the rules.")
        .rare()
        .of_game(Rogue::NAME)
        .with_help(RogueUi::HELP)
        .page()
}

fn start(answers: &Answers, cx: &mut Cx) -> Opened {
    let mut options = answers.options::<Rogue>(cx)?;
    if answers.get("Cave") == "history" {
        return HistoryPage::open(&answers.get("Rules"), cx);
    }
    let (code, daily) = (answers.get(CODE), answers.get("Cave") == "daily");
    let sources = [daily, !code.is_empty(), !answers.get("Seed").is_empty()];
    let one_source = sources.into_iter().filter(|given| *given).count() <= 1;
    Invalid::unless(one_source, "choose just one of the daily cave, a seed and a save string")?;
    if daily {
        options.seed = daily_seed(cx.host.now());
    } else if !code.is_empty() {
        options = options.with_rules(code.parse::<SaveCode>()?.rules().name()).with("code", code);
    }
    let watched = answers.get("Player") == Autopilot::NAME;
    let player = if watched { Occupant::Computer(Autopilot::NAME) } else { Occupant::Local };
    Play::<RogueUi>::start(&options, &[player], cx)
}
