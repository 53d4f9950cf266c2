//! The campaign: routines, guards, fuel and progress.

use quadrille_core::{Game, Seat};
use quadrille_taxi::{Action, Campaign, Ending, List, Progress, Run, Taxi, View};

use crate::{level, mode, play, program, refusal, start};

/// Each level's par program, its size and its steps.
const PARS: [(&str, usize, u32); 20] = [
    ("^4", 1, 4),
    ("^5 >1 ^3", 3, 9),
    ("^9 ^5 <1 ^4", 4, 19),
    (">2 ^6 >1 ^3 >1 ^2", 6, 15),
    (">1 ^6 <1 ^9 ^1 <1 ^2 <1 ^2", 9, 24),
    ("A4; A: ^6 >1", 3, 25),
    ("A7; A: ^2 >1 ^2 <1", 5, 37),
    ("^9 A8; A: >1 ^1 <1 ^2", 6, 46),
    ("A5; A: ^3 >1 ^3 >2 ^3 >1", 7, 59),
    ("A4; A: ^4 >1 ^2 >2 ^2 <1 ^4 <1", 9, 58),
    ("A1; A: ^1 >1 ^1 <1 A1", 6, 73),
    ("A4; A: ^3 B3 ^3; B: ^3 <1", 6, 64),
    ("A7; A: ^2 >1 B2 ^2 >1; B: ^2 <1", 8, 74),
    ("A4; A: B4 ^1 >1; B: ^1 >1 ^1 <1", 8, 67),
    ("A2; A: B3 ^3 >1 ^6 >1; B: ^3 >1 ^2 >2 ^2 >1", 12, 72),
    ("A1; A: f^1 b>1 A1", 4, 125),
    ("A1; A: f^9 r>1 b<1 A1", 5, 90),
    ("A1; A: r>1 b<1 f^1 A1", 5, 90),
    ("A1; A: l<1 b>1 f^1 A1", 5, 85),
    ("A1 >1 ^9; A: ^1 fA1 b>1 ^1", 7, 49),
];

fn campaign(game: &Taxi) -> &Campaign {
    let View::Campaign(campaign) = game.view(Seat::ONE) else { panic!("not a campaign") };
    campaign
}

fn run(game: &mut Taxi, number: usize, rows: &str) {
    play(game, &[&format!("open {number}"), &format!("program {rows}"), "run"]);
}

#[test]
fn every_level_is_won_with_its_par_program() {
    let mut game = start(&mode("campaign"));
    for (&(rows, par, steps), number) in PARS.iter().zip(1..) {
        assert_eq!(refusal(&mut game, "end"), "not every level is cleared yet");
        run(&mut game, number, rows);
        let now = campaign(&game);
        assert_eq!(now.stage().par, Some(par), "level {number}");
        assert_eq!((now.standing().size, now.standing().steps), (Some(par), Some(steps)));
        assert_eq!(now.stars(), number);
    }
    play(&mut game, &["end"]);
    assert_eq!(game.outcome().unwrap().text, "The campaign is complete, with 20 stars.");
}

#[test]
fn hints_lead_from_a_wrong_program_to_every_star() {
    let mut game = start(&mode("campaign"));
    for number in 1..=20 {
        let clutter = if number > 10 { "-1 -1 -1 -1; B: <1 <1" } else { "-1 -1 -1 -1" };
        run(&mut game, number, clutter);
        for _ in 0..20 {
            play(&mut game, &["hint"]);
            let hint: Action = campaign(&game).desk.hint.clone().unwrap();
            game.apply(Seat::ONE.into(), &hint).unwrap();
        }
        assert_eq!((campaign(&game).stars(), campaign(&game).standing().helped), (number, true));
    }
}

#[test]
fn new_commands_arrive_every_five_levels() {
    let mut game = start(&mode("campaign"));
    for (&(rows, ..), number) in PARS.iter().zip(1..) {
        run(&mut game, number, rows);
        let accepts = |row: &str| crate::attempt(&mut game.clone(), Seat::ONE, row).is_ok();
        let offered = ["set 1 A1", "set B1 ^1", "set 1 f^1"].map(accepts);
        assert_eq!(offered, [number > 5, number > 10, number > 15], "level {number}");
    }
}

#[test]
fn par_plus_two_clears_and_the_two_records_are_kept_apart() {
    let mut game = start(&mode("campaign"));
    let records = |game: &Taxi| (campaign(game).standing().size, campaign(game).standing().steps);
    run(&mut game, 1, "^1 ^1 ^1 ^1");
    assert!(campaign(&game).desk.last_run.as_ref().unwrap().won);
    assert_eq!(records(&game), (None, None));
    run(&mut game, 1, "^2 ^1 ^1");
    assert_eq!((records(&game), campaign(&game).stars()), ((Some(3), Some(4)), 0));
    run(&mut game, 1, "-5 ^4");
    assert_eq!(records(&game), (Some(2), Some(4)));
}

