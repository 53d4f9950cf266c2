//! Random keys through the real screens, at random sizes.
//!
//! The keys come in sittings. Each continues the last one's save or starts afresh, so that play is
//! never far away, wherever the keys before led.

mod typist;

use std::rc::Rc;

use quadrille_core::{Options, Record, Rng};
use quadrille_driver::{Host, MemoryHost, Place};
use quadrille_ui::{App, Opening, Settings, registry};

use typist::Typist;

const SITTING: usize = 250;
const FILE: &str = "soak.qdr";

/// A way to start a game: its rule set, options and players.
type Start = (&'static str, &'static [(&'static str, &'static str)], &'static [&'static str]);

struct Subject {
    game: &'static str,
    /// The keys that play it.
    keys: &'static str,
    starts: &'static [Start],
}

const ROGUE: Subject = Subject {
    game: "rogue",
    keys: "wasdwasdt.<Up><Down><Left><Right>",
    starts: &[("amulet", &[], &[]), ("classic", &[], &[]), ("amulet", &[], &["autopilot"])],
};

const TAXI: Subject = Subject {
    game: "taxi",
    keys: "qaszx,.^<Lt>>-123456789 g<Enter><Tab><Up><Down><Left><Right><Insert><Delete>",
    starts: &[
        ("standard", &[], &[]),
        ("classic", &[], &[]),
        ("standard", &[("mode", "campaign")], &[]),
        ("standard", &[("mode", "duel"), ("clock", "true")], &[]),
        ("standard", &[("mode", "duel")], &["human", "hard"]),
    ],
};

const EMPIRE: Subject = Subject {
    game: "empire",
    keys: "1379 eeyyl<Enter><Enter><Tab><Tab><Tab><Up><Down><Left><Right>",
    starts: &[
        ("classic", &[], &["human", "normal"]),
        ("classic", &[("start", "quick")], &["hard", "human"]),
        ("classic", &[("start", "quick")], &[]),
        ("mainframe", &[("start", "quick")], &["human", "easy"]),
    ],
};

const EXILE: Subject = Subject {
    game: "exile",
    keys: "123456789 <Enter><Up><Up><Down><Left><Right><Home><End><PgUp><PgDn>",
    starts: &[
        ("classic", &[], &[]),
        ("classic", &[("party", "S"), ("town", "1")], &[]),
        ("classic", &[("scenario", "register-1.0"), ("party", "HHNNSS")], &[]),
        ("classic", &[("scenario", "levers")], &[]),
    ],
};

impl Subject {
    fn fresh(&self, rng: &mut Rng) -> Opening {
        let (rules, named, players) = rng.pick(self.starts).unwrap();
        let options = Options::new(rng.word().into()).with_rules(*rules);
        let options = named.iter().fold(options, |options, &(name, it)| options.with(name, it));
        Opening::game(self.game, options, players)
    }

    /// Presses `keys` keys. Most must fall in sittings that get somewhere, and every game must verify.
    fn soak(&self, keys: usize) {
        let seed = std::env::var("QUADRILLE_SOAK_SEED").map_or(1, |seed| seed.parse().unwrap());
        let (mut rng, mut typist) = (Rng::derive(self.game, &[seed]), Typist::new(self.keys, seed));
        let (mut fruitful, mut actions) = (0, 0);
        let (mut host, mut saved) = (Rc::new(MemoryHost::new(seed)), None::<Record>);
        while typist.pressed < keys {
            let before = saved.as_ref().map_or(0, |record| record.head().actions);
            let opening = match saved {
                Some(record) => Opening::resume(FILE, record),
                None => self.fresh(&mut rng),
            };
            let (pressed, record) = (typist.pressed, sit(&host, opening, &mut typist));
            let played = record.head().actions.saturating_sub(before);
            actions += played;
            fruitful += if played >= 5 { typist.pressed - pressed } else { 0 };
            let goes_on = !record.head().finished && played > 0 && rng.below(20) > 0;
            saved = goes_on.then(|| record.clone());
            if !goes_on {
                verify(record);
                host = Rc::new(MemoryHost::new(rng.word().into()));
            }
        }
        let (game, keys) = (self.game, typist.pressed);
        println!("{game}: {keys} keys, {fruitful} in sittings that played, {actions} actions");
        assert!(fruitful * 3 >= keys * 2 && actions * 20 >= keys, "the keys miss the game");
    }
}

/// One sitting, and the record that it leaves.
fn sit(host: &Rc<MemoryHost>, opening: Opening, typist: &mut Typist) -> Record {
    let mut settings = Settings::new(80, 24);
    (settings.theme, settings.save_file) = (typist.theme(), Some(FILE.into()));
    let mut app = App::new(host.clone(), settings, opening).unwrap();
    typist.resize(&mut app);
    for _ in 0..SITTING {
        typist.press(&mut app);
        if app.is_done() {
            break;
        }
    }
    assert_eq!(app.close().unsaved, None);
    let bytes = host.storage().load(&Place::File(FILE.into()), Record::LIMIT).unwrap().unwrap();
    Record::read(&bytes).unwrap()
}

fn verify(record: Record) {
    assert_eq!(registry::verifier(record).unwrap().advance(u32::MAX), Some(Ok(())));
}

macro_rules! soaks {
    ($($name:ident: $subject:ident),*) => {$(
        mod $name {
            #[test]
            fn a_few_keys() {
                super::$subject.soak(1500);
            }

            #[test]
            #[ignore = "takes minutes: run it with --release"]
            fn a_million_keys() {
                super::$subject.soak(1_000_000);
            }
        }
    )*};
}

soaks!(rogue: ROGUE, taxi: TAXI, empire: EMPIRE, exile: EXILE);
