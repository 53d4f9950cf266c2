//! What the `mainframe` rules change.

use std::collections::BTreeSet;

use quadrille_core::{Dir, Game, Options, Pos, Seat};
use quadrille_empire::{Id, Kind};

use crate::board::{assert_picture, board, log_of, mainframe};

#[test]
fn e50_every_piece_scans_at_the_start_of_a_go() {
    let board = mainframe("P.p").after("end;move 2 W;end");
    assert_picture(&board.view(), "Pp");
    assert!(board.unit(2).scanned);
}

#[test]
fn e51_ships_and_fighters_stack_unseen_in_cities() {
    let mut board = mainframe("POD p++").after("move 2 E;move 3 W;build 1 fighter");
    board.wait(12).shows(".O. p++");
    assert_eq!(board.view().pieces_at(Pos::new(1, 0)), [1, 2, 3, 4].map(Id));
    assert_eq!(board.play("end").enemy().sightings().count(), 0);
    board.play("end;move 3 E;move 4 S").shows(".OD pF+");
}

#[test]
fn e52_a_fighter_lands_even_on_its_last_fuel() {
    for (picture, aboard) in [("FO", None), ("FC", Some(Id(3)))] {
        let board = mainframe(picture).with_fuel(2, 1).after("move 2 E");
        let fighter = board.unit(2);
        assert_eq!(
            (board.at(2), fighter.fuel, fighter.moves, fighter.aboard),
            ((1, 0), 32, 0, aboard)
        );
    }
}

#[test]
fn e52_a_carrier_holds_a_fighter_for_each_hit() {
    let mut board = mainframe("FFF .CO").with(Seat::ONE, 5, &[("damage", 6), ("moves", 1)]);
    assert_eq!(board.play("move 2 SE;move 3 S").refusal("move 4 SW"), "the carrier is full");
    board.play("move 5 E;move 4 S");
    assert_eq!(
        [2, 4].map(|id| (board.at(id), board.unit(id).aboard)),
        [((2, 1), Some(Id(5))), ((2, 1), None)]
    );
    assert!(board.play("next").view().idle_units().all(|unit| unit.id.0 > 3));
    board.play("move 2 E;move 5 W").shows(".... .COF");
    assert_eq!((board.unit(5).cargo.clone(), board.at(4)), (vec![Id(3)], (2, 1)));
}

#[test]
fn e52_a_damaged_carrier_loses_its_highest_fighters() {
    let loaded = mainframe("FFF .Cd").with(Seat::ONE, 5, &[("damage", 5), ("moves", 1)]);
    let loaded = loaded.after("move 2 SE;move 3 S;move 4 SW");
    for commands in ["move 5 E", "end;move 2 W"] {
        let board = loaded.logging(commands, "1 hit left");
        assert_eq!(board.view().units().iter().map(|unit| unit.id.0).collect::<Vec<_>>(), [2, 5]);
    }
}

#[test]
fn e53_damage_slows_a_ship_at_once() {
    let hurt = |hits| {
        let left = |board: &crate::board::Board| {
            board.view().unit(Id(2)).is_some_and(|it| it.hits == hits)
        };
        mainframe("Dd").lucky("move 2 E", left)
    };
    assert_eq!((hurt(2).unit(2).moves, hurt(1).unit(2).moves), (1, 0));
    assert_eq!(hurt(1).after("next").unit(2).moves, 1);
}

#[test]
fn e53_a_ship_that_rests_a_whole_go_in_port_regains_a_hit() {
    let mut board = mainframe("BO").with(Seat::ONE, 2, &[("damage", 3)]);
    assert_eq!(board.play("next;move 2 E;next").unit(2).hits, 7);
    assert_eq!(board.play("end").unit(2).hits, 8);
    assert_eq!(board.play("end;move 2 W;move 2 E;next").unit(2).hits, 8);
    assert_eq!(board.wait(5).unit(2).hits, 10);
}

#[test]
fn e54_an_army_aboard_spends_its_own_move() {
    let mut board = mainframe("ATT *ap").after("move 2 E");
    assert_eq!(board.refusal("unload 3"), "no army aboard has a move left");
    assert_eq!(board.play("next").refusal("move 2 SE"), "an army aboard cannot attack at sea");
    assert_eq!(board.refusal("explore 2"), "an army aboard takes no orders");
    assert_eq!(board.clone().after("move 2 E").unit(4).cargo, [Id(2)]);
    board.clone().after("unload 3").shows("ATT");
    board.logging("move 2 S", "destroyed an enemy").shows("+TT *Ap");
    board.logging("move 2 SW", "is yours").shows("+TT Oap");
    assert_eq!(
        mainframe("AOT").after("move 3 W").refusal("move 2 E"),
        "an army cannot enter your own city"
    );
}

#[test]
fn e55_an_assault_uses_up_the_army() {
    mainframe("A*").logging("move 2 E", "was lost assaulting").shows("+*");
    mainframe("A*").logging("move 2 E", "is yours").shows("+O");
}

#[test]
fn e55_ships_and_fighters_in_a_taken_city_change_sides() {
    let mut board = mainframe("+.ta Axcf a...").after("end;move 3 W;move 5 W;end");
    board.play("end;move 2 SW;move 4 W;sentry 4;end");
    let board = board.logging("move 2 E", "is yours");
    let units: Vec<_> = board
        .view()
        .units()
        .iter()
        .map(|u| (u.id.0, u.kind, u.aboard, u.moves, u.order()))
        .collect();
    assert_eq!(
        units,
        [
            (4, Kind::Transport, None, 0, None),
            (5, Kind::Carrier, None, 0, None),
            (6, Kind::Fighter, Some(Id(5)), 0, None)
        ]
    );
    assert!(log_of(&board.enemy()).ends_with("City 1 fell to an enemy army, with 4 units inside."));
    board.edited(|_| {}).unwrap();
}

#[test]
fn e56_satellites_sweep_by_themselves_and_bounce_off_the_edges() {
    let boards =
        (0..30).map(|seed| board(&Options::new(seed).with_rules("mainframe"), ". . . ...Z"));
    let ends: BTreeSet<_> = boards.map(|board| (board.at(2), board.unit(2).heading)).collect();
    let expected = [(7, 7), (7, 13), (13, 7), (13, 13)].map(|at| (at, Some(Dir::SE)));
    assert_eq!(ends, expected.into());
    assert_eq!(mainframe("Z").refusal("activate 2"), "satellites sweep by themselves");
}

#[test]
fn e57_no_city_and_no_army_is_defeat() {
    let taken = |picture| mainframe(picture).logging("move 2 E", "is yours").game.outcome();
    assert_eq!(taken("Ax.b").unwrap().winner, Some(Seat::ONE));
    assert_eq!(taken("Ax.a"), None);
}
