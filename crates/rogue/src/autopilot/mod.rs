//! A computer player that sees only the screen.
//!
//! It keeps a [`FloorMap`] of the floor, picks a [`Task`], and lets a [`lookahead`] search choose
//! each step towards it.

mod lookahead;
mod task;

use quadrille_core::Player;

use self::lookahead::{Caution, Route, best_step};
use self::task::Task;
use crate::cell::Cell;
use crate::floor_map::{FloorMap, Screen};
use crate::{Action, Rogue, TELEPORT_COST, View};

/// Turns without getting nearer the goal, after which monsters are assumed to block the way.
const GOAL_TIMEOUT: u32 = 30;
/// The same for any other place.
const TARGET_TIMEOUT: u32 = 14;
/// With fewer hit points than this it heals before it takes stairs or teleports.
const REST_BELOW_HP: u32 = 7;
/// Turns with nothing to do, after which no monster is likely to be hiding a coin.
const IDLE_LIMIT: u32 = 100;
/// Turns without getting further in the quest, after which it gives up.
const SETBACK_LIMIT: u32 = 50_000;

/// Plays either rule set from the picture and the HUD alone, remembering earlier screens.
///
/// It can be handed a game at any point, and never quits: see [`is_stuck`](Autopilot::is_stuck).
/// The same screens always get the same actions from it, but a later release may play better.
#[derive(Clone, Debug, Default)]
pub struct Autopilot {
    floor_state: Option<FloorState>,
    /// The furthest point of the quest reached, and the turns since.
    furthest: (i64, u32),
    /// For how many turns in a row it has had nowhere to go.
    idle_turns: u32,
}

impl Autopilot {
    /// Its name on the command line and in records.
    pub const NAME: &str = "autopilot";

    /// Whether playing on is hopeless: it is walled in without the coins to teleport, or has tried
    /// for 50,000 turns to get past one floor. It still answers, so whoever runs it should stop.
    pub fn is_stuck(&self) -> bool {
        self.idle_turns > IDLE_LIMIT || self.furthest.1 > SETBACK_LIMIT
    }

    fn note_progress(&mut self, screen: &Screen) {
        let floor = i64::from(screen.hud.floor);
        let progress = if screen.carrying() { i64::MAX - floor } else { floor };
        let (best, since) = self.furthest;
        self.furthest =
            if progress > best { (progress, 0) } else { (best, since.saturating_add(1)) };
    }
}

impl Player<Rogue> for Autopilot {
    fn choose(&mut self, view: &View<'_>) -> Action {
        let screen = Screen::of(view);
        self.note_progress(&screen);
        let floor_state = match self.floor_state.take() {
            Some(floor_state) if floor_state.floor_map.is_of(&screen) => {
                floor_state.continued(&screen)
            }
            last => FloorState::new(&screen, last.is_none_or(|last| !last.floor_map.monsters_due)),
        };
        let floor_state = self.floor_state.insert(floor_state);
        let idle = matches!(floor_state.task, Task::Idle);
        self.idle_turns = if idle { self.idle_turns.saturating_add(1) } else { 0 };
        floor_state.act(&screen)
    }

    fn has_given_up(&self) -> bool {
        self.is_stuck()
    }
}

/// What the autopilot remembers about the current floor.
#[derive(Clone, Debug)]
struct FloorState {
    floor_map: FloorMap,
    task: Task,
    /// The nearest that it has come to the task's target, and the turns since.
    nearest: (u32, u32),
    /// Targets that it has given up on, for lack of progress.
    avoided: Vec<Cell>,
    /// How often it has given up on every target.
    strolls: u32,
}

impl FloorState {
    fn new(screen: &Screen, monsters_due: bool) -> FloorState {
        let floor_map = FloorMap::new(screen, monsters_due);
        let task = Task::choose(&floor_map, screen, &[]);
        FloorState { floor_map, task, nearest: (u32::MAX, 0), avoided: Vec::new(), strolls: 0 }
    }

    /// The state one turn later, with a new task if the last is done or has failed.
    fn continued(mut self, screen: &Screen) -> FloorState {
        let surprised = self.floor_map.update(screen);
        let errand_stands = match self.task {
            Task::Walk(_) => self.keeps_walking(screen),
            Task::Jump => {
                self.avoided.clear();
                false
            }
            Task::Idle => false,
        };
        if surprised || !errand_stands {
            self.change_task(screen);
        }
        self
    }

    fn change_task(&mut self, screen: &Screen) {
        self.task = Task::choose(&self.floor_map, screen, &self.avoided);
        self.nearest = (u32::MAX, 0);
        if matches!(self.task, Task::Idle) && !self.avoided.is_empty() {
            self.avoided.clear();
            self.strolls = self.strolls.wrapping_add(1);
            self.task = Task::decoy_walk(&self.floor_map, self.strolls);
        }
    }

    fn keeps_walking(&mut self, screen: &Screen) -> bool {
        let Task::Walk(Route { target, distances }) = &self.task else { return false };
        let (distance, (least, since)) = (distances.to(self.floor_map.player), self.nearest);
        let on_course = distance < least || self.must_rest(screen);
        self.nearest = if on_course { (distance, 0) } else { (least, since + 1) };
        let patience = if *target == self.floor_map.goal() { GOAL_TIMEOUT } else { TARGET_TIMEOUT };
        if self.nearest.1 > patience {
            self.avoided.push(*target);
            return false;
        }
        distance > 0 && distances.reach(self.floor_map.player)
    }

    /// Whether the task is about to lead somewhere unseen, and the player is too weak for that.
    fn must_rest(&self, screen: &Screen) -> bool {
        screen.hud.hp < REST_BELOW_HP
            && !matches!(&self.task, Task::Walk(route) if !self.floor_map.is_exit(route.target))
    }

    /// Bold once a decoy walk has failed to move the monsters, which on floor 0 can freeze for good.
    fn caution(&self, screen: &Screen) -> Caution {
        if self.strolls > 1 && screen.hud.hp >= REST_BELOW_HP {
            Caution::Bold
        } else {
            Caution::Wary
        }
    }

    fn act(&self, screen: &Screen) -> Action {
        if self.must_rest(screen) {
            let best = best_step(&self.floor_map, None, Caution::Wary);
            if best.safe {
                return best.action;
            }
        }
        let best = match &self.task {
            Task::Walk(route) => best_step(&self.floor_map, Some(route), self.caution(screen)),
            Task::Jump => return Action::Teleport,
            Task::Idle => best_step(&self.floor_map, None, Caution::Wary),
        };
        let can_jump = screen.hud.score >= TELEPORT_COST;
        if best.bitten_now && can_jump { Action::Teleport } else { best.action }
    }
}
