//! Measures how often the autopilot wins.
//!
//! `cargo run --release -p quadrille-rogue --example win_rate -- RULES [FIRST_SEED [GAMES]]`

use std::error::Error;
use std::process::ExitCode;

use quadrille_core::{Game, Options, Player, Seat, parse_seed};
use quadrille_rogue::{Autopilot, Ending, Rogue};

/// A floor's seed is one more than that of the floor above, so games whose seeds are closer
/// together than this share caves, and are not independent trials.
const SEED_STRIDE: u64 = 101;

fn play(options: &Options) -> Result<Rogue, Box<dyn Error>> {
    let mut game = Rogue::start(&Rogue::setup(options)?, Rogue::REVISION)?;
    let mut autopilot = Autopilot::default();
    while game.overview().ending().is_none() && !autopilot.is_stuck() {
        let action = autopilot.choose(&game.view(Seat::ONE));
        game.apply(Seat::ONE.into(), &action)?;
    }
    Ok(game)
}

fn measure(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let [rules, numbers @ ..] = arguments else {
        return Err("usage: win_rate classic|amulet [FIRST_SEED [GAMES]]".into());
    };
    let first = numbers.first().map_or(Ok(1), |text| parse_seed(text))?;
    let games: usize = numbers.get(1).map_or(Ok(200), |text| text.parse())?;
    let (mut winning_turns, mut deaths) = (Vec::new(), 0);
    for seed in (first..=u64::MAX).step_by(SEED_STRIDE as usize).take(games) {
        let game = play(&Options::new(seed).with_rules(rules))?;
        let view = game.overview();
        if view.ending() == Some(Ending::Win) {
            winning_turns.push(view.turn());
            continue;
        }
        deaths += usize::from(view.ending().is_some());
        let stuck = if view.ending().is_none() { "stuck on " } else { "" };
        println!("seed {seed}: {stuck}{}, turn {}", game.summary(), view.turn());
    }
    let wins = winning_turns.len();
    println!(
        "{rules}: won {wins} of {games}, died in {deaths}, stuck in {}",
        games - wins - deaths
    );
    winning_turns.sort_unstable();
    if let Some(median) = winning_turns.get(wins / 2) {
        println!("the median win took {median} turns");
    }
    Ok(())
}

fn main() -> ExitCode {
    match measure(&std::env::args().skip(1).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("win_rate: {error}");
            ExitCode::from(2)
        }
    }
}
