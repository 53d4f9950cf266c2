//! The 80x24 grid: its cells and the four ways between them.

use std::ops::{Index, IndexMut, RangeInclusive};

use quadrille_core::Pos;

use crate::Action;

/// The picture's columns.
pub const WIDTH: usize = 80;
/// The picture's rows, counting the HUD's.
pub const HEIGHT: usize = 24;
pub(crate) const CELLS: usize = WIDTH * HEIGHT;
/// The rows that can hold ground.
pub(crate) const INNER_ROWS: RangeInclusive<usize> = 2..=HEIGHT - 2;
/// The columns that can hold ground.
pub(crate) const INNER_COLUMNS: RangeInclusive<usize> = 1..=WIDTH - 2;

/// A direction of travel, in the order in which a wandering monster's random draw picks one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Left,
    Down,
    Right,
}

impl Direction {
    pub(crate) const ALL: [Direction; 4] =
        [Direction::Up, Direction::Left, Direction::Down, Direction::Right];
}

/// A square by its number in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell(pub(crate) u16);

impl Cell {
    /// The HUD's first cell. Nothing is drawn there and the player cannot reach it, so it serves
    /// as the place of whatever a floor lacks.
    pub(crate) const NOWHERE: Cell = Cell(0);

    #[inline]
    pub(crate) const fn at(row: usize, column: usize) -> Cell {
        Cell((row * WIDTH + column) as u16)
    }

    #[inline]
    pub(crate) const fn row(self) -> usize {
        self.0 as usize / WIDTH
    }

    #[inline]
    pub(crate) const fn column(self) -> usize {
        self.0 as usize % WIDTH
    }

    /// The next cell by number, which at the side of the grid is on another row.
    #[inline]
    pub(crate) const fn step(self, direction: Direction) -> Cell {
        Cell(self.0.wrapping_add_signed([-(WIDTH as i16), -1, WIDTH as i16, 1][direction as usize]))
    }

    /// Where an action that is a step leads, rock aside. Any other stays here.
    #[inline]
    pub(crate) fn after(self, action: Action) -> Cell {
        action.direction().map_or(self, |direction| self.step(direction))
    }

    #[inline]
    pub(crate) fn neighbours(self) -> [Cell; 4] {
        Direction::ALL.map(|direction| self.step(direction))
    }

    /// Whether the cell is inside the rock that surrounds every cave.
    pub(crate) fn is_inner(self) -> bool {
        INNER_ROWS.contains(&self.row()) && INNER_COLUMNS.contains(&self.column())
    }

    /// The cell at `pos`, if it is [inner](Cell::is_inner).
    pub(crate) fn inner(pos: Pos) -> Option<Cell> {
        let (row, column) = (pos.y as usize, pos.x as usize);
        (INNER_ROWS.contains(&row) && INNER_COLUMNS.contains(&column))
            .then(|| Cell::at(row, column))
    }

    pub(crate) const fn pos(self) -> Pos {
        Pos::new(self.column() as i16, self.row() as i16)
    }
}

/// A value for every cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CellArray<T>(pub(crate) [T; CELLS]);

impl<T: Copy> CellArray<T> {
    pub(crate) const fn filled(value: T) -> CellArray<T> {
        CellArray([value; CELLS])
    }
}

impl<T> Index<Cell> for CellArray<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.0[usize::from(cell.0)]
    }
}

impl<T> IndexMut<Cell> for CellArray<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[usize::from(cell.0)]
    }
}
