//! What killed the player.

use quadrille_core::Pos;

use super::Run;
use crate::{Action, Ending, Rogue};

/// The last turn of a lost game. Since the game is over, it tells what the screen hid.
#[derive(Clone, Debug)]
pub struct FatalTurn {
    /// The hit points that the turn's bites met.
    pub hp: u32,
    /// Each square that a bite came from, with its monsters' number and the glyph that it showed.
    /// None are given for a turn that changed floors.
    pub biters: Vec<(Pos, usize, u8)>,
    /// The steps, or the wait, that would have met no bite.
    pub escapes: Vec<Action>,
}

impl Run {
    /// The last turn, if the player died in it.
    pub fn fatal_turn(&self) -> Option<FatalTurn> {
        let (&last, earlier) = self.actions.split_last()?;
        let before = self.game_after(earlier.len());
        let played = |action| -> Rogue {
            let mut game = before.clone();
            game.play_turn(action);
            game
        };
        let after = Some(played(last)).filter(|it| it.ending == Some(Ending::Lose))?;
        let monsters = &before.level.monsters[..before.level.slots];
        let biters = after.player.neighbours().into_iter().filter_map(|cell| {
            let count = monsters.iter().filter(|&&monster| monster == cell).count();
            let bit = count > 0 && after.level.floor == before.level.floor;
            bit.then(|| (cell.pos(), count, before.picture.glyphs[cell]))
        });
        let escapes = Action::ALL.into_iter().filter(|&action| {
            let events = played(action).events;
            !matches!(action, Action::Teleport | Action::Quit)
                && !events.blocked
                && events.damage == 0
        });
        let hp = before.hp + u32::from(after.events.healed);
        Some(FatalTurn { hp, biters: biters.collect(), escapes: escapes.collect() })
    }
}
