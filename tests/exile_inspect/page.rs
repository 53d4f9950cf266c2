//! The page for an opened scenario.

use std::rc::Rc;

use quadrille_driver::MemoryHost;
use quadrille_exile::lang;
use quadrille_exile::model::ByteOrder;
use quadrille_ui::{App, Key, Opening, Settings};

use crate::mill;

fn open(bytes: impl Into<Vec<u8>>, settings: Settings) -> Result<App, quadrille_core::Invalid> {
    App::new(Rc::new(MemoryHost::new(1)), settings, Opening::file("it.exs".into(), bytes.into()))
}

#[track_caller]
fn shows(app: &mut App, keys: &str, words: &[&str]) {
    app.type_keys(keys).unwrap();
    let screen = app.text();
    assert!(words.iter().all(|it| screen.contains(it)), "{words:?} after {keys}:\n{screen}");
}

#[test]
fn a_file_is_summed_up_linted_read_and_walked() {
    let bytes = mill("Equal? ground", "Equal? 2:5", ByteOrder::Big);
    let mut app = open(bytes, Settings::scripted(80, 24)).unwrap();
    shows(&mut app, "", &["The Mill (it.exs)", "made on a Mac", "1 defect", "Loft"]);
    shows(&mut app, "l", &["Flag 2:5 is tested but never written"]);
    shows(&mut app, "<Esc>f<End>", &["flags are free"]);
    shows(&mut app, "<Esc><End>n", &["Started by the spot at 2,1", "Flour everywhere."]);
    shows(&mut app, "<Esc>m", &["Town 1 (Loft)", "##. 00##"]);
    shows(&mut app, "<Esc><Enter><Enter><Right>", &["Flour everywhere."]);
}

#[test]
fn a_failing_trace_opens_in_the_replay_viewer() {
    let mut app = open(lang::bundled("register-1.0").unwrap(), Settings::scripted(80, 24)).unwrap();
    shows(&mut app, "cX<Enter>", &["is not a party"]);
    shows(&mut app, "<Backspace>H<Down>no-looking<Enter>", &["FAILS", "replay LIVE"]);
    let hint = app
        .commands(Default::default())
        .into_iter()
        .find(|hint| hint.label == "replay LIVE")
        .unwrap();
    app.input(hint.key().unwrap().into());
    shows(&mut app, "?", &["A replay plays"]);
}

#[test]
fn a_check_shows_progress_and_can_be_stopped_or_dropped() {
    let mut app = open(lang::bundled("register-repaired").unwrap(), Settings::new(80, 24)).unwrap();
    let begin = |app: &mut App| {
        app.type_keys("cHHNNSS").unwrap();
        app.input(Key::Enter.into());
        app.tick(1000);
        let screen = app.text();
        assert!(screen.contains(" states") && screen.contains("stop and report"), "{screen}");
    };
    begin(&mut app);
    app.input(Key::Esc.into());
    shows(&mut app, "", &["The whole scenario"]);
    begin(&mut app);
    app.input(Key::Char('s').into());
    shows(&mut app, "", &["unknown", "Time ran out"]);
}

#[test]
fn a_file_that_is_no_scenario_says_why() {
    let cause = |bytes: &[u8]| open(bytes, Settings::scripted(80, 24)).err().unwrap().to_string();
    assert!(
        cause(&mill("", "", ByteOrder::Little)[..5000])
            .contains("it.exs: the scenario is cut short")
    );
    assert!(cause(crate::MILL.replace("Set Flag", "Set Flog").as_bytes()).contains("Set Flog"));
}
