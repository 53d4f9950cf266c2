//! What killed the player, in words.

use quadrille_core::text::{capital, plural};
use quadrille_rogue::{FatalTurn, View, glyph};

use crate::words::way;

pub(crate) fn describe(turn: &FatalTurn, view: &View) -> String {
    let (events, here) = (view.events(), view.player());
    let biters = turn.biters.iter().map(|&(at, count, shown)| {
        let side = match (at.x - here.x, at.y - here.y) {
            (-1, _) => "on your left",
            (1, _) => "on your right",
            (_, -1) => "above you",
            _ => "below you",
        };
        let cover = match shown {
            glyph::MONSTER => "",
            glyph::COIN => ", hidden under a coin,",
            glyph::PLAYER => ", on the square that you had just left,",
            _ => ", hidden by the stairs,",
        };
        match count {
            1 => format!("a monster {side}{cover}"),
            _ => format!("a pile of {count} monsters {side}{cover}"),
        }
    });
    let mut who = biters.collect::<Vec<_>>().join(" and ");
    if who.is_empty() {
        who = "whatever waited beside the stairs".into();
    }
    let when = if events.teleported { " as you landed" } else { "" };
    let escapes: Vec<&str> = turn.escapes.iter().map(|&action| way(action)).collect();
    let lesson = match escapes.len() {
        0 => "You were cornered: every move met a bite.".into(),
        _ => format!("Safe instead: {}.", escapes.join(", ")),
    };
    let (who, left) = (capital(&who), plural(turn.hp, "hit point"));
    format!("{who} bit for {}{when}, and you had {left}. {lesson}", events.damage)
}
