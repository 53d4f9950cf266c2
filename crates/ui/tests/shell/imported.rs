//! Records that somebody else played.

use std::rc::Rc;

use quadrille_core::{Options, Record};
use quadrille_driver::scores::Scores;
use quadrille_driver::{Host, MemoryHost, Place, json_store, saves};
use quadrille_ui::{App, Opening, Settings};

const MARK: &str = "continued from a file";

/// Plays and leaves, and gives the record that was saved last.
fn play(host: &Rc<MemoryHost>, opening: Opening, keys: &str) -> String {
    let mut app = App::new(host.clone(), Settings::new(80, 24), opening).unwrap();
    app.type_keys(keys).unwrap();
    assert_eq!(app.close().unsaved, None);
    let place = saves::list(host.storage()).unwrap().remove(0).place;
    String::from_utf8(host.storage().load(&place, Record::LIMIT).unwrap().unwrap()).unwrap()
}

fn resume(record: &str) -> Opening {
    Opening::resume("sent.qdr", Record::read(record.as_bytes()).unwrap())
}

#[test]
fn a_friends_record_of_any_game_is_marked_however_often_it_is_opened() {
    for name in ["rogue-classic", "taxi-arcade", "empire-classic", "exile-demo"] {
        let path = format!("{}/../../tests/fixtures/records-1", env!("CARGO_MANIFEST_DIR"));
        let record = std::fs::read_to_string(format!("{path}/{name}.qdr")).unwrap();
        let host = Rc::new(MemoryHost::new(1));
        let file = Place::File("sent.qdr".into());
        host.storage().store(&file, record.as_bytes()).unwrap();
        for opening in [resume(&record), resume(&record), Opening::saved(Some(file))] {
            assert!(play(&host, opening, "").contains(MARK), "{name}");
        }
    }
}

#[test]
fn a_friends_score_is_not_among_the_plain_ones() {
    let [friend, own] = [1, 2].map(|seed| Rc::new(MemoryHost::new(seed)));
    let begun = play(&friend, Opening::game("rogue", Options::new(0x69879ddb), &[]), "d");
    let marks = [friend, own].map(|host| {
        play(&host, resume(&begun), &".".repeat(300));
        let scores: Scores = json_store::load(host.storage()).unwrap();
        scores.board("Rogue, amulet")[0].mark.clone()
    });
    assert_eq!(marks, [None, Some(MARK.into())]);
}

#[test]
fn your_own_game_is_marked_once_a_friend_has_played_it_on() {
    let [friend, own] = [1, 2].map(|seed| Rc::new(MemoryHost::new(seed)));
    let begun = play(&own, Opening::game("rogue", Options::new(0x69879ddb), &[]), "d");
    // Their copy is unmarked, as an earlier release leaves it.
    saves::add(friend.storage(), "rogue", "1", &begun).unwrap();
    let returned = play(&friend, Opening::saved(None), "a");
    assert!(!returned.contains(MARK));
    assert!(play(&own, resume(&returned), "").contains(MARK));
}