#[test]
fn the_first_three_uncleared_levels_are_open() {
    let mut game = start(&mode("campaign"));
    assert_eq!(refusal(&mut game, "open 4"), "level 4 is locked: clear an earlier one");
    assert_eq!(refusal(&mut game, "open 0"), "there is no level 0");
    run(&mut game, 2, PARS[1].0);
    let open: Vec<usize> = (0..25).filter(|&at| campaign(&game).progress.is_open(at)).collect();
    assert_eq!(open, [0, 1, 2, 3]);
}

#[test]
fn lists_grow_and_shrink_and_a_failure_costs_nothing() {
    let mut game = start(&mode("campaign"));
    assert_eq!(refusal(&mut game, "delete 1"), "there is no row 1");
    assert_eq!(refusal(&mut game, "set 2 ^1"), "there is no row 2");
    play(&mut game, &["run", "set 1 ^2", "insert 1 >1", "set 3 -1", "delete 3", "run"]);
    assert_eq!(campaign(&game).desk.last_run.as_ref().unwrap().failed_at, "2".parse().ok());
    play(&mut game, &["open 2", "open 1"]);
    assert_eq!(campaign(&game).desk.table.program, program(">1 ^2"));
    play(&mut game, &["program - - - - - - - - -"]);
    assert_eq!(refusal(&mut game, "insert 1 ^1"), "the list is full: nine rows is the most");
}

#[test]
fn progress_carries_into_a_new_game_and_merges() {
    let mut game = start(&mode("campaign"));
    run(&mut game, 1, "^2 ^2");
    play(&mut game, &["open 2", "set 1 ^5"]);
    let mut kept: Progress = campaign(&game).progress.to_string().parse().unwrap();
    let next = start(&mode("campaign").with("progress", &kept));
    assert_eq!((campaign(&next).index(), &campaign(&next).desk.table.program), (1, &program("^5")));

    let mut other = start(&mode("campaign"));
    run(&mut other, 1, "<1");
    kept.absorb(0, campaign(&other).standing());
    assert_eq!((kept.standings()[0].size, &kept.standings()[0].program), (Some(2), &program("<1")));

    let forged = r#"[{"level":1,"program":"","size":9,"steps":4,"helped":false}]"#;
    let error = forged.parse::<Progress>().unwrap_err();
    assert_eq!(error.to_string(), "level 1: its records are impossible");
}

#[test]
fn calls_and_failed_guards_use_fuel_but_are_not_steps() {
    let street = level(">##\n..P");
    let end = |rows: &str| {
        let run = street.run_campaign(&program(rows));
        (run.outcome, run.steps, run.frames.len())
    };
    assert_eq!(end("f^9"), (Ending::OutOfProgram, 2, 3));
    assert_eq!(end("B9 l<1 r>1"), (Ending::OutOfProgram, 0, 11));
    assert_eq!(end("A1; A: A1"), (Ending::OutOfFuel, 0, Run::FUEL));
    assert_eq!(end("A1; A: -1 A1"), (Ending::OutOfFuel, 1000, Run::FUEL));
    assert_eq!(end("A1; A: f^1 b>1 A1"), (Ending::PickedUp, 4, 8));
    // This takes the very last unit, and so is not out of fuel.
    let exact = "A9 A9 A1 -9 -9 -9 -9 -7; A: B9 -9 -3; B: -9";
    assert_eq!(end(exact), (Ending::OutOfProgram, 1810, Run::FUEL));
}

#[test]
fn a_frame_shows_where_each_calling_list_stands() {
    let run = level(">#####P").run_campaign(&program("-1 A3; A: B2; B: ^1"));
    let reached = |list| run.frames[3].reached(list).map(|(place, left)| (place.to_string(), left));
    let expected = [("2", 2), ("A1", 1), ("B1", 0)].map(|(at, left)| Some((at.to_owned(), left)));
    assert_eq!([List::Main, List::A, List::B].map(reached), expected);
}

#[test]
fn an_own_level_has_every_command_and_needs_every_passenger() {
    let mut game = start(&mode("campaign").with("level", ">P#P"));
    run(&mut game, 1, "^1");
    let reason = campaign(&game).desk.last_run.as_ref().unwrap().reason();
    assert_eq!(reason, "The program ran out at (1, 0) with 1 passenger waiting.");
    run(&mut game, 1, "B1; B: f^9");
    play(&mut game, &["end"]);
    assert_eq!(game.outcome().unwrap().winner, Some(Seat::ONE));
}
