//! The view, with the queries that planning and moving share.

use quadrille_core::{Dir, Pos};

use super::Level;
use super::memory::{Era, Memory, Phase};
use super::settings::{Settings, is_land_war};
use crate::{Effect, Geometry, Kind, MapKind, Rules, Squares, Terrain, Unit, View};

/// An enemy unit on the player's map.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub(super) at: Pos,
    pub(super) kind: Kind,
    /// How many goes it has had since it was seen.
    pub(super) age: i32,
}

/// The view and its derived sets. It is rebuilt for every action, so only the memory persists.
pub(super) struct Board<'a> {
    pub(super) view: View<'a>,
    pub(super) map: Geometry,
    pub(super) settings: Settings,
    pub(super) era: Era,
    pub(super) phase: Phase,
    pub(super) enemies: Vec<Sighting>,
}

impl<'a> Board<'a> {
    pub(super) fn new(view: View<'a>, level: Level, memory: &Memory) -> Board<'a> {
        let sighting = |&at: &Pos| {
            let square = view.square(at);
            let age = (view.go().saturating_sub(square.go) / 2).min(99) as i32;
            Some(Sighting { at, kind: square.enemy?, age })
        };
        Board {
            view,
            map: view.geometry(),
            settings: Settings::of(level, view.rules(), view.map(), memory.contested),
            era: memory.era,
            phase: memory.phase,
            enemies: memory.sightings.iter().filter_map(sighting).collect(),
        }
    }

    pub(super) fn is_classic(&self) -> bool {
        self.view.rules() == Rules::Classic
    }

    /// Whether the kind of map promises that armies can walk to every city.
    pub(super) fn is_one_landmass(&self) -> bool {
        matches!(self.view.map(), MapKind::Continent | MapKind::Skirmish)
    }

    pub(super) fn is_land_war(&self) -> bool {
        is_land_war(self.view.rules(), self.view.map())
    }

    /// The one of two values that suits the rule set.
    pub(super) fn by_rules<T>(&self, classic: T, mainframe: T) -> T {
        if self.is_classic() { classic } else { mainframe }
    }

    pub(super) fn distance(&self, from: Pos, to: Pos) -> i32 {
        self.map.distance(from, to).into()
    }

    pub(super) fn terrain(&self, at: Pos) -> Terrain {
        self.view.square(at).terrain
    }

    /// Whether armies may assault what is there from the deck of a ship beside it (E54).
    pub(super) fn is_open_to_assault_by_sea(&self, at: Pos) -> bool {
        !self.is_classic() && self.view.is_foreign_city(at)
    }

    pub(super) fn borders(&self, at: Pos, terrain: Terrain) -> bool {
        self.map.neighbours(at).any(|(_, near)| self.terrain(near) == terrain)
    }

    /// The distance to the nearest own city, or a great one if there is none.
    pub(super) fn distance_home(&self, at: Pos) -> i32 {
        self.view.cities().iter().map(|city| self.distance(at, city.at)).min().unwrap_or(999)
    }

    /// Where its fighters count on refuelling: its cities, and perhaps its sound carriers.
    pub(super) fn bases(&self) -> impl Iterator<Item = Pos> {
        let sound =
            |ship: &&Unit| ship.hits >= 5 && (self.is_classic() || self.view.room(ship) > 1);
        let units = if self.settings.combines_arms { self.view.units() } else { &[] };
        let carriers = units.iter().filter(|unit| unit.kind == Kind::Carrier).filter(sound);
        self.view.cities().iter().map(|city| city.at).chain(carriers.map(|ship| ship.at))
    }

    /// The distance to the nearest base, or a great one if there is none.
    pub(super) fn distance_to_base(&self, at: Pos) -> i32 {
        self.bases().map(|base| self.distance(at, base)).min().unwrap_or(999)
    }

    /// How many cities and units of the enemy's it knows of, leaving out armies, which even an
    /// enemy that has never left home has.
    pub(super) fn signs_of_enemy(&self) -> i32 {
        let cities =
            self.view.foreign_cities().filter(|&at| self.terrain(at) == Terrain::EnemyCity);
        let at_large = self.enemies.iter().filter(|sighting| sighting.kind != Kind::Army);
        (cities.count() + at_large.count()) as i32
    }

    /// Whether the piece limit is near, so that a lost unit costs little (E7).
    pub(super) fn is_crowded(&self) -> bool {
        self.view.rules().piece_limit().is_some_and(|limit| self.view.piece_count() + 3 >= limit)
    }

    pub(super) fn units(&self, kind: Kind) -> impl Iterator<Item = &'a Unit> + use<'a> {
        self.view.units().iter().filter(move |unit| unit.kind == kind)
    }

    /// What the unit would do in each direction that is open to it.
    pub(super) fn options(&self, unit: &Unit) -> impl Iterator<Item = (Dir, Pos, Effect)> {
        let neighbours = self.map.neighbours(unit.at).filter(|_| unit.moves > 0);
        neighbours.filter_map(|(dir, to)| Some((dir, to, self.view.effect(unit, to).ok()?)))
    }

    /// The first direction in which the unit's move has a `wanted` effect.
    pub(super) fn option(&self, unit: &Unit, wanted: impl Fn(Effect) -> bool) -> Option<Dir> {
        self.options(unit).find(|&(.., effect)| wanted(effect)).map(|(dir, ..)| dir)
    }

    pub(super) fn own_cities(&self) -> Squares {
        Squares::of(self.view.cities().iter().map(|city| city.at))
    }

    pub(super) fn unseen(&self) -> Squares {
        Squares::all(self.map) - self.view.seen()
    }

    pub(super) fn land(&self) -> &'a Squares {
        self.view.land_and_sea().0
    }

    pub(super) fn sea(&self) -> &'a Squares {
        self.view.land_and_sea().1
    }

    /// The known cities, whoever owns them.
    pub(super) fn cities(&self) -> Squares {
        self.view.seen().clone() - self.land() - self.sea()
    }

    /// The squares too near a known city to hold another (E4, E48).
    pub(super) fn no_city_squares(&self) -> Squares {
        self.around(self.cities(), self.by_rules(2, 3))
    }

    /// The squares that a unit's routes may cross. Ships and fighters treat all unseen squares
    /// as passable; armies only those that touch known land.
    pub(super) fn open(&self, kind: Kind) -> Squares {
        match kind {
            Kind::Army => (self.land().grown(self.map) - self.view.seen()) | self.land(),
            _ => self.view.passable(kind),
        }
    }

    /// `squares`, with everything within `radius` of them.
    pub(super) fn around(&self, squares: Squares, radius: u16) -> Squares {
        squares.around(self.map, radius.into())
    }
}
