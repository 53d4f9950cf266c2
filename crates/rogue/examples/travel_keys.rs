//! Measures how many keys a game takes with travel, and how long its shared run is.
//!
//! `cargo run --release -p quadrille-rogue --example travel_keys -- RULES FIRST_SEED GAMES`

#[path = "../tests/rogue/traveller.rs"]
mod traveller;

use std::error::Error;

use quadrille_core::{Game, Options};
use quadrille_rogue::{Ending, Rogue, Run};

use self::traveller::{Traveller, Visit};

/// Nearer seeds share caves.
const SEED_STRIDE: usize = 101;

fn spread(values: impl Iterator<Item = u64>) -> String {
    let mut values: Vec<u64> = values.collect();
    values.sort_unstable();
    let at = |tenths: usize| values.get(values.len() * tenths / 10).copied().unwrap_or(0);
    format!("median {}, 9 in 10 at most {} (of {})", at(5), at(9), values.len())
}

fn has_won(it: &&Traveller) -> bool {
    it.game.overview().ending() == Some(Ending::Win)
}

fn report(games: &[Traveller]) {
    let wins = || games.iter().filter(has_won);
    let keys = |visit: &Visit| u64::from(visit.keys);
    let visits = || games.iter().flat_map(|it| &it.visits);
    let quiet = || visits().filter(|visit| visit.interruptions == 0);
    let sum = |count: fn(&Traveller) -> u32| games.iter().map(count).sum::<u32>();
    println!("  keys to a floor: {}", spread(visits().map(keys)));
    println!("  floors under ten keys: {}", visits().filter(|visit| visit.keys < 10).count());
    println!("  keys to a quiet floor: {}", spread(quiet().map(keys)));
    println!("  keys to a win: {}", spread(wins().map(|it| it.visits.iter().map(keys).sum())));
    println!("  turns to a win: {}", spread(wins().map(|it| it.game.overview().turn())));
    println!(
        "  turns travelled: {}; bitten as foretold in {}, and without warning in {}",
        sum(|it| it.travelled),
        sum(|it| it.foretold_bites),
        sum(|it| it.other_bites)
    );
}

fn main() -> Result<(), Box<dyn Error>> {
    let [rules, first, count] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: travel_keys classic|amulet FIRST_SEED GAMES".into());
    };
    for (name, is_greedy) in [("straight for the stairs", false), ("taking the coins", true)] {
        let (mut games, mut lengths) = (Vec::new(), Vec::new());
        for seed in (first.parse()?..).step_by(SEED_STRIDE).take(count.parse()?) {
            let setup = Rogue::setup(&Options::new(seed).with_rules(rules))?;
            let it = Traveller::play(Rogue::start(&setup, Rogue::REVISION)?, is_greedy);
            if has_won(&&it) {
                let run = Run::new(&setup, it.actions.iter().map(String::as_str))?;
                lengths.push(run.to_string().len() as u64);
            }
            games.push(it);
        }
        println!("{rules}, {name}:");
        report(&games);
        println!("  characters in a shared win: {}", spread(lengths.into_iter()));
    }
    Ok(())
}
