//! How well a game has gone.

use quadrille_core::text::plural;
use quadrille_rogue::{AMULET_FLOOR, Ending, Rules, View};

/// The [`progress`] of a win under `amulet`: down, the Amulet itself, and up.
const ROUND_TRIP: i64 = 2 * AMULET_FLOOR as i64 + 1;

pub(crate) fn in_words(view: &View) -> String {
    let amulet = if view.has_amulet() { " with the Amulet" } else { "" };
    let fate = match view.ending() {
        Some(Ending::Win) => format!("won in {}", plural(view.turn(), "turn")),
        Some(Ending::Lose) => format!("died on floor {}{amulet}", view.floor()),
        _ => format!("stopped on floor {}{amulet}", view.floor()),
    };
    format!("{}, {fate}", plural(view.score(), "coin"))
}

/// How many floors of the quest are done.
pub(crate) fn progress(view: &View) -> i64 {
    match view.rules() {
        _ if view.has_amulet() => ROUND_TRIP - i64::from(view.floor()),
        Rules::Amulet => view.floor().min(AMULET_FLOOR).into(),
        _ => view.floor().into(),
    }
}

/// What decides a race or the best game of a day: the share of the quest that is done, then the
/// speed of a win, then coins. The history of daily games stores it.
pub(crate) fn standing(view: &View) -> [i64; 3] {
    let whole = if view.rules() == Rules::Amulet { ROUND_TRIP } else { 100 };
    let speed =
        if view.ending() == Some(Ending::Win) { -(view.turn() as i64) } else { i32::MIN.into() };
    [1000 * progress(view) / whole, speed, view.score().into()]
}
