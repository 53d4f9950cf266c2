//! The 80x24 grid: its cells and the four ways between them.

use std::ops::{Index, IndexMut, RangeInclusive};

use quadrille_core::Pos;

/// The picture's columns.
pub const WIDTH: usize = 80;
/// The picture's rows, counting the HUD's.
pub const HEIGHT: usize = 24;
pub(crate) const CELLS: usize = WIDTH * HEIGHT;
/// The rows that can hold ground.
pub(crate) const INNER_ROWS: RangeInclusive<usize> = 2..=HEIGHT - 2;
/// The columns that can hold ground.
pub(crate) const INNER_COLUMNS: RangeInclusive<usize> = 1..=WIDTH - 2;

/// A direction of travel, numbered as a wandering monster draws it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Up,
    Left,
    Down,
    Right,
}

impl Way {
    pub(crate) const ALL: [Way; 4] = [Way::Up, Way::Left, Way::Down, Way::Right];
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
    pub(crate) const fn step(self, way: Way) -> Cell {
        Cell(self.0.wrapping_add_signed([-(WIDTH as i16), -1, WIDTH as i16, 1][way as usize]))
    }

    #[inline]
    pub(crate) fn neighbours(self) -> [Cell; 4] {
        Way::ALL.map(|way| self.step(way))
    }

    /// Whether the cell is inside the rock that surrounds every cave.
    pub(crate) fn is_inner(self) -> bool {
        INNER_ROWS.contains(&self.row()) && INNER_COLUMNS.contains(&self.column())
    }

    pub(crate) const fn pos(self) -> Pos {
        Pos::new(self.column() as i16, self.row() as i16)
    }
}

/// A value for every cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sheet<T>(pub(crate) [T; CELLS]);

impl<T: Copy> Sheet<T> {
    pub(crate) const fn filled(value: T) -> Sheet<T> {
        Sheet([value; CELLS])
    }
}

impl<T> Index<Cell> for Sheet<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.0[usize::from(cell.0)]
    }
}

impl<T> IndexMut<Cell> for Sheet<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[usize::from(cell.0)]
    }
}
