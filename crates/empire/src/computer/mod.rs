//! The computer players.

mod baseline;
mod level;

use quadrille_core::Player;
use serde::{Deserialize, Serialize};

pub use baseline::{Idle, Random};
pub use level::Level;

use crate::{Action, Effect, Empire, Kind, NEIGHBOUR_ORDER, Order, Terrain, Unit, View};

/// A computer player. Its serialised form is its whole memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Computer {
    level: Level,
    #[serde(default)]
    go: u32,
    #[serde(default)]
    next: u32,
}

impl Computer {
    /// A player with no memory, which can take up a game at any point.
    pub fn new(level: Level) -> Computer {
        Computer { level, go: 0, next: 0 }
    }

    /// How well it plays.
    pub fn level(&self) -> Level {
        self.level
    }
}

impl Player<Empire> for Computer {
    fn choose(&mut self, view: &View<'_>) -> Action {
        if std::mem::replace(&mut self.go, view.go()) != view.go() {
            self.next = 0;
            return Action::Look;
        }
        let first = self.next;
        for unit in view.idle_units().filter(|unit| unit.id.0 >= first) {
            self.next = unit.id.0.saturating_add(1);
            if let Some(action) = command(view, unit).filter(|it| view.check(it).is_ok()) {
                return action;
            }
        }
        Action::End
    }
}

fn command(view: &View<'_>, unit: &Unit) -> Option<Action> {
    let attacks = |&dir: &_| {
        let prospect = view.prospect(unit.id, dir);
        prospect.is_ok_and(|it| matches!(it.effect, Effect::Assault | Effect::Fight(Kind::Army)))
    };
    if let Some(dir) = NEIGHBOUR_ORDER.into_iter().find(attacks) {
        return Some(Action::Move(unit.id, dir));
    }
    let wanted =
        |&pos: &_| matches!(view.square(pos).terrain, Terrain::NeutralCity | Terrain::EnemyCity);
    let city =
        view.seen().iter().filter(wanted).min_by_key(|&pos| view.geometry().distance(unit.at, pos));
    Some(Action::Order(unit.id, city.map_or(Order::Explore, Order::GoTo)))
}
