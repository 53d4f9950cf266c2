//! A map of squares, with pieces and marks on it.

use quadrille_core::{Dir, Pos};
use serde::{Deserialize, Serialize};

use super::{Name, Text, Tone};

/// A column and a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Square(pub i16, pub i16);

impl From<Pos> for Square {
    fn from(pos: Pos) -> Square {
        Square(pos.x, pos.y)
    }
}

impl From<Square> for Pos {
    fn from(Square(x, y): Square) -> Pos {
        Pos::new(x, y)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Board {
    /// Changes with the place that is shown, such as a floor or a town. Nothing is animated from
    /// one id to another, and the camera starts afresh.
    pub id: String,
    pub caption: Text,
    pub width: u16,
    pub height: u16,
    /// Whether the edges join, both ways.
    pub wraps: bool,
    /// The names of the tiles that the layers use.
    pub tiles: Vec<Name>,
    /// From the ground up, each row by row: 0 for nothing, or else one more than an index in
    /// `tiles`.
    pub layers: Vec<Vec<u16>>,
    /// Later ones lie over earlier ones.
    pub pieces: Vec<Piece>,
    pub marks: Vec<Mark>,
    /// The latest few things worth a flash or a sound.
    pub effects: Vec<Effect>,
    /// The square to keep in sight.
    pub focus: Option<Square>,
    /// Whether to show all of it at once.
    pub whole: bool,
    /// Whether a click or tap on a square means anything.
    pub takes_taps: bool,
    /// Whether one finger or the mouse paints on it. Each square that it passes arrives as the
    /// command `stroke`, with its column, its row, and 1 if the stroke begins there.
    pub takes_strokes: bool,
    /// Milliseconds that a piece may take over a move, or 0 for the host's usual.
    pub pace: u16,
}

impl Board {
    /// A board with this many empty layers.
    pub fn new(id: impl Into<String>, width: u16, height: u16, layers: usize) -> Board {
        let layers = vec![vec![0; usize::from(width) * usize::from(height)]; layers];
        Board { id: id.into(), width, height, layers, ..Board::default() }
    }

    /// The number that a layer holds for the tile called `name`.
    pub fn number(&mut self, name: impl Into<Name>) -> u16 {
        let name = name.into();
        let index = self.tiles.iter().position(|known| *known == name).unwrap_or_else(|| {
            self.tiles.push(name);
            self.tiles.len() - 1
        });
        index as u16 + 1
    }

    /// Where a square is in a layer, if it is on the board.
    #[inline]
    pub fn index(&self, at: impl Into<Square>) -> Option<usize> {
        let Square(x, y) = at.into();
        let (x, y) = (u16::try_from(x).ok()?, u16::try_from(y).ok()?);
        (x < self.width && y < self.height)
            .then(|| usize::from(y) * usize::from(self.width) + usize::from(x))
    }

    /// Puts a tile on a square. To fill a large layer, look its [numbers](Board::number) up first.
    pub fn set(&mut self, layer: usize, at: impl Into<Square>, name: impl Into<Name>) {
        if let Some(index) = self.index(at) {
            self.layers[layer][index] = self.number(name);
        }
    }

    /// The name of the tile on a square, if there is one.
    pub fn tile(&self, layer: usize, at: impl Into<Square>) -> Option<&str> {
        let number = *self.layers.get(layer)?.get(self.index(at)?)?;
        self.tiles.get(usize::from(number).checked_sub(1)?).map(|name| &**name)
    }
}

/// Something that moves. A host animates the difference between two scenes.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Piece {
    /// The same for as long as it is the same thing.
    pub id: u32,
    pub tile: Name,
    pub at: Square,
    /// Eighths of a turn clockwise from north.
    pub facing: Option<u8>,
    /// The seat that owns it, from 1; or 0.
    pub side: u8,
    /// A character or two in its corner, such as a count of cargo.
    pub badge: String,
    /// Words that its game's tiles understand, such as `ghost`, `idle` or `selected`.
    pub states: Vec<Name>,
}

impl Piece {
    pub fn new(id: u32, tile: impl Into<Name>, at: impl Into<Square>) -> Piece {
        Piece { id, tile: tile.into(), at: at.into(), ..Piece::default() }
    }

    pub fn facing(self, dir: Dir) -> Piece {
        Piece { facing: Dir::ALL.iter().position(|&it| it == dir).map(|it| it as u8), ..self }
    }

    pub fn is(&self, state: &str) -> bool {
        self.states.iter().any(|it| it == state)
    }
}

/// Something drawn over squares.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Mark {
    /// Every host knows `cursor`, `route` (a line through the squares in order), `goal`, `range`
    /// (an area), `target`, `danger` and `name` (only a label, under its square). A game's tiles
    /// may add others.
    pub kind: Name,
    pub squares: Vec<Square>,
    /// Written on the last square, such as the odds.
    pub label: String,
    pub tone: Tone,
}

impl Mark {
    pub fn new<S: Into<Square>>(
        kind: impl Into<Name>,
        squares: impl IntoIterator<Item = S>,
    ) -> Mark {
        let squares = squares.into_iter().map(Into::into).collect();
        Mark { kind: kind.into(), squares, ..Mark::default() }
    }
}

/// A brief animation with its sound. A host plays those that the board's last scene lacked.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Effect {
    /// Tells it from every other on this board.
    pub id: u32,
    /// Every host knows `hit`, `miss`, `destroy`, `capture`, `pickup`, `build`, `heal`, `teleport`,
    /// `stairs`, `bump` and `crash`.
    pub kind: Name,
    pub at: Square,
    /// Where a blow came from.
    pub from: Option<Square>,
    /// Floats up from the square, such as `-2`.
    pub label: String,
}

impl Effect {
    pub fn new(id: u32, kind: impl Into<Name>, at: impl Into<Square>) -> Effect {
        Effect { id, kind: kind.into(), at: at.into(), ..Effect::default() }
    }
}
