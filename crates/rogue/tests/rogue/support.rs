//! Short ways to start and play a game.

use quadrille_core::{Game, Options, Seat};
use quadrille_rogue::{Action, Rogue};

pub(crate) fn start(options: &Options) -> Rogue {
    Rogue::start(&Rogue::setup(options).unwrap(), Rogue::REVISION).unwrap()
}

pub(crate) fn load(code: &str) -> Rogue {
    start(&Options::new(0).with("code", code))
}

pub(crate) fn play(game: &mut Rogue, keys: &str) {
    for key in keys.chars() {
        game.apply(Seat::ONE.into(), &Action::from_key(key).unwrap()).unwrap();
    }
}
