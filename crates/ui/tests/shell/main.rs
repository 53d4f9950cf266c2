//! The menu, saving, scores and input handling, with Rogue as the game.

mod imported;
mod routes;

use std::rc::Rc;

use quadrille_core::{ErrorKind, Options};
use quadrille_driver::{Host, MemoryHost, saves};
use quadrille_ui::{App, Input, Key, Opening, Settings};

const CODE: &str = ":69879ddb:00:0a:10:43:00:";

fn open(host: &Rc<MemoryHost>, opening: Opening) -> App {
    App::new(host.clone(), Settings::new(80, 24), opening).unwrap()
}

fn rogue(host: &Rc<MemoryHost>) -> App {
    open(host, Opening::game("rogue", Options::new(0).with("code", CODE), &[]))
}

fn host() -> Rc<MemoryHost> {
    Rc::new(MemoryHost::new(1))
}

#[track_caller]
fn shows(app: &mut App, keys: &str, text: &str) {
    app.type_keys(keys).unwrap();
    let screen = app.text();
    assert!(screen.contains(text), "{text:?} is not on the screen after {keys:?}:\n{screen}");
}

fn saved_actions(host: &MemoryHost) -> Vec<usize> {
    saves::list(host.storage()).unwrap().iter().map(|item| item.head.actions).collect()
}

#[test]
fn steady_play_is_saved_within_a_second_and_an_idle_game_asks_for_no_ticks() {
    let host = host();
    let mut app = rogue(&host);
    for turn in 1..=20 {
        app.input(Key::Char('.').into());
        app.tick(100);
        assert!(saved_actions(&host).first().unwrap_or(&0) + 9 >= turn);
    }
    app.tick(1000);
    assert_eq!((saved_actions(&host), app.wake()), (vec![20], None));
}

#[test]
fn a_release_is_not_a_press_and_a_small_window_takes_no_keys() {
    let mut app = rogue(&host());
    let a = Key::Char('d');
    [Input::Key(a), Input::Repeat(a), Input::Release(a)]
        .into_iter()
        .for_each(|input| app.input(input));
    for (width, height) in [(0, 0), (1, 1), (79, 24), (80, 23), (200, 3)] {
        app.resize(width, height);
        app.input(a.into());
        assert_eq!(app.text().lines().count(), usize::from(height));
    }
    app.resize(80, 24);
    shows(&mut app, "", ":10:45:");
}

#[test]
fn a_failed_save_stays_in_sight_until_one_works() {
    let host = host();
    host.memory().set_full(true);
    let mut app = rogue(&host);
    shows(&mut app, "a", "Not saved: cannot write");
    app.tick(5000);
    shows(&mut app, "a", "NOT SAVED");
    shows(&mut app, "<Esc>", "Leave, losing this game");
    host.memory().set_full(false);
    app.type_keys("<Esc>").unwrap();
    assert!(!app.text().contains("NOT SAVED"));
    assert_eq!(saved_actions(&host), [2]);
}

#[test]
fn a_finished_game_leaves_a_marked_score_and_a_replay_and_quitting_leaves_neither() {
    let host = host();
    rogue(&host).type_keys("aq").unwrap();
    shows(&mut open(&host, Opening::menu()), "b", "No scores yet");

    let won = Options::new(0).with("code", ":1:64:0a:10:43:2a:");
    open(&host, Opening::game("rogue", won, &[])).close();
    let mut menu = open(&host, Opening::menu());
    shows(&mut menu, "b", "42 coins, won in 0 turns *from a save string");
    shows(&mut menu, "<Esc>", "Saved games (1)");
    shows(&mut menu, "r<Down><Enter>", "0/1");
}

#[test]
fn the_menu_offers_the_previous_save_of_a_damaged_game() {
    let host = host();
    rogue(&host).type_keys("ddd").unwrap();
    let place = saves::list(host.storage()).unwrap().remove(0).place;
    host.storage().store(&place, b"quadrille-record 1\n").unwrap();
    let mut menu = open(&host, Opening::menu());
    shows(&mut menu, "c", "checksum line is missing");
    shows(&mut menu, "p", ":10:45:");
}

#[test]
fn deleting_a_game_asks_first() {
    let host = host();
    rogue(&host).close();
    let mut menu = open(&host, Opening::menu());
    shows(&mut menu, "sd<Enter>", "Rogue, classic");
    shows(&mut menu, "dy", "Nothing here yet");
    assert_eq!(saved_actions(&host), [0; 0]);
}

