//! The solver and the generators. Each sample takes the next input of its set, so the `slowest`
//! column bounds the whole set.

use std::cell::Cell;

use divan::Bencher;
use quadrille_core::Rng;
use quadrille_taxi::{Day, Level, Rules, Stage};

fn main() {
    divan::main();
}

/// Counts from 0, one number to each call.
fn counter() -> impl Fn() -> u64 {
    let next = Cell::new(0);
    move || next.replace(next.get() + 1)
}

/// Each of the 81 original cities, ten times.
#[divan::bench(args = [Rules::Standard, Rules::Classic], sample_count = 810, sample_size = 1)]
fn solve_original_city(bencher: Bencher, rules: Rules) {
    let next = counter();
    let city = |id: u64| Level::original([1, 27, 9, 3, 1, 1].map(|unit| (id / unit % 3) as u8));
    bencher.with_inputs(|| city(next())).bench_local_refs(|city| city.solve(rules));
}

/// A 28 by 20 level with this percentage of road. Its passenger is walled in, so the search has
/// to try everything.
fn hopeless_level(percent: u32, seed: u64) -> Level {
    let mut rng = Rng::new(seed);
    let mut cell = |x, y| match (x, y) {
        (0, 0) => 'P',
        (0..=2, 0) | (0, 1) => '.',
        (14, 10) => '>',
        _ if rng.below(100) < percent => '#',
        _ => '.',
    };
    let rows: Vec<String> = (0..20).map(|y| (0..28).map(|x| cell(x, y)).collect()).collect();
    rows.join("\n").parse().expect("the level is valid")
}

#[divan::bench(args = [70, 80, 90, 95, 100], sample_count = 200, sample_size = 1)]
fn solve_largest_level(bencher: Bencher, percent: u32) {
    solve_largest(bencher, percent, Rules::Standard);
}

#[divan::bench(args = [70, 90, 100], sample_count = 200, sample_size = 1)]
fn solve_largest_level_classic(bencher: Bencher, percent: u32) {
    solve_largest(bencher, percent, Rules::Classic);
}

fn solve_largest(bencher: Bencher, percent: u32, rules: Rules) {
    let next = counter();
    bencher
        .with_inputs(|| hopeless_level(percent, next()))
        .bench_local_refs(|map| map.solve(rules));
}

#[divan::bench(args = [1, 5, 9, 13, 50], sample_count = 1000, sample_size = 1)]
fn make_arcade_level(bencher: Bencher, number: u32) {
    bencher
        .with_inputs(counter())
        .bench_local_values(|seed| Level::arcade(seed, number, Rules::Standard));
}

/// A year of days.
#[divan::bench(sample_count = 365, sample_size = 1)]
fn make_daily_puzzle(bencher: Bencher) {
    let next = counter();
    bencher.with_inputs(|| Day::numbered(30_000 + next())).bench_local_values(Stage::daily);
}

#[divan::bench(sample_count = 1000, sample_size = 1)]
fn make_duel_city(bencher: Bencher) {
    bencher.with_inputs(counter()).bench_local_values(|seed| Level::duel(seed, 1));
}
