//! A whole game, played by keys.

use quadrille_core::{Dir, Game, Seat};
use quadrille_empire::{Empire, Id};

use crate::players::{END, emailed};
use crate::support::User;

/// Sets the city under the cursor to satellites, which take too long to matter.
const STOP_BUILDING: &str = "<Enter>9<Enter>";
const ARMY: Id = Id(2);

/// The keypad key that takes Ann's army towards Bob's city, or at it. The test peeks for the way.
fn advance(game: &Empire) -> char {
    let mut game = game.clone();
    game.lift_fog(Seat::ONE);
    let (view, city) = (game.view(Seat::ONE), game.view(Seat::TWO).cities()[0].at);
    let next = view.route(ARMY, city).unwrap().squares.first().copied().unwrap_or(city);
    let dir: Dir = view.geometry().direction(view.unit(ARMY).unwrap().at, next).unwrap();
    b"89632147"[dir as usize].into()
}

#[test]
fn e72_a_game_is_won_between_two_data_folders() {
    let (ann, bob) = (User::new(), User::new());
    ann.invite(&["--start", "bare", "--keys", END]).exits(0);
    let mut reply = bob.answer(&emailed(&ann.last_turn()), &format!("{STOP_BUILDING}{END}"));
    for _ in 2..=5 {
        reply = bob.answer(&emailed(&ann.answer(&emailed(&reply), END)), END);
    }
    ann.open(&reply, &format!("<Esc>t<Enter>{STOP_BUILDING}")).exits(0);

    let last_screen = (0..100).find_map(|_| {
        ann.open(&reply, "").exits(0);
        let screen = ann.open(&reply, &format!("<Tab>{}", advance(&ann.game()))).exits(0);
        if ann.game().outcome().is_some() {
            return Some(screen);
        }
        reply = bob.answer(&emailed(&ann.answer(&reply, END)), END);
        None
    });
    assert!(
        last_screen.as_ref().is_some_and(|it| it.contains("You won in turn")),
        "{last_screen:?}"
    );
    assert!(bob.open(&emailed(&ann.last_turn()), "").exits(0).contains("Ann won in turn"));

    let outcome = ann.game().outcome().unwrap();
    assert!(outcome.winner == Some(Seat::ONE) && outcome.text.contains("was defeated"));
    assert_eq!(bob.game().outcome(), Some(outcome));
    for player in [ann, bob] {
        player.run(&["replay", "--verify", player.record_path().to_str().unwrap()]).exits(0);
    }
}
