//! The three modes as one [`Game`].

mod arcade;
mod campaign;
mod duel;
mod player_state;
mod progress;
mod refereed;
mod setup;
mod standing;
mod table;

use quadrille_core::{Actor, Awaiting, Game, Invalid, Options, Outcome, Player, Refusal, Seat};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

pub use self::arcade::{Arcade, Status};
pub use self::campaign::Campaign;
pub use self::duel::{Duel, Round};
pub use self::player_state::{Attempt, Desk, PlayerState};
pub use self::progress::Progress;
pub use self::refereed::Knowledge;
pub use self::setup::{Mode, Setup};
pub use self::standing::{Marks, Standing};
pub use self::table::Table;
use crate::{Action, Computer, Rules};

/// A game of Taxi in any mode.
///
/// Its options are `mode` (`arcade`, `campaign` or `duel`), `level` (the text of a level to play
/// in that mode), `closed` (its off-road cells that are closed roads, such as `3.0,12.5`),
/// `clock` (`true` for a timed duel), `progress` (the text of a [`Progress`]) and `daily` (a
/// [`Day`](crate::Day), whose puzzle is played under the campaign's rules).
///
/// [`legal_actions`](Game::legal_actions) lists only a sample of the edits, enough to reach any
/// program: each row's other commands and guards, its next count, its removal, and one more row
/// for each list. It never lists [`Action::Program`] or [`Action::Resign`], nor
/// [`Action::Hint`] for an own level with routines, where only a search can tell if there is one.
#[derive(Clone)]
pub struct Taxi {
    seed: u64,
    state: ModeState,
}

#[derive(Clone)]
enum ModeState {
    Arcade(Arcade),
    Campaign(Campaign),
    Duel(Duel),
}

