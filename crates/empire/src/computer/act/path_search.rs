//! A scout's search ahead: `expert` plays many paths forward on its own chart, and takes the first
//! step of the one that should show the most. It is a beam search over a window round the scout.

use quadrille_core::{Dir, Pos};

use crate::computer::board::Board;
use crate::computer::plan::ScoutValues;
use crate::{Kind, Terrain, Unit};

/// The most steps that it looks ahead.
const DEPTH: usize = 12;
/// How many paths are kept after each step.
const BEAM: usize = 8;
/// The percentage that a gain counts for, of what it would a step sooner.
const FADE: i32 = 89;
/// The side of the window, which holds all that those steps can show.
const SIDE: usize = 2 * DEPTH + 3;
const MIDDLE: usize = SIDE / 2;

/// What is known of the squares round the scout, by row and column.
struct Window {
    interest: [[u8; SIDE]; SIDE],
    /// The chance in percent that the scout can enter.
    open: [[u8; SIDE]; SIDE],
}

#[derive(Clone, Copy)]
struct Path {
    first: Option<Dir>,
    end: (usize, usize),
    gain: i32,
    /// What a gain counts for, in 1024ths: less with every step and every unseen square entered.
    weight: i32,
    /// The squares that it has shown, as a bit for each column.
    shown: [u32; SIDE],
}

/// A way to make the path with index `from` a step longer.
struct Step {
    rank: i32,
    from: usize,
    dir: Dir,
    end: (usize, usize),
    at: Pos,
    gain: i32,
    weight: i32,
}

impl Window {
    fn new(board: &Board<'_>, scout: &Unit, radius: usize) -> Window {
        let values = ScoutValues::new(board);
        let mut window = Window { interest: [[0; SIDE]; SIDE], open: [[0; SIDE]; SIDE] };
        let span = MIDDLE - radius..=MIDDLE + radius;
        for (y, x) in span.clone().flat_map(|y| span.clone().map(move |x| (y, x))) {
            let Some(at) = place(board, scout, (x, y)) else { continue };
            window.interest[y][x] = values.interest(board, at).clamp(0, 255) as u8;
            window.open[y][x] = match (board.terrain(at), scout.kind) {
                (Terrain::Unseen, Kind::Fighter) => 100,
                (Terrain::Unseen, Kind::Army) => values.chance_of_land(at) as u8,
                (Terrain::Unseen, _) => 100 - values.chance_of_land(at) as u8,
                (terrain, kind) => {
                    100 * u8::from(
                        !terrain.is_city() && board.view.rules().can_enter(kind, terrain),
                    )
                }
            };
        }
        window
    }

    /// The worth of what a scan at `(x, y)` shows that the path has not.
    fn fresh(&self, path: &Path, (x, y): (usize, usize)) -> i32 {
        let row = |y: usize| {
            let new = |x: usize| i32::from(self.interest[y][x]) * (!path.shown[y] >> x & 1) as i32;
            new(x - 1) + new(x) + new(x + 1)
        };
        row(y - 1) + row(y) + row(y + 1)
    }
}

impl Path {
    fn scan(&mut self) {
        let (x, y) = self.end;
        self.shown[y - 1..=y + 1].iter_mut().for_each(|row| *row |= 7 << (x - 1));
    }
}

fn place(board: &Board<'_>, scout: &Unit, (x, y): (usize, usize)) -> Option<Pos> {
    board.map.locate(scout.at.offset(x as i16 - MIDDLE as i16, y as i16 - MIDDLE as i16))
}

/// The first step of the best path, unless none shows anything. Paths are drawn towards `goal`, and
/// `affords` says whether a square can be visited after so many steps.
pub(super) fn first_step(
    board: &Board<'_>,
    scout: &Unit,
    goal: Option<Pos>,
    affords: impl Fn(Pos, i32) -> bool,
) -> Option<Dir> {
    let (depth, pull) = match scout.kind {
        Kind::Fighter if board.settings.expands => (DEPTH, 15),
        Kind::Fighter => (DEPTH, 20),
        Kind::Army => (7, 15),
        _ => (8, 15),
    };
    let window = Window::new(board, scout, depth + 1);
    let mut start =
        Path { first: None, end: (MIDDLE, MIDDLE), gain: 0, weight: 1024, shown: [0; SIDE] };
    start.scan();
    let is_taken = |at| board.view.unit_at(at).is_some() || board.view.square(at).enemy.is_some();
    let (mut beam, mut steps) = (vec![start], Vec::<Step>::new());
    for count in 1..=depth as i32 {
        steps.clear();
        for (from, path) in beam.iter().enumerate() {
            for dir in Dir::ALL {
                let ((x, y), (dx, dy)) = (path.end, dir.delta());
                let end = (x.wrapping_add_signed(dx.into()), y.wrapping_add_signed(dy.into()));
                let weight = path.weight * i32::from(window.open[end.1][end.0]) / 100;
                let open = |&at: &Pos| weight > 0 && (count > 1 || !is_taken(at));
                let Some(at) = place(board, scout, end).filter(open) else { continue };
                let gain = path.gain + window.fresh(path, end) * weight / 1024;
                let behind = goal.map_or(0, |goal| board.distance(at, goal) * pull);
                steps.push(Step {
                    rank: gain - behind + weight / 10,
                    from,
                    dir,
                    end,
                    at,
                    gain,
                    weight,
                });
            }
        }
        steps.sort_unstable_by_key(|step| (-step.rank, step.end, step.from));
        let mut next: Vec<Path> = Vec::new();
        for &Step { from, dir, end, at, gain, weight, .. } in &steps {
            if next.len() < BEAM && next.iter().all(|it| it.end != end) && affords(at, count) {
                let (first, weight) = (beam[from].first.or(Some(dir)), weight * FADE / 100);
                let mut path = Path { first, end, gain, weight, ..beam[from] };
                path.scan();
                next.push(path);
            }
        }
        if next.is_empty() {
            break;
        }
        beam = next;
    }
    beam.first().filter(|path| path.gain > 0)?.first
}
