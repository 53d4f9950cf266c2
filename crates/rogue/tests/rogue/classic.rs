//! What the traces leave out: new games, closing lines, events and actions.

use quadrille_core::{Game, Options, Pos, Seat};
use quadrille_rogue::{Action, Ending, Events, Rogue};

use crate::support::{PUBLISHED, Save, find, new_game, play};

#[test]
fn a_new_game_opens_as_the_original_does() {
    let game = new_game("classic", PUBLISHED);
    assert_eq!(find(&game, b'@'), [(16, 67)]);
    assert_eq!(find(&game, b'>'), [(19, 10)]);
    assert_eq!(find(&game, b'<'), []);
    assert_eq!(find(&game, b'^'), [(6, 11), (9, 51), (13, 64), (17, 34), (19, 75), (20, 11)]);
    assert_eq!(find(&game, b'$'), [(10, 20), (12, 40), (14, 16), (16, 49), (16, 63), (16, 68)]);
    let hud = "Score:0|hp:(10/10)|floor:0|Argv{:69879ddb:00:0a:10:43:00:}";
    assert_eq!(game.overview().hud(), format!("{hud:80}"));
    assert_eq!(game.overview().player(), Pos::new(67, 16));
}

#[test]
fn each_ending_has_its_line() {
    let save = Save { score: 12, ..Save::classic(PUBLISHED, 3) };
    let mut quitter = save.load();
    assert_eq!(quitter.overview().closing_line(), None);
    play(&mut quitter, "q");
    for (game, line, winner, summary) in [
        (quitter, "U ! Score: 12", None, "quit on floor 3, 12 coins"),
        (Save { hp: 0, ..save }.load(), "U lose! Score: 12", None, "died on floor 3, 12 coins"),
        (Save { floor: 100, ..save }.load(), "U win! Score: 12", Some(Seat::ONE), "won, 12 coins"),
    ] {
        let outcome = game.outcome().unwrap();
        assert_eq!((outcome.text.as_str(), outcome.winner), (line, winner));
        assert_eq!(game.summary(), summary);
        assert!(game.clone().apply(Seat::ONE.into(), &Action::Wait).is_err());
    }
}

#[test]
fn quitting_plays_a_turn_that_can_kill() {
    let mut game = Save { hp: 1, ..Save::classic(PUBLISHED, 90) }.load();
    let mut before = game.clone();
    while game.outcome().is_none() {
        before = game.clone();
        play(&mut game, ".");
    }
    play(&mut before, "q");
    assert_eq!(before.overview().ending(), Some(Ending::Lose));
}

#[test]
fn events_tell_what_a_turn_did() {
    let last = |save: Save, keys| {
        let mut game = save.load();
        play(&mut game, keys);
        serde_json::to_string(&game.overview().events()).unwrap()
    };
    let save = Save { at: (16, 67), hp: 10, ..Save::classic(PUBLISHED, 0) };
    assert_eq!(last(save, "."), "{}");
    assert_eq!(last(save, "t"), r#"{"teleport_refused":true}"#);
    assert_eq!(last(Save { score: 3, ..save }, "t"), r#"{"teleported":true}"#);
    assert_eq!(last(Save { at: (2, 1), ..save }, "w"), r#"{"blocked":true}"#);
    assert_eq!(last(Save { at: (2, 1), hp: 9, ..save }, "..........."), r#"{"healed":true}"#);
    assert_eq!(last(save.on(b'$'), ""), r#"{"coins":1}"#);
    assert_eq!(last(save.on(b'>'), ""), r#"{"descended":true}"#);
    assert_eq!(last(save.on(b'>'), "."), r#"{"climbed":true}"#);
}

#[test]
fn damage_accounts_for_every_lost_hit_point() {
    let (mut game, mut damage) = (Save::classic(PUBLISHED, 80).load(), 0);
    let hp = game.overview().hp();
    for _ in 0..100 {
        play(&mut game, ".");
        let Events { damage: bitten, .. } = game.overview().events();
        damage += u32::from(bitten);
    }
    assert!(damage > 0);
    assert_eq!(game.overview().hp(), hp - damage);
}

#[test]
fn actions_are_the_keys_in_either_case() {
    let listed = new_game("classic", 1).legal_actions(Seat::ONE);
    assert_eq!(listed.iter().map(Action::to_string).collect::<String>(), "wasdt.q");
    assert_eq!(" W ".parse(), Ok(Action::Up));
    for bad in ["", "x", "ww", "up", "é"] {
        assert!(bad.parse::<Action>().unwrap_err().to_string().contains("not an action"), "{bad}");
    }
}

#[test]
fn bad_options_are_refused_with_their_cause() {
    let cause = |options| Rogue::setup(&options).unwrap_err().to_string();
    assert!(cause(Options::new(1 << 32)).contains("32 bits, up to 4294967295"));
    assert!(cause(Options::new(1).with_rules("hard")).contains("amulet, classic"));
    assert!(cause(Options::new(1).with("level", 2)).contains("unknown option `level`"));
    assert!(Rogue::setup(&Options::new(u32::MAX.into())).is_ok());
}
