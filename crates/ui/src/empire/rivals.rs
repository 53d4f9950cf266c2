//! The computer players at a table.

use quadrille_core::{Player, Seat};
use quadrille_driver::Table;
use quadrille_empire::computer::{Computer, Level};
use quadrille_empire::{Action, Empire};

const NOTE: &str = "computer";
/// The most actions that are played between two looks at the keyboard.
pub(super) const SLICE: usize = 200;

fn level(player: &str) -> Option<Level> {
    Level::ALL.iter().copied().find(|level| level.name() == player)
}

/// The computer's seat, if the game is waiting for one.
pub(super) fn to_move(table: &Table<Empire>) -> Option<Seat> {
    table.awaiting().seats().find(|&seat| level(table.player(seat)).is_some())
}

/// The computer in `seat`, with the memory that the record keeps for it if that is of its level.
pub(crate) fn recall(table: &Table<Empire>, seat: Seat, level: Level) -> Computer {
    let memory = table.note::<Computer>(seat, NOTE).filter(|kept| kept.level() == level);
    memory.unwrap_or_else(|| Computer::new(level))
}

/// Keeps a computer's memory in the record.
pub(crate) fn remember(table: &mut Table<Empire>, seat: Seat, computer: &Computer) {
    table.set_note(seat, NOTE, computer);
}

/// Each seat's computer player, with its memory.
pub(super) struct Rivals([Option<Computer>; 2]);

impl Rivals {
    pub(super) fn open(table: &Table<Empire>) -> Rivals {
        let computer = |seat| Some(recall(table, seat, level(table.player(seat))?));
        Rivals([Seat::ONE, Seat::TWO].map(computer))
    }

    pub(super) fn store(&self, table: &mut Table<Empire>) {
        for (seat, computer) in table.seats().zip(&self.0) {
            computer.iter().for_each(|computer| remember(table, seat, computer));
        }
    }

    /// Plays on for at most `budget` actions, which it counts down, and says whether that
    /// finished the go.
    pub(super) fn play(&mut self, table: &mut Table<Empire>, budget: &mut usize) -> bool {
        let Some(seat) = to_move(table) else { return true };
        let Some(computer) = &mut self.0[seat.index()] else { return true };
        while *budget > 0 && table.awaiting().includes(seat) {
            *budget -= 1;
            let action = computer.choose(&table.view(seat));
            // A memory from a damaged file must not hold the game up for ever.
            let fallbacks = [action, Action::End, Action::Resign];
            fallbacks.iter().find(|action| table.act(seat, action).is_ok());
        }
        !table.awaiting().includes(seat)
    }
}
