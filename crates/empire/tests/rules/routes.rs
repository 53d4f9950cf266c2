//! Routes and a fighter's safe range.

use quadrille_core::{Game, Options, Pos, Rng, Seat};
use quadrille_empire::{Action, Empire, Id, Order};

use crate::board::{Board, classic, mainframe};

fn route(board: &Board, target: (i16, i16)) -> Option<Vec<(i16, i16)>> {
    let route = board.view().route(Id(2), target.into())?;
    Some(route.squares.into_iter().map(Into::into).collect())
}

#[test]
fn e60_ties_go_to_the_straightest_step_and_then_to_neighbour_order() {
    assert_eq!(route(&classic(". P"), (3, 2)).unwrap(), [(1, 2), (2, 2), (3, 2)]);
    assert_eq!(route(&classic(". P+"), (2, 1)).unwrap(), [(1, 0), (2, 1)]);
    assert_eq!(route(&classic("P"), (62, 0)).unwrap(), [(63, 0), (62, 0)]);
}

#[test]
fn e60_unseen_squares_count_as_passable_until_they_are_seen() {
    let mut board = classic("A+..+");
    assert_eq!(route(&board, (4, 0)).unwrap().len(), 4);
    board.play("goto 2 4,0").wait(2);
    assert_eq!(
        (board.log().as_str(), route(&board, (4, 0))),
        ("Army 2 woke: there is no route.", None)
    );
}

#[test]
fn e60_routes_avoid_parked_units_and_wait_three_goes_for_others() {
    let board = classic("AA+++ +.+.. .+...").charted();
    assert_eq!(board.clone().after("sentry 3;goto 2 4,0").at(2), (0, 1));
    let mut board = board.after("goto 2 4,0;run;run");
    assert_eq!((board.wait(2).at(2), board.log()), ((0, 0), String::new()));
    assert_eq!(board.wait(1).log(), "Army 2 woke: its way has been blocked for three goes.");
}

#[test]
fn e60_a_go_to_over_known_ground_follows_its_preview() {
    let (mut rng, mut followed) = (Rng::new(2), 0);
    for seed in 0..30 {
        let options = Options::new(seed).with_rules(Empire::RULES[seed as usize % 2]);
        let setup = Empire::setup(&options.with("start", "quick")).unwrap();
        let mut board = Board { game: Empire::start(&setup, 1).unwrap(), setup }.charted();
        board.play("disband 3;disband 4;disband 5;build 1 satellite");
        let open: Vec<Pos> = board.view().passable(board.unit(2).kind).iter().collect();
        let routes = (0..500).filter_map(|_| board.view().route(Id(2), *rng.pick(&open)?));
        let route = routes.take(20).max_by_key(|route| route.goes).unwrap();
        let order = Action::Order(Id(2), Order::GoTo(*route.squares.last().unwrap()));
        assert_eq!(route.goes as usize + 1, route.squares.len());
        board.game.apply(Seat::ONE.into(), &order).unwrap();
        let enemy = board.enemy().cities()[0].at;
        let geometry = board.view().geometry();
        for &square in route.squares.iter().take_while(|&&pos| geometry.distance(pos, enemy) > 3) {
            if board.unit(2).at != square {
                board.wait(1).play(&order.to_string());
            }
            assert_eq!(board.unit(2).at, square);
            followed += 1;
        }
    }
    assert!(followed > 300, "{followed}");
}

#[test]
fn e31_e52_the_safe_range_is_as_far_as_a_fighter_can_go_and_return() {
    for board in [classic("O...F"), mainframe("O...F")] {
        let board = board.with_fuel(2, 8);
        let range = board.view().safe_range(Id(2));
        assert!(range.contains(Pos::new(6, 0)) && !range.contains(Pos::new(7, 0)));
        let back = board.clone().after("move 2 E;move 2 E;home 2");
        assert_eq!(back.unit(2).fuel, 32);
        let mut lost = board.after("move 2 E;move 2 E;move 2 E;home 2");
        assert_eq!(lost.wait(1).unit(2).fuel, 1);
        assert!(lost.view().safe_range(Id(2)).is_empty());
    }
}
