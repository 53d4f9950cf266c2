//! The computer players: [`Computer`], and two baselines to measure it against.
//!
//! Each is a [`Player`], so it is handed its own [`View`] and nothing else (E25).
//! `docs/empire-computer.md` tells how the levels differ and how strong they are.
//!
//! ```
//! use quadrille_core::{Game, Options, Player, Seat};
//! use quadrille_empire::Empire;
//! use quadrille_empire::computer::{Computer, Level};
//!
//! let mut game = Empire::start(&Empire::setup(&Options::new(7))?, Empire::REVISION)?;
//! let mut players = [Computer::new(Level::Hard), Computer::new(Level::Easy)];
//! while game.view(Seat::ONE).turn() <= 40 {
//!     let seat = game.view(Seat::ONE).mover();
//!     let action = players[seat.index()].choose(&game.view(seat));
//!     game.apply(seat.into(), &action)?;
//! }
//! assert!(game.view(Seat::ONE).cities().len() > 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # How it thinks
//!
//! A go begins with every piece looking round. Satellites and fighters move first, so that the plan
//! can use what they see. The plan gives each piece a mission, and then warships, armies and
//! transports move, in that order. Units that were blocked try again at the end. While `hard` has
//! under 90 units, a capture, boarding or landing brings a new plan within the go.
//!
//! - Tasks: cities to take, enemy armies near its cities, the edges of the known land, and exposed
//!   cities to guard. Each has a worth, which falls with every army already promised to it.
//! - Auction: armies bid for tasks by worth over arrival time, and so do the armies that cities
//!   have yet to build. An army whose best bid is too low is spare.
//! - Transports: each searches the next 16 turns or so for the series of loadings and landings that
//!   puts most armies to use soonest, and the armies of its first calls walk to meet it. A landing
//!   counts for more among other cities to take, and for less among defenders. In `mainframe` it
//!   assaults ports from the deck, so no army is stranded. With no target good enough, it explores.
//!   It searches again on arriving, and every third turn.
//! - Fights: a unit attacks when the exact odds, both build costs and the cargo at risk say that it
//!   gains. An enemy army counts for more the nearer it is to a city.
//! - Danger: a sighting threatens every square that it could have reached since, less as it ages.
//!   Transports steer round those squares, and get an escort in hostile waters.
//! - Scouts: each fighter and free warship takes its own stretch of the map, and bends its course
//!   towards unseen squares, likely land first, and then those seen longest ago.
//! - Fuel and repair: a fighter takes no step that, by its map, it could not get home from. One
//!   with no city left in range makes for a carrier or hovers, which burns nothing. A ship below
//!   half its hits goes home until it is whole.
//! - Production: a city chooses when it has just delivered, so little work is lost. An army is
//!   priced at what the city's next one fetched at auction, and any other type by its shortage. In
//!   `mainframe` it arms only as signs of the enemy mount, or the map runs out. At the piece limit,
//!   a spare army is disbanded to make room for a better unit.
//! - Expansion: on a `mainframe` sea map, `expert` puts growth before defence until it is
//!   attacked, or knows of two of the enemy's cities, ships or fighters. Then it turns to the war.
//! - The hunt: with most of the map seen and no enemy city left, it builds fighters and ships,
//!   sweeps the squares seen longest ago, and attacks at any odds.

mod act;
mod baseline;
mod board;
mod level;
mod memory;
mod paths;
mod plan;
mod settings;
mod tactics;
mod trails;
mod weights;

use quadrille_core::Player;
use serde::{Deserialize, Serialize};

pub use baseline::{Idle, Random};
pub use level::Level;

use crate::{Action, Empire, Kind, Unit, View};
use board::Board;
use memory::{Memory, Phase};
use settings::Settings;

/// A computer player for either rule set.
///
/// Its choice depends only on the view and on its memory, which is its serialised form. Saved
/// between any two actions, it continues exactly as it would have. Every action that it chooses in
/// its own go is accepted, and every go comes to an end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Computer {
    level: Level,
    #[serde(default)]
    memory: Memory,
}

