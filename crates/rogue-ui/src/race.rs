//! Racing the ghost of a run that somebody shared.

use quadrille_core::text::{decode, plural};
use quadrille_core::{Game, Invalid, Seat};
use quadrille_driver::Table;
use quadrille_rogue::{Ending, Rogue, Run, View};
use quadrille_screen::page::{Cx, Opened};
use quadrille_screen::pages::Play;
use quadrille_screen::scene::{Fact, Piece, Text, Tone};
use quadrille_screen::{Opening, Scene};

use crate::RogueUi;
use crate::board::HERO;
use crate::result::{in_words, progress, standing};
use crate::scene::add_fact;

/// The record's note that holds the ghost's run.
const NOTE: &str = "ghost";

/// The game that `run` began as, with its ghost.
pub fn race(run: Run) -> Opening {
    Opening::new(move |cx| start(&run, cx))
}

/// Opens a file or a pasted text, if it holds a run.
pub fn open_file(name: &str, bytes: &[u8], cx: &mut Cx) -> Option<Opened> {
    let text = decode(bytes, Run::LIMIT).ok().filter(|text| Run::is_in(text))?;
    let run = text.parse().map_err(|cause: Invalid| cause.context(format!("cannot open {name}")));
    Some(run.and_then(|run: Run| start(&run, cx)))
}

pub(crate) fn start(run: &Run, cx: &mut Cx) -> Opened {
    let mut table = Table::<Rogue>::start(run.setup().clone(), &[], cx.host.as_ref())?;
    if !run.actions().is_empty() {
        table.set_note(Seat::ONE, NOTE, &run.to_string());
    }
    Play::<RogueUi>::saved_locally(table, None, cx)
}

/// The ghost plays its own copy of the game, a turn for each of the player's.
pub(crate) struct Race {
    pub(crate) run: Run,
    ghost: Rogue,
    /// The ghost's game at its end.
    last: Rogue,
}

impl Race {
    pub(crate) fn at(table: &Table<Rogue>) -> Option<Race> {
        let run: Run = table.note::<String>(Seat::ONE, NOTE)?.parse().ok()?;
        let (ghost, last) = (run.game_after(table.action_count()), run.game_after(usize::MAX));
        Some(Race { run, ghost, last }).filter(|race| table.setup() == Some(race.run.setup()))
    }

    pub(crate) fn keep_up(&mut self, view: &View) {
        let turn = self.ghost.overview().turn();
        if let Some(action) = self.run.actions().get(turn as usize).filter(|_| turn < view.turn()) {
            // A run holds only actions that the rules allow.
            let _ = self.ghost.apply(Seat::ONE.into(), action);
        }
    }

    pub(crate) fn show(&self, view: &View, scene: &mut Scene) {
        let ghost = self.ghost.overview();
        if ghost.floor() == view.floor() {
            let tile = if ghost.ending() == Some(Ending::Lose) { "grave" } else { "rival" };
            let piece = Piece::new(HERO - 1, tile, ghost.player());
            let pieces = &mut scene.boards[0].pieces;
            let under_movers = pieces.partition_point(|piece| piece.id < HERO);
            pieces.insert(under_movers, Piece { states: vec!["ghost".into()], ..piece });
        }
        let lead = progress(&ghost) - progress(view);
        let place = match ghost.ending() {
            Some(Ending::Win) => format!("won in {}", plural(ghost.turn(), "turn")),
            Some(Ending::Lose) => format!("died on floor {}", ghost.floor()),
            _ if ghost.turn() < view.turn() => format!("stopped on floor {}", ghost.floor()),
            _ if lead == 0 || ghost.floor() == view.floor() => "on this floor".into(),
            _ if lead > 0 => format!("{} ahead", plural(lead, "floor")),
            _ => format!("{} behind", plural(-lead, "floor")),
        };
        add_fact(scene, Fact::new("Ghost", place));
        if view.turn() == 0 {
            let result = format!(": {}.", in_words(&self.last.overview()));
            let tip = Text::from("Race the ghost ").then_tile("rival", "&");
            scene.tip = Some(tip.then(result, Tone::Plain));
        }
    }

    pub(crate) fn verdict(&self, view: &View) -> Text {
        let last = self.last.overview();
        let (words, tone) = match standing(view).cmp(&standing(&last)) {
            std::cmp::Ordering::Greater => ("You beat the ghost", Tone::Good),
            std::cmp::Ordering::Equal => ("You tie with the ghost", Tone::Strong),
            std::cmp::Ordering::Less => ("The ghost wins", Tone::Strong),
        };
        Text::toned(words, tone).then(format!(" ({}).", in_words(&last)), Tone::Plain)
    }
}
