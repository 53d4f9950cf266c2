//! Rogue as a browser gets it.

use quadrille_core::{Options, Pos};
use quadrille_screen::Key;
use quadrille_screen::scene::DialogKind;

use crate::support::{board, hero, marked, pieces, published_cave, scene, start, tap};

#[test]
fn a_touch_previews_a_step_and_the_next_makes_it_but_a_click_makes_it_at_once() {
    let mut pages = published_cave();
    let from = hero(&mut pages);
    let to = Pos::new(from.x + 1, from.y);
    tap(&mut pages, to, true);
    assert_eq!(hero(&mut pages), from);
    assert_eq!(marked(&mut pages, "route"), [from.into(), to.into()]);
    tap(&mut pages, to, true);
    assert_eq!(hero(&mut pages), to);
    let effect = &board(&mut pages).effects[0];
    assert_eq!((&*effect.kind, &*effect.label), ("pickup", "+1"));
    tap(&mut pages, from, false);
    assert_eq!(hero(&mut pages), from);
}

#[test]
fn monsters_keep_their_ids_as_they_move() {
    let mut pages = published_cave();
    let mut moves = 0;
    for _ in 0..6 {
        let before = pieces(&mut pages, "monster");
        pages.input(Key::Char('.').into());
        for now in pieces(&mut pages, "monster") {
            let was = before.iter().find(|piece| piece.id == now.id).unwrap().at;
            let steps = (was.0 - now.at.0).abs() + (was.1 - now.at.1).abs();
            assert!(steps <= 1);
            moves += steps;
        }
    }
    assert!(moves >= 6, "{moves}");
}

#[test]
fn a_screen_reader_is_told_what_is_near() {
    let nearby = scene(&mut published_cave()).nearby;
    assert!(nearby.contains("Coin: 1 right.") && nearby.contains("The stairs down: "), "{nearby}");
}

#[test]
fn a_win_is_a_winning_dialog() {
    let scene = scene(&mut start(Options::new(0).with("code", ":1:64:0a:10:43:2a:")));
    assert_eq!((scene.dialog.unwrap().kind, scene.pad), (DialogKind::Win, None));
}
