//! The contract between the [`App`](crate::App) and the pages stacked in it.

use std::borrow::Cow;
use std::path::PathBuf;
use std::rc::Rc;

use quadrille_core::Invalid;
use quadrille_driver::{Host, Storage};

use crate::screen::{Screen, width};
use crate::{Input, Key};

/// A page ready to show, or why there is none.
pub(crate) type Opened = Result<Box<dyn Page>, Invalid>;

/// A menu, a game, a dialog: something that takes input and draws. Only the top page takes input,
/// and time passes only for it.
pub(crate) trait Page {
    /// Takes one input. Letters arrive in lower case unless the page is [typing](Manner::typing);
    /// repeats arrive as presses and releases not at all; a click on a hotspot arrives as that
    /// hotspot's input; and `?` has already opened the help.
    fn input(&mut self, input: Input, cx: &mut Cx);

    fn draw(&mut self, screen: &mut Screen);

    /// The keys that matter now, most useful first. A phone shows them as buttons.
    fn keys(&self) -> Vec<Hint>;

    /// The page that `?` opens.
    fn help(&self, _cx: &Cx) -> Option<Box<dyn Page>> {
        Some(crate::pages::general_help())
    }

    fn manner(&self) -> Manner {
        Manner::default()
    }

    /// When, by [`Cx::now`], the page next needs a tick: 0 for at once, `None` while it is idle.
    fn wake(&self) -> Option<u64> {
        None
    }

    /// Does a few milliseconds' work, or moves an animation on.
    fn tick(&mut self, _cx: &mut Cx) {}

    /// The page is on top again.
    fn uncovered(&mut self, _cx: &mut Cx) {}

    /// Stores whatever has changed. Called shortly after any input or tick, and before the page goes.
    fn save(&mut self, _cx: &mut Cx) -> Result<(), Invalid> {
        Ok(())
    }

    /// What to print once the terminal is restored, if this was the last game played.
    fn farewell(&self, _cx: &Cx) -> Option<String> {
        None
    }

    /// What `--keys` prints in place of the screen.
    fn last_words(&self) -> Option<String> {
        None
    }
}

/// How a page wants to be treated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Manner {
    /// Text is being typed: letters keep their case, and `?` is a character.
    pub typing: bool,
    /// It is drawn over the page below.
    pub overlay: bool,
    /// It leaves the mouse to the terminal, so that text can be selected.
    pub selectable: bool,
    /// The paging keys move diagonally.
    pub diagonals: bool,
}

/// A key and what it does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The key's name, or a few keys' names.
    pub label: Cow<'static, str>,
    /// A word or two.
    pub does: Cow<'static, str>,
    /// The key that clicking it presses.
    pub key: Option<Key>,
}

impl Hint {
    pub(crate) fn new(key: Key, does: impl Into<Cow<'static, str>>) -> Hint {
        Hint { label: key.label(), does: does.into(), key: Some(key) }
    }

    pub(crate) fn char(key: char, does: impl Into<Cow<'static, str>>) -> Hint {
        Hint::new(Key::Char(key), does)
    }

    /// Several keys under one label, such as `arrows`.
    pub(crate) fn group(label: &'static str, does: impl Into<Cow<'static, str>>) -> Hint {
        Hint { label: label.into(), does: does.into(), key: None }
    }

    pub(crate) fn back() -> Hint {
        Hint::new(Key::Esc, "back")
    }

    pub(crate) fn menu() -> Hint {
        Hint::new(Key::Esc, "menu")
    }

    pub(crate) fn help() -> Hint {
        Hint::char('?', "help")
    }

    pub(crate) fn width(&self) -> u16 {
        width(&self.label).saturating_add(width(&self.does)).saturating_add(1)
    }
}

/// A change to the stack of pages, made once the page that asked for it has returned.
pub(crate) enum Command {
    Push(Box<dyn Page>),
    Pop,
    Menu,
    Leave,
    Notice(String),
}

/// What a page can reach beyond itself.
pub(crate) struct Cx {
    pub(crate) host: Rc<dyn Host>,
    /// Milliseconds for which this page has been on top, with room to show it.
    pub(crate) now: u64,
    /// Under `--keys`: no opening screen or hint may take a key, and every wake comes at once, so
    /// a page must not wake for ever, nor for a clock that a person would beat.
    pub(crate) scripted: bool,
    /// Whether the program can be left, which a browser page cannot.
    pub(crate) can_leave: bool,
    /// Whether this press is the repeat of a held key.
    pub(crate) repeated: bool,
    /// The keys that are down, once the host has shown that it reports releases.
    pub(crate) held: Option<Vec<Key>>,
    /// The file that `--save` named, until a game takes it.
    pub(crate) save_file: Option<PathBuf>,
    pub(crate) commands: Vec<Command>,
}

impl Cx {
    pub(crate) fn storage(&self) -> &dyn Storage {
        self.host.storage()
    }

    pub(crate) fn push(&mut self, page: Box<dyn Page>) {
        self.commands.push(Command::Push(page));
    }

    /// Saves and closes the top page. Closing the last one leaves the program.
    pub(crate) fn pop(&mut self) {
        self.commands.push(Command::Pop);
    }

    pub(crate) fn replace(&mut self, page: Box<dyn Page>) {
        self.pop();
        self.push(page);
    }

    /// Shows the page, or else the reason why not.
    pub(crate) fn open(&mut self, opened: Opened) {
        self.push(opened.unwrap_or_else(|cause| crate::widgets::Choice::trouble(&cause)));
    }

    /// Saves and closes every page, and shows the main menu.
    pub(crate) fn menu(&mut self) {
        self.commands.push(Command::Menu);
    }

    /// Saves every page and leaves the program, or shows the main menu if it cannot be left.
    pub(crate) fn leave(&mut self) {
        self.commands.push(Command::Leave);
    }

    /// Whether the host can make links.
    pub(crate) fn can_link(&self) -> bool {
        self.host.link("", "").is_some()
    }

    /// Copies, or else shows, a link that opens `text` as a `kind` of thing, called `what`.
    pub(crate) fn share(&mut self, what: &str, kind: &str, text: &str) {
        match self.host.link(kind, text) {
            Some(link) if self.host.copy(&link) => {
                self.notice(format!("A link to {what} is on the clipboard."));
            }
            Some(link) => {
                self.push(crate::widgets::Reader::plain(&format!("A link to {what}"), &link))
            }
            None => {}
        }
    }

    /// Shows a message at the foot of the screen for a few seconds. It takes no key.
    pub(crate) fn notice(&mut self, text: impl Into<String>) {
        self.commands.push(Command::Notice(text.into()));
    }
}
