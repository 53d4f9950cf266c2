//! The exact solver: a search over the taxi's cell and heading, one row of the program at a time.
//!
//! Under `classic` a sliding taxi leaves road behind it, which the search ignores. That loses no
//! best program: one that drives back onto such road could have turned there on its first visit,
//! in no more rows and fewer steps.
//!
//! Hints are part of a saved game, so which of several best programs is found must not change.

use serde::Serialize;

use crate::world::{Cab, CellIndex, World};
use crate::{Action, Cell, Command, Ending, Level, List, Place, Program, Row, Rules};

/// A winning program and its measure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Optimum {
    /// Its number of rows.
    pub rows: usize,
    /// Its steps up to the pickup.
    pub steps: u32,
    /// One of the programs that have this measure.
    pub program: Program,
}

impl Level {
    /// The winning program with the fewest rows and, among those, the fewest steps, or `None` if
    /// nine rows are not enough. It uses no routines or guards.
    pub fn solve(&self, rules: Rules) -> Option<Optimum> {
        Search::new(&self.world, self.cab(), rules).shortest()
    }

    /// The next step from `program` towards an optimum: the first row that no optimum shares with
    /// it, put right, or else to run it. It is `None` if the level cannot be won.
    pub(crate) fn hint(&self, program: &Program, rules: Rules) -> Option<Action> {
        let best = self.solve(rules)?;
        let rows = program.rows(List::Main);
        let start = |length: usize| Some(Program::plain(rows.get(..length)?.to_vec()));
        let wins = |start: Program| {
            let run = self.run(&start, rules);
            run.won() && run.steps == best.steps
        };
        if start(best.rows).is_some_and(wins) {
            return Some(Action::Run);
        }
        (0..best.rows).rev().find_map(|kept| {
            let run = self.run(&start(kept)?, rules);
            let cab = run.frames.last().map_or(self.cab(), |frame| Cab::of(frame.taxi));
            if run.outcome != Ending::OutOfProgram {
                return None;
            }
            let rest = Search::new(&self.world, cab, rules).shortest()?;
            let is_best = (kept + rest.rows, run.steps + rest.steps) == (best.rows, best.steps);
            let next = rest.program.row(Place::default())?;
            is_best.then_some(Action::Set(Place::new(List::Main, kept), next))
        })
    }
}

/// The fewest rows and the fewest steps that reach a cell within nine rows, perhaps by different
/// programs.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    pub(crate) rows: u8,
    pub(crate) steps: u8,
}

/// A program, as its last row and the route that it extends.
#[derive(Clone, Copy)]
struct Route {
    cab: Cab,
    rows: u8,
    steps: u8,
    command: Command,
    count: u8,
    parent: u32,
}

/// Keeps a route only if it takes fewer steps than every other to its cell and heading that has
/// no more rows.
pub(crate) struct Search<'a> {
    world: &'a World,
    rules: Rules,
    /// In order of rows.
    routes: Vec<Route>,
    /// Where the routes with the most rows begin.
    newest: usize,
    fewest_steps: [u8; Cab::COUNT],
}