impl Computer {
    /// A player with no memory, which can take up a game at any point.
    pub fn new(level: Level) -> Computer {
        Computer { level, memory: Memory::default() }
    }

    /// How well it plays.
    pub fn level(&self) -> Level {
        self.level
    }

    fn settings(&self, view: &View<'_>) -> Settings {
        Settings::of(self.level, view.rules(), view.map(), self.memory.contested)
    }

    fn board<'a>(&self, view: &View<'a>) -> Board<'a> {
        Board::new(*view, self.level, &self.memory)
    }

    /// The next action of the pieces that are still to act in this phase.
    fn work(&mut self, view: &View<'_>) -> Option<Action> {
        self.memory.add_sightings(view);
        let board = self.board(view);
        while let Some(&id) = self.memory.queue.last() {
            let action = act::command(&board, id, &mut self.memory);
            debug_assert!(action.is_none_or(|it| view.check(&it).is_ok()), "{action:?}");
            if let Some(action) = action.filter(|action| view.check(action).is_ok()) {
                return Some(action);
            }
            self.memory.queue.pop();
        }
        None
    }

    fn begin(&mut self, phase: Phase, view: &View<'_>) {
        self.memory.phase = phase;
        if phase != Phase::Rest || self.is_plan_outdated(view) {
            self.memory.refresh_sightings(view);
            if self.settings(view).expands {
                self.memory.contested = self.board(view).signs_of_enemy() > 1
                    || view.news().iter().any(|entry| entry.event.is_attack());
            }
            if self.settings(view).air_war {
                self.memory.trails.refresh(view);
            }
            if phase != Phase::Air {
                plan::revise(&self.board(view), &mut self.memory);
            }
        }
        self.memory.progress_counts = progress_counts(view);
        self.memory.fill_queue(view);
    }

    /// Whether a capture, a boarding or a landing calls for a new plan within the go. The turn
    /// that this saves is worth the computing time only while the empire is small or expanding.
    fn is_plan_outdated(&self, view: &View<'_>) -> bool {
        let settings = self.settings(view);
        settings.foresight
            && (settings.expands || view.units().len() < SMALL_EMPIRE)
            && self.memory.progress_counts != progress_counts(view)
    }
}

/// The number of units below which every turn saved counts.
const SMALL_EMPIRE: usize = 90;

fn progress_counts(view: &View<'_>) -> (usize, usize) {
    (view.cities().len(), view.units().iter().filter(|unit| unit.aboard.is_some()).count())
}

impl Player<Empire> for Computer {
    fn choose(&mut self, view: &View<'_>) -> Action {
        if !view.is_my_go() {
            return Action::End;
        }
        if self.memory.go != view.go() {
            if let Some(action) = preliminary(view) {
                return action;
            }
            self.memory.go = view.go();
            self.begin(Phase::Air, view);
        }
        loop {
            if let Some(action) = self.work(view) {
                return action;
            }
            match self.memory.phase {
                Phase::Air => self.begin(Phase::Surface, view),
                Phase::Surface => self.begin(Phase::Rest, view),
                Phase::Rest if self.is_plan_outdated(view) => self.begin(Phase::Rest, view),
                Phase::Rest => return Action::End,
            }
        }
    }

    fn stored_memory(&self) -> Option<Box<serde_json::value::RawValue>> {
        serde_json::value::to_raw_value(self).ok()
    }
}

/// What comes before any plan: resigning a lost game (E38), looking round, and cancelling the
/// standing orders of a person whose game this was.
fn preliminary(view: &View<'_>) -> Option<Action> {
    let (cities, units) = (view.cities(), view.units());
    if cities.is_empty() && units.iter().all(|unit| unit.kind != Kind::Army) {
        return Some(Action::Resign);
    }
    let blind = |unit: &Unit| !unit.scanned && view.can_select(unit);
    if cities.iter().any(|city| !city.scanned) || units.iter().any(blind) {
        return Some(Action::Look);
    }
    let ordered = units.iter().filter(|unit| unit.order().is_some());
    ordered.map(|unit| Action::Cancel(unit.id)).find(|action| view.check(action).is_ok())
}
