//! Many turns for one key: runs, walks and rests that stop before a bite.
//!
//! Travel only spares the player the turns in which there is nothing to decide. It chooses the
//! safest of the shortest ways, and never goes out of its way, waits or teleports to dodge.

use quadrille_core::Pos;

use crate::cell::Cell;
use crate::floor_map::{Distances, FloorMap};
use crate::monster::{Bearing, SIGHT};
use crate::tactics::is_beside;
use crate::{Action, FULL_HP, Tactics, View};

/// How many turns ahead the ways are compared.
const HORIZON: u32 = 8;
/// Travel stops when fewer turns than this are free of bites, which leaves room to dodge.
const WARNING: u32 = 3;
const STEPS: [Action; 4] = [Action::Up, Action::Left, Action::Down, Action::Right];

/// What the player asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// Repeat a step, as far as rock or something of interest.
    Run(Action),
    /// Go to the stairs that lead on, or to the Amulet.
    Goal,
    StairsDown,
    StairsUp,
    /// Go to the nearest coin, preferring one with a clear way.
    Coin,
    Square(Pos),
    /// Wait until healed.
    Rest,
}

/// Why travel has stopped, or cannot start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Arrived,
    NewFloor,
    Healed,
    /// The very next turn would end in a bite, or where every move does.
    BiteNext,
    /// A bite is a few turns off. Starting again takes one more step.
    BiteAhead,
    /// A monster that was not on the screen has bitten.
    Bitten,
    /// A run has come to rock.
    Rock,
    /// A run is beside stairs, a coin or the Amulet.
    Landmark,
    /// Resting here would take the stairs.
    OnStairs,
    NotInSight,
    NoWay,
    NoCoin,
}

#[derive(Clone, Copy, Debug)]
enum Course {
    Repeat(Action),
    To(Cell),
}

/// A plan under way.
#[derive(Clone, Copy, Debug)]
pub struct Travel {
    course: Course,
    /// Whether a turn has been played.
    has_begun: bool,
}

impl Travel {
    /// Settles where a plan leads.
    pub fn new(plan: Plan, tactics: &Tactics) -> Result<Travel, Stop> {
        let map = &tactics.map;
        let seen = |cell| if cell == Cell::NOWHERE { Err(Stop::NotInSight) } else { Ok(cell) };
        let course = match plan {
            Plan::Run(step) => Course::Repeat(step),
            Plan::Rest => Course::Repeat(Action::Wait),
            Plan::Goal => Course::To(seen(map.goal())?),
            Plan::StairsDown => Course::To(seen(map.down)?),
            Plan::StairsUp => Course::To(seen(map.up)?),
            Plan::Coin => Course::To(nearest_coin(map).ok_or(Stop::NoCoin)?),
            Plan::Square(at) => {
                Course::To(Cell::inner(at).filter(|&it| !map.is_wall(it)).ok_or(Stop::NoWay)?)
            }
        };
        Ok(Travel { course, has_begun: false })
    }

    /// The next turn to play. `tactics` must have taken in `view`.
    pub fn next(&mut self, tactics: &Tactics, view: &View) -> Result<Action, Stop> {
        let (map, events) = (&tactics.map, view.events());
        let has_begun = std::mem::replace(&mut self.has_begun, true);
        match self.course {
            _ if has_begun && events.damage > 0 => return Err(Stop::Bitten),
            _ if has_begun && (events.descended || events.climbed) => return Err(Stop::NewFloor),
            Course::To(target) if target == map.player && (has_begun || !map.is_exit(target)) => {
                return Err(Stop::Arrived);
            }
            Course::To(_) => {}
            Course::Repeat(Action::Wait) if view.hp() >= FULL_HP => return Err(Stop::Healed),
            Course::Repeat(Action::Wait) if map.changes_floor(map.player, map.player) => {
                return Err(Stop::OnStairs);
            }
            Course::Repeat(Action::Wait) => {}
            Course::Repeat(step) if map.is_wall(map.player.after(step)) => return Err(Stop::Rock),
            Course::Repeat(step) if has_begun && is_at_landmark(map, step) => {
                return Err(Stop::Landmark);
            }
            Course::Repeat(_) => {}
        }
        match Ways::new(self.course, map).ok_or(Stop::NoWay)?.best() {
            (_, None) => Err(Stop::BiteNext),
            (safe, _) if has_begun && safe < WARNING => Err(Stop::BiteAhead),
            (_, Some(action)) => Ok(action),
        }
    }

    /// Whether it could go on from here without a warning.
    pub fn is_clear(&self, tactics: &Tactics) -> bool {
        is_clear(self.course, &tactics.map)
    }

