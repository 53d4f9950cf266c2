//! The daily puzzle and its calendar.

use quadrille_core::{Game, Job, Options};
use quadrille_taxi::{Day, Idea, Solver, Stage, Taxi};

use crate::campaign::campaign;
use crate::{mode, play, start};

fn day(text: &str) -> Day {
    text.parse().unwrap()
}

fn check_days(first: &str, count: u64) {
    let mut seen = Vec::new();
    for day in (0..count).map(|later| Day::numbered(u64::from(day(first).number()) + later)) {
        let stage = Stage::daily(day);
        let par = stage.par.unwrap();
        let best = Solver::new(&stage).finish();
        assert_eq!(
            (best.optimum.unwrap().rows, best.proved, stage.proved),
            (par, true, true),
            "{day}"
        );
        let plain = Solver::new(&stage).avoiding(Idea::Routines).finish();
        assert_eq!((plain.optimum, plain.proved), (None, true), "{day}");
        assert!((5..=7).contains(&par), "{day}");
        if !seen.contains(&stage.maps) {
            seen.push(stage.maps);
        }
    }
    // The simplest days have few shapes, so one comes again now and then.
    assert!(seen.len() as u64 > count * 3 / 4, "{} differ", seen.len());
}

#[test]
fn each_has_a_proved_par_and_needs_routines() {
    check_days("2031-03-03", 14);
}

#[test]
#[ignore = "takes a minute"]
fn so_has_each_of_a_year() {
    check_days("2040-01-01", 366);
}

#[test]
fn a_game_plays_the_puzzle_of_its_day_whatever_its_seed() {
    let mut game = start(&Options::new(9).with("daily", "2027-03-01"));
    assert_eq!(campaign(&game).stage(), &Stage::daily(day("2027-03-01")));
    while !campaign(&game).standing().is_cleared() {
        play(&mut game, &["hint"]);
        let hint = campaign(&game).desk.hint.clone().unwrap();
        play(&mut game, &[&hint.to_string()]);
    }
    play(&mut game, &["end"]);
    assert_eq!(
        (campaign(&game).stars(), &*game.outcome().unwrap().text),
        (1, "The daily puzzle is cleared.")
    );
    assert!(Taxi::setup(&mode("duel").with("daily", "2027-03-01")).is_err());
}

#[test]
fn days_are_read_and_written() {
    for (text, number) in [
        ("1970-01-01", 0),
        ("2000-02-29", 11_016),
        ("2100-03-01", 47_541),
        ("9999-12-31", 2_932_896),
    ] {
        assert_eq!(
            (day(text).number(), Day::numbered(number.into()).to_string()),
            (number, text.into())
        );
    }
    assert_eq!([day(" 2027/1/1 "), Day::at(1_798_847_999_999)], [day("2027-01-01"); 2]);
    assert_eq!(Day::at(u64::MAX), day("9999-12-31"));
    for wrong in ["", "2027-02-29", "1969-12-31", "01-02-2027", "2027-01", "2027-01-01-01"] {
        assert!(wrong.parse::<Day>().is_err(), "{wrong}");
    }
}
