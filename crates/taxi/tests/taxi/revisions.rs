//! The campaign under revision 1, and what becomes of its progress under revision 2.

use quadrille_core::{Game, Seat};
use quadrille_taxi::{Action, Progress, Stage, Taxi};

use crate::campaign::{campaign, run};
use crate::{mode, play, refusal, start};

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

fn first_campaign() -> Taxi {
    Taxi::start(&Taxi::setup(&mode("campaign")).unwrap(), 1).unwrap()
}

#[test]
fn every_level_of_revision_1_is_won_with_its_par_program() {
    let mut game = first_campaign();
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
fn its_hints_lead_from_a_wrong_program_to_every_star() {
    let mut game = first_campaign();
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
    let mut game = first_campaign();
    for (&(rows, ..), number) in PARS.iter().zip(1..) {
        run(&mut game, number, rows);
        let accepts = |row: &str| crate::attempt(&mut game.clone(), Seat::ONE, row).is_ok();
        let offered = ["set 1 A1", "set B1 ^1", "set 1 f^1"].map(accepts);
        assert_eq!(offered, [number > 5, number > 10, number > 15], "level {number}");
    }
}

#[test]
fn whatever_was_earned_under_revision_1_stays_earned() {
    for (extra, stars) in [("", 20), ("-1 ", 0), ("-1 -1 ", 0)] {
        let mut old = first_campaign();
        for (&(rows, ..), number) in PARS.iter().zip(1..) {
            // Level 5's list is full, so it cannot be made longer.
            run(&mut old, number, &format!("{}{rows}", if number == 5 { "" } else { extra }));
        }
        let then = &campaign(&old).progress;
        let game = start(&mode("campaign").with("progress", then));
        let now = campaign(&game);
        assert_eq!((now.cleared(), now.stars(), now.index()), (20, stars.max(1), 20));

        let mut absorbed = Progress::default();
        for (index, (old, new)) in then.standings().iter().zip(now.progress.standings()).enumerate()
        {
            assert_eq!(old.program, new.program);
            absorbed.absorb(index, old);
        }
        assert_eq!(absorbed, now.progress);
        assert_eq!(now.progress.to_string().parse(), Ok(absorbed));
    }
}

#[test]
fn a_record_on_a_map_that_was_redrawn_beats_no_par() {
    let old = r#"[{"level":20,"program":"A9; A: f^3 r>1 l^3","size":4,"steps":95,"helped":false}]"#;
    let progress: Progress = old.parse().unwrap();
    let (finale, stage) = (&progress.standings()[19], &Stage::all()[19]);
    let marks = finale.marks(stage);
    assert_eq!([marks.cleared, marks.star, marks.beat_par], [true, true, false]);
    assert_eq!((finale.size, stage.steps_of(&finale.program)), (None, None));
}
