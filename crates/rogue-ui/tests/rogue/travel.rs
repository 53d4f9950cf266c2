//! Travel and the tactics.

use quadrille_core::{Options, Pos};
use quadrille_screen::{Input, Key};

use crate::support::*;

#[test]
fn a_walk_to_the_stairs_arrives_or_says_why_not() {
    let (mut arrived, mut warned) = (0, 0);
    for seed in 1..=20 {
        let mut pages = start(Options::new(seed * 1000));
        press(&mut pages, "g");
        let after = scene(&mut pages);
        let message = after.message.last().unwrap().plain();
        arrived += usize::from(after.boards[0].id == "1");
        if message.contains("monster is in the way") {
            assert_eq!(after.status[0].meter, Some((10, 10)));
            warned += 1;
        }
    }
    assert!(arrived >= 3 && warned >= 3, "{arrived}, {warned}");
}

#[test]
fn another_key_only_stops_travel_and_its_own_does_not() {
    let mut pages = published_cave();
    let from = hero(&mut pages);
    for key in [Key::ShiftRight, Key::ShiftRight, Key::Up] {
        pages.input(key.into());
    }
    pages.settle();
    assert_eq!(hero(&mut pages), Pos::new(from.x + 1, from.y));
    press(&mut pages, "<S-Right>");
    assert!(hero(&mut pages).x > from.x + 2);
    says(&mut pages, "Stopped");
}

#[test]
fn a_held_key_stops_before_a_bite() {
    let mut pages = published_cave();
    (0..200).for_each(|_| pages.input(Input::Repeat(Key::Char('.'))));
    says(&mut pages, "you would be bitten here");
    assert_eq!(scene(&mut pages).status[0].meter, Some((10, 10)));
    let here = hero(&mut pages).into();
    assert!(marked(&mut pages, "danger").contains(&here));
    press(&mut pages, ".");
    says(&mut pages, "You are bitten");
}

#[test]
fn the_tactics_are_shown_under_amulet_and_remembered_under_classic() {
    let device = device();
    let open = |rules| terminal(&device, game(Options::new(PUBLISHED).with_rules(rules)));
    let has_marks = |screen: &str| screen.lines().skip(2).take(21).any(|line| line.contains('x'));
    let mut amulet = open("amulet");
    assert!(screen(&mut amulet, ".").contains("Monsters: stay still next turn"));
    let shown = screen(&mut amulet, ".");
    assert!(has_marks(&shown) && shown.contains("Monsters: move next turn"), "{shown}");

    let mut classic = open("classic");
    let plain = screen(&mut classic, "..");
    assert!(!has_marks(&plain) && !plain.contains("Monsters") && classic.flags().selectable);
    assert!(has_marks(&screen(&mut classic, "v")));
    let mut next = open("classic");
    assert!(has_marks(&screen(&mut next, "..")));
    assert_eq!(screen(&mut next, "v"), plain);
}

#[test]
fn a_click_in_a_terminal_walks_there() {
    let mut terminal = terminal(&device(), game(Options::new(PUBLISHED)));
    let shown = screen(&mut terminal, "<Click:71,16>");
    assert_eq!(shown.lines().nth(16).unwrap().find('@'), Some(71), "{shown}");
    assert!(shown.contains("You are there."), "{shown}");
    assert!(screen(&mut terminal, "<Click:0,5>").contains("There is no way there."));
}