impl<'a> Search<'a> {
    pub(crate) fn new(world: &'a World, cab: Cab, rules: Rules) -> Search<'a> {
        let mut fewest_steps = [u8::MAX; Cab::COUNT];
        fewest_steps[cab.index()] = 0;
        let mut routes = Vec::with_capacity(1024);
        routes.push(Route { cab, rows: 0, steps: 0, command: Command::Wait, count: 0, parent: 0 });
        Search { world, rules, routes, newest: 0, fewest_steps }
    }

    /// The win with the fewest rows, then the fewest steps.
    pub(crate) fn shortest(self) -> Option<Optimum> {
        self.shortest_within(Program::MAX_ROWS)
    }

    /// The same among wins of up to 27 rows, which are all put in the main list.
    pub(crate) fn shortest_within(mut self, rows: usize) -> Option<Optimum> {
        for _ in 0..rows {
            let open = self.add_drives();
            if let Some(win) = self.quickest_from(self.newest) {
                return Some(win);
            }
            self.add_turns(&open);
        }
        None
    }

    /// The win with the fewest steps, then the fewest rows.
    pub(crate) fn quickest(mut self) -> Option<Optimum> {
        (0..Program::MAX_ROWS).for_each(|_| self.add_row());
        self.quickest_from(0)
    }

    /// The cost of reaching each cell, by [`CellIndex::index`].
    pub(crate) fn cell_costs(mut self) -> Vec<Option<Cost>> {
        (0..Program::MAX_ROWS).for_each(|_| self.add_row());
        let mut needs = vec![None; CellIndex::COUNT];
        for &Route { cab, rows, steps, .. } in &self.routes {
            let need = needs[cab.cell_index.index()].get_or_insert(Cost { rows, steps });
            need.steps = need.steps.min(steps);
        }
        needs
    }

    fn has_won(&self, route: &Route) -> bool {
        self.world[route.cab.cell_index] == Cell::Passenger
    }

    fn add_row(&mut self) {
        let open = self.add_drives();
        self.add_turns(&open);
    }

    /// Begins the next row with its drives, and gives the routes that it extends.
    fn add_drives(&mut self) -> Vec<usize> {
        let is_open = |&index: &usize| {
            let route = &self.routes[index];
            route.steps == self.fewest_steps[route.cab.index()] && !self.has_won(route)
        };
        let open: Vec<usize> = (self.newest..self.routes.len()).filter(is_open).collect();
        self.newest = self.routes.len();
        open.iter().for_each(|&parent| self.extend(parent, Command::Forward, Row::MAX_COUNT));
        open
    }

    /// Completes the row with its turns and waits, none of which can win.
    fn add_turns(&mut self, open: &[usize]) {
        for &parent in open {
            let Route { cab, command, .. } = self.routes[parent];
            if self.rules == Rules::Classic {
                self.extend(parent, Command::Left, Row::MAX_COUNT);
                self.extend(parent, Command::Right, Row::MAX_COUNT);
                if cab.slides(self.rules) {
                    self.extend(parent, Command::Wait, Row::MAX_COUNT);
                }
            } else if !matches!(command, Command::Left | Command::Right) {
                // These reach every heading, so no other turn, second turn or wait can help.
                self.extend(parent, Command::Left, 1);
                self.extend(parent, Command::Right, 2);
            }
        }
    }

    /// Tries `command` after route `parent`, with every count up to `most`.
    #[inline(always)]
    fn extend(&mut self, parent: usize, command: Command, most: u8) {
        let Route { mut cab, rows, steps, .. } = self.routes[parent];
        for count in 1..most + 1 {
            let ending = cab.step(command, self.world, self.rules);
            let (steps, fewest) = (steps + count, &mut self.fewest_steps[cab.index()]);
            if ending != Some(Ending::OffRoad) && steps < *fewest {
                *fewest = steps;
                let parent = parent as u32;
                self.routes.push(Route { cab, rows: rows + 1, steps, command, count, parent });
            }
            if ending.is_some() {
                break;
            }
        }
    }

    fn quickest_from(&self, first: usize) -> Option<Optimum> {
        let wins = self.routes[first..].iter().filter(|route| self.has_won(route));
        let win = wins.min_by_key(|route| route.steps)?;
        let routes = std::iter::successors(Some(win), |last| self.routes.get(last.parent as usize));
        let mut rows: Vec<Row> = routes
            .take(win.rows.into())
            .map(|route| Row::new(route.command, route.count))
            .collect();
        rows.reverse();
        fill_first(&mut rows);
        Some(Optimum { rows: rows.len(), steps: win.steps.into(), program: Program::plain(rows) })
    }
}

/// Writes a long straight as people do: `^9 ^2` rather than `^2 ^9`.
pub(crate) fn fill_first(rows: &mut [Row]) {
    for straight in rows.chunk_by_mut(|a, b| a.with_count(1) == b.with_count(1)) {
        let mut steps: u8 = straight.iter().map(|row| row.count()).sum();
        for row in straight {
            *row = row.with_count(steps);
            steps = steps.saturating_sub(row.count());
        }
    }
}