#[test]
fn an_exported_record_opens_as_a_file() {
    let mut app = rogue(&host());
    shows(&mut app, "dd<Esc>x", "Exported to ");
    let screen = app.text();
    let name = screen.split("Exported to ").nth(1).unwrap().trim();
    shows(&mut app, &format!("<Esc>mo{name}<Enter>c"), ":10:45:");
    app.input(Input::File("empty.qdr".into(), Vec::new()));
    shows(&mut app, "", "Cannot open empty.qdr: it is empty.");
}

#[test]
fn items_options_and_hints_can_be_clicked() {
    let mut app = open(&host(), Opening::menu());
    for (word, then) in
        [("1  Rogue", "[amulet]"), ("classic", "[classic]"), ("Enter play", "floor 100")]
    {
        let screen = app.text();
        let (y, line) = screen.lines().enumerate().find(|(_, line)| line.contains(word)).unwrap();
        let x = line[..line.find(word).unwrap()].chars().count();
        shows(&mut app, &format!("<Click:{x},{y}>"), then);
    }
}

#[test]
fn a_form_keeps_a_wrong_answer_and_says_why() {
    let mut app = open(&host(), Opening::menu());
    shows(&mut app, "1<Up><Up>12x<Enter>", "`12x` is not a seed");
    shows(&mut app, "<Backspace><Home>0x<Enter>", "Argv{:12:");
    shows(&mut app, "?<End>", "Seed: 18 (0x12)");
}

#[test]
fn where_the_program_cannot_be_left_leaving_shows_the_menu() {
    let mut settings = Settings::new(80, 24);
    settings.can_leave = false;
    let mut app = App::new(host(), settings, Opening::game("rogue", Options::new(1), &[])).unwrap();
    shows(&mut app, "q<Esc>q", "Best scores");
    assert!(!app.is_done());
}

#[test]
fn the_menu_opens_each_games_lobby() {
    for (key, word) in
        [("1", "[amulet]"), ("2", "Duel clock"), ("3", "Opponent"), ("4", "The Tongueless Bell")]
    {
        shows(&mut open(&host(), Opening::menu()), key, word);
    }
}

#[test]
fn a_file_of_no_known_kind_is_called_that() {
    let photo = b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01\x01\0\0\x01\0\x01\0\0\xff\xdb\0C\0";
    for bytes in [&b"hello\0world!"[..], photo, b"Buy milk.\nRing the plumber about the tap.\n"] {
        let opening = Opening::file("it".into(), bytes.into());
        let error = App::new(host(), Settings::new(80, 24), opening).err().unwrap();
        assert_eq!(error.to_string(), "cannot open it: it is not a file that Quadrille opens");
        assert_eq!(error.kind(), ErrorKind::WrongFormat);
    }
}

#[test]
fn no_game_says_saved_unless_it_was() {
    let leaving = [
        ("rogue", "dq", "Not saved. Score"),
        ("taxi", "3<Esc>", "NOT SAVED"),
        ("empire", "eycqy", "The game is NOT saved"),
        ("exile", "<Enter><Up><Esc><Esc><Esc>", "NOT SAVED"),
    ];
    for (game, keys, warning) in leaving {
        let host = host();
        host.memory().set_full(true);
        let mut app = open(&host, Opening::game(game, Options::new(1), &[]));
        app.type_keys(keys).unwrap();
        app.tick(5000);
        app.input(Key::F(9).into());
        let screen = app.text();
        assert!(screen.contains(warning), "{screen}");
        let parting = app.close();
        assert_eq!(parting.unsaved.map(|cause| cause.kind()), Some(ErrorKind::Storage), "{game}");
        assert!(!parting.farewell.unwrap_or_default().contains("Saved"), "{game}");
    }
}

#[test]
fn a_game_lost_on_the_way_to_the_menu_is_still_reported_on_leaving() {
    let host = host();
    let mut app = open(&host, Opening::menu());
    host.memory().set_full(true);
    shows(&mut app, "1<Enter>dq", "Not saved: cannot write");
    host.memory().set_full(false);
    app.type_keys("q").unwrap();
    let parting = app.close();
    assert!(parting.unsaved.is_some());
    assert!(parting.farewell.unwrap().starts_with("Not saved. Score"));
}

#[test]
fn leaving_a_watched_game_does_not_say_saved() {
    let host = host();
    let mut app = open(&host, Opening::game("rogue", Options::new(1), &["autopilot"]));
    app.input(Key::Char('q').into());
    let parting = app.close();
    assert!(parting.farewell.unwrap().starts_with("Not saved. Score"));
    assert_eq!((parting.unsaved, saved_actions(&host)), (None, vec![]));
}
