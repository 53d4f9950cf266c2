//! The ways into the program: the menu, a new game, a saved one, a replay or a file of any kind.

use quadrille_core::text::clean;
use quadrille_core::{Invalid, Options, Record, RecordError};
use quadrille_driver::{OpenError, Place, REMOTE, Slot, shelf};

use crate::page::{Cx, Opened, Page};
use crate::pages::Menu;
use crate::registry::find;
use crate::widgets::Choice;

/// The largest file that is opened without knowing its kind.
pub(crate) const FILE_LIMIT: usize = Record::LIMIT;

/// What an [`App`](crate::App) shows first.
pub struct Opening(Box<dyn FnOnce(&mut Cx) -> Opened>);

impl Opening {
    pub(crate) fn new(open: impl FnOnce(&mut Cx) -> Opened + 'static) -> Opening {
        Opening(Box::new(open))
    }

    pub(crate) fn open(self, cx: &mut Cx) -> Opened {
        self.0(cx)
    }

    /// No page, only the reason why not.
    #[doc(hidden)]
    pub fn refusal(cause: Invalid) -> Opening {
        Opening::new(|_| Err(cause))
    }

    /// The main menu.
    pub fn menu() -> Opening {
        Opening::new(|cx| Ok(Menu::open(cx)))
    }

    /// A new game. `players` names who sits in each seat; none at all means people in every one.
    pub fn game(name: &str, options: Options, players: &[&str]) -> Opening {
        let game = find(name);
        let players: Vec<String> = players.iter().map(|&player| player.into()).collect();
        Opening::new(move |cx| {
            (game?.start)(&options, &players.iter().map(String::as_str).collect::<Vec<_>>(), cx)
        })
    }

    /// The saved game at `place`, or else the unfinished one that was saved last.
    pub fn saved(place: Option<Place>) -> Opening {
        Opening::new(|cx| {
            let latest = || shelf::latest(cx.storage()).map(|item| item.map(|item| item.place));
            let place = place.map_or_else(latest, |place| Ok(Some(place)))?;
            let place = place.ok_or_else(|| Invalid::new("there is no saved game to continue"))?;
            resume_saved(&place, cx).map_err(|error| match &error.previous {
                None => error.cause,
                Some(previous) => Invalid::new(format!(
                    "{error}\nIt is left untouched. The previous save is intact; to continue from \
                     it, run:\n  quadrille resume '{}'",
                    clean(&cx.storage().describe(previous))
                )),
            })
        })
    }

    /// A game continued from the record in the file called `name`, and saved in a new place.
    pub fn resume(name: &str, record: Record) -> Opening {
        let name = name.to_owned();
        Opening::new(move |cx| resume(record, None, cx).map_err(|cause| unusable(&name, &cause)))
    }

    /// The replay of the record in the file called `name`.
    pub fn replay(name: &str, record: Record) -> Opening {
        let name = name.to_owned();
        Opening::new(move |cx| replay(record, cx).map_err(|cause| unusable(&name, &cause)))
    }

    /// Whatever a file holds: a record, an Empire turn, a taxi level or an Exile scenario.
    pub fn file(name: String, bytes: Vec<u8>) -> Opening {
        Opening::new(move |cx| open_file(&clean(&name), &bytes, cx))
    }
}

fn unusable(name: &str, cause: &dyn std::fmt::Display) -> Invalid {
    Invalid::new(format!("cannot open {name}: {cause}"))
}

fn resume(record: Record, slot: Option<Slot>, cx: &mut Cx) -> Result<Box<dyn Page>, RecordError> {
    if record.head().players.iter().any(|player| player == REMOTE) {
        return Ok(crate::mail::resume(record, cx)?);
    }
    (find(&record.head().game)?.resume)(record, slot, cx)
}

pub(crate) fn replay(record: Record, cx: &Cx) -> Result<Box<dyn Page>, RecordError> {
    (find(&record.head().game)?.replay)(record, cx)
}

fn resume_saved(place: &Place, cx: &mut Cx) -> Result<Box<dyn Page>, OpenError> {
    let (record, slot) = Slot::open(cx.storage(), place)?;
    resume(record, Some(slot), cx).map_err(|cause| OpenError::new(cx.storage(), place, cause))
}

/// Continues a saved game. If it is damaged, says so and offers the previous save.
pub(crate) fn continue_saved(place: &Place, cx: &mut Cx) {
    let page = resume_saved(place, cx).unwrap_or_else(|error| match error.previous.clone() {
        None => Choice::trouble(&error),
        Some(previous) => {
            let text = format!("{}\n\nIt is left untouched.", crate::widgets::sentence(&error));
            Choice::new("This save cannot be opened", text)
                .item('p', "Continue from the previous save", move |cx| {
                    continue_saved(&previous, cx)
                })
                .cancel("Back")
        }
    });
    cx.push(page);
}

pub(crate) fn open_file(name: &str, bytes: &[u8], cx: &mut Cx) -> Opened {
    let record = match Record::read(bytes) {
        _ if bytes.is_empty() => return Err(unusable(name, &"it is empty")),
        Err(RecordError::NotARecord) => {
            return crate::mail::open_file(name, bytes, cx)
                .or_else(|| crate::taxi::open_file(name, bytes, cx))
                .unwrap_or_else(|| crate::exile::tools::open_file(name, bytes, cx));
        }
        read => read.map_err(|cause| unusable(name, &cause))?,
    };
    if record.head().finished {
        return replay(record, cx).map_err(|cause| unusable(name, &cause));
    }
    let then = |opening: Opening| {
        move |cx: &mut Cx| {
            let opened = opening.open(cx);
            cx.open(opened);
        }
    };
    Ok(Choice::new(name, crate::pages::describe(record.head()))
        .item('c', "Continue it", then(Opening::resume(name, record.clone())))
        .item('r', "Watch the replay", then(Opening::replay(name, record)))
        .cancel("Back"))
}
