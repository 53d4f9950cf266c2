//! The solver and its hints against brute force, on small random maps.

use quadrille_core::{Game, Options, Rng, Seat};
use quadrille_taxi::{Action, Ending, Level, Program, Rules, View};

use crate::{level, play, program, start};

fn random_level(rng: &mut Rng, width: usize, height: usize) -> Level {
    let mut cells: Vec<char> =
        (0..width * height).map(|_| if rng.below(10) < 7 { '#' } else { '.' }).collect();
    cells[0] = *rng.pick(&['>', 'v', '<', '^']).unwrap();
    cells[1] = 'P';
    cells[2] = if rng.below(4) == 0 { 'P' } else { '#' };
    rng.shuffle(&mut cells);
    level(&cells.chunks(width).map(String::from_iter).collect::<Vec<_>>().join("\n"))
}

/// Runs every program of up to `most` rows made of `rows`, and gives the best measure.
fn brute_force(map: &Level, rules: Rules, rows: &[String], most: usize) -> Option<(usize, u32)> {
    let mut starts = vec![String::new()];
    for length in 1..=most {
        let longer =
            starts.iter().flat_map(|start| rows.iter().map(move |row| format!("{start} {row}")));
        let runs = longer.map(|text| (map.run(&text.parse().unwrap(), rules), text));
        let runs: Vec<_> = runs.map(|(run, text)| (run.outcome, run.steps, text)).collect();
        let wins = runs.iter().filter(|(outcome, ..)| *outcome == Ending::PickedUp);
        if let Some(steps) = wins.map(|&(_, steps, _)| steps).min() {
            return Some((length, steps));
        }
        let unfinished = runs.into_iter().filter(|(outcome, ..)| *outcome == Ending::OutOfProgram);
        starts = unfinished.map(|(.., text)| text).collect();
    }
    None
}

/// Compares the two on `maps` maps, and gives how many had an optimum of each length.
fn compare(rules: Rules, rows: &[String], most: usize, maps: u64) -> Vec<usize> {
    let mut lengths = vec![0; most + 1];
    for seed in 0..maps {
        let map = random_level(&mut Rng::new(seed), 4, 3);
        let best = map.solve(rules);
        if let Some(best) = &best {
            let run = map.run(&best.program, rules);
            assert_eq!((run.won(), run.steps, best.program.size()), (true, best.steps, best.rows));
        }
        let measure = best.map(|best| (best.rows, best.steps)).filter(|&(rows, _)| rows <= most);
        assert_eq!(measure, brute_force(&map, rules, rows, most), "{rules:?} on\n{map}");
        lengths[measure.map_or(0, |(rows, _)| rows)] += 1;
    }
    lengths
}

fn rows_with_counts_to(most: u8) -> Vec<String> {
    "^<>-".chars().flat_map(|command| (1..=most).map(move |n| format!("{command}{n}"))).collect()
}

#[test]
fn no_program_of_three_rows_beats_the_solver() {
    for rules in [Rules::Standard, Rules::Classic] {
        let lengths = compare(rules, &rows_with_counts_to(9), 3, 40);
        assert!(lengths.iter().all(|&maps| maps > 0), "{lengths:?}");
    }
}

#[test]
fn no_longer_program_beats_it_either() {
    let useful = ["^1", "^2", "^3", "<1", ">1", ">2"].map(String::from);
    let lengths = compare(Rules::Standard, &useful, 7, 120);
    assert!(lengths[..=6].iter().all(|&maps| maps > 0), "{lengths:?}");
}

#[test]
fn nine_rows_are_the_limit() {
    let stairs = |last| level(&format!(">#\n.##\n{last}"));
    let nine = stairs("..#P").solve(Rules::Standard).unwrap();
    assert_eq!((nine.rows, nine.steps), (9, 9));
    assert_eq!(stairs("..##\n...P").solve(Rules::Standard), None);
    assert_eq!(level(">.P").solve(Rules::Standard), None);
}

#[test]
fn fewer_rows_beat_fewer_steps_and_long_straights_come_nine_first() {
    let ring = level(">#.\n###\n#.##\n#..P\n####");
    assert_eq!(ring.solve(Rules::Standard).unwrap().program, program(">1 ^4 <1 ^3 <1 ^1"));
    let avenue = level(&format!(">{}P", "#".repeat(19)));
    assert_eq!(avenue.solve(Rules::Standard).unwrap().program, program("^9 ^9 ^2"));
}

#[test]
fn the_classic_solver_slides_across_gaps() {
    let gap = level("P...<");
    assert_eq!(gap.solve(Rules::Standard), None);
    assert_eq!(gap.solve(Rules::Classic).unwrap().program, program("-3 ^1"));
}

#[test]
fn following_hints_wins_with_the_optimum_under_both_rule_sets() {
    let mut followed = 0;
    for seed in 0..60 {
        let map = random_level(&mut Rng::new(seed), 9, 7);
        for rules in
            [Rules::Standard, Rules::Classic].into_iter().filter(|&r| map.solve(r).is_some())
        {
            let mut game = start(&Options::new(0).with_rules(rules.name()).with("level", &map));
            for _ in 0..=Program::MAX_ROWS {
                if game.apply(Seat::ONE.into(), &Action::Hint).is_ok() {
                    let View::Arcade(arcade) = game.view(Seat::ONE) else { unreachable!() };
                    game.apply(Seat::ONE.into(), &arcade.desk.hint.clone().unwrap()).unwrap();
                }
            }
            let View::Arcade(arcade) = game.view(Seat::ONE) else { unreachable!() };
            assert!(arcade.desk.last_run.as_ref().unwrap().is_optimal(), "{rules:?} on\n{map}");
            followed += 1;
        }
    }
    assert!(followed > 80, "{followed}");
}

#[test]
fn a_hint_keeps_every_row_that_some_best_program_shares() {
    let hint = |rows: &str| {
        let mut game = start(&Options::new(0).with("level", ">###########\n...........P"));
        play(&mut game, &[&format!("program {rows}"), "hint"]);
        let View::Arcade(arcade) = game.view(Seat::ONE) else { unreachable!() };
        arcade.desk.hint.as_ref().unwrap().to_string()
    };
    assert_eq!(hint("^1"), "set 1 ^9");
    assert_eq!(hint("^5"), "set 2 ^6");
    assert_eq!(hint("^5 ^6 <3 ^1"), "set 3 >1");
    assert_eq!(hint("^5 ^6 >1 ^9 <1"), "run");
}
