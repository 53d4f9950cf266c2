//! Agreement with the original program: its 81 cities, and runs observed on it.

use std::collections::BTreeSet;

use quadrille_core::{Dir, Pos};
use quadrille_taxi::{Ending, Level, List, Rules};
use serde_json::{Value, json};

use crate::{level, program};

fn cases(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn map_of(case: &Value) -> Level {
    level(&serde_json::from_value::<Vec<String>>(case["map"].clone()).unwrap().join("\n"))
}

#[test]
fn every_observed_run_is_matched_under_both_rule_sets() {
    let runs = cases(include_str!("data/runs.jsonl"));
    assert!(runs.len() > 50);
    for case in runs {
        let program = case["program"].as_str().unwrap().parse().unwrap();
        for rules in [Rules::Standard, Rules::Classic] {
            let run = map_of(&case).run(&program, rules);
            assert_eq!(json!(run), case[rules.name()], "{} under {rules:?}", case["name"]);
        }
    }
}

#[test]
fn the_draws_make_the_81_cities_and_the_solver_finds_their_optimum() {
    let cities = cases(include_str!("data/cities.jsonl"));
    assert_eq!(cities.len(), 81);
    let mut by_passengers = [0; 4];
    for case in cities {
        let mut draws: [u8; 6] = serde_json::from_value(case["draws"].clone()).unwrap();
        let city = Level::original(draws);
        assert_eq!(city, map_of(&case));
        assert_eq!(json!(city), case["map"]);
        by_passengers[city.passengers().count()] += 1;
        (draws[0], draws[5]) = (0, 2);
        assert_eq!(Level::original(draws), city);

        let best = city.solve(Rules::Standard).unwrap();
        let expected = &case["optimum"];
        assert_eq!(json!([best.rows, best.steps]), json!([expected["rows"], expected["steps"]]));
        for rules in [Rules::Standard, Rules::Classic] {
            assert!(city.run(&program(">1 ^9 ^6 <1 ^9 ^3"), rules).won());
        }
    }
    assert_eq!(by_passengers, [0, 50, 23, 8]);
}

#[test]
fn the_classic_arcade_deals_those_cities_and_no_others() {
    let known: BTreeSet<_> =
        cases(include_str!("data/cities.jsonl")).iter().map(|case| map_of(case).rows()).collect();
    let dealt = (1..1000).map(|number| Level::arcade(5, number, Rules::Classic).rows()).collect();
    assert_eq!(known, dealt);
}

#[test]
fn a_classic_taxi_slides_west_and_round_the_screen() {
    let city = Level::original([1, 0, 0, 1, 1, 1]);
    let end = |text, rules| {
        let run = city.run(&program(text), rules);
        (run.outcome, run.steps, run.x, run.y, run.heading)
    };
    let wrap = ">1 ^4 >1 -9 -9 -9 ^1 <1 ^1";
    assert_eq!(end(wrap, Rules::Standard), (Ending::OffRoad, 34, -1, 4, Dir::W));
    assert_eq!(end(wrap, Rules::Classic), (Ending::OffRoad, 34, 12, 3, Dir::W));
    assert_eq!(end("^4 >3", Rules::Classic), (Ending::OutOfProgram, 7, 3, 0, Dir::N));
    assert_eq!(
        city.run(&program("^7 >1 ^9 ^2 >1 -1 ^1"), Rules::Classic).reason(),
        "The taxi slid over the passenger at (6, 11) in row 6."
    );
}

#[test]
fn a_crash_off_the_widest_map_wraps_only_under_classic() {
    let wide = level(&format!("P{}>", ".".repeat(26)));
    let end = |rules| wide.run(&program("^1"), rules).frames[0].taxi.at;
    assert_eq!([end(Rules::Standard), end(Rules::Classic)], [Pos::new(28, 0), Pos::new(-12, 1)]);
}

#[test]
fn counts_fall_to_zero_but_the_original_stops_one_short() {
    let counts = |rules| -> Vec<u8> {
        let frames = level(">##P").run(&program("^3"), rules).frames;
        frames.iter().map(|frame| frame.reached(List::Main).unwrap().1).collect()
    };
    assert_eq!(counts(Rules::Standard), [2, 1, 0]);
    assert_eq!(counts(Rules::Classic), [2, 1, 1]);
}
