//! The card that ends a game.

use quadrille_core::text::plural;
use quadrille_rogue::{Ending, View};
use quadrille_screen::scene::{Block, Dialog, DialogKind, Text, Tone};

use crate::commands;

/// A win's picture rises into the card a row at a time, then glints for the remaining frames.
pub(crate) const FRAMES: u16 = 60;
const FRAME_TIME: u64 = 90;

pub(super) struct Card {
    title: &'static str,
    picture: &'static str,
    story: String,
    /// How the score compares with the best before it.
    verdict: String,
    /// How a race and the daily streak stand.
    pub(super) remarks: Vec<Text>,
    frame: u16,
    began: u64,
}

impl Card {
    /// `cause` tells of a death. `best` is the best earlier score, and `counts` whether this one competes with it.
    pub(super) fn new(
        view: &View,
        cause: Option<String>,
        best: Option<i64>,
        counts: bool,
        now: u64,
    ) -> Card {
        let won = view.ending() == Some(Ending::Win);
        let (title, picture, mut story) = match (won, view.has_amulet()) {
            (true, true) => (
                "The Amulet of Yendor",
                "amulet",
                "Daylight. You climb the last stair, and the Amulet catches the sun for the first \
                 time in a thousand years.\n\nBehind you the cave falls silent. You never struck a \
                 blow, and nothing down there was quick enough."
                    .into(),
            ),
            (true, false) => (
                "The hundredth floor",
                "hoard",
                "The stairs end. Nothing follows you down, and nothing is waiting.\n\nYou sit, \
                 count your coins, and listen to a hundred floors of monsters overhead."
                    .into(),
            ),
            (false, true) => (
                "So near",
                "grave",
                format!(
                    "They caught you {} below daylight. The Amulet slips from your hand and \
                     rolls back into the dark.",
                    plural(view.floor(), "floor")
                ),
            ),
            (false, false) => {
                ("The cave keeps you", "grave", format!("Your run ends on floor {}.", view.floor()))
            }
        };
        story.extend(cause.map(|cause| format!(" {cause}")));
        let verdict = match best {
            _ if counts && view.score() > 0 && best < Some(view.score().into()) => {
                "Your best score yet!".into()
            }
            Some(best) => format!("Your best is {best}."),
            None => String::new(),
        };
        let frame = if won { 0 } else { FRAMES };
        Card { title, picture, story, verdict, remarks: Vec::new(), frame, began: now }
    }

    pub(super) fn wake(&self) -> Option<u64> {
        (self.frame < FRAMES).then(|| self.began + u64::from(self.frame + 1) * FRAME_TIME)
    }

    pub(super) fn tick(&mut self) {
        self.frame += 1;
    }

    pub(super) fn frame(&self) -> u16 {
        self.frame
    }

    pub(super) fn dialog(&self, view: &View) -> Dialog {
        let (commands, others) = commands::ending(view);
        let won = view.ending() == Some(Ending::Win);
        let line = view.closing_line().unwrap_or_default();
        let result = Text::toned(line, if won { Tone::Good } else { Tone::Bad })
            .then(format!("\n{}. {}", plural(view.turn(), "turn"), self.verdict), Tone::Plain);
        Dialog {
            kind: if won { DialogKind::Win } else { DialogKind::Loss },
            title: self.title.into(),
            picture: Some(self.picture.into()),
            blocks: self
                .story
                .split("\n\n")
                .map(Block::prose)
                .chain([Block::Prose(result)])
                .chain(self.remarks.iter().cloned().map(Block::Prose))
                .chain([Block::Buttons(others)])
                .collect(),
            commands,
            selected: None,
        }
    }
}
