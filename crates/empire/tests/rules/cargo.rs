//! Transports, fighters, repair and satellites under the `classic` rules.

use std::collections::BTreeSet;

use quadrille_core::{Dir, Pos, Seat};
use quadrille_empire::{Id, Terrain};

use crate::board::{classic, log_of};

#[test]
fn e28_six_armies_board_and_travel_and_take_no_commands() {
    let mut board = classic("AAA AT. AAA");
    board.play("move 2 SE;move 3 S;move 4 SW;move 5 E;move 7 NE;move 8 N");
    assert_eq!(board.refusal("move 9 NW"), "the transport is full");
    assert_eq!(board.refusal("select 2"), "an army aboard takes no commands: unload it");
    board.play("move 6 E;move 6 E").shows("+++. +..T ++A.");
    assert_eq!((board.at(2), board.unit(2).aboard), ((3, 1), Some(Id(6))));
    assert_eq!(board.view().pieces_at(Pos::new(3, 1)), [Id(6)]);
}

#[test]
fn e29_the_lowest_id_lands_first_with_no_moves() {
    let mut board = classic("A...+ AT... ....+").after("move 3 E;move 2 SE;move 4 E");
    assert_eq!(board.refusal("unload 4"), "there is no empty land beside the transport");
    assert_eq!(board.play("move 4 E").refusal("unload 4 E"), "that square is not empty land");
    assert_eq!(board.clone().after("unload 4 SE").at(2), (4, 2));
    board.play("next;unload 4;unload 4");
    assert_eq!([2, 3].map(|id| (board.at(id), board.unit(id).moves)), [((4, 0), 0), ((4, 2), 0)]);
    assert_eq!(
        (board.unit(4).moves, board.refusal("unload 4")),
        (2, "the transport is empty".into())
    );
    assert!(board.view().seen().contains(Pos::new(5, 3)));
}

#[test]
fn e17_e30_cargo_goes_down_with_its_transport() {
    let sunk =
        classic("Pta P..").logging("end;look;move 3 W;end;look;move 2 E", "destroyed an enemy");
    assert!(log_of(&sunk.enemy()).ends_with("Transport 2 lost 1 unit aboard."));
    assert_eq!((sunk.view().units().len(), sunk.enemy().units().len()), (2, 0));
    assert!(classic("AT").after("move 2 E;disband 3").view().units().is_empty());
}

#[test]
fn e31_a_fighter_crashes_on_its_thirty_second_step_even_beside_a_city() {
    let mut board = classic("OF.");
    for step in 0..31 {
        board.play(if step % 2 == 0 { "move 2 E;next" } else { "move 2 W" });
    }
    assert_eq!(board.wait(3).unit(2).fuel, 1);
    assert!(board.after("move 2 W").log().ends_with("Fighter 2 ran out of fuel and crashed."));
}

#[test]
fn e32_e33_refuelling_needs_a_move_and_costs_none() {
    for picture in ["FO", "FC"] {
        let board = classic(picture).with_fuel(2, 1);
        assert_eq!(
            board.with(Seat::ONE, 2, &[("moves", 0)]).refusal("move 2 E"),
            "it has no moves left"
        );
        let board = board.after("move 2 E;move 2 E");
        assert_eq!((board.at(2), board.unit(2).fuel, board.unit(2).moves), ((0, 0), 32, 8));
    }
}

#[test]
fn e34_a_ship_is_repaired_by_one_hit_a_go() {
    let mut board = classic("DO").with(Seat::ONE, 2, &[("damage", 2)]);
    assert_eq!(board.wait(2).unit(2).hits, 1);
    assert_eq!(board.play("move 2 E").refusal("move 2 E"), "it has no moves left");
    assert_eq!(board.play("next;move 2 E;next").refusal("move 2 E"), "the ship needs no repair");
    assert_eq!((board.at(2), board.unit(2).hits), ((0, 0), 3));
}

#[test]
fn e35_a_satellite_is_above_the_map() {
    let board = classic("Zp").after("end;look;move 2 W");
    assert_eq!((board.at(2), board.enemy().units()[0].at), ((0, 0), Pos::new(0, 0)));
    assert_eq!(board.enemy().sightings().count(), 0);
    let board = board.after("end;look");
    assert_eq!(board.refusal("move 2 E"), "a satellite cannot be steered");
    assert_eq!(board.refusal("sentry 2"), "a satellite takes no orders");
}

#[test]
fn e36_a_satellite_sweeps_when_activated_and_burns_up_after_500_steps() {
    let heading =
        |seed| crate::board::board(&quadrille_core::Options::new(seed), "Z").unit(2).heading;
    assert_eq!((0..20).filter_map(heading).collect::<BTreeSet<_>>(), [Dir::NE, Dir::NW].into());

    let mut board = classic("Z");
    let x = if board.unit(2).heading == Some(Dir::NE) { 10 } else { 54 };
    assert_eq!(board.wait(2).play("activate 2").at(2), (x, 20));
    assert_eq!(board.view().square(Pos::new(x - 2, 18)).terrain, Terrain::Sea);
    assert_eq!(board.refusal("activate 2"), "it has already swept in this go");
    (0..48).for_each(|_| _ = board.play("next;activate 2"));
    assert_eq!(board.unit(2).fuel, 10);
    let board = board.after("next;activate 2");
    let last = board.view().log().last().unwrap();
    assert_eq!(last.to_string(), "Satellite 2 burnt up.");
    let edge = board.view().geometry().locate(last.at.unwrap().offset(0, -2)).unwrap();
    assert_eq!(board.view().square(edge).turn(), board.view().turn());
}
