//! Short ways to start, play and look at a game.

use quadrille_core::{Game, Options, Player, Rng, Seat};
use quadrille_rogue::{Action, Autopilot, Rogue};

/// The seed of the save string published with the original.
pub(crate) const PUBLISHED: u32 = 0x69879ddb;

/// A row and a column.
pub(crate) type Place = (usize, usize);

pub(crate) fn start(options: &Options) -> Rogue {
    Rogue::start(&Rogue::setup(options).unwrap(), Rogue::REVISION).unwrap()
}

pub(crate) fn new_game(rules: &str, seed: u32) -> Rogue {
    start(&Options::new(seed.into()).with_rules(rules))
}

pub(crate) fn load(code: &str) -> Rogue {
    start(&Options::new(0).with("code", code))
}

/// The fields of a save string.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Save {
    pub(crate) seed: u32,
    pub(crate) floor: u32,
    pub(crate) hp: u32,
    pub(crate) at: Place,
    pub(crate) score: u32,
    /// `None` for `classic`.
    pub(crate) carrying: Option<bool>,
}

impl Save {
    /// A `classic` player in the middle of a floor, too hardy to die in a test.
    pub(crate) fn classic(seed: u32, floor: u32) -> Save {
        Save { seed, floor, hp: 0xfff, at: (11, 40), score: 0, carrying: None }
    }

    pub(crate) fn amulet(seed: u32, floor: u32, carrying: bool) -> Save {
        Save { carrying: Some(carrying), ..Save::classic(seed, floor) }
    }

    pub(crate) fn text(self) -> String {
        let Save { seed, floor, hp, at: (row, column), score, carrying } = self;
        let seventh = carrying.map_or(String::new(), |held| format!("{}:", u8::from(held)));
        format!(":{seed:x}:{floor:x}:{hp:x}:{row:x}:{column:x}:{score:x}:{seventh}")
    }

    pub(crate) fn load(self) -> Rogue {
        load(&self.text())
    }

    /// The same, standing where the floor shows `glyph`.
    pub(crate) fn on(self, glyph: u8) -> Save {
        Save { at: find(&self.load(), glyph)[0], ..self }
    }

    /// The game after starting west of `glyph` and stepping onto it.
    pub(crate) fn step_onto(self, glyph: u8) -> Rogue {
        let (row, column) = self.on(glyph).at;
        let mut game = Save { at: (row, column - 1), ..self }.load();
        play(&mut game, "d");
        game
    }
}

pub(crate) fn act(game: &mut Rogue, action: Action) {
    game.apply(Seat::ONE.into(), &action).unwrap();
}

pub(crate) fn play(game: &mut Rogue, keys: &str) {
    keys.chars().for_each(|key| act(game, Action::from_key(key).unwrap()));
}

/// Every place that shows `glyph`, in reading order.
pub(crate) fn find(game: &Rogue, glyph: u8) -> Vec<Place> {
    let cells = game.overview().rows().as_flattened().iter().enumerate();
    cells.filter(|&(_, &shown)| shown == glyph).map(|(cell, _)| (cell / 80, cell % 80)).collect()
}

/// A player who gets about the dungeon, and does something at random in one turn out of four.
#[derive(Default)]
pub(crate) struct Erratic(Autopilot);

impl Erratic {
    pub(crate) fn choose(&mut self, game: &Rogue, rng: &mut Rng) -> Action {
        let sensible = self.0.choose(&game.overview());
        let whim = char::from(*rng.pick(b"wasdwasdwasd...t").unwrap());
        if rng.below(4) == 0 { Action::from_key(whim).unwrap() } else { sensible }
    }
}
