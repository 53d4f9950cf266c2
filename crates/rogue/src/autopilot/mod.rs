//! A computer player that sees only the screen.
//!
//! It keeps a [`Chart`] of the floor, picks an [`Errand`], and lets a [`lookahead`] search choose
//! each step towards it.

mod chart;
mod distances;
mod errand;
mod lookahead;
mod screen;

use quadrille_core::Player;

use self::chart::Chart;
use self::errand::Errand;
use self::lookahead::{Route, Temper, advise};
use self::screen::Screen;
use crate::cell::Cell;
use crate::{Action, Rogue, TELEPORT_COST, View};

/// Turns without getting nearer the goal, after which monsters are taken to have barred the way.
const PATIENCE: u32 = 30;
/// The same for any other place.
const SHORT_PATIENCE: u32 = 14;
/// With fewer hit points than this it heals before facing the unknown, by stairs or teleport.
const FIT_HP: u32 = 7;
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
    visit: Option<Visit>,
    /// The furthest point of the quest reached, and the turns since.
    furthest: (i64, u32),
    /// For how many turns in a row it has had nowhere to go.
    idle_turns: u32,
}

impl Autopilot {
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
        let visit = match self.visit.take() {
            Some(visit) if visit.chart.is_of(&screen) => visit.continued(&screen),
            last => Visit::new(&screen, last.is_none_or(|last| !last.chart.monsters_due)),
        };
        let visit = self.visit.insert(visit);
        let idle = matches!(visit.errand, Errand::Idle);
        self.idle_turns = if idle { self.idle_turns.saturating_add(1) } else { 0 };
        visit.act(&screen)
    }
}

/// The autopilot's stay on one floor.
#[derive(Clone, Debug)]
struct Visit {
    chart: Chart,
    errand: Errand,
    /// The nearest that it has come to the errand's target, and the turns since.
    nearest: (u32, u32),
    /// Places that it has lost patience with.
    shunned: Vec<Cell>,
    /// How often it has lost patience with everything.
    strolls: u32,
}

impl Visit {
    fn new(screen: &Screen, monsters_due: bool) -> Visit {
        let chart = Chart::new(screen, monsters_due);
        let errand = Errand::choose(&chart, screen, &[]);
        Visit { chart, errand, nearest: (u32::MAX, 0), shunned: Vec::new(), strolls: 0 }
    }

    /// The visit one turn on, with a new errand if the last is done or has come to nothing.
    fn continued(mut self, screen: &Screen) -> Visit {
        let surprised = self.chart.update(screen);
        let errand_stands = match self.errand {
            Errand::Walk(_) => self.keeps_walking(screen),
            Errand::Jump => {
                self.shunned.clear();
                false
            }
            Errand::Idle => false,
        };
        if surprised || !errand_stands {
            self.change_errand(screen);
        }
        self
    }

    fn change_errand(&mut self, screen: &Screen) {
        self.errand = Errand::choose(&self.chart, screen, &self.shunned);
        self.nearest = (u32::MAX, 0);
        if matches!(self.errand, Errand::Idle) && !self.shunned.is_empty() {
            self.shunned.clear();
            self.strolls = self.strolls.wrapping_add(1);
            self.errand = Errand::stroll(&self.chart, self.strolls);
        }
    }

    fn keeps_walking(&mut self, screen: &Screen) -> bool {
        let Errand::Walk(Route { target, distances }) = &self.errand else { return false };
        let (distance, (least, since)) = (distances.to(self.chart.player), self.nearest);
        let on_course = distance < least || self.must_rest(screen);
        self.nearest = if on_course { (distance, 0) } else { (least, since + 1) };
        let patience = if *target == self.chart.goal() { PATIENCE } else { SHORT_PATIENCE };
        if self.nearest.1 > patience {
            self.shunned.push(*target);
            return false;
        }
        distance > 0 && distances.reach(self.chart.player)
    }

    /// Whether the errand is about to lead somewhere unseen, and the player is too weak for that.
    fn must_rest(&self, screen: &Screen) -> bool {
        screen.hud.hp < FIT_HP
            && !matches!(&self.errand, Errand::Walk(route) if !self.chart.is_exit(route.target))
    }

    /// Bold once a stroll has failed to shift the monsters, which on floor 0 can freeze for good.
    fn temper(&self, screen: &Screen) -> Temper {
        if self.strolls > 1 && screen.hud.hp >= FIT_HP { Temper::Bold } else { Temper::Wary }
    }

    fn act(&self, screen: &Screen) -> Action {
        if self.must_rest(screen) {
            let advice = advise(&self.chart, None, Temper::Wary);
            if advice.safe {
                return advice.action;
            }
        }
        let advice = match &self.errand {
            Errand::Walk(route) => advise(&self.chart, Some(route), self.temper(screen)),
            Errand::Jump => return Action::Teleport,
            Errand::Idle => advise(&self.chart, None, Temper::Wary),
        };
        let can_jump = screen.hud.score >= TELEPORT_COST;
        if advice.bitten_now && can_jump { Action::Teleport } else { advice.action }
    }
}
