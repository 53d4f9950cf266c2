//! A town or the whole outdoors as its designer drew it, with secrets shown and spots numbered.

use quadrille_core::Pos;
use quadrille_core::text::clean;
use quadrille_exile::model::{Scenario, Section};
use quadrille_screen::scene::{Board, Mark, Panel, Piece};

use super::board::{Builder, PLACE, TERRAIN};
use crate::tiles;

/// A town's board and its legend.
pub fn town(scenario: &Scenario, number: usize) -> (Board, Panel) {
    let town = &scenario.towns[number];
    let mut builder = Builder::new(scenario, (number, town), true, |at| town.map[at]);
    builder.add_spots(town.spots.iter().map(|spot| (spot.at, spot.node)));
    for item in &town.items {
        let name = scenario.items.get(item.item as usize).map_or("", |kind| &kind.name);
        builder.add_object(item.at, "item".into(), "Something to get".into());
        builder.board.set(super::board::OBJECTS, item.at, tiles::item(name));
    }
    for (creature, id) in town.creatures.iter().zip(0..) {
        let kind = scenario.monsters.get(usize::from(creature.monster));
        let name = clean(kind.map_or("", |kind| kind.name.trim()));
        let tile = tiles::creature(scenario, creature.monster, &name);
        builder.add_creature(Piece::new(id, tile, creature.at), &name, creature.hostile);
    }
    builder.finish()
}

/// The outdoor sections side by side, each in a cell as large as the largest.
pub struct World<'a> {
    scenario: &'a Scenario,
    cell: Pos,
}

impl<'a> World<'a> {
    pub fn new(scenario: &'a Scenario) -> World<'a> {
        let most = |side: fn(&Section) -> i16| scenario.sections.iter().map(side).fold(1, i16::max);
        World { scenario, cell: Pos::new(most(|it| it.map.width()), most(|it| it.map.height())) }
    }

    /// Where a square of the section with this index is on the board.
    pub fn to_board(&self, section: u8, at: Pos) -> Pos {
        let place = self.scenario.sections.get(usize::from(section)).map(|it| it.at);
        let place = place.unwrap_or_default();
        at.offset(place.x.saturating_mul(self.cell.x), place.y.saturating_mul(self.cell.y))
    }

    /// The index of the section that has a square of the board, and that square within it.
    pub fn to_section(&self, at: Pos) -> Option<(u8, Pos)> {
        let place = Pos::new(at.x.div_euclid(self.cell.x), at.y.div_euclid(self.cell.y));
        let (index, _) = (0..=u8::MAX).zip(&self.scenario.sections).find(|it| it.1.at == place)?;
        Some((index, Pos::new(at.x.rem_euclid(self.cell.x), at.y.rem_euclid(self.cell.y))))
    }

    /// The board and its legend.
    pub fn board(&self) -> (Board, Panel) {
        let scenario = self.scenario;
        let sections = || (0..=u8::MAX).zip(&scenario.sections);
        let corners = sections().map(|(index, _)| self.to_board(index, self.cell));
        let size = corners.fold(self.cell, |a, b| Pos::new(a.x.max(b.x), a.y.max(b.y)));
        let board = Board::new("outdoors", size.x as u16, size.y as u16, 1);
        let mut squares = vec![None; board.layers[TERRAIN].len()];
        for (index, section) in sections() {
            for at in section.map.positions() {
                if let Some(place) = board.index(self.to_board(index, at)) {
                    squares[place] = Some(section.map[at]);
                }
            }
        }
        let tile = |terrain| tiles::outdoors(scenario, terrain, true);
        let mut builder = Builder::fill(board, scenario, squares.into_iter(), tile);
        for (index, section) in sections() {
            let spots = section.spots.iter().filter(|it| section.map.get(it.at).is_some());
            builder.add_spots(spots.map(|it| (self.to_board(index, it.at), it.node)));
            let mut named = Vec::new();
            for &(at, number) in &section.entrances {
                let town = scenario.towns.get(number as usize).filter(|_| !named.contains(&number));
                if let Some(town) = town.filter(|_| section.map.get(at).is_some()) {
                    let mark = Mark::new(PLACE, [self.to_board(index, at)]);
                    builder
                        .board
                        .marks
                        .push(Mark { label: clean(town.name.trim()).into(), ..mark });
                    named.push(number);
                }
            }
        }
        builder.finish()
    }
}
