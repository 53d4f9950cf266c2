//! A stand-in for a person who travels, which counts its keys. `examples/travel_keys.rs` uses it too.

use quadrille_core::{Game, Player, Seat};
use quadrille_rogue::{Action, Autopilot, Plan, Rogue, Stop, Tactics, Travel};

/// With fewer hit points it rests.
const WEAK: u32 = 7;
const MOST_TURNS: u64 = 30_000;

/// One visit to a floor.
#[derive(Clone, Copy, Default)]
pub(crate) struct Visit {
    pub(crate) keys: u32,
    /// How often it had to step by hand, for a monster or for rock.
    pub(crate) interruptions: u32,
}

/// It presses the keys for the stairs, for coins if it is greedy, and for rest. Where travel stops
/// short it steps as the autopilot would, at a key a turn, until the way is clear again.
pub(crate) struct Traveller {
    pub(crate) game: Rogue,
    pub(crate) visits: Vec<Visit>,
    pub(crate) actions: Vec<String>,
    /// The turns that travel played, and those of them that were bitten with and without warning.
    pub(crate) travelled: u32,
    pub(crate) foretold_bites: u32,
    pub(crate) other_bites: u32,
    tactics: Tactics,
    autopilot: Autopilot,
    advice: Action,
}

impl Traveller {
    pub(crate) fn play(game: Rogue, is_greedy: bool) -> Traveller {
        let (tactics, mut autopilot) = (Tactics::new(&game.overview()), Autopilot::default());
        let advice = autopilot.choose(&game.overview());
        let (visits, [travelled, foretold_bites, other_bites]) = (vec![Visit::default()], [0; 3]);
        let mut it = Traveller {
            game,
            visits,
            actions: Vec::new(),
            travelled,
            foretold_bites,
            other_bites,
            tactics,
            autopilot,
            advice,
        };
        while it.can_play() {
            let plan = it.plan(is_greedy);
            if !matches!(it.travel(plan), Stop::Arrived | Stop::NewFloor | Stop::Healed) {
                it.step_by_hand(is_greedy);
            }
        }
        it
    }

    fn can_play(&self) -> bool {
        let view = self.game.overview();
        view.ending().is_none() && view.turn() < MOST_TURNS && !self.autopilot.is_stuck()
    }

    fn visit(&mut self) -> &mut Visit {
        self.visits.last_mut().unwrap()
    }

    fn is_clear(&self, plan: Plan) -> bool {
        Travel::new(plan, &self.tactics).is_ok_and(|travel| travel.is_clear(&self.tactics))
    }

    fn plan(&self, is_greedy: bool) -> Plan {
        // It gives up on coins that monsters keep it from.
        let wants_coin = is_greedy && self.visits.last().unwrap().interruptions < 4;
        let wishes = [(self.game.overview().hp() < WEAK, Plan::Rest), (wants_coin, Plan::Coin)];
        let wish = wishes.into_iter().find(|&(is_wanted, plan)| is_wanted && self.is_clear(plan));
        wish.map_or(Plan::Goal, |(_, plan)| plan)
    }

    fn travel(&mut self, plan: Plan) -> Stop {
        self.visit().keys += 1;
        let mut travel = match Travel::new(plan, &self.tactics) {
            Ok(travel) => travel,
            Err(stop) => return stop,
        };
        while self.can_play() {
            let action = match travel.next(&self.tactics, &self.game.overview()) {
                Ok(action) => action,
                Err(stop) => return stop,
            };
            let was_foretold = self.tactics.foretells_bite(action);
            self.act(action);
            let was_bitten = self.game.overview().events().damage > 0;
            self.travelled += 1;
            self.foretold_bites += u32::from(was_foretold);
            self.other_bites += u32::from(was_bitten && !was_foretold);
        }
        Stop::Arrived
    }

    /// The more often it has been stopped on a floor, the longer it keeps to stepping.
    fn step_by_hand(&mut self, is_greedy: bool) {
        self.visit().interruptions += 1;
        let (floors, least) = (self.visits.len(), self.visit().interruptions.div_ceil(3));
        let mut steps = 0;
        while self.can_play()
            && self.visits.len() == floors
            && (steps < least || !self.is_clear(self.plan(is_greedy)))
        {
            self.visit().keys += 1;
            self.act(self.advice);
            steps += 1;
        }
    }

    fn act(&mut self, action: Action) {
        self.game.apply(Seat::ONE.into(), &action).unwrap();
        self.actions.push(action.to_string());
        let view = self.game.overview();
        self.tactics.update(&view);
        self.advice = self.autopilot.choose(&view);
        if (view.events().descended || view.events().climbed) && view.ending().is_none() {
            self.visits.push(Visit::default());
        }
    }
}
