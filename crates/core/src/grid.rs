//! Squares, the eight directions and rectangular grids. `x` runs east and `y` south.

use std::fmt::{self, Display};
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Invalid;

/// A square. Its text form is `x,y` and its JSON form `[x, y]`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(from = "(i16, i16)", into = "(i16, i16)")]
pub struct Pos {
    /// The column, from 0.
    pub x: i16,
    /// The row, from 0.
    pub y: i16,
}

impl Pos {
    /// The square at `(x, y)`.
    #[inline]
    pub const fn new(x: i16, y: i16) -> Pos {
        Pos { x, y }
    }

    /// The square `dx` to the east and `dy` to the south, stopping at the limits of `i16`.
    #[inline]
    pub const fn offset(self, dx: i16, dy: i16) -> Pos {
        Pos::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    /// The neighbour in direction `dir`.
    #[inline]
    pub const fn step(self, dir: Dir) -> Pos {
        let (dx, dy) = dir.delta();
        self.offset(dx, dy)
    }

    /// The number of king's moves to `other`.
    #[inline]
    pub fn distance(self, other: Pos) -> u16 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

impl From<(i16, i16)> for Pos {
    fn from((x, y): (i16, i16)) -> Pos {
        Pos { x, y }
    }
}

impl From<Pos> for (i16, i16) {
    fn from(pos: Pos) -> (i16, i16) {
        (pos.x, pos.y)
    }
}

impl Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Pos {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Pos, Invalid> {
        let bare = text.trim().trim_start_matches('(').trim_end_matches(')');
        bare.split_once(',')
            .and_then(|(x, y)| Some(Pos::new(x.trim().parse().ok()?, y.trim().parse().ok()?)))
            .ok_or_else(|| {
                Invalid::new(format!("{} is not a square: write X,Y", crate::text::quote(text)))
            })
    }
}

/// One of the eight directions. Its text form is `N`, `NE` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Dir {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

impl Dir {
    /// All eight, clockwise from north. `dir as usize` is the position in this list.
    pub const ALL: [Dir; 8] = [Dir::N, Dir::NE, Dir::E, Dir::SE, Dir::S, Dir::SW, Dir::W, Dir::NW];

    /// The change in `(x, y)` of one step.
    #[inline]
    pub const fn delta(self) -> (i16, i16) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    /// The direction whose step has the signs of `(dx, dy)`, unless both are 0.
    pub fn towards(dx: i16, dy: i16) -> Option<Dir> {
        Dir::ALL.into_iter().find(|dir| dir.delta() == (dx.signum(), dy.signum()))
    }

    /// This direction after `eighths` of a turn clockwise; negative turns the other way.
    #[inline]
    pub const fn turned(self, eighths: i8) -> Dir {
        Dir::ALL[((self as i8).wrapping_add(eighths) & 7) as usize]
    }

    /// The text form.
    pub const fn name(self) -> &'static str {
        ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][self as usize]
    }
}

impl Display for Dir {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Dir {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Dir, Invalid> {
        Dir::ALL.into_iter().find(|dir| dir.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
            Invalid::new(format!(
                "{} is not a direction: use N, NE, E, SE, S, SW, W or NW",
                crate::text::quote(text)
            ))
        })
    }
}

/// A rectangle of cells with `(0, 0)` at the top left. Indexing off it panics; [`get`](Grid::get)
/// does not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: i16,
    height: i16,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid filled with `cell`. A negative side counts as 0.
    pub fn new(width: i16, height: i16, cell: T) -> Grid<T>
    where
        T: Clone,
    {
        let (width, height) = (width.max(0), height.max(0));
        Grid { width, height, cells: vec![cell; width as usize * height as usize] }
    }

    /// A grid from its cells in reading order, unless their number is wrong.
    pub fn from_cells(width: i16, height: i16, cells: Vec<T>) -> Option<Grid<T>> {
        let area = usize::try_from(width).ok()? * usize::try_from(height).ok()?;
        (cells.len() == area).then_some(Grid { width, height, cells })
    }

    /// The number of columns.
    pub fn width(&self) -> i16 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> i16 {
        self.height
    }

    /// Where `pos` comes in reading order, if it is on the grid.
    #[inline]
    pub fn index_of(&self, pos: Pos) -> Option<usize> {
        let inside = (0..self.width).contains(&pos.x) && (0..self.height).contains(&pos.y);
        inside.then(|| pos.y as usize * self.width as usize + pos.x as usize)
    }

    /// The cell at `pos`, if it is on the grid.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.cells.get(self.index_of(pos)?)
    }

    /// The cell at `pos` for changing, if it is on the grid.
    #[inline]
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        let index = self.index_of(pos)?;
        self.cells.get_mut(index)
    }

    /// The cells in reading order.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// The cells in reading order, for changing.
    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// Every square in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<T> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, pos: Pos) -> &T {
        self.get(pos).expect("square is on the grid")
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        self.get_mut(pos).expect("square is on the grid")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directions_agree_with_their_steps_and_text() {
        for dir in Dir::ALL {
            let (dx, dy) = dir.delta();
            assert_eq!(Dir::towards(dx * 5, dy * 3), Some(dir));
            assert_eq!(dir.turned(4).delta(), (-dx, -dy));
            assert_eq!(dir.turned(-2).turned(2), dir);
            assert_eq!(dir.name().to_lowercase().parse(), Ok(dir));
        }
        assert_eq!(Dir::towards(0, 0), None);
    }

    #[test]
    fn squares_parse_as_people_write_them() {
        assert_eq!("(3, -6)".parse(), Ok(Pos::new(3, -6)));
        assert!("3".parse::<Pos>().is_err());
    }

    #[test]
    fn a_grid_has_edges() {
        let grid = Grid::from_cells(3, 2, (0..6).collect()).unwrap();
        assert_eq!(grid[Pos::new(1, 1)], 4);
        assert_eq!(grid.get(Pos::new(3, 0)), None);
        assert_eq!(grid.get(Pos::new(-1, 1)), None);
        assert_eq!(grid.positions().map(|pos| grid[pos]).collect::<Vec<_>>(), grid.cells());
        assert_eq!(Grid::from_cells(3, 2, vec![0; 5]), None);
    }
}
