//! What `hard` does in chosen positions, with the whole map known.

use quadrille_core::{Game, Options, Seat};
use quadrille_empire::computer::{Computer, Idle, Level};
use quadrille_empire::{Empire, Event, Kind, Setup, Unit};

use crate::{play, winner};

const RULES: [&str; 2] = ["classic", "mainframe"];

/// The game after `turns` turns against an idle player.
fn after(turns: u32, rules: &str, picture: &str) -> Empire {
    played_by(Level::Hard, turns, rules, picture)
}

pub(crate) fn sketch(rules: &str, picture: &str) -> Empire {
    let setup = Setup::sketch(&Options::new(1).with_rules(rules), picture).unwrap();
    let mut game = Empire::start(&setup, 1).unwrap();
    game.lift_fog(Seat::ONE);
    game
}

pub(crate) fn played_by(level: Level, turns: u32, rules: &str, picture: &str) -> Empire {
    let mut game = sketch(rules, picture);
    play(&mut game, [&mut Computer::new(level), &mut Idle::new()], turns);
    game
}

fn happened(game: &Empire, wanted: impl Fn(Event) -> bool) -> bool {
    game.view(Seat::ONE).log().iter().any(|entry| wanted(entry.event))
}

fn fought(game: &Empire, kind: Kind) -> bool {
    happened(game, |event| matches!(event, Event::Fought { enemy, .. } if enemy == kind))
}

#[test]
fn it_attacks_a_transport_and_leaves_a_battleship_alone() {
    for rules in RULES {
        assert!(fought(&after(1, rules, "O..F.....t...x"), Kind::Transport));
        assert!(fought(&after(1, rules, "O..P..t......x"), Kind::Transport));
        assert!(!fought(&after(3, rules, "O..Pb........x"), Kind::Battleship));
    }
}

#[test]
fn an_army_turns_back_to_defend_its_city() {
    for rules in RULES {
        let game = after(3, rules, "+a+++++++++++++++ O+++A+++++++++++x +++++++++++++++++");
        assert!(fought(&game, Kind::Army));
    }
}

#[test]
fn armies_share_out_neutral_cities() {
    let game = after(3, "classic", "*+++++AA+++++*........x ......O");
    let columns: Vec<i16> = game.view(Seat::ONE).units().iter().map(|army| army.at.x).collect();
    assert_eq!(columns, [3, 10]);
}

#[test]
fn it_ferries_armies_to_an_island() {
    for rules in RULES {
        let game = after(25, rules, "OAA.........+++....x +AAT........+*+ +AA.........+++");
        assert!(happened(&game, |event| event == Event::Boarded));
        assert!(game.view(Seat::ONE).cities().len() > 1, "{rules}");
    }
}

/// Six armies and a transport at home, with `beyond` to the east of the top row.
fn armada(beyond: &str) -> String {
    format!("OAA..{beyond} +AAT +AA")
}

fn transport(game: &Empire) -> &Unit {
    game.view(Seat::ONE).units().iter().find(|unit| unit.kind == Kind::Transport).unwrap()
}

#[test]
fn a_transport_fills_up_before_a_long_voyage() {
    let game = after(5, "mainframe", &armada(&format!("{}*+++*+++*+++x", ".".repeat(40))));
    assert_eq!(transport(&game).cargo.len(), 6);
    assert!(transport(&game).at.x > 8);
}

#[test]
fn e54_ports_are_taken_from_the_deck_with_no_army_stranded() {
    let game = after(10, "mainframe", &armada(&format!("...*+...*+...*+{}x", ".".repeat(60))));
    assert!(game.view(Seat::ONE).cities().len() > 2);
    assert!(!happened(&game, |event| event == Event::Landed));
}

#[test]
fn a_transport_passes_over_a_defended_city_for_an_open_one() {
    let (gap, home) = (". ".repeat(12), armada(""));
    let (open, defended) = ("......++x++ ......+++++", "......aaxaa ......aaaaa");
    for (north, south, goes_north) in [(open, defended, true), (defended, open, false)] {
        let game = after(5, "mainframe", &format!("{north} {gap}{home} {gap}{south}"));
        assert_eq!(transport(&game).at.y < 15, goes_north);
    }
}

#[test]
fn only_easy_skips_moves_on_the_original_map() {
    let picture = "A++++++++++++++*...........x .............................O";
    let reached = |&level| played_by(level, 6, "classic", picture).view(Seat::ONE).units()[0].at.x;
    assert_eq!(Level::ALL.iter().map(reached).collect::<Vec<_>>(), [3, 6, 6, 6]);
}

#[test]
fn a_warship_escorts_an_invasion() {
    let picture = "OAA...........................+++ +AAT..D.......................+x+ +AA...........................+++";
    for turns in 6..12 {
        let game = after(turns, "mainframe", picture);
        let view = game.view(Seat::ONE);
        let find = |kind| view.units().iter().find(|unit| unit.kind == kind).unwrap();
        let (transport, destroyer) = (find(Kind::Transport), find(Kind::Destroyer));
        assert!(transport.cargo.len() == 6 && transport.at.distance(destroyer.at) <= 4, "{turns}");
    }
}

#[test]
fn a_battleship_shells_the_shore_and_goes_home_for_repair() {
    for rules in RULES {
        let game = after(20, rules, "O...B........................x ....aaaaaaaaaaaaaaaa");
        assert!(fought(&game, Kind::Army));
        assert!(happened(&game, |event| matches!(event, Event::Repaired { .. })), "{rules}");
    }
}

#[test]
fn e17_at_the_piece_limit_it_makes_room_for_a_transport() {
    let game = after(45, "classic", &format!("O{}.......x+", "A".repeat(49)));
    assert!(happened(&game, |event| event == Event::Disbanded));
    assert!(game.view(Seat::ONE).units().iter().any(|unit| unit.kind == Kind::Transport));
}

#[test]
fn e38_it_resigns_with_neither_city_nor_army() {
    let game = after(1, "classic", "B......x");
    assert!(game.view(Seat::ONE).ending().unwrap().resigned);
    assert_eq!(winner(&game), Some(Seat::TWO));
}
