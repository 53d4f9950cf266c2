//! Turns, floors, views and the autopilot. Each benchmark runs once for each of several seeds.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use quadrille_core::{Game, Options, Player, Seat};
use quadrille_rogue::{Action, Autopilot, Rogue};

const SEEDS: [u32; 5] = [0x69879ddb, 1, 2025, 0xc0ffee, 0xdeadbeef];
const TURNS: usize = 4000;
const FLOORS: usize = 200;

fn main() {
    divan::main();
}

fn start(options: &Options) -> Rogue {
    Rogue::start(&Rogue::setup(options).unwrap(), Rogue::REVISION).unwrap()
}

/// Plays a turn. A refusal, as after a death, stops the benchmark.
fn play(game: &mut Rogue, action: Action) {
    game.apply(Seat::ONE.into(), black_box(&action)).unwrap();
}

/// A `classic` game on `floor` whose player has hit points enough to outlast a benchmark.
fn hardy(seed: u32, floor: u32, row: usize, column: usize) -> Rogue {
    let code = format!(":{seed:x}:{floor:x}:ffff:{row:x}:{column:x}:0:");
    start(&Options::new(0).with("code", code))
}

/// The player steps left and right in the middle of the cave, and the monsters close in.
fn pace(bencher: Bencher, seed: u32, floor: u32) {
    let game = hardy(seed, floor, 11, 40);
    bencher.counter(ItemsCount::new(TURNS)).with_inputs(|| game.clone()).bench_refs(|game| {
        for _ in 0..TURNS / 2 {
            play(game, Action::Left);
            play(game, Action::Right);
        }
        assert_eq!((game.overview().turn(), game.overview().floor()), (TURNS as u64, floor));
    });
}

#[divan::bench(args = SEEDS)]
fn turns_on_floor_0(bencher: Bencher, seed: u32) {
    pace(bencher, seed, 0);
}

#[divan::bench(args = SEEDS)]
fn turns_on_floor_95(bencher: Bencher, seed: u32) {
    pace(bencher, seed, 95);
}

/// Waiting on stairs goes down and up by turns, so each turn digs, stocks and draws a floor.
#[divan::bench(args = SEEDS)]
fn floors(bencher: Bencher, seed: u32) {
    let glyphs = hardy(seed, 50, 11, 40).overview().rows().concat();
    let stairs = glyphs.iter().position(|&glyph| glyph == b'>').unwrap();
    let game = hardy(seed, 50, stairs / 80, stairs % 80);
    bencher.counter(ItemsCount::new(FLOORS)).with_inputs(|| game.clone()).bench_refs(|game| {
        for _ in 0..FLOORS {
            play(game, Action::Wait);
            let events = game.overview().events();
            assert!(events.descended || events.climbed);
        }
    });
}

/// The JSON that a bot is sent after each step.
#[divan::bench]
fn view_json(bencher: Bencher) {
    let (game, mut json) = (start(&Options::new(SEEDS[0].into())), Vec::new());
    bencher.counter(ItemsCount::new(1usize)).bench_local(|| {
        json.clear();
        serde_json::to_writer(&mut json, &black_box(&game).overview()).unwrap();
    });
}

/// The first thousand turns of an `amulet` game, as the autopilot plays them.
#[divan::bench(args = SEEDS, sample_count = 10)]
fn autopilot_turns(bencher: Bencher, seed: u32) {
    const CHOSEN: usize = 1000;
    let fresh = || (start(&Options::new(seed.into())), Autopilot::default());
    bencher.counter(ItemsCount::new(CHOSEN)).with_inputs(fresh).bench_refs(|(game, autopilot)| {
        for _ in 0..CHOSEN {
            let action = autopilot.choose(&game.overview());
            play(game, action);
        }
    });
}
