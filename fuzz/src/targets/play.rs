//! Playing on from whatever has loaded. The choices follow from the input, so a run repeats.

use std::rc::Rc;

use quadrille_core::{Game, Options, Record, Recording, Replay, Rng, Seat, random_move};
use quadrille_driver::MemoryHost;
use quadrille_ui::{App, Opening, Settings, parse_keys};

const ACTIONS: usize = 40;
const KEYS: usize = 8;
const KEYBOARD: &str =
    "wasdtqzxcegilmnoruvy.,12346789^> <Enter><Enter><Tab><Esc><Up><Down><Left><Right><End>";

pub(super) fn dice(data: &[u8]) -> Rng {
    Rng::from_key(blake3::hash(data).into())
}

/// Plays up to `actions` listed actions, every one of which must be accepted.
pub(super) fn wander<G: Game>(recording: &mut Recording<G>, actions: usize, rng: &mut Rng) {
    for _ in 0..actions {
        let Some((actor, action)) = random_move(recording.game(), rng) else { break };
        if !["q", "resign"].contains(&action.to_string().as_str()) {
            recording.apply(actor, &action).unwrap_or_else(|why| panic!("`{action}`: {why}"));
        }
    }
}

/// Plays on, looking before and after, and gives the record.
pub(super) fn rules<G: Game>(mut recording: Recording<G>, rng: &mut Rng) -> Record {
    look(recording.game());
    wander(&mut recording, ACTIONS, rng);
    look(recording.game());
    Record::read(recording.to_text().expect("it saves").as_bytes()).expect("the save is a record")
}

fn look<G: Game>(game: &G) {
    for view in Seat::first(game.seats()).map(|seat| game.view(seat)).chain([game.overview()]) {
        serde_json::to_vec(&view).expect("a view is JSON");
    }
    game.outcome();
}

/// Starts a game, if it starts. What is then played must verify, and goes on through the screens.
pub(super) fn from_setup<G: Game>(setup: G::Setup, rng: &mut Rng) -> bool {
    let Ok(recording) = Recording::<G>::start(setup) else { return false };
    let record = rules(recording, rng);
    Replay::<G>::verify(&record).expect("what was played verifies");
    if rng.below(4) == 0 {
        screens(Opening::resume("input", record), rng);
    }
    true
}

pub(super) fn from_options<G: Game>(options: &Options, rng: &mut Rng) -> bool {
    G::setup(options).is_ok_and(|setup| from_setup::<G>(setup, rng))
}

/// Presses a few keys on the real screens, if they open.
pub(super) fn screens(opening: Opening, rng: &mut Rng) {
    let (width, height) = *rng.pick(&[(80, 24), (80, 24), (132, 43)]).expect("there are sizes");
    let settings = Settings::new(width, height);
    let Ok(mut app) = App::new(Rc::new(MemoryHost::new(1)), settings, opening) else { return };
    let keyboard = parse_keys(KEYBOARD).expect("these are keys");
    for _ in 0..KEYS {
        app.draw();
        app.input(rng.pick(&keyboard).expect("there are keys").clone());
        app.tick(150);
    }
    app.close();
}