    /// The squares of a walk if no monster interferes, from the player's own; or none if there is
    /// no way.
    pub fn route(&self, tactics: &Tactics) -> Vec<Pos> {
        let (Course::To(target), Some(ways)) = (self.course, Ways::new(self.course, &tactics.map))
        else {
            return Vec::new();
        };
        let onward =
            |&at: &Cell| Some(at.after(*ways.choices(at).first().filter(|_| at != target)?));
        std::iter::successors(Some(tactics.map.player), onward).map(Cell::pos).collect()
    }
}

fn is_clear(course: Course, map: &FloorMap) -> bool {
    Ways::new(course, map).is_some_and(|ways| ways.best().0 >= WARNING)
}

fn nearest_coin(map: &FloorMap) -> Option<Cell> {
    let distances = Distances::from(map.player, map);
    let coins = map.coins.iter().copied().filter(|&coin| distances.reach(coin));
    coins.min_by_key(|&coin| (!is_clear(Course::To(coin), map), distances.to(coin)))
}

/// Whether a run has stairs before it, or something worth a turn to either side.
fn is_at_landmark(map: &FloorMap, step: Action) -> bool {
    let ahead = map.player.after(step);
    let beside = map.player.neighbours().into_iter();
    let mut sides = beside.filter(|&cell| cell != ahead && cell.after(step) != map.player);
    let is_stairs = |cell| cell == map.down || cell == map.up;
    is_stairs(ahead)
        || sides.any(|cell| is_stairs(cell) || cell == map.goal() || map.coins.contains(&cell))
}

/// For how many turns the best way is free of bites, and its first turn if that is.
type Best = (u32, Option<Action>);

/// The ways that keep to a course.
struct Ways<'a> {
    map: &'a FloorMap,
    course: Course,
    /// From the target, if there is one.
    distances: Distances,
}

impl<'a> Ways<'a> {
    /// `None` if the target cannot be walked to.
    fn new(course: Course, map: &'a FloorMap) -> Option<Ways<'a>> {
        let target = if let Course::To(target) = course { target } else { Cell::NOWHERE };
        let ways = Ways { map, course, distances: Distances::from(target, map) };
        (!ways.choices(map.player).is_empty()).then_some(ways)
    }

    /// The turns that keep to the course from `at`, the preferred first. None at its end.
    fn choices(&self, at: Cell) -> Vec<Action> {
        let map = self.map;
        let target = match self.course {
            Course::Repeat(step) if step != Action::Wait && map.is_wall(at.after(step)) => {
                return Vec::new();
            }
            Course::Repeat(action) => return vec![action],
            Course::To(target) if at == target && !map.is_exit(at) => return Vec::new(),
            Course::To(target) if at == target && map.classic => return vec![Action::Wait],
            Course::To(target) => target,
        };
        // Stairs underfoot work only after a step off them.
        let wanted = self.distances.to(at).abs_diff(1);
        let mut steps = STEPS.to_vec();
        steps.retain(|&step| {
            let next = at.after(step);
            self.distances.reach(at)
                && self.distances.to(next) == wanted
                && (next == target || !map.is_exit(next))
        });
        // Keeping to the diagonal leaves a choice of steps for longest.
        steps.sort_by_key(|&step| {
            let (next, end) = (at.after(step), target.pos());
            (!map.coins.contains(&next), next == map.up, next.pos().distance(end))
        });
        steps
    }

    fn best(&self) -> Best {
        let mut near = self.map.monsters.clone();
        let reach = 2 * SIGHT + HORIZON as i32;
        near.retain(|&monster| Bearing::new(monster, self.map.player).distance() <= reach);
        self.search(self.map.player, &near, self.map.monsters_due, HORIZON).unwrap_or((0, None))
    }

    /// As [`best`](Ways::best), from `at`. `None` if every move from there is bitten, whether or
    /// not it keeps to the course.
    fn search(&self, at: Cell, monsters: &[Cell], due: bool, turns: u32) -> Option<Best> {
        let map = self.map;
        let is_safe = |to: Cell| {
            map.changes_floor(at, to)
                || !is_beside(monsters, to) && (to == at || !monsters.contains(&to))
        };
        if !is_safe(at) && !at.neighbours().iter().any(|&to| !map.is_wall(to) && is_safe(to)) {
            return None;
        }
        let choices = if turns > 0 { self.choices(at) } else { Vec::new() };
        let mut best = (if choices.is_empty() { turns } else { 0 }, None);
        for action in choices {
            let to = at.after(action);
            if best.0 == turns || !is_safe(to) {
                continue;
            }
            let step = |&it: &Cell| if due { map.predict_step(it, monsters, at, to) } else { it };
            let safe = match map.changes_floor(at, to) {
                true => turns,
                false => {
                    let moved: Vec<Cell> = monsters.iter().map(step).collect();
                    self.search(to, &moved, !due, turns - 1).map_or(0, |(safe, _)| 1 + safe)
                }
            };
            if safe > best.0 {
                best = (safe, Some(action));
            }
        }
        Some(best)
    }
}
