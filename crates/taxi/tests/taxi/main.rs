//! Tests of Taxi's rules through the crate's public interface.

mod arcade;
mod campaign;
mod catalog;
mod contract;
mod daily;
mod duel;
mod hints;
mod level_file;
mod original;
mod refereed;
mod revisions;
mod routines;
mod solver;
mod text;

use quadrille_core::{Game, Options, Seat};
use quadrille_taxi::{Level, Program, Taxi};

fn level(text: &str) -> Level {
    text.parse().unwrap()
}

fn program(text: &str) -> Program {
    Program::parse_campaign(text).unwrap()
}

fn start(options: &Options) -> Taxi {
    Taxi::start(&Taxi::setup(options).unwrap(), Taxi::REVISION).unwrap()
}

fn mode(name: &str) -> Options {
    Options::new(1).with("mode", name)
}

/// Plays an action given as text, and gives the refusal's words if there is one.
fn attempt(game: &mut Taxi, seat: Seat, action: &str) -> Result<(), String> {
    game.apply(seat.into(), &action.parse().unwrap()).map_err(|refusal| refusal.to_string())
}

/// Plays actions that must be accepted from the first seat.
fn play(game: &mut Taxi, actions: &[&str]) {
    for action in actions {
        assert_eq!(attempt(game, Seat::ONE, action), Ok(()), "{action}");
    }
}

/// Why the first seat may not play `action`.
fn refusal(game: &mut Taxi, action: &str) -> String {
    attempt(game, Seat::ONE, action).unwrap_err()
}
