//! Scans, ghosts and what a player is told.

use quadrille_core::{Game, Pos, Seat};
use quadrille_empire::{Kind, Terrain};

use crate::board::{assert_picture, classic, log_of};

#[test]
fn e21_e22_e40_a_step_scans_the_neighbours() {
    let mut board = classic("..*+. P.d+. ..x+.");
    assert_picture(&board.view(), "..___ P.___ ..___");
    assert_picture(&board.play("move 2 E").view(), "..*__ .Pd__ ..x__");
    assert_eq!(board.view().square(Pos::new(2, 1)).turn(), 1);
}

#[test]
fn e22_a_piece_that_has_not_scanned_can_only_be_selected() {
    let mut board = classic("A+O").after("end;end");
    for command in ["move 2 E", "sentry 2", "disband 2", "skip 2", "build 1 fighter", "rally 1 0,0"]
    {
        assert_eq!(board.refusal(command), "select it first: it has not looked round in this go");
    }
    board.play("select 2;move 2 E;select 2;select 1;build 1 fighter");
    assert_eq!(board.refusal("select 3"), "you have no piece 3");
    assert_eq!(board.refusal("move 1 E"), "only a unit can do that");
}

#[test]
fn e23_enemies_stay_unseen_and_ghosts_stay_until_a_scan() {
    let mut board = classic("... P.. .p.").after("end;look;move 2 N;move 2 N;end");
    assert_picture(&board.view(), ".. P. .p");
    assert!(board.view().is_stale(board.view().square(Pos::new(1, 2))));
    assert_picture(&board.play("select 2").view(), ".p P. ..");
    assert!(!board.view().is_stale(board.view().square(Pos::new(1, 0))));

    let twice = classic("P.p.P")
        .after("end;look;move 2 W;end;select 2;end;look;move 2 E;move 2 E;end;select 3");
    assert_picture(&twice.view(), "Pp_pP");
}

#[test]
fn e24_losses_are_marked_and_listed_without_the_attackers_square() {
    let board = classic("P..d")
        .logging("end;look;move 2 W;move 2 W;end;end;look;move 2 W;end", "was destroyed");
    assert_picture(&board.view(), "d.__");
    let news = board.view().news();
    assert_eq!(
        (news.len(), news[0].at, news[0].kind),
        (1, Some(Pos::new(0, 0)), Some(Kind::PatrolBoat))
    );
    assert_eq!(news[0].to_string(), "Patrol boat 2 was destroyed by an enemy destroyer.");
    assert!(board.after("next").view().news().is_empty());

    let fallen = classic("Oa.P").logging("end;look;move 2 W", "fell");
    assert_eq!(fallen.view().square(Pos::new(0, 0)).terrain, Terrain::EnemyCity);
    assert_eq!(log_of(&fallen.enemy()), "City 3 is yours.");
}

#[test]
fn e25_only_a_finished_game_or_an_overview_shows_the_other_side() {
    let board = classic("P....p");
    assert!(board.view().opponent().is_none() && board.view().sightings().next().is_none());
    assert_eq!(board.game.overview().sightings().count(), 1);
    assert_eq!(board.game.view(Seat::try_from(5).unwrap()).seat(), Seat::ONE);
    assert_picture(&board.after("resign").view(), "P....p");
}

#[test]
fn e43_the_log_keeps_the_news_and_a_hundred_entries_before_it() {
    let mut board = classic("OF");
    (0..150).for_each(|_| _ = board.play("move 2 W"));
    assert_eq!(board.view().news().len(), 150);
    board.play("end");
    assert_eq!((board.view().log().len(), board.view().logged()), (100, 150));
}
