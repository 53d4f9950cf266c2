//! Records. An input has no checksum line: it is sealed here, so that changes reach the games.

use std::rc::Rc;

use quadrille_core::{Game, Job, Options, Player, Record, Recording, Replay, Rng, Seat};
use quadrille_driver::{Host, MemoryHost, Place, Table};
use quadrille_empire::Empire;
use quadrille_empire::computer::{Computer, Level};
use quadrille_exile::Exile;
use quadrille_rogue::Rogue;
use quadrille_taxi::Taxi;
use quadrille_ui::{App, Opening, Settings};

use super::{mail, play};

pub(super) fn record(data: &[u8]) -> bool {
    let _ = (Record::peek(data), Record::read(data));
    let sealed = Record::seal(recount(&String::from_utf8_lossy(data)));
    let Ok(record) = Record::read(sealed.as_bytes()) else { return false };
    let open = match record.head().game.as_str() {
        Rogue::NAME => open::<Rogue>,
        Taxi::NAME => open::<Taxi>,
        Empire::NAME => open::<Empire>,
        _ => open::<Exile>,
    };
    open(record, &mut play::dice(data))
}

/// `body` with a head that counts its actions rightly, so that lines can come and go.
fn recount(body: &str) -> String {
    let log = body.lines().skip(3).take_while(|line| !line.starts_with("snapshot "));
    let count = log.filter(|line| !line.starts_with("= ")).count();
    let Some((before, after)) = body.split_once(r#""actions":"#) else { return body.into() };
    format!(r#"{before}"actions":{count}{}"#, after.trim_start_matches(char::is_numeric))
}

fn open<G: Game>(record: Record, rng: &mut Rng) -> bool {
    let Ok(recording) = Recording::<G>::resume(record.clone()) else { return false };
    play::rules(recording, rng);
    if let Ok(mut replay) = Replay::<G>::new(record.clone()) {
        replay.advance(1000);
        play::wander(&mut replay.take_over(), 5, rng);
    }
    let opening = if rng.below(4) == 0 { Opening::replay } else { Opening::resume };
    play::screens(opening("input", record), rng);
    true
}

pub(super) fn records() -> Vec<Vec<u8>> {
    let usual = || Options::new(7);
    let quick = || usual().with("start", "quick");
    let texts = [
        played::<Rogue>(usual()),
        played::<Rogue>(usual().with("code", ":69879ddb:03:0a:10:43:09:")),
        played::<Taxi>(usual()),
        played::<Taxi>(usual().with_rules("classic").with("level", ">###\n...#\n...P")),
        played::<Taxi>(usual().with("mode", "campaign")),
        played::<Taxi>(usual().with("mode", "duel").with("clock", true)),
        played::<Empire>(quick().with_rules("mainframe")),
        played::<Exile>(usual()),
        played::<Exile>(usual().with("scenario", "levers").with("set", "0:5=3")),
        played::<Exile>(usual().with("scenario", "register-1.0").with("party", "HN")),
        with_notes(against_the_computer(&quick())),
        mail::a_record(),
    ];
    let body = |text: String| text.rsplit_once("\nchecksum ").expect("it is sealed").0.into();
    texts.map(body).into()
}

fn played<G: Game>(options: Options) -> String {
    let mut recording = Recording::<G>::start(G::setup(&options).unwrap()).unwrap();
    play::wander(&mut recording, 36, &mut Rng::new(1));
    with_notes(recording.to_text().unwrap())
}

/// A game well under way, with the computer to move and its memory in a note.
fn against_the_computer(options: &Options) -> String {
    let mut game = Empire::start(&Empire::setup(options).unwrap(), Empire::REVISION).unwrap();
    let mut players = [Level::Hard; 2].map(Computer::new);
    while game.view(Seat::ONE).go() < 80 {
        let seat = game.view(Seat::ONE).mover();
        let action = players[seat.index()].choose(&game.view(seat));
        game.apply(seat.into(), &action).unwrap();
    }
    let (setup, host) = (Empire::setup(options).unwrap(), MemoryHost::new(1));
    let setup = setup.at(Some(game.snapshot().without_logs()));
    let mut table = Table::<Empire>::start(setup, &["human", "hard"], &host).unwrap();
    table.set_note(Seat::TWO, "computer", &players[1]);
    table.to_text(&host).unwrap()
}

/// The record as the screens save it, with their cursors and preferences.
fn with_notes(text: String) -> String {
    let host = Rc::new(MemoryHost::new(1));
    let mut settings = Settings::new(80, 24);
    settings.save_file = Some("seed.qdr".into());
    let opening = Opening::resume("seed", Record::read(text.as_bytes()).unwrap());
    App::new(host.clone(), settings, opening).unwrap().close();
    let saved = host.storage().load(&Place::File("seed.qdr".into()), Record::LIMIT);
    String::from_utf8(saved.unwrap().unwrap()).unwrap()
}