/// What a player sees: everything but the seed, and so nothing of the cities to come.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "mode", rename_all = "snake_case")]
#[non_exhaustive]
pub enum View<'a> {
    /// An arcade game, or an own level under its rules.
    Arcade(&'a Arcade),
    /// The campaign, or an own level under its rules.
    Campaign(&'a Campaign),
    /// A duel.
    #[non_exhaustive]
    Duel {
        /// Whose view this is.
        seat: Seat,
        /// The match.
        #[serde(flatten)]
        duel: &'a Duel,
    },
}

/// A game's state in file form.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Snapshot(Saved);

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Saved {
    Arcade(arcade::SavedArcade),
    Campaign(campaign::SavedCampaign),
    Duel(duel::SavedDuel),
}

impl Game for Taxi {
    const NAME: &'static str = "taxi";
    const RULES: &'static [&'static str] = Rules::NAMES;
    /// Revision 2 has forty levels where the first had twenty, hints from the solver, and more
    /// kinds of city in the arcade.
    const REVISION: u32 = 2;

    type Setup = Setup;
    type Action = Action;
    type View<'a> = View<'a>;
    type Snapshot = Snapshot;

    fn setup(options: &Options) -> Result<Setup, Invalid> {
        Setup::new(options)
    }

    fn rules(setup: &Setup) -> &'static str {
        setup.rules.name()
    }

    fn seed(setup: &Setup) -> u64 {
        setup.seed
    }

    fn start(setup: &Setup, revision: u32) -> Result<Taxi, Invalid> {
        Taxi::check_revision(revision)?;
        setup.check()?;
        let (seed, own) = (setup.seed, setup.own_level()?);
        let map = own.as_ref().map(|file| file.maps[0].clone());
        let state = match setup.mode {
            Mode::Arcade => ModeState::Arcade(Arcade::new(seed, setup.rules, map, revision)),
            Mode::Campaign => {
                ModeState::Campaign(Campaign::new(own, setup.daily, &setup.progress, revision)?)
            }
            Mode::Duel => ModeState::Duel(Duel::new(seed, setup.clock, map)),
        };
        Ok(Taxi { seed, state })
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot(match &self.state {
            ModeState::Arcade(arcade) => Saved::Arcade(arcade.save()),
            ModeState::Campaign(campaign) => Saved::Campaign(campaign.save()),
            ModeState::Duel(duel) => Saved::Duel(duel.save()),
        })
    }

    fn restore(setup: &Setup, revision: u32, snapshot: Snapshot) -> Result<Taxi, Invalid> {
        let mut game = Taxi::start(setup, revision)?;
        match (&mut game.state, &snapshot.0) {
            (ModeState::Arcade(arcade), Saved::Arcade(saved)) => arcade.load(game.seed, saved)?,
            (ModeState::Campaign(campaign), Saved::Campaign(saved)) => campaign.load(saved)?,
            (ModeState::Duel(duel), Saved::Duel(saved)) => duel.load(game.seed, saved)?,
            _ => {}
        }
        // Cities and runs are worked out again, so a snapshot that contradicts them is refused here.
        Invalid::unless(game.snapshot() == snapshot, "its state does not fit its setup")?;
        Ok(game)
    }

    fn seats(&self) -> u8 {
        if matches!(self.state, ModeState::Duel(_)) { 2 } else { 1 }
    }

    fn awaiting(&self) -> Awaiting {
        match &self.state {
            ModeState::Arcade(Arcade { status: Status::Over, .. }) => Awaiting::Nobody,
            ModeState::Campaign(campaign) if campaign.over => Awaiting::Nobody,
            ModeState::Duel(duel) => duel.awaiting(),
            _ => Awaiting::Seat(Seat::ONE),
        }
    }

    fn legal_actions(&self, seat: Seat) -> Vec<Action> {
        match &self.state {
            _ if !self.awaiting().includes(seat) => Vec::new(),
            ModeState::Arcade(arcade) => arcade.legal_actions(),
            ModeState::Campaign(campaign) => campaign.legal_actions(),
            ModeState::Duel(duel) => duel.legal_actions(seat),
        }
    }

    fn apply(&mut self, actor: Actor, action: &Action) -> Result<(), Refusal> {
        let may_resign = matches!(&self.state, ModeState::Duel(duel) if !duel.over);
        let resigns = may_resign && *action == Action::Resign;
        (if resigns { Awaiting::Both } else { self.awaiting() }).admit(actor)?;
        let seat = if actor == Actor::Seat(Seat::TWO) { Seat::TWO } else { Seat::ONE };
        match &mut self.state {
            ModeState::Arcade(arcade) => arcade.apply(self.seed, action),
            ModeState::Campaign(campaign) => campaign.apply(action),
            ModeState::Duel(duel) => duel.apply(self.seed, seat, action),
        }
    }

    fn view(&self, seat: Seat) -> View<'_> {
        match &self.state {
            ModeState::Arcade(arcade) => View::Arcade(arcade),
            ModeState::Campaign(campaign) => View::Campaign(campaign),
            ModeState::Duel(duel) if seat == Seat::TWO => View::Duel { seat, duel },
            ModeState::Duel(duel) => View::Duel { seat: Seat::ONE, duel },
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        match &self.state {
            ModeState::Arcade(arcade) => arcade.outcome(),
            ModeState::Campaign(campaign) => campaign.outcome(),
            ModeState::Duel(duel) => duel.outcome(),
        }
    }

    fn summary(&self) -> String {
        match &self.state {
            ModeState::Arcade(arcade) => arcade.summary(),
            ModeState::Campaign(campaign) => campaign.summary(),
            ModeState::Duel(duel) => duel.summary(),
        }
    }

    fn computer_levels() -> Vec<&'static str> {
        Computer::ALL.iter().map(|computer| computer.name()).collect()
    }

    fn computer_player(level: &str, _memory: Option<&RawValue>) -> Option<Box<dyn Player<Taxi>>> {
        Some(Box::new(level.parse::<Computer>().ok()?))
    }

    fn pass_action() -> Option<Action> {
        Some(Action::Lock)
    }
}
