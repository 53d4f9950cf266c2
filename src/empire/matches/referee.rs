//! Playing one game of a match, and the report of it.

use std::time::{Duration, Instant};

use quadrille_core::{Game, Invalid, Options, Seat};
use quadrille_empire::{Action, Empire};
use serde::Serialize;

use super::seats::{Contestant, Entrant};

/// A player that takes more actions than this in one go forfeits.
const LONGEST_GO: u32 = 100_000;

/// A game's line of JSON. Every pair is in seat order.
#[derive(Serialize)]
pub(super) struct Report {
    pub(super) seed: u64,
    pub(super) players: [String; 2],
    pub(super) winner: Option<Seat>,
    /// Why the loser forfeited, if it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) forfeit: Option<String>,
    pub(super) turns: u32,
    pub(super) history: Vec<Turn>,
}

/// How things stood at the end of a turn.
#[derive(Serialize)]
pub(super) struct Turn {
    turn: u32,
    pub(super) cities: [u32; 2],
    units: [u32; 2],
    pub(super) think_ms: [f64; 2],
}

/// Plays until someone has won or `turns` turns are over.
pub(super) fn play(
    options: &Options,
    entrants: [&Entrant; 2],
    turns: u32,
    allowance: Duration,
) -> Result<Report, Invalid> {
    let game = Empire::start(&Empire::setup(options)?, Empire::REVISION)?;
    let seats = [Seat::ONE, Seat::TWO]
        .map(|seat| entrants[seat.index()].sit(options.seed, seat, allowance));
    let mut bout = Bout { game, seats, forfeit: None };
    let history = bout.play(turns);
    Ok(Report {
        seed: options.seed,
        players: entrants.map(Entrant::to_string),
        winner: bout.game.outcome().and_then(|outcome| outcome.winner),
        forfeit: bout.forfeit,
        turns: history.len() as u32,
        history,
    })
}

struct Bout {
    game: Empire,
    seats: [Box<dyn Contestant>; 2],
    forfeit: Option<String>,
}

impl Bout {
    fn play(&mut self, turns: u32) -> Vec<Turn> {
        let mut history = Vec::new();
        for turn in 1..=turns {
            let thought = [Seat::ONE, Seat::TWO].map(|seat| self.go(seat));
            let census = [Seat::ONE, Seat::TWO].map(|seat| {
                self.game.view(seat).history().get(turn as usize - 1).copied().unwrap_or_default()
            });
            history.push(Turn {
                turn,
                cities: census.map(|census| census.cities),
                units: census.map(|census| census.units),
                think_ms: thought.map(|time| time.as_micros() as f64 / 1000.0),
            });
            if self.game.outcome().is_some() {
                break;
            }
        }
        history
    }

    /// Plays a go, unless the game is over, and gives the time that the player took to choose.
    fn go(&mut self, seat: Seat) -> Duration {
        let (mut thought, mut actions) = (Duration::ZERO, 0);
        while self.game.awaiting().includes(seat) {
            let began = Instant::now();
            let choice = match actions {
                LONGEST_GO => Err(format!("its go was not over after {LONGEST_GO} actions")),
                _ => self.seats[seat.index()].choose(&self.game.view(seat)),
            };
            (thought, actions) = (thought + began.elapsed(), actions + 1);
            if let Err(reason) = choice.and_then(|action| self.apply(seat, action)) {
                self.forfeit = Some(reason);
                let resigned = self.apply(seat, Action::Resign);
                debug_assert!(resigned.is_ok(), "the mover may always resign");
                break;
            }
        }
        thought
    }

    fn apply(&mut self, seat: Seat, action: Action) -> Result<(), String> {
        let played = self.game.apply(seat.into(), &action);
        played.map_err(|refusal| format!("`{action}` was refused: {refusal}"))
    }
}

#[cfg(test)]
mod tests {
    use quadrille_empire::{Id, View};

    use super::*;

    struct Stubborn(Result<Action, String>);

    impl Contestant for Stubborn {
        fn choose(&mut self, _: &View<'_>) -> Result<Action, String> {
            self.0.clone()
        }
    }

    #[test]
    fn a_player_that_fails_cheats_or_stalls_forfeits() {
        for (choice, reason) in [
            (Err("it crashed".into()), "it crashed"),
            (Ok(Action::Select(Id(9))), "`select 9` was refused: you have no piece 9"),
            (Ok(Action::Look), "its go was not over after 100000 actions"),
        ] {
            let game = Empire::start(&Empire::setup(&Options::new(1)).unwrap(), 1).unwrap();
            let seats =
                [Entrant::Idle.sit(1, Seat::ONE, Duration::ZERO), Box::new(Stubborn(choice))];
            let mut bout = Bout { game, seats, forfeit: None };
            assert_eq!(bout.play(10).len(), 1);
            assert_eq!(bout.game.outcome().unwrap().winner, Some(Seat::ONE));
            assert_eq!(bout.forfeit.as_deref(), Some(reason));
        }
    }
}
