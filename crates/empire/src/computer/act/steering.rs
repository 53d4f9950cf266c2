//! Choosing a step: towards a goal, away from danger, and past what is worth seeing.

use quadrille_core::{Dir, Pos};

use super::path_search;
use crate::computer::board::Board;
use crate::computer::memory::{Mission, Missions, Phase};
use crate::computer::paths::{ANY_LENGTH, Way};
use crate::computer::plan::ScoutValues;
use crate::{Effect, Kind, Squares, Terrain, Unit};

/// How many steps longer a way round other units may be.
const DETOUR: i32 = 4;

impl Board<'_> {
    /// Whether the level's slowness keeps this unit from travelling in this go.
    pub(super) fn rests(&self, unit: &Unit) -> bool {
        let beat = (self.view.turn() % 12 + unit.id.0 % 12) % 12;
        beat * self.settings.rests % 12 < self.settings.rests
    }

    /// The free neighbour with the highest merit less danger, unless staying is better. Staying
    /// has no merit, and a square that is given none is ruled out.
    pub(super) fn best_step(
        &self,
        unit: &Unit,
        merit: impl Fn(Dir, Pos) -> Option<i32>,
    ) -> Option<Dir> {
        // Only the square on which it ends its go can be attacked.
        let dangers = (unit.moves <= 2).then(|| self.dangers(unit, unit.at, 1));
        let danger = |at| dangers.as_ref().map_or(0, |dangers| dangers.at(self, at));
        let steps = self.options(unit).filter(|&(.., effect)| effect == Effect::Step);
        let scores = steps.filter_map(|(dir, to, _)| Some((merit(dir, to)? - danger(to), dir)));
        scores.max().filter(|&(score, _)| score > -danger(unit.at)).map(|(_, dir)| dir)
    }

    /// The way to `goal`, round other units if they stand in all the shortest ones.
    pub(super) fn way(&self, unit: &Unit, goal: Pos, limit: i32) -> Option<Way> {
        let open = self.open(unit.kind);
        let direct = Way::to(self.map, unit.at, goal, &open, limit)?;
        if self.phase != Phase::Rest || direct.steps == 1 || !self.is_blocked(unit, &direct) {
            return Some(direct);
        }
        let clear = open - &self.occupied();
        Way::to(self.map, unit.at, goal, &clear, direct.steps + DETOUR).or(Some(direct))
    }

    pub(super) fn is_blocked(&self, unit: &Unit, way: &Way) -> bool {
        let passes = |effect| matches!(effect, Effect::Step | Effect::Land(_));
        !self.options(unit).any(|(_, to, effect)| passes(effect) && way.progress(to) > 0)
    }

    /// The squares outside cities on which a unit of either side is known to stand.
    pub(super) fn occupied(&self) -> Squares {
        let own = self.view.units().iter().filter(|unit| unit.kind != Kind::Satellite);
        let enemy = self.enemies.iter().filter(|sighting| sighting.age == 0);
        Squares::of(own.map(|unit| unit.at).chain(enemy.map(|sighting| sighting.at)))
            - &self.own_cities()
    }

    /// A step towards `goal`, each step nearer being worth `step_value`.
    pub(super) fn advance(&self, unit: &Unit, goal: Pos, step_value: i32) -> Option<Dir> {
        self.follow(unit, &self.way(unit, goal, ANY_LENGTH)?, goal, step_value)
    }

    /// A step along `way`. Of equal steps it takes the one that shows the most, then the
    /// straightest. Ships that meet in a strait take turns to back off.
    pub(super) fn follow(&self, unit: &Unit, way: &Way, goal: Pos, step_value: i32) -> Option<Dir> {
        let jammed = self.phase == Phase::Rest && way.steps > 1 && self.is_blocked(unit, way);
        if jammed && unit.kind.is_ship() && (self.view.turn() / 3 % 3) == unit.id.0 % 3 {
            return self.best_step(unit, |_, _| Some(1));
        }
        let (dx, dy) = self.map.delta(unit.at, goal);
        self.best_step(unit, |dir, to| {
            let unseen =
                self.map.neighbours(to).filter(|&(_, at)| self.terrain(at) == Terrain::Unseen);
            let straight = Dir::towards(dx, dy) == Some(dir);
            Some(match way.progress(to) {
                1 => step_value + 2 * unseen.count() as i32 + i32::from(straight),
                progress => progress * step_value - 1,
            })
        })
    }

    /// What a scout would see by taking up to `steps` steps in one direction, the first counting
    /// most.
    pub(super) fn scouting_value(
        &self,
        scout_values: &ScoutValues,
        unit: &Unit,
        dir: Dir,
        steps: i32,
    ) -> i32 {
        let fan: &[i8] = if dir as u8 % 2 == 1 { &[-2, -1, 0, 1, 2] } else { &[-1, 0, 1] };
        let (mut at, mut total) = (unit.at, 0);
        for step in 0..steps {
            let next = self.map.step(at, dir);
            let enters = |&at: &Pos| self.view.rules().can_enter(unit.kind, self.terrain(at));
            let Some(next) = next.filter(enters) else { break };
            let edge = fan.iter().filter_map(|&turn| self.map.step(next, dir.turned(turn)));
            total += edge.map(|at| scout_values.interest(self, at)).sum::<i32>() * 2 / (2 + step);
            at = next;
        }
        total
    }

    /// The square that a scout is bound for, until someone has seen it.
    pub(super) fn scouting_goal(&self, scout: &Unit, missions: &Missions) -> Option<Pos> {
        let Mission::Scout(goal) = missions.of(scout.id, self.map)? else { return None };
        self.view.is_stale(self.view.square(goal)).then_some(goal)
    }

    /// A scouting ship's step: towards its goal, by way of whatever is worth seeing.
    pub(super) fn scouting_step(&self, ship: &Unit, missions: &mut Missions) -> Option<Dir> {
        let goal = self.scouting_goal(ship, missions);
        let way = goal.and_then(|goal| self.way(ship, goal, ANY_LENGTH));
        if goal.is_some() && way.is_none() {
            missions.clear(ship.id);
        }
        let scout_values = ScoutValues::new(self);
        let searches = self.settings.searches_paths && ship.kind == Kind::Transport;
        let best =
            searches.then(|| path_search::first_step(self, ship, goal, |_, _| true)).flatten();
        self.best_step(ship, |dir, to| {
            let progress = way.as_ref().map_or(0, |way| way.progress(to));
            let bonus = 100 * i32::from(Some(dir) == best);
            Some(40 + bonus + progress * 25 + self.scouting_value(&scout_values, ship, dir, 2) / 4)
        })
    }
}
