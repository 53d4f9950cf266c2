//! The cave as a board.

use quadrille_core::Pos;
use quadrille_rogue::{View, glyph};
use quadrille_screen::scene::{Board, Effect, Piece, Square};

/// Each glyph with its tile. The first two are the ground, and are numbered 1 and 2.
pub(crate) const TILES: [(u8, &str); 8] = [
    (glyph::WALL, "rock"),
    (glyph::GROUND, "ground"),
    (glyph::DOWN, "stairs-down"),
    (glyph::UP, "stairs-up"),
    (glyph::COIN, "coin"),
    (glyph::AMULET, "amulet"),
    (glyph::MONSTER, "monster"),
    (glyph::PLAYER, "hero"),
];
pub(crate) const ROCK: u16 = 1;
/// The ids of pieces that stand still are their squares' numbers, which are all below this.
/// A ghost's is just below it, and monsters' are above.
pub(crate) const HERO: u32 = 10_000;

pub(crate) fn distance(a: Pos, b: Pos) -> i16 {
    (a.x - b.x).abs() + (a.y - b.y).abs()
}

pub(crate) fn glyph_at(view: &View, at: Pos) -> u8 {
    let row = usize::try_from(at.y).ok().filter(|&y| y > 0).and_then(|y| view.rows().get(y));
    row.and_then(|row| row.get(usize::try_from(at.x).ok()?)).copied().unwrap_or(glyph::WALL)
}

/// The squares that show `wanted`.
pub(crate) fn find<'a>(view: &View<'a>, wanted: u8) -> impl Iterator<Item = Pos> + use<'a> {
    let rows = view.rows().iter().zip(0..).filter(move |(row, _)| row.contains(&wanted));
    rows.flat_map(move |(row, y)| {
        row.iter()
            .zip(0..)
            .filter(move |(cell, _)| **cell == wanted)
            .map(move |(_, x)| Pos::new(x, y))
    })
}

/// A board with whatever these rows of glyphs show.
fn from_glyphs<'a>(id: String, rows: impl ExactSizeIterator<Item = &'a [u8]> + Clone) -> Board {
    let width = rows.clone().next().map_or(0, <[u8]>::len);
    let mut board = Board::new(id, width as u16, rows.len() as u16, 1);
    board.tiles = TILES[..2].iter().map(|(_, name)| (*name).into()).collect();
    for ((cells, numbers), y) in rows.zip(board.layers[0].chunks_mut(width.max(1))).zip(0..) {
        // In two passes, since the first has no branch and most rows need no second.
        let is_rock = |cell: u8| cell == glyph::WALL || cell == b' ';
        let is_piece = |cell: u8| !is_rock(cell) && cell != glyph::GROUND;
        let mut has_piece = false;
        for (&cell, number) in cells.iter().zip(numbers) {
            *number = ROCK + u16::from(!is_rock(cell));
            has_piece |= is_piece(cell);
        }
        let cells = if has_piece { cells } else { &[] };
        for (x, cell) in cells.iter().enumerate().filter(|(_, cell)| is_piece(**cell)) {
            if let Some((_, name)) = TILES.iter().find(|(own, _)| own == cell) {
                let id = y as u32 * width as u32 + x as u32;
                board.pieces.push(Piece::new(id, *name, Square(x as i16, y)));
            }
        }
    }
    board
}

pub(crate) fn poster() -> Board {
    const ROWS: [&str; 11] = [
        "########################################",
        "#####......########.......######....####",
        "###....$.....######...###...###......###",
        "##............###..$...,##.......^....##",
        "##..<......###....^.....##............##",
        "#.........#####.....@.>...###.........##",
        "#....^.....######....$.^.#####....$..###",
        "##...........######.......###.......####",
        "###....####.....###................#####",
        "#############....######.........########",
        "########################################",
    ];
    let board = from_glyphs("poster".into(), ROWS.iter().map(|row| row.as_bytes()));
    Board { focus: Some(Square(20, 5)), ..board }
}

/// Follows the pieces from one turn to the next, since the picture does not tell monsters apart.
#[derive(Default)]
pub(crate) struct Tracker {
    floor: Option<u32>,
    monsters: Vec<(u32, Pos)>,
    monsters_seen: u32,
    /// The stairs of this floor, which the hero hides by standing on them.
    stairs: Vec<Piece>,
}

impl Tracker {
    pub(crate) fn board(&mut self, view: &View) -> Board {
        let mut board =
            from_glyphs(view.floor().to_string(), view.rows().iter().map(|row| &row[..]));
        let hero = Square::from(view.player());
        if self.floor.replace(view.floor()) != Some(view.floor()) {
            self.monsters.clear();
            let came_by = match view.events() {
                events if events.descended => Some("stairs-up"),
                events => events.climbed.then_some("stairs-down"),
            };
            let id = board.index(hero).unwrap_or(0) as u32;
            self.stairs = Vec::from_iter(came_by.map(|name| Piece::new(id, name, hero)));
        }
        let mut before = std::mem::take(&mut self.monsters);
        for piece in &mut board.pieces {
            match &*piece.tile {
                "monster" => piece.id = self.identify(piece.at.into(), &mut before),
                "hero" => {
                    piece.id = HERO;
                    piece.states.extend(view.has_amulet().then(|| "carrying".into()));
                }
                "stairs-up" | "stairs-down" if self.stairs.iter().all(|it| it.at != piece.at) => {
                    self.stairs.push(piece.clone());
                }
                _ => {}
            }
        }
        let hidden = self.stairs.iter().filter(|stairs| stairs.at == hero);
        board.pieces.splice(..0, hidden.cloned());
        // What moves lies over what does not.
        board.pieces.sort_by_key(|piece| piece.id >= HERO);
        Board { focus: Some(hero), effects: effects(view), ..board }
    }

    /// The id of the nearest of the monsters `before` that can have come to `at`, or a new one.
    fn identify(&mut self, at: Pos, before: &mut Vec<(u32, Pos)>) -> u32 {
        let near = (0..before.len()).filter(|&index| distance(before[index].1, at) <= 1);
        let id = match near.min_by_key(|&index| distance(before[index].1, at)) {
            Some(index) => before.swap_remove(index).0,
            None => {
                self.monsters_seen += 1;
                HERO + self.monsters_seen
            }
        };
        self.monsters.push((id, at));
        id
    }
}

fn effects(view: &View) -> Vec<Effect> {
    let (events, at) = (view.events(), view.player());
    let happenings = [
        (events.descended || events.climbed, "stairs", String::new()),
        (events.teleported, "teleport", String::new()),
        (events.blocked, "bump", String::new()),
        (events.coins > 0, "pickup", format!("+{}", events.coins)),
        (events.amulet_taken, "capture", String::new()),
        (events.healed, "heal", String::new()),
        (events.damage > 0, "hit", format!("-{}", events.damage)),
    ];
    let biter = || find(view, glyph::MONSTER).find(|&monster| distance(monster, at) == 1);
    let effect = |((_, kind, label), index): ((bool, &'static str, String), u32)| Effect {
        from: (kind == "hit").then(biter).flatten().map(Square::from),
        label,
        ..Effect::new((view.turn() as u32).wrapping_mul(8).wrapping_add(index), kind, at)
    };
    happenings.into_iter().zip(0..).filter(|((happened, ..), _)| *happened).map(effect).collect()
}
