//! Opponents to measure against: one that does nothing, and one that does anything.

use quadrille_core::{Player, Rng};

use crate::{Action, Empire, Kind, NEIGHBOUR_ORDER, Unit, View};

/// Gives no command: it only ends its go.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Idle;

impl Idle {
    /// The idle player.
    pub fn new() -> Idle {
        Idle
    }
}

impl Player<Empire> for Idle {
    fn choose(&mut self, _: &View<'_>) -> Action {
        Action::End
    }
}

/// Moves every unit at random, attacks included, and has each city choose a product at random
/// after every delivery. It never resigns, disbands, or makes a move that is sure to lose the unit.
#[derive(Clone, Debug)]
pub struct Random {
    rng: Rng,
    /// The go in which it last looked round.
    go: u32,
    /// The pieces that have yet to act in this go.
    waiting: Vec<crate::Id>,
}

impl Random {
    /// A random player with its own stream of chance.
    pub fn new(seed: u64) -> Random {
        Random { rng: Rng::derive("random player", &[seed]), go: 0, waiting: Vec::new() }
    }

    fn command(&mut self, view: &View<'_>, unit: &Unit) -> Option<Action> {
        let survives = |&dir: &_| view.prospect(unit.id, dir).is_ok_and(|it| it.loss.is_none());
        let moves = NEIGHBOUR_ORDER.into_iter().filter(survives);
        let others = [Action::Unload(unit.id, None), Action::Activate(unit.id)];
        self.pick(view, moves.map(|dir| Action::Move(unit.id, dir)).chain(others))
    }

    fn pick(&mut self, view: &View<'_>, actions: impl Iterator<Item = Action>) -> Option<Action> {
        let legal: Vec<Action> = actions.filter(|action| view.check(action).is_ok()).collect();
        self.rng.pick(&legal).copied()
    }
}

impl Player<Empire> for Random {
    fn choose(&mut self, view: &View<'_>) -> Action {
        if std::mem::replace(&mut self.go, view.go()) != view.go() {
            let delivered = view.cities().iter().filter(|it| it.countdown == it.product.cost());
            let turns = |unit: &Unit| std::iter::repeat_n(unit.id, unit.moves.into());
            self.waiting = delivered.map(|city| city.id).collect();
            self.waiting.extend(view.units().iter().flat_map(turns));
            return Action::Look;
        }
        while let Some(id) = self.waiting.pop() {
            let action = match view.unit(id) {
                Some(unit) => self.command(view, unit),
                None => self.pick(view, Kind::ALL.into_iter().map(|kind| Action::Build(id, kind))),
            };
            if let Some(action) = action {
                return action;
            }
        }
        Action::End
    }
}
