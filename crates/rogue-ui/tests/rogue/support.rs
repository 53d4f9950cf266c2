//! Short ways to open Rogue's pages and look at them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use quadrille_core::{Invalid, Options, Pos};
use quadrille_driver::{Host, MemoryHost, Storage, link_at};
use quadrille_rogue_ui::{RogueUi, open_file};
use quadrille_screen::game::GameUi;
use quadrille_screen::page::{Catalog, GameEntry};
use quadrille_screen::scene::{Board, Piece, Square};
use quadrille_screen::terminal::Terminal;
use quadrille_screen::{Input, Medium, Opening, PageStack, Scene, Settings, parse_keys};

pub(crate) const PUBLISHED: u64 = 0x69879ddb;
pub(crate) const DAY: u64 = 86_400_000;

static CATALOG: Catalog = Catalog {
    games: &[GameEntry::of::<RogueUi>()],
    file_openers: &[open_file],
    file_kinds: "",
    home: GameEntry::first_lobby,
};

/// A host with a clipboard, and a clock that stays where it is put: at first on 15 January 2027.
pub(crate) struct Device {
    memory: MemoryHost,
    pub(crate) time: Cell<u64>,
    pub(crate) clipboard: RefCell<String>,
}

impl Host for Device {
    fn storage(&self) -> &dyn Storage {
        self.memory.storage()
    }

    fn entropy(&self) -> [u8; 32] {
        self.memory.entropy()
    }

    fn now(&self) -> u64 {
        self.time.replace(self.time.get() + 1)
    }

    fn export(&self, name: &str, bytes: &[u8]) -> Result<String, Invalid> {
        self.memory.export(name, bytes)
    }

    fn link(&self, kind: &str, text: &str) -> Option<String> {
        Some(link_at("https://example.org/", kind, text))
    }

    fn copy(&self, text: &str) -> bool {
        self.clipboard.replace(text.into());
        true
    }
}

pub(crate) fn device() -> Rc<Device> {
    let (time, clipboard) = (Cell::new(1_800_000_000_000), RefCell::default());
    Rc::new(Device { memory: MemoryHost::new(1), time, clipboard })
}

pub(crate) fn game(options: Options) -> Opening {
    Opening::game("rogue", options, &[])
}

pub(crate) fn browser(device: &Rc<Device>, opening: Opening) -> PageStack {
    let mut settings = Settings::new(80, 24);
    settings.can_leave = false;
    PageStack::new(&CATALOG, device.clone(), settings, opening).unwrap()
}

pub(crate) fn terminal(device: &Rc<Device>, opening: Opening) -> Terminal {
    let settings = Settings::new(80, 24);
    Terminal::new(&CATALOG, |_| RogueUi::painter(), device.clone(), settings, opening).unwrap()
}

/// The screen after these keys.
pub(crate) fn screen(terminal: &mut Terminal, keys: &str) -> String {
    terminal.type_keys(keys).unwrap();
    quadrille_screen::screen::plain_text(terminal.draw())
}

pub(crate) fn start(options: Options) -> PageStack {
    browser(&device(), game(options))
}

pub(crate) fn published_cave() -> PageStack {
    start(Options::new(PUBLISHED))
}

pub(crate) fn press(pages: &mut PageStack, keys: &str) {
    for input in parse_keys(keys).unwrap() {
        pages.input(input);
        pages.settle();
    }
}

/// Waits to be killed.
pub(crate) fn die(pages: &mut PageStack) {
    let mut keys = "dddd....ssss....aaaa....wwww....".chars().cycle().take(5000);
    while scene(pages).dialog.is_none() {
        press(pages, &keys.next().unwrap().to_string());
    }
}

pub(crate) fn scene(pages: &mut PageStack) -> Scene {
    pages.scenes(Medium::Touch).pop().unwrap().1
}

/// Asserts that the top page says `words` somewhere.
#[track_caller]
pub(crate) fn says(pages: &mut PageStack, words: &str) {
    let scene = format!("{:?}", Scene { boards: Vec::new(), ..scene(pages) });
    let said: String = scene.split('"').skip(1).step_by(2).collect();
    assert!(said.contains(words), "{words} is not in {said}");
}

pub(crate) fn board(pages: &mut PageStack) -> Board {
    scene(pages).boards.remove(0)
}

pub(crate) fn pieces(pages: &mut PageStack, tile: &str) -> Vec<Piece> {
    board(pages).pieces.into_iter().filter(|piece| piece.tile == tile).collect()
}

pub(crate) fn marked(pages: &mut PageStack, kind: &str) -> Vec<Square> {
    let marks = board(pages).marks.into_iter().filter(|mark| mark.kind == kind);
    marks.flat_map(|mark| mark.squares).collect()
}

pub(crate) fn hero(pages: &mut PageStack) -> Pos {
    pieces(pages, "hero")[0].at.into()
}

pub(crate) fn tap(pages: &mut PageStack, at: Pos, touch: bool) {
    pages.input(Input::Square { board: 0, at, touch });
    pages.settle();
}
