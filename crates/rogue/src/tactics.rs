//! What the screen foretells of the next turn.

use quadrille_core::Pos;

use crate::cell::Cell;
use crate::floor_map::{FloorMap, Screen};
use crate::monster::Bearing;
use crate::{Action, View, glyph};

/// What a careful player knows from this floor's screens so far, and from counting turns.
///
/// A monster bites from where it stands before it steps, so the squares beside it are known to be
/// bitten. Only one that is hidden, or one on the next floor, can bite without warning.
#[derive(Clone, Debug)]
pub struct Tactics {
    pub(crate) map: FloorMap,
    turn: u64,
    /// The monsters that were last seen going under a coin, stairs or the player.
    hidden: Vec<Cell>,
}

impl Tactics {
    /// What one screen tells.
    pub fn new(view: &View) -> Tactics {
        let map = FloorMap::new(&Screen::of(view), view.turn().is_multiple_of(2));
        Tactics { map, turn: view.turn(), hidden: Vec::new() }
    }

    /// Takes in the next screen. Any other screen starts afresh.
    pub fn update(&mut self, view: &View) {
        let screen = Screen::of(view);
        if view.turn() != self.turn.wrapping_add(1) || !self.map.is_of(&screen) {
            return *self = Tactics::new(view);
        }
        self.map.update(&screen);
        (self.turn, self.map.monsters_due) = (view.turn(), view.turn().is_multiple_of(2));
        self.hidden.clone_from(&self.map.monsters);
        self.hidden.retain(|&monster| screen.at(monster) != glyph::MONSTER);
    }

    /// Whether the monsters step in the next turn. They bite in every turn.
    pub fn monsters_move(&self) -> bool {
        self.map.monsters_due
    }

    /// Where monsters are thought to be hidden.
    pub fn hidden_monsters(&self) -> impl Iterator<Item = Pos> {
        self.hidden.iter().map(|monster| monster.pos())
    }

    /// The squares on which the next turn would end in a bite, from the monsters that give chase.
    pub fn bite_squares(&self) -> Vec<Pos> {
        let chasing = |monster: &&Cell| Bearing::new(**monster, self.map.player).chase().is_some();
        let beside = self.map.monsters.iter().filter(chasing).flat_map(|it| it.neighbours());
        let mut squares = Vec::new();
        for cell in beside.filter(|&cell| self.is_open(cell) && !self.changes_floor(cell)) {
            if !squares.contains(&cell.pos()) {
                squares.push(cell.pos());
            }
        }
        squares
    }

    /// Whether a step or a wait would end in a bite.
    pub fn foretells_bite(&self, action: Action) -> bool {
        let next = self.map.player.after(action);
        let end = if self.is_open(next) { next } else { self.map.player };
        action != Action::Teleport && !self.changes_floor(end) && is_beside(&self.map.monsters, end)
    }

    /// Whether the player can end the next turn on `cell`, given a way there.
    fn is_open(&self, cell: Cell) -> bool {
        let shows_monster = self.map.monsters.contains(&cell) && !self.hidden.contains(&cell);
        cell == self.map.player || !self.map.is_wall(cell) && !shows_monster
    }

    fn changes_floor(&self, end: Cell) -> bool {
        self.map.changes_floor(self.map.player, end)
    }
}

/// Whether one of `monsters` would bite a player who ended a turn on `cell`.
pub(crate) fn is_beside(monsters: &[Cell], cell: Cell) -> bool {
    cell.neighbours().iter().any(|beside| monsters.contains(beside))
}
