//! What a fight is worth, and what a square may cost. Values are tenths of a turn's production.

use quadrille_core::{Dir, Pos};

use super::board::{Board, Sighting};
use super::memory::Era;
use crate::{Effect, Kind, Odds, Terrain, Unit};

fn price(kind: Kind) -> i32 {
    i32::from(kind.cost()) * 10
}

/// What the first side expects from a fight, with these stakes and its chance in thousandths.
fn expectation(chance: i32, kill_value: i32, stake: i32) -> i32 {
    (chance * kill_value - (1000 - chance) * stake) / 1000
}

/// The unit's chance against an undamaged enemy, in thousandths. It is the same whoever attacks.
fn chance(unit: &Unit, enemy: Kind) -> i32 {
    Odds::of_fight((unit.kind, unit.hits), (enemy, enemy.hits())).per_mille() as i32
}

impl Board<'_> {
    /// What losing the unit and its cargo would cost.
    fn stake(&self, unit: &Unit) -> i32 {
        let cargo = self.view.rules().hold(unit.kind, unit.hits).map_or(0, |(kind, _)| price(kind));
        let full = price(unit.kind) + cargo * unit.cargo.len() as i32;
        if self.is_crowded() && unit.kind.hits() == 1 { full / 2 } else { full }
    }

    /// The percentage of its stake that the unit counts against attacking `enemy`.
    fn stake_percent(&self, unit: &Unit, enemy: Kind) -> i32 {
        let weights = self.settings.weights;
        match (unit.kind, enemy) {
            (Kind::Fighter, Kind::Army) => weights.fighter_stake[0],
            (Kind::Fighter, Kind::Fighter) => weights.fighter_stake[1],
            _ if unit.kind.hits() > 1 => weights.warship_stake,
            _ => 100,
        }
    }

    /// What destroying an enemy is worth. An army is worth more the nearer it is to taking a city.
    fn kill_value(&self, enemy: Kind, at: Pos) -> i32 {
        let weights = self.settings.weights;
        let extra = match enemy {
            Kind::Transport => weights.transport_kill * price(Kind::Army),
            Kind::Army => match self.distance_home(at) {
                1 => weights.army_kill[0],
                2 => weights.army_kill[1],
                3 | 4 => weights.army_kill[2],
                _ => 0,
            },
            _ => 0,
        };
        (price(enemy) + extra) * if self.era == Era::Hunt { 10 } else { 1 }
    }

    /// What the unit expects from attacking an enemy at `at`. It attacks for 0 or more.
    pub(super) fn gain(&self, unit: &Unit, enemy: Kind, at: Pos) -> i32 {
        let (chance, kill_value) = (chance(unit, enemy), self.kill_value(enemy, at));
        let stake = self.stake(unit) * self.stake_percent(unit, enemy) / 100;
        if unit.kind == Kind::Army && enemy.is_ship() {
            return expectation(chance, kill_value, 0) - stake - 1;
        }
        if self.era == Era::Hunt {
            // A lost fight still wears a big ship down, and nothing is left to repair it.
            return expectation(chance.max(100), kill_value, stake);
        }
        expectation(
            chance,
            kill_value,
            if self.settings.wary { stake } else { stake.min(kill_value) },
        )
    }

    /// The best attack that the unit can make from where it is, if any pays.
    pub(super) fn attack(&self, unit: &Unit) -> Option<(Dir, i32)> {
        let gains = self.options(unit).filter_map(|(dir, to, effect)| match effect {
            Effect::Fight(enemy) => Some((dir, self.gain(unit, enemy, to))),
            _ => None,
        });
        gains.filter(|&(_, gain)| gain >= 0).max_by_key(|&(_, gain)| gain)
    }

    /// The sightings within `range` that the unit would gain by attacking, the best first.
    pub(super) fn attack_targets(&self, unit: &Unit, range: i32) -> Vec<Pos> {
        let speed = i32::from(unit.kind.moves());
        let worth = |sighting: &Sighting| {
            let distance = self.distance(unit.at, sighting.at);
            let strayed = sighting.age * i32::from(sighting.kind.moves());
            let lost = strayed > self.settings.weights.longest_trail;
            // A fighter will be gone by the next go, so it is only worth chasing within this one.
            let catchable = self.settings.air_war && strayed == 0 && distance <= unit.moves.into();
            let escapes = sighting.kind == Kind::Fighter && !catchable;
            if distance > range || distance < 2 || lost || escapes {
                return None;
            }
            let gain = self.gain(unit, sighting.kind, sighting.at);
            (gain > 0)
                .then(|| (-gain * 100 / ((2 + distance / speed) * (2 + strayed)), sighting.at))
        };
        let mut attack_targets: Vec<(i32, Pos)> = self.enemies.iter().filter_map(worth).collect();
        attack_targets.sort_unstable();
        attack_targets.into_iter().map(|(_, at)| at).collect()
    }

    /// The enemies that might profit by attacking the unit within `range` of `centre`.
    pub(super) fn dangers(&self, unit: &Unit, centre: Pos, range: i32) -> Dangers {
        let weights = self.settings.weights;
        let caution = match unit.kind {
            Kind::Fighter => weights.fighter_caution,
            Kind::Transport => weights.transport_caution,
            _ => 100,
        };
        let danger = |sighting: &Sighting| {
            let reach = i32::from(sighting.kind.moves()) * (sighting.age + 1);
            if sighting.age > 2 || self.distance(centre, sighting.at) > reach + range {
                return None;
            }
            let loss =
                -expectation(chance(unit, sighting.kind), price(sighting.kind), self.stake(unit));
            // The older a sighting, the wider it is spread.
            let doubt = if sighting.kind == Kind::Fighter { weights.fighter_doubt } else { 1 };
            let feared = loss * caution / 100 / (doubt * (1 + 2 * sighting.age));
            (loss > 0).then_some(Danger { sighting: *sighting, reach, loss: feared })
        };
        let wary = self.settings.wary && self.era != Era::Hunt;
        Dangers(self.enemies.iter().filter(|_| wary).filter_map(danger).collect())
    }
}

struct Danger {
    sighting: Sighting,
    /// How far from the sighting it may strike in its next go.
    reach: i32,
    loss: i32,
}

/// The enemies that threaten one unit.
pub(super) struct Dangers(Vec<Danger>);

impl Dangers {
    /// What the unit expects to lose by ending its go at `at`.
    pub(super) fn at(&self, board: &Board<'_>, at: Pos) -> i32 {
        let loss = |&Danger { sighting, reach, loss }: &Danger| {
            let distance = board.distance(at, sighting.at);
            let inland = || board.terrain(at) != Terrain::Sea && !board.borders(at, Terrain::Sea);
            if distance > reach
                || board.terrain(at).is_city()
                || (sighting.kind.is_ship() && inland())
            {
                return 0;
            }
            loss * (2 * reach + 1 - distance) / (2 * reach)
        };
        self.0.iter().map(loss).max().unwrap_or(0)
    }
}
