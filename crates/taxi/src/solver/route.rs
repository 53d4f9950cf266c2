//! A route written out row by row, for when a search finds nothing shorter.

use crate::solve::Search;
use crate::{Cell, Command, Kit, Level, List, Program, Row, Rules};

/// A long program for a single map: it drives to the nearest passenger again and again, and
/// carries on in the next list when one is full. It is something to show when a search fails.
pub(super) fn written_out(maps: &[Level], kit: Kit) -> Option<Program> {
    let [map] = maps else { return None };
    let room = Program::MAX_ROWS * kit.lists().len();
    let (mut world, mut cab, mut rows) = (map.world.clone(), map.cab(), Vec::new());
    for _ in map.passengers() {
        let leg = Search::new(&world, cab, Rules::Standard).shortest_within(room)?;
        for &row in leg.program.rows(List::Main) {
            (0..row.count()).for_each(|_| _ = cab.step(row.command(), &world, Rules::Standard));
            match rows.last_mut() {
                Some(last) if can_join(*last, row) => {
                    *last = row.with_count(last.count() + row.count())
                }
                _ => rows.push(row),
            }
        }
        world[cab.cell_index] = Cell::Road;
        if rows.len() > room {
            return None;
        }
    }
    let mut program = Program::default();
    for (list, next) in program.lists.iter_mut().zip([Command::CallA, Command::CallB]) {
        let rest = if rows.len() > Program::MAX_ROWS {
            rows.split_off(Program::MAX_ROWS - 1)
        } else {
            Vec::new()
        };
        *list = std::mem::replace(&mut rows, rest);
        list.extend((!rows.is_empty()).then(|| Row::new(next, 1)));
    }
    let fits = rows.len() <= Program::MAX_ROWS;
    program.lists[2] = rows;
    (fits && kit.check_program(&program).is_ok()).then_some(program)
}

fn can_join(first: Row, second: Row) -> bool {
    first.command() == second.command() && first.count() + second.count() <= Row::MAX_COUNT
}
