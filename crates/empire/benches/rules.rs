//! Steps, maps, standing orders and snapshots. The benchmarks that take a number of units show
//! how the cost grows with it.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use quadrille_core::{Dir, Game, Options, Pos, Rng, Seat, state_hash};
use quadrille_empire::{Action, Empire, Id, Kind, Order, Setup, Terrain};

const UNITS: [usize; 3] = [20, 200, 2000];

fn main() {
    divan::main();
}

fn start(setup: &Setup) -> Empire {
    Empire::start(setup, Empire::REVISION).unwrap()
}

fn play(game: &mut Empire, seat: Seat, action: Action) {
    game.apply(seat.into(), black_box(&action)).unwrap();
}

fn next_go(game: &mut Empire) {
    while game.view(Seat::ONE).is_my_go() {
        play(game, Seat::ONE, Action::End);
    }
    play(game, Seat::TWO, Action::End);
}

/// A generated `mainframe` map on which player 1 holds every other city and has `count` units,
/// scattered at random: six in ten are armies and one in ten is a fighter.
fn forces(count: usize, rng: &mut Rng) -> Empire {
    let options = Options::new(1).with_rules("mainframe");
    let generated = start(&Empire::setup(&options).unwrap());
    let view = generated.overview();
    let mut squares: Vec<Pos> = view.geometry().positions().collect();
    let mut picture: Vec<char> = squares.iter().map(|&pos| view.glyph(pos)).collect();
    picture.iter_mut().filter(|glyph| **glyph == '*').step_by(2).for_each(|glyph| *glyph = 'O');
    rng.shuffle(&mut squares);
    for letter in "AAAAAAFPDT".chars().cycle().take(count) {
        let terrain = if letter == 'A' { Terrain::Land } else { Terrain::Sea };
        let found = squares.iter().rposition(|&pos| view.square(pos).terrain == terrain).unwrap();
        let Pos { x, y } = squares.remove(found);
        picture[y as usize * 100 + x as usize] = letter;
    }
    let rows: Vec<String> = picture.chunks(100).map(String::from_iter).collect();
    start(&Setup::sketch(&options, &rows.join(" ")).unwrap())
}

type Chooser = fn(&Empire, Id, &mut Rng) -> Order;

/// A game at the start of a go, in which `count` units have the orders that `choose` gives.
fn under_orders(count: usize, charted: bool, choose: Chooser, seed: u64) -> Empire {
    let mut rng = Rng::new(seed);
    let mut game = forces(count, &mut rng);
    if charted {
        game.lift_fog(Seat::ONE);
    }
    let ids: Vec<Id> = game.view(Seat::ONE).units().iter().map(|unit| unit.id).collect();
    for id in ids {
        let order = choose(&game, id, &mut rng);
        play(&mut game, Seat::ONE, Action::Order(id, order));
    }
    next_go(&mut game);
    game
}

/// A go-to to the farthest of eight random squares that the unit can reach.
fn far_journey(game: &Empire, id: Id, rng: &mut Rng) -> Order {
    let view = game.view(Seat::ONE);
    let open: Vec<Pos> = view.passable(view.unit(id).unwrap().kind).iter().collect();
    let routes = (0..400).filter_map(|_| view.route(id, *rng.pick(&open)?)).take(8);
    let longest = routes.max_by_key(|route| route.squares.len());
    longest.and_then(|route| route.squares.last().copied()).map_or(Order::Sentry, Order::GoTo)
}

/// Runs all orders. The samples go round several scatterings of the units, so read the mean.
fn run(bencher: Bencher, count: usize, charted: bool, choose: Chooser) {
    let seeds = 0..(4000 / count as u64).min(40);
    let games: Vec<_> = seeds.map(|seed| under_orders(count, charted, choose, seed)).collect();
    let mut games = games.iter().cycle();
    let bencher = bencher.with_inputs(|| games.next().unwrap().clone());
    bencher.bench_local_refs(|game| play(game, Seat::ONE, Action::Run));
}

#[divan::bench(args = UNITS, sample_count = 40, sample_size = 1)]
fn orders_to_go_far(bencher: Bencher, count: usize) {
    run(bencher, count, true, far_journey);
}

#[divan::bench(args = UNITS, sample_count = 40, sample_size = 1)]
fn orders_to_go_far_through_fog(bencher: Bencher, count: usize) {
    run(bencher, count, false, far_journey);
}

#[divan::bench(args = UNITS, sample_count = 40, sample_size = 1)]
fn orders_to_explore(bencher: Bencher, count: usize) {
    run(bencher, count, false, |_, _, _| Order::Explore);
}

/// Fighters step to and fro by hand, scanning as they go.
#[divan::bench(args = UNITS)]
fn steps(bencher: Bencher, count: usize) {
    let cells = "F.".repeat(count) + "..O..x";
    let rows: Vec<_> = cells.as_bytes().chunks(100).map(String::from_utf8_lossy).collect();
    let options = Options::new(1).with_rules("mainframe");
    let game = start(&Setup::sketch(&options, &rows.join(" ")).unwrap());
    let steps = count * usize::from(Kind::Fighter.moves());
    bencher.counter(ItemsCount::new(steps)).with_inputs(|| game.clone()).bench_refs(|game| {
        for dir in [Dir::E, Dir::W].repeat(4) {
            (2..count as u32 + 2).for_each(|id| play(game, Seat::ONE, Action::Move(Id(id), dir)));
        }
    });
}

/// Ending a go and beginning the next, in which every piece scans.
#[divan::bench(args = UNITS)]
fn change_of_go(bencher: Bencher, count: usize) {
    let game = forces(count, &mut Rng::new(1));
    bencher.with_inputs(|| game.clone()).bench_refs(next_go);
}

/// Each sample is another seed, so read the mean.
#[divan::bench(args = Empire::RULES, sample_count = 200, sample_size = 1)]
fn map(bencher: Bencher, rules: &str) {
    let mut seeds = 0..;
    let setup = || Empire::setup(&Options::new(seeds.next().unwrap()).with_rules(rules)).unwrap();
    bencher.with_inputs(setup).bench_local_refs(|setup| start(setup));
}

#[divan::bench(args = UNITS)]
fn hash(bencher: Bencher, count: usize) {
    let game = forces(count, &mut Rng::new(1));
    bencher.bench(|| state_hash(&game));
}
