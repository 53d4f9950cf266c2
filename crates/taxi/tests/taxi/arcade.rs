//! The arcade and own levels.

use std::collections::BTreeSet;

use quadrille_core::{Game, Options, Pos, Seat};
use quadrille_taxi::{Arcade, Cell, Level, Rules, Status, Taxi, View};

use crate::{play, refusal, start};

const FRESH: &str = "^1 ^1 ^1 ^1 ^1 ^1 ^1 ^1 ^1";

fn arcade(game: &Taxi) -> &Arcade {
    let View::Arcade(arcade) = game.view(Seat::ONE) else { panic!("not an arcade game") };
    arcade
}

fn table(game: &Taxi) -> String {
    arcade(game).desk.table.program.to_string()
}

fn win(game: &mut Taxi) {
    let best = arcade(game).map.solve(arcade(game).rules).unwrap();
    play(game, &[&format!("program {}", best.program), "run"]);
}

#[test]
fn every_city_of_revision_1_has_its_closures_and_needs_exactly_the_target_rows() {
    let mut with_two = 0;
    for number in 1..=20 {
        for seed in 0..40 {
            let city = Level::arcade_of_revision(seed, number, Rules::Standard, 1);
            let target = (3 + (number - 1) / 2).min(9);
            assert_eq!(city.solve(Rules::Standard).unwrap().rows, target as usize, "{city}");
            let cells = (0..17).flat_map(|y| (0..17).map(move |x| Pos::new(x, y)));
            let closed = cells.filter(|&pos| city.cell(pos) == Cell::Closed).count();
            assert_eq!(closed as u32, (2 * (number - 1)).min(24));
            with_two += city.passengers().count() - 1;
        }
    }
    assert!((160..240).contains(&with_two), "{with_two} of 800");
    assert_eq!(Level::arcade(1, u32::MAX, Rules::Standard).solve(Rules::Standard).unwrap().rows, 9);
}

#[test]
fn each_district_has_its_idea_and_needs_exactly_the_target_rows() {
    for seed in 0..12 {
        let (mut game, mut lessons) = (start(&Options::new(seed)), Vec::new());
        for number in 1..=23 {
            let Arcade { map, lesson, .. } = arcade(&game);
            let best = map.solve(Rules::Standard).unwrap();
            assert_eq!(best.rows, (3 + (number - 1) / 2).min(9), "{map}");
            let fares = match lesson.unwrap_or_default() {
                "" => map.passengers().count(),
                lesson if lesson.starts_with("Either fare") => 2,
                lesson if lesson.starts_with("Three fares") => 3,
                _ => 1,
            };
            assert_eq!(map.passengers().count(), fares);
            lessons.extend(*lesson);
            win(&mut game);
        }
        for round in lessons.chunks(7) {
            assert_eq!(BTreeSet::from_iter(round).len(), 7, "{round:?}");
        }
        assert_eq!(lessons.len(), 21);
    }
}

#[test]
fn the_table_keeps_nine_rows() {
    let mut game = start(&Options::new(1));
    play(&mut game, &["set 9 -9", "set 1 >2", "insert 1 <3"]);
    assert_eq!(table(&game), "<3 >2 ^1 ^1 ^1 ^1 ^1 ^1 ^1");
    play(&mut game, &["set 9 -9", "delete 2"]);
    assert_eq!(table(&game), "<3 ^1 ^1 ^1 ^1 ^1 ^1 -9 ^1");
    play(&mut game, &["program ^2"]);
    assert_eq!(table(&game), "^2");
    play(&mut game, &["set 3 >1"]);
    assert_eq!(table(&game), "^2 -1 >1 -1 -1 -1 -1 -1 -1");
    assert_eq!(refusal(&mut game, "program"), "a program needs at least one row");
    assert_eq!(refusal(&mut game, "set 1 A1"), "this level has no routine A");
    assert_eq!(refusal(&mut game, "set B1 ^1"), "this level has no routine B");
    assert_eq!(refusal(&mut game, "program f^1"), "this level has no guards");
    assert_eq!(refusal(&mut game, "lock"), "`lock` has no use in this mode");
}

#[test]
fn a_pickup_brings_the_next_city_and_a_fresh_table() {
    let mut game = start(&Options::new(4));
    win(&mut game);
    let now = arcade(&game);
    assert_eq!((now.level, now.status, table(&game).as_str()), (2, Status::Editing, FRESH));
    assert_eq!(now.map, Level::arcade(4, 2, Rules::Standard));
    let last = now.desk.last_run.as_ref().unwrap();
    assert_eq!((last.level, last.rows, last.is_optimal()), (1, 3, true));
}

#[test]
fn a_retry_keeps_city_program_and_counter_but_sets_no_more_records() {
    let mut game = start(&Options::new(4));
    win(&mut game);
    let city = arcade(&game).map.clone();
    play(&mut game, &["program <1 ^2", "run"]);
    assert_eq!(refusal(&mut game, "set 1 ^1"), "the run is over: retry or end");
    play(&mut game, &["retry"]);
    assert_eq!((&arcade(&game).map, table(&game).as_str()), (&city, "<1 ^2"));
    win(&mut game);
    assert_eq!((arcade(&game).level, arcade(&game).unaided_level()), (3, 2));
    play(&mut game, &["program -1", "run", "end"]);
    assert_eq!(
        game.outcome().unwrap().text,
        "Game over on level 3. The program ran out at (3, 1) with 1 passenger waiting."
    );
}

#[test]
fn a_hint_counts_as_help_and_stays_while_its_row_is_typed() {
    let mut game = start(&Options::new(0).with("level", ">\n#\nP"));
    play(&mut game, &["hint", "set 1 <1"]);
    assert_eq!(arcade(&game).desk.hint, Some("set 1 >1".parse().unwrap()));
    play(&mut game, &["set 1 >1"]);
    assert_eq!((&arcade(&game).desk.hint, arcade(&game).helped_at), (&None, Some(1)));
    let mut hopeless = start(&Options::new(0).with("level", ">.P"));
    assert_eq!(refusal(&mut hopeless, "hint"), "nine rows cannot win this level");
}

#[test]
fn classic_has_no_retry() {
    let mut game = start(&Options::new(4).with_rules("classic"));
    play(&mut game, &["run"]);
    assert_eq!(refusal(&mut game, "retry"), "the game is over");
    assert_eq!(
        game.outcome().unwrap().text,
        "Game over on level 1. The program ran out at (9, 0) with 2 passengers waiting."
    );
}

#[test]
fn an_own_level_can_be_improved_until_it_is_optimal() {
    let mut game = start(&Options::new(0).with("level", ">##P"));
    play(&mut game, &["run"]);
    let last = arcade(&game).desk.last_run.clone().unwrap();
    assert_eq!((last.won, last.rows, last.optimum.unwrap().rows), (true, 3, 1));
    play(&mut game, &["retry", "set 1 ^9", "run"]);
    let outcome = game.outcome().unwrap();
    assert_eq!(
        (outcome.winner, &*outcome.text),
        (Some(Seat::ONE), "Picked up in 1 row and 3 steps.")
    );
}
