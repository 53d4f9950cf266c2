//! Standing orders: running, waking, and each order's own rule.

use quadrille_core::{Pos, Seat};
use quadrille_empire::{Id, Order};

use crate::board::{Board, classic, mainframe};

#[test]
fn e58_an_order_runs_when_given_and_steering_by_hand_clears_it() {
    let mut board = classic("P").after("goto 2 9,0");
    assert_eq!(board.at(2), (4, 0));
    assert_eq!(board.play("next;select 2").at(2), (4, 0), "a new go does not run it");
    assert_eq!(board.refusal("goto 2 99,0"), "that square is off the map");
    assert_eq!(board.clone().after("run").at(2), (8, 0));
    assert_eq!(board.clone().after("move 2 S").unit(2).order(), None);
    assert_eq!(board.after("cancel 2").refusal("cancel 2"), "it has no order to cancel");
}

#[test]
fn e58_orders_run_in_passes_so_a_column_moves_whatever_its_ids() {
    let mut board = classic("AAA++++").charted().after("goto 2 6,0;goto 3 6,0;goto 4 6,0");
    board.play("run").shows("+AAA+++");
    board.wait(2).play("run").shows("+++AAA+");
}

#[test]
fn e59_a_new_threat_wakes_a_unit_with_its_moves_kept() {
    let board = classic("P... ...d").after("goto 2 9,0");
    let boat = board.unit(2);
    assert_eq!((board.at(2), boat.moves, boat.order()), ((2, 0), 2, None));
    assert_eq!(boat.last_order, Some(Order::GoTo(Pos::new(9, 0))));
    assert_eq!(board.log(), "Patrol boat 2 woke: an enemy destroyer is beside it.");
    assert_eq!(board.after("goto 2 9,0").at(2), (4, 0), "a threat that is present is excused");
    assert!(classic("A+++ ..*.").after("goto 2 3,0").log().contains("a neutral city"));
    assert_eq!(classic("P... ..*.").after("goto 2 3,0").at(2), (3, 0));
}

#[test]
fn e59_e61_an_excuse_lasts_until_the_threat_is_found_gone() {
    let mut board = classic("Pd.").after("sentry 2");
    assert_eq!(board.wait(3).unit(2).order(), Some(Order::Sentry));
    assert_eq!(board.play("end;look;move 2 E;end").unit(2).order(), Some(Order::Sentry));
    assert_eq!(board.play("end;look;move 2 W;end").unit(2).order(), None);
}

#[test]
fn e59_surviving_an_attack_wakes_a_unit() {
    let board = classic("Bp").logging("sentry 2;end;look;move 2 W", "woke: it was attacked");
    assert_eq!(board.unit(2).order(), None);
}

#[test]
fn e62_a_go_to_ends_beside_what_it_cannot_enter() {
    for picture in ["P..+", "P..D", "P..*", "P..O"] {
        let board = classic(picture).after("goto 2 3,0");
        assert_eq!((board.at(2), board.unit(2).order()), ((2, 0), None), "{picture}");
    }
    let board = classic("Fx").after("goto 2 1,0");
    assert_eq!(board.log(), "Fighter 2 has arrived.", "an order never attacks");
}

#[test]
fn e62_a_go_to_boards_refuels_lands_or_repairs_at_its_target() {
    assert_eq!(classic("A+T").play("goto 2 2,0").wait(2).unit(2).aboard, Some(Id(3)));
    assert_eq!(classic("F..O").after("goto 2 3,0").unit(2).fuel, 32);
    assert_eq!(mainframe("F..C.O").after("goto 2 3,0").unit(2).aboard, Some(Id(3)));
    let hurt = classic("D.O").with(Seat::ONE, 2, &[("damage", 2)]).after("goto 2 2,0");
    assert_eq!((hurt.unit(2).hits, hurt.unit(2).order()), (2, None));
}

#[test]
fn e63_an_explorer_takes_the_nearest_square_that_shows_most_until_none_is_left() {
    assert_eq!(classic("..... .+++. .+A+. .+++.").after("explore 2").at(2), (1, 1));
    let mut board = classic(".......... .+++...++. .+A++++++. .+...+.... .....++...");
    board.play("explore 2").wait(25);
    assert!(board.log().contains("Army 2 woke: it can reach nothing more to explore."));
    for corner in [(0, 0), (9, 0), (9, 3), (0, 4), (7, 5)] {
        assert!(board.view().seen().contains(corner.into()), "{corner:?}");
    }
}

/// Where unit 2 is after its order has run in each of the next goes.
fn track(board: &mut Board, goes: usize) -> Vec<i16> {
    (0..goes).map(|_| board.wait(1).play("run").at(2).0).collect()
}

#[test]
fn e64_a_patrol_goes_back_and_forth() {
    assert_eq!(classic("D").refusal("patrol 2 0,0"), "it is already there");
    assert_eq!(track(&mut classic("D").after("patrol 2 3,0"), 6), [2, 0, 2, 2, 0, 2]);
    let mut ashore = classic("A++T").charted().after("patrol 2 3,0");
    assert_eq!(track(&mut ashore, 5), [2, 1, 0, 1, 2]);
    let hemmed_in = classic("P+").after("patrol 2 1,0;run;next");
    assert_eq!((hemmed_in.at(2), hemmed_in.unit(2).order().is_some()), ((0, 0), true));
}

