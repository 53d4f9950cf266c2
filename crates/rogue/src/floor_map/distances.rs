//! Walking distances across a floor, monsters aside.

use super::FloorMap;
use crate::cell::{CELLS, Cell, CellArray};

/// The distance of a cell that cannot be walked to.
const UNREACHED: u16 = CELLS as u16;

/// The number of steps between one cell and every other. A walk may begin or end on stairs, but
/// not cross them.
#[derive(Clone, Debug)]
pub(crate) struct Distances(Box<CellArray<u16>>);

impl Distances {
    pub(crate) fn from(origin: Cell, floor_map: &FloorMap) -> Distances {
        let mut steps = Box::new(CellArray::filled(UNREACHED));
        let mut queue = Vec::with_capacity(CELLS);
        if origin.is_inner() {
            steps[origin] = 0;
            queue.push(origin);
        }
        let mut visited = 0;
        while let Some(&cell) = queue.get(visited) {
            visited += 1;
            for next in cell.neighbours() {
                if steps[next] == UNREACHED && !floor_map.is_wall(next) {
                    steps[next] = steps[cell] + 1;
                    if !floor_map.is_exit(next) {
                        queue.push(next);
                    }
                }
            }
        }
        Distances(steps)
    }

    /// The distance to `cell`, which is more than any walk if there is none.
    pub(crate) fn to(&self, cell: Cell) -> u32 {
        self.0[cell].into()
    }

    pub(crate) fn reached(&self) -> impl Iterator<Item = Cell> {
        (0..CELLS as u16).map(Cell).filter(|&cell| self.reach(cell))
    }

    pub(crate) fn reach(&self, cell: Cell) -> bool {
        self.0[cell] != UNREACHED
    }
}
