//! A computer player that sees only the screen.

use std::collections::VecDeque;

use quadrille_core::Player;

use crate::cell::{Cell, Sheet, Way};
use crate::{Action, Rogue, TELEPORT_COST, View, glyph};

/// Plays from the picture and the HUD alone.
#[derive(Clone, Debug, Default)]
pub struct Autopilot {
    turns_without_route: u32,
}

impl Autopilot {
    /// Whether it has given up hope of getting any further.
    pub fn is_stuck(&self) -> bool {
        self.turns_without_route > 50
    }
}

impl Player<Rogue> for Autopilot {
    fn choose(&mut self, view: &View<'_>) -> Action {
        let glyphs = view.rows().as_flattened();
        let player = Cell::at(view.player().y as usize, view.player().x as usize);
        let goal = match glyphs.contains(&glyph::AMULET) {
            true => glyph::AMULET,
            false if view.has_amulet() => glyph::UP,
            false => glyph::DOWN,
        };
        let mut seen = Sheet::filled(false);
        let mut queue: VecDeque<_> = Way::ALL.map(|way| (player.step(way), way)).into();
        while let Some((cell, first)) = queue.pop_front() {
            let shown = glyphs[usize::from(cell.0)];
            if shown == goal {
                self.turns_without_route = 0;
                return Action::step(first);
            }
            if matches!(shown, glyph::GROUND | glyph::COIN) && !seen[cell] {
                seen[cell] = true;
                queue.extend(cell.neighbours().map(|next| (next, first)));
            }
        }
        self.turns_without_route += 1;
        if view.sealed() || view.score() >= TELEPORT_COST { Action::Teleport } else { Action::Wait }
    }
}
