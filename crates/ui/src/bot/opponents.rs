//! The computer players that a bot can face. They answer at once.

use quadrille_core::{Game, Player, Seat};
use quadrille_driver::Table;
use quadrille_empire::Empire;
use quadrille_exile::Exile;
use quadrille_rogue::Rogue;
use quadrille_taxi::Taxi;

use crate::empire::rivals::{recall, remember};

/// A computer that has not finished after this many actions gives in.
const LONGEST_GO: usize = 100_000;

/// A game's computer opponents. A game for one player has none.
pub(crate) trait Opposed: Game {
    /// The names of those that can share a table with a bot.
    const OPPONENTS: &'static [&'static str] = &[];

    /// Lets the computer in `seat` play, and says whether it did.
    fn play_computer(_table: &mut Table<Self>, _seat: Seat) -> bool {
        false
    }
}

impl Opposed for Rogue {}

impl Opposed for Exile {}

impl Opposed for Taxi {
    const OPPONENTS: &'static [&'static str] = &["easy", "normal", "hard"];

    fn play_computer(table: &mut Table<Taxi>, seat: Seat) -> bool {
        table.player(seat).parse::<quadrille_taxi::Computer>().is_ok_and(|mut computer| {
            let action = computer.choose(&table.view(seat));
            table.act(seat, &action).is_ok()
        })
    }
}

impl Opposed for Empire {
    const OPPONENTS: &'static [&'static str] = &["easy", "normal", "hard"];

    fn play_computer(table: &mut Table<Empire>, seat: Seat) -> bool {
        use quadrille_empire::Action::{End, Resign};
        let Ok(level) = table.player(seat).parse() else { return false };
        let mut computer = recall(table, seat, level);
        for _ in 0..LONGEST_GO {
            let action = computer.choose(&table.view(seat));
            if table.act(seat, &action).or_else(|_| table.act(seat, &End)).is_err() {
                break;
            }
            if !table.awaiting().includes(seat) {
                remember(table, seat, &computer);
                return true;
            }
        }
        table.act(seat, &Resign).is_ok()
    }
}
