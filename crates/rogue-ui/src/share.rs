//! Sending a game to a friend, who plays it from its start against the sender's ghost.

use quadrille_core::{Game, Invalid, Seat};
use quadrille_driver::Table;
use quadrille_rogue::{Rogue, Run};
use quadrille_screen::page::Cx;
use quadrille_screen::pages::export;
use quadrille_screen::widgets::{Choice, Reader};

use crate::result::in_words;

/// The longest run whose link fits a chat message of 2,000 characters.
const SHORT: usize = 1900;

/// The game so far.
pub fn run_of(table: &Table<Rogue>) -> Result<Run, Invalid> {
    let setup = table.setup().ok_or_else(|| Invalid::new("this game is not played here"))?;
    Run::new(setup, table.actions())
}

pub(crate) fn share(table: &Table<Rogue>, cx: &mut Cx) {
    let run = match run_of(table) {
        Ok(run) => run.to_string(),
        Err(cause) => return cx.open(Err(cause.context("cannot share this game"))),
    };
    let copy_link = |run: &str, cx: &mut Cx| cx.share("this game", Rogue::NAME, run);
    if cx.has_routes() && run.len() <= SHORT {
        return copy_link(&run, cx);
    }
    let view = table.view(Seat::ONE);
    let result = format!("Rogue, {}: {}.", view.rules(), in_words(&view));
    let command = format!("quadrille rogue '{run}'");
    let mut about = format!(
        "{result}\n\nYour friend plays this very game from its start, and races your ghost."
    );
    if run.len() > SHORT {
        about += " It is too long for some chat programs, so a file is safest.";
    }
    let name = format!("rogue-run-{}.txt", &run[run.len() - 8..]);
    let file =
        format!("{result} To race its ghost, open this file in Quadrille, or run:\n\n{command}\n");
    let mut choice =
        Choice::new("Share this game", about)
            .item('x', "Write it to a file", move |cx| export(&name, file.as_bytes(), cx));
    if !cx.has_routes() {
        let show = move |cx: &mut Cx| cx.push(Reader::plain("A command for your friend", &command));
        choice = choice.item('c', "Show a command to copy", show);
    }
    if cx.can_link() {
        choice = choice.item('l', "Make a link", move |cx| copy_link(&run, cx));
    }
    cx.push(choice.cancel("Back"));
}
