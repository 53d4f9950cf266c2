//! All that the player carries from one action to the next. It may come from a file, so nothing
//! in it is trusted.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use quadrille_core::Pos;
use serde::{Deserialize, Serialize};

use super::trails::Trails;
use crate::{Geometry, Id, Kind, Unit, View};

/// What a piece is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Mission {
    /// An army goes for a city, an enemy or the edge of the known land.
    March(Pos),
    /// An army waits near a city.
    Wait(Pos),
    /// An army meets a transport at this square of sea.
    Board(Pos),
    /// A transport takes on armies here.
    Load(Pos),
    /// A transport sails to `beach` and lands `armies` for `target`.
    Invade { beach: Pos, target: Pos, armies: u8 },
    /// A fighter or ship goes to look at this square.
    Scout(Pos),
    /// A warship escorts this transport.
    Escort(Id),
    /// An empty transport shows itself off this enemy port.
    Feint(Pos),
    /// A ship goes home until it is fully repaired.
    Repair,
    /// A unit is disbanded, to make room for a better one under the piece limit.
    Disband,
    /// A city changes its product.
    Build(Kind),
}

impl Mission {
    /// The square that it leads to.
    pub(super) fn goal(self) -> Option<Pos> {
        use Mission::*;
        match self {
            March(at) | Wait(at) | Board(at) | Load(at) | Scout(at) | Feint(at) => Some(at),
            Invade { beach, .. } => Some(beach),
            Escort(_) | Repair | Disband | Build(_) => None,
        }
    }
}

/// The mission of each piece that has one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Missions(BTreeMap<Id, Mission>);

impl Missions {
    /// A piece's mission, unless it names a square that is not on the map.
    pub(super) fn of(&self, id: Id, map: Geometry) -> Option<Mission> {
        self.0.get(&id).copied().filter(|&mission| match mission {
            Mission::Invade { beach, target, .. } => map.contains(beach) && map.contains(target),
            _ => mission.goal().is_none_or(|goal| map.contains(goal)),
        })
    }

    pub(super) fn has(&self, id: Id) -> bool {
        self.0.contains_key(&id)
    }

    pub(super) fn set(&mut self, id: Id, mission: Mission) {
        self.0.insert(id, mission);
    }

    pub(super) fn clear(&mut self, id: Id) {
        self.0.remove(&id);
    }
}

/// The parts of a go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Phase {
    /// Satellites and fighters, so that the plan can use what they see.
    #[default]
    Air,
    /// Armies and ships.
    Surface,
    /// The units that were waiting for others to move, and the cities.
    Rest,
}

/// How far the game has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Era {
    /// No enemy has been seen.
    #[default]
    Peace,
    War,
    /// Most of the world is known, and no enemy city is.
    Hunt,
}

/// Sightings older than this many turns are ignored.
const GHOST_LIFE: u32 = 12;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Memory {
    /// The go that `phase` and `queue` belong to.
    pub(super) go: u32,
    pub(super) phase: Phase,
    /// The pieces still to act in this phase, the next one last.
    pub(super) queue: Vec<Id>,
    /// How many cities the player had, and how many units aboard ships, as the phase began.
    #[serde(rename = "standing")]
    pub(super) progress_counts: (usize, usize),
    pub(super) era: Era,
    /// Whether the enemy has shown that it is on the move. Only a level that expands until then
    /// notes it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) contested: bool,
    pub(super) missions: Missions,
    /// The squares on which the map may show a recent enemy.
    pub(super) sightings: Vec<Pos>,
    #[serde(skip_serializing_if = "Trails::is_empty")]
    pub(super) trails: Trails,
}

impl Memory {
    /// Lists the recent sightings afresh.
    pub(super) fn refresh_sightings(&mut self, view: &View<'_>) {
        let recent = view.sightings().filter(|(_, it)| it.turn() + GHOST_LIFE >= view.turn());
        self.sightings = recent.map(|(at, _)| at).collect();
    }

    /// Adds what the unit that has just acted can see.
    pub(super) fn add_sightings(&mut self, view: &View<'_>) {
        let Some(unit) = self.queue.last().and_then(|&id| view.unit(id)) else { return };
        for (_, at) in view.geometry().neighbours(unit.at) {
            if view.square(at).enemy.is_some() && !self.sightings.contains(&at) {
                self.sightings.push(at);
            }
        }
    }

    /// Queues the pieces that act in this phase. Warships clear the way, then the armies move,
    /// those in front first, and then the transports that they have boarded.
    pub(super) fn fill_queue(&mut self, view: &View<'_>) {
        let flies = |unit: &Unit| matches!(unit.kind, Kind::Fighter | Kind::Satellite);
        let acts = |unit: &&Unit| match self.phase {
            Phase::Air => flies(unit),
            Phase::Surface => !flies(unit),
            Phase::Rest => true,
        };
        let mut units: Vec<&Unit> = view.units().iter().filter(acts).collect();
        units.sort_by_cached_key(|unit| {
            let rank = match unit.kind {
                Kind::Satellite => 0,
                Kind::Army => 2,
                Kind::Transport => 3,
                _ => 1,
            };
            let goal = self.missions.of(unit.id, view.geometry()).and_then(Mission::goal);
            Reverse((rank, goal.map(|goal| view.geometry().distance(unit.at, goal)), unit.id))
        });
        let cities = view.cities().iter().filter(|_| self.phase == Phase::Rest);
        self.queue = cities.map(|city| city.id).chain(units.iter().map(|unit| unit.id)).collect();
    }
}
