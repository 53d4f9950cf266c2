//! Each way in which the `amulet` rules differ from `classic`.

use quadrille_core::{Game, Seat};
use quadrille_rogue::{Action, Ending, Rogue};

use crate::support::{PUBLISHED, Save, find, new_game, play};

/// The seed of floor 26 under the published one.
const DEEP: u32 = PUBLISHED + 26;

fn notice(game: &Rogue) -> String {
    game.overview().hud().split_once('}').unwrap().1.trim_end().to_owned()
}

/// The first floor 5 whose picture passes `test`.
fn first_floor_where(carrying: bool, test: impl Fn(&Rogue) -> bool) -> Save {
    (0..20_000).map(|seed| Save::amulet(seed, 5, carrying)).find(|save| test(&save.load())).unwrap()
}

#[test]
fn floor_99_is_the_bottom() {
    assert_eq!(find(&Save::amulet(DEEP, 99, false).load(), b'>'), []);
    assert_eq!(find(&Save::classic(DEEP, 99).load(), b'>').len(), 1);
    let game = Save::amulet(DEEP, 98, false).step_onto(b'>');
    assert_eq!((game.overview().floor(), game.overview().ending()), (99, None));
}

#[test]
fn the_amulet_lies_on_every_floor_from_26_until_it_is_taken() {
    assert_eq!(find(&Save::amulet(DEEP, 26, false).load(), b','), [(12, 51)]);
    assert_eq!(find(&Save::amulet(DEEP, 26, false).step_onto(b'>'), b',').len(), 1);
    for save in
        [Save::amulet(DEEP, 25, false), Save::amulet(DEEP, 26, true), Save::classic(DEEP, 26)]
    {
        assert_eq!(find(&save.load(), b','), [], "{save:?}");
    }
}

#[test]
fn placing_the_amulet_disturbs_nothing_else() {
    let (mut with, mut without) =
        (Save::amulet(DEEP, 26, false).load(), Save::classic(DEEP, 26).load());
    play(&mut with, "adadadad");
    play(&mut without, "adadadad");
    assert_eq!(find(&with, b'^'), find(&without, b'^'));
    assert_eq!(find(&with, b'$'), find(&without, b'$'));
}

#[test]
fn stepping_on_the_amulet_takes_it_for_no_score() {
    let mut game = Save::amulet(DEEP, 26, false).step_onto(b',');
    let view = game.overview();
    assert!(view.has_amulet() && view.events().amulet_taken);
    assert!(view.save_string().ends_with(":0c:33:00:01:"));
    assert_eq!(notice(&game), " Amulet!");
    play(&mut game, "a");
    assert_eq!(find(&game, b','), []);
    assert!(Save::amulet(DEEP, 26, false).on(b',').load().overview().has_amulet());
}

#[test]
fn stairs_work_only_on_arrival() {
    let mut game = Save::amulet(DEEP, 5, true).on(b'>').load();
    play(&mut game, "..t");
    assert_eq!(game.overview().floor(), 5);

    let mut game = Save::amulet(DEEP, 5, true).step_onto(b'>');
    play(&mut game, "..");
    assert_eq!(game.overview().floor(), 6);

    let wall_above_stairs = |game: &Rogue| {
        find(game, b'>')
            .iter()
            .any(|&(row, column)| game.overview().rows()[row - 1][column] == b'#')
    };
    let mut game = first_floor_where(false, wall_above_stairs).on(b'>').load();
    play(&mut game, "w");
    assert!(game.overview().events().blocked);
    assert_eq!(game.overview().floor(), 5);
}

#[test]
fn climbing_needs_the_amulet() {
    let game = Save::amulet(DEEP, 5, false).step_onto(b'<');
    assert_eq!(game.overview().floor(), 5);
    assert!(game.overview().no_way_up() && game.overview().events().climb_refused);
    assert_eq!(notice(&game), " No way up");
    assert_eq!(Save::amulet(DEEP, 5, true).step_onto(b'<').overview().floor(), 4);
}

#[test]
fn only_a_refused_climb_says_no_way_up() {
    let arrived = Save::amulet(DEEP, 5, false).step_onto(b'>');
    let loaded = Save::amulet(DEEP, 5, false).on(b'<').load();
    let mut lingering = Save::amulet(DEEP, 5, false).step_onto(b'<');
    play(&mut lingering, ".");
    for game in [arrived, loaded, lingering] {
        assert!(game.overview().no_way_up() && !game.overview().hud().contains("No way up"));
    }
}

#[test]
fn shared_stairs_lead_the_way_that_they_show() {
    let save = first_floor_where(false, |game| {
        find(game, b'<').is_empty() && !game.overview().no_way_up()
    });
    let carrying = Save { carrying: Some(true), ..save };
    assert_eq!(save.on(b'>').at, carrying.on(b'<').at);
    assert_eq!(save.step_onto(b'>').overview().floor(), 6);
    assert_eq!(carrying.step_onto(b'<').overview().floor(), 4);
    assert_eq!(Save { carrying: None, ..save }.step_onto(b'<').overview().floor(), 6);
}

#[test]
fn reaching_floor_0_wins_before_any_monster_bites() {
    let cornered = |seed| Save { at: (2, 1), hp: 1, score: 12, ..Save::amulet(seed, 1, true) };
    let mut games: Vec<Rogue> = (1..300).map(|seed| cornered(seed).load()).collect();
    games.retain(|game| game.overview().sealed());
    assert!(games.len() > 200);
    for mut game in games {
        play(&mut game, "t");
        let view = game.overview();
        assert_eq!((view.ending(), view.floor(), view.hp()), (Some(Ending::Win), 0, 1));
        assert_eq!(view.closing_line().unwrap(), "U win with the Amulet of Yendor! Score: 9");
    }
}

#[test]
fn quitting_is_not_a_turn() {
    let mut game = new_game("amulet", PUBLISHED);
    play(&mut game, "d");
    assert!(!game.legal_actions(Seat::ONE).contains(&Action::Quit));
    assert!(game.apply(Seat::ONE.into(), &Action::Quit).is_err());
    assert_eq!(game.overview().turn(), 1);
    assert_eq!(game.overview().saved_line(), "Saved. Score: 1");
}

#[test]
fn a_sealed_player_teleports_to_the_goal_for_what_they_can_pay() {
    for (floor, carrying, score, after) in
        [(5, false, 0, (6, false, 0)), (5, true, 2, (4, true, 0)), (26, false, 5, (26, true, 2))]
    {
        let mut game = Save { at: (2, 1), score, ..Save::amulet(DEEP, floor, carrying) }.load();
        assert_eq!(notice(&game), " Sealed: t");
        play(&mut game, "t");
        let view = game.overview();
        assert_eq!((view.floor(), view.has_amulet(), view.score()), after);
        assert!(view.events().teleported && view.events().rescued);
    }
    assert!(!Save { at: (2, 1), ..Save::classic(DEEP, 5) }.load().overview().sealed());
}

#[test]
fn a_long_hud_is_cut_at_the_edge() {
    let save = Save { at: (2, 1), hp: 0xffff, score: 0xfffff, ..Save::amulet(DEEP, 26, true) };
    assert_eq!(
        save.load().overview().hud(),
        "Score:1048575|hp:(65535/10)|floor:26|Argv{:69879df5:1a:ffff:02:01:fffff:01:} Sea"
    );
}