#[test]
fn e65_a_transport_fills_with_waiting_armies_and_wakes_when_full() {
    let mut board = classic("AAA ATA AAA").after("sentry 10;sentry 3;fill 6");
    assert_eq!(board.unit(6).cargo, [Id(3), Id(10)]);
    board.play("sentry 9;sentry 8;sentry 7;sentry 5;sentry 4;run").shows("A++ +T+ +A+");
    assert!(board.log().ends_with("Transport 6 woke: it is full."));
    assert_eq!(classic("C").refusal("fill 2"), "it carries nothing, so it cannot fill");
    let carrier = mainframe("FCF").after("sentry 4;fill 3");
    assert_eq!((carrier.unit(3).cargo.clone(), carrier.unit(4).order()), (vec![Id(4)], None));
}

#[test]
fn e66_an_army_waits_to_board_the_first_transport_beside_it() {
    let mut board = classic("A..T ...T").after("board 2;move 3 W;move 4 W;move 3 W;move 4 W");
    assert_eq!(board.unit(2).aboard, None);
    board.play("run");
    assert_eq!((board.unit(2).aboard, board.unit(2).order()), (Some(Id(3)), None));
    assert_eq!(board.refusal("board 3"), "only an army can wait to board");
}

#[test]
fn e67_home_repairs_a_ship_at_the_nearest_city_until_it_is_whole() {
    for (board, berth) in [(classic("O...D...O"), 1), (mainframe("O...D...O"), 0)] {
        let mut board = board.with(Seat::ONE, 3, &[("damage", 1)]).after("home 3");
        board.wait(4);
        assert_eq!((board.at(3), board.unit(3).hits, board.unit(3).order()), ((berth, 0), 3, None));
    }
    assert_eq!(classic("A").refusal("home 2"), "only ships and fighters go home");
}

#[test]
fn e67_home_refuels_a_fighter_but_never_crashes_it() {
    let saved = classic("O.......F..C").with_fuel(2, 3).after("home 2");
    assert_eq!((saved.at(2), saved.unit(2).fuel, saved.unit(2).order()), ((10, 0), 32, None));
    let doomed = classic("O.......F").with_fuel(2, 3).after("home 2");
    assert_eq!((doomed.at(2), doomed.unit(2).fuel), ((6, 0), 1));
    assert_eq!(doomed.log(), "Fighter 2 woke: it has too little fuel to go on.");
}

#[test]
fn e67_a_fighter_under_orders_keeps_two_fuel_in_reserve() {
    for (mut board, x) in [(classic("OF"), 16), (mainframe("OF"), 15)] {
        let route = board.view().route(Id(2), Pos::new(25, 0)).unwrap();
        assert_eq!(route.squares[route.within_fuel - 1].x, x);
        board.play("goto 2 25,0").wait(3);
        assert_eq!((board.at(2), board.unit(2).order()), ((x, 0), None));
    }
}

#[test]
fn e67_explorers_and_patrols_refuel_and_carry_on_while_that_achieves_something() {
    for board in [classic("OF"), mainframe("OF")] {
        let mut patrol = board.clone().after("patrol 2 9,0");
        assert!(patrol.wait(30).unit(2).order().is_some() && patrol.log().contains("refuelled"));
        let mut too_far = board.clone().after("patrol 2 25,0");
        assert!(too_far.wait(30).log().contains("woke: it has too little fuel"));
        let mut explorer = board.after("explore 2");
        assert!(explorer.wait(60).view().seen().len() > 250 && explorer.unit(2).fuel > 0);
    }
}

#[test]
fn e68_new_units_head_for_their_rally_point() {
    let mut board =
        classic("O++++").after("rally 1 3,0;build 1 fighter;rally 1 9,9;cancel 1;build 1 army");
    board.wait(8).shows("O++A+");
    assert_eq!(
        board.play("build 1 fighter").refusal("cancel 1"),
        "it has no rally point to cancel"
    );
    let mut watched = classic("O+++ ..p.").after("rally 1 3,0");
    assert!(watched.wait(5).log().ends_with("Army 2 woke: an enemy patrol boat is beside it."));
}

#[test]
fn e69_next_and_previous_cycle_through_the_idle_units() {
    let mut board = classic("AT.P.P.P.Z").after("move 2 E;sentry 4;skip 5");
    let idle = |board: &Board| board.view().idle_units().map(|unit| unit.id.0).collect::<Vec<_>>();
    assert_eq!(idle(&board), [3, 6, 7]);
    let view = board.view();
    let next = [None, Some(3), Some(7)].map(|id| view.next_idle(id.map(Id)).unwrap().id.0);
    let previous = [None, Some(3), Some(6)].map(|id| view.previous_idle(id.map(Id)).unwrap().id.0);
    assert_eq!((next, previous), ([3, 6, 3], [7, 7, 3]));
    assert_eq!(idle(board.play("next")), [3, 5, 6, 7]);
}

#[test]
fn e70_ending_a_go_stops_for_a_unit_that_its_order_frees_with_moves() {
    let mut board = classic("P P").after("goto 2 6,0;next;end");
    assert_eq!((board.view().is_my_go(), board.view().attention()), (true, Some(Id(2))));
    assert_eq!((board.play("end").view().is_my_go(), board.view().attention()), (false, None));
    assert!(!classic("P").after("goto 2 8,0;next;end").view().is_my_go());
}
