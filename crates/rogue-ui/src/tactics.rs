//! Showing where the player would be bitten, and whether the monsters move next turn.

use quadrille_core::Invalid;
use quadrille_driver::json_store::{self, JsonFile};
use quadrille_rogue::{Action, Rules, Tactics};
use quadrille_screen::page::Cx;
use quadrille_screen::scene::{Board, Fact, Mark, Text, Tone};
use quadrille_screen::{Command, Medium, Scene};
use serde::{Deserialize, Serialize};

use crate::scene::add_fact;
use crate::words::way;

pub(crate) const KEY: char = 'v';

/// Whether the player has turned the tactics on or off, under each rule set.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Preferences {
    amulet_tactics: Option<bool>,
    classic_tactics: Option<bool>,
}

impl JsonFile for Preferences {
    const FILE: &'static str = "rogue.json";
}

impl Preferences {
    fn under(&mut self, rules: Rules) -> &mut Option<bool> {
        if rules == Rules::Classic { &mut self.classic_tactics } else { &mut self.amulet_tactics }
    }
}

/// Whether a game opens with the tactics shown. A script gets the plain picture.
pub(crate) fn are_wanted(rules: Rules, cx: &Cx) -> bool {
    let mut preferences: Preferences = json_store::load(cx.storage()).unwrap_or_default();
    !cx.scripted && preferences.under(rules).unwrap_or(rules == Rules::Amulet)
}

pub(crate) fn remember(rules: Rules, shown: bool, cx: &Cx) -> Result<(), Invalid> {
    let change = |preferences: &mut Preferences| *preferences.under(rules) = Some(shown);
    json_store::update(cx.storage(), change).map(drop)
}

pub(crate) fn command(shown: bool, medium: Medium) -> Command {
    let label = medium.pick("tactics", if shown { "hide tactics" } else { "show tactics" });
    Command::char(KEY, label).icon("eye").rare()
}

/// Marks the squares that are bitten, and those that hide a monster.
pub(crate) fn mark(tactics: &Tactics, board: &mut Board) {
    board.marks.push(Mark::new("danger", tactics.bite_squares()));
    board.marks.push(Mark::new("target", tactics.hidden_monsters()));
}

/// While turns go by too fast to read, the monsters' rhythm would only flicker, and is left out.
pub(crate) fn show(tactics: &Tactics, is_hurried: bool, scene: &mut Scene) {
    let board = &mut scene.boards[0];
    mark(tactics, board);
    let rhythm = match tactics.monsters_move() {
        _ if is_hurried => Text::toned("move every other turn", Tone::Dim),
        true => Text::toned("move next turn", Tone::Bad),
        false => {
            let monsters = board.pieces.iter_mut().filter(|piece| piece.tile == "monster");
            monsters.for_each(|monster| monster.states.push("still".into()));
            Text::toned("stay still next turn", Tone::Good)
        }
    };
    let turns = [Action::Up, Action::Left, Action::Down, Action::Right, Action::Wait];
    let bitten = turns.into_iter().filter(|&action| tactics.foretells_bite(action));
    let bitten: Vec<&str> = bitten.map(way).collect();
    if !bitten.is_empty() {
        scene.nearby = format!("A bite awaits: {}. {}", bitten.join(", "), scene.nearby);
    }
    add_fact(scene, Fact::new("Monsters", rhythm));
}
