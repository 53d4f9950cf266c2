//! What seeds generate, and what records and bots are given. Saved games depend on all of it.

use std::fmt::Write;

use quadrille_core::{Game, Seat, state_hash};
use quadrille_taxi::{Day, Level, Rules, Stage, Taxi};

use crate::campaign::at_level;
use crate::{attempt, mode, play};

/// Maps side by side, under a heading.
fn shelf(heading: &str, maps: &[Level]) -> String {
    let line = |y: usize| {
        let row = |map: &Level| {
            let width = if map.width() < 20 { 20 } else { map.width() as usize + 2 };
            format!("{:width$}", map.rows().get(y).map_or("", String::as_str))
        };
        maps.iter().map(row).collect::<String>().trim_end().to_owned()
    };
    let height = maps.iter().map(Level::height).max().unwrap() as usize;
    format!("{heading}\n{}\n\n", (0..height).map(line).collect::<Vec<_>>().join("\n"))
}

#[test]
fn cities() {
    let mut catalog = String::new();
    for seed in [0, 1, 2, u64::MAX] {
        for rules in [Rules::Standard, Rules::Classic] {
            let cities =
                [1, 2, 5, 13, 100].map(|number| Level::arcade_of_revision(seed, number, rules, 1));
            catalog +=
                &shelf(&format!("seed {seed}, {}, levels 1 2 5 13 100", rules.name()), &cities);
        }
        let cities = [1, 2, 3, 4, 15].map(|round| Level::duel(seed, round));
        catalog += &shelf(&format!("seed {seed}, duel, rounds 1 2 3 4 15"), &cities);
    }
    insta::assert_snapshot!(catalog);
}

#[test]
fn solutions() {
    let mut catalog = String::new();
    for number in 1..=40 {
        let city = Level::arcade_of_revision(0, number, Rules::Standard, 1);
        let [standard, classic] = [Rules::Standard, Rules::Classic]
            .map(|rules| city.solve(rules).map(|best| best.program));
        let [standard, classic] = [standard, classic].map(Option::unwrap_or_default);
        writeln!(catalog, "level {number}: {standard} / {classic}").unwrap();
    }
    insta::assert_snapshot!(catalog);
}

#[test]
fn campaign() {
    let shelves = Stage::of_revision(1).iter().map(|stage| shelf(stage.name, &stage.maps));
    insta::assert_snapshot!(shelves.collect::<String>());
}

#[test]
fn revision_2() {
    let mut catalog = String::new();
    for (stage, number) in Stage::all().iter().zip(1..) {
        let mut game = at_level(number);
        let hints = [(); 3].map(|()| {
            play(&mut game, &["hint"]);
            let hint = crate::campaign::campaign(&game).desk.hint.as_ref().unwrap().to_string();
            play(&mut game, &[&hint]);
            hint
        });
        let (par, steps) = (stage.par.unwrap(), stage.steps.unwrap());
        let heading =
            format!("{number}. {}: par {par}, {steps} steps; {}", stage.name, hints.join(", "));
        catalog += &shelf(&heading, &stage.maps);
    }
    for seed in [0, u64::MAX] {
        for numbers in [[3, 4, 5, 6], [7, 8, 9, 100]] {
            let cities =
                numbers.map(|number| Level::arcade_of_revision(seed, number, Rules::Standard, 2));
            catalog += &shelf(&format!("seed {seed}, levels {numbers:?}"), &cities);
        }
    }
    for day in (20_819..20_826).map(Day::numbered) {
        let Stage { par, steps, maps, .. } = Stage::daily(day);
        catalog += &shelf(&format!("{day}: par {}, {} steps", par.unwrap(), steps.unwrap()), &maps);
    }
    insta::assert_snapshot!(catalog);
}

#[test]
fn playthroughs() {
    let (one, two) = (Seat::ONE, Seat::TWO);
    let mut text = String::new();
    for (options, actions) in [
        (mode("arcade"), [(one, "set 1 <1"), (one, "run"), (one, "retry"), (one, "hint")]),
        (
            mode("campaign"),
            [(one, "open 2"), (one, "hint"), (one, "program ^5 > ^3"), (one, "run")],
        ),
        (mode("duel"), [(two, "set 2 -3"), (two, "lock"), (one, "program ^9"), (one, "lock")]),
    ] {
        let mut game = Taxi::start(&Taxi::setup(&options).unwrap(), 1).unwrap();
        for (seat, action) in actions {
            attempt(&mut game, seat, action).unwrap();
            writeln!(text, "{seat} {action} = {}", state_hash(&game)).unwrap();
        }
        writeln!(text, "snapshot {}", serde_json::to_string(&game.snapshot()).unwrap()).unwrap();
        writeln!(text, "view {}\n", serde_json::to_string(&game.view(one)).unwrap()).unwrap();
    }
    insta::assert_snapshot!(text);
}
