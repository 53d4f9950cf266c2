//! Sharing a game, racing its ghost, and dying.

use quadrille_core::Options;
use quadrille_screen::{Key, Opening};

use crate::support::*;

fn link_to(options: Options, keys: &str) -> Opening {
    let device = device();
    press(&mut browser(&device, game(options)), &format!("{keys}l"));
    Opening::file("link".into(), device.clipboard.take().into())
}

#[test]
fn a_link_made_at_any_turn_opens_the_very_same_game() {
    let coded = Options::new(0).with("code", ":69879ddb:00:0a:10:43:00:");
    for options in [Options::new(PUBLISHED), Options::new(7).with_rules("classic"), coded] {
        for keys in ["", "aaw"] {
            let mut friend = browser(&device(), link_to(options.clone(), keys));
            let mut sender = start(options.clone());
            for key in ["", "a", "a", "w", "."] {
                press(&mut friend, key);
                press(&mut sender, key);
                assert_eq!(pieces(&mut friend, "monster"), pieces(&mut sender, "monster"));
                assert_eq!(hero(&mut friend), hero(&mut sender));
            }
            assert_eq!(pieces(&mut friend, "rival").len(), usize::from(!keys.is_empty()));
        }
    }
}

#[test]
fn the_ghost_takes_the_senders_turns_and_is_saved_with_the_game() {
    let device = device();
    let mut pages = browser(&device, link_to(Options::new(PUBLISHED), "ssss"));
    says(&mut pages, "0 coins, stopped on floor 0");
    let from = hero(&mut pages);
    press(&mut pages, "d.");
    pages.close();
    let mut pages = browser(&device, Opening::saved(None));
    assert_eq!(pieces(&mut pages, "rival")[0].at, from.offset(0, 2).into());
    press(&mut pages, ".");
    assert_eq!(pieces(&mut pages, "rival")[0].at, from.offset(0, 3).into());
    die(&mut pages);
    says(&mut pages, "You beat the ghost");
}

#[test]
fn a_death_tells_its_cause_and_offers_the_last_turns_and_the_same_cave() {
    let mut pages = published_cave();
    let from = hero(&mut pages);
    die(&mut pages);
    says(&mut pages, " bit for ");
    pages.input(Key::Char('r').into());
    pages.input(Key::Char(' ').into());
    pages.settle();
    let slider = scene(&mut pages).replay.unwrap().slider;
    assert_eq!(slider.total - slider.position, 12);
    assert!(!marked(&mut pages, "danger").is_empty());
    press(&mut pages, "<Esc>o");
    assert_eq!((hero(&mut pages), pieces(&mut pages, "rival")[0].at), (from, from.into()));
    says(&mut pages, "died on floor 0");
}

#[test]
fn a_terminal_shares_a_command() {
    let mut terminal = terminal(&device(), game(Options::new(PUBLISHED)));
    let shown = screen(&mut terminal, "sslc");
    assert!(shown.contains("quadrille rogue 'run1-a-69879ddb-"), "{shown}");
    let mut friend = crate::support::terminal(&device(), Opening::file("it".into(), shown.into()));
    let shown = screen(&mut friend, "a");
    assert!(shown.contains("###.&..") && shown.contains("Ghost: on this floor"), "{shown}");
}
