//! The bot protocol of `docs/bots.md`: a line of JSON in, a line of JSON out, for any game.

mod opponents;
mod reply;
mod request;
mod session;

use std::collections::BTreeMap;
use std::rc::Rc;

use quadrille_core::{Invalid, Record};
use quadrille_driver::{Host, Place, Slot};
use serde::Serialize;

use crate::registry::{GAMES, find};
pub(crate) use opponents::Opposed;
use reply::{Code, Fault, Reply};
use request::{Command, Part, Request};
pub(crate) use session::Doors;
use session::Session;

/// The version of the protocol. Within a version, requests and replies only gain fields.
pub const PROTOCOL: u32 = 1;
/// The longest line that is read, in bytes.
pub const LINE_LIMIT: usize = 8 << 20;

/// One bot's games, each at a numbered table.
pub struct Server {
    host: Rc<dyn Host>,
    tables: BTreeMap<u8, Box<dyn Session>>,
}

#[derive(Serialize)]
struct Offer {
    name: &'static str,
    rules: &'static [&'static str],
    opponents: &'static [&'static str],
}

impl Server {
    /// A server with no game yet.
    pub fn new(host: Rc<dyn Host>) -> Server {
        Server { host, tables: BTreeMap::new() }
    }

    /// Appends to `out` the one line that answers `line`. After an error, every game is as it was.
    pub fn answer(&mut self, line: &[u8], out: &mut Vec<u8>) {
        let request = Request::parse(line);
        let id = request.as_ref().map_or_else(|_| request::id_of(line), |request| request.id);
        let mut reply = Reply::begin(out, id);
        let done = request.and_then(|request| self.obey(&request, &mut reply));
        reply.finish(done);
    }

    fn obey(&mut self, request: &Request, reply: &mut Reply) -> Result<(), Fault> {
        let usual: &[Part] = match request.cmd {
            Command::Hello => {
                hello(reply);
                return Ok(());
            }
            Command::Save => return self.save(request, reply),
            Command::Start | Command::Load => {
                let session = self.open(request)?;
                session.viewer(request.seat)?;
                session.introduce(reply);
                self.tables.insert(request.table, session);
                &[Part::View]
            }
            Command::Act => {
                let action = request::needed(&request.action, "action")?;
                self.session(request)?.act(request.seat, action)?;
                &[Part::View]
            }
            Command::Observe => &[Part::View, Part::Screen],
            Command::Legal => &[Part::Legal],
        };
        let session = self.session(request)?;
        session.show(
            session.viewer(request.seat)?,
            request.show.as_deref().unwrap_or(usual),
            reply,
        );
        Ok(())
    }

    fn session(&mut self, request: &Request) -> Result<&mut Box<dyn Session>, Fault> {
        let table = request.table;
        self.tables.get_mut(&table).ok_or_else(|| {
            Fault::new(Code::NoGame, format!("table {table} has no game: send `start` or `load`"))
        })
    }

    fn open(&self, request: &Request) -> Result<Box<dyn Session>, Fault> {
        if request.cmd == Command::Start {
            let game = find(request::needed(&request.game, "game")?)?;
            return (game.bot.start)(request, self.host.as_ref());
        }
        let record = match (&request.record, &request.file) {
            (Some(text), None) => Record::read(text.as_bytes())?,
            (None, Some(path)) => {
                let opened = Slot::open(self.host.storage(), &Place::File(path.clone()));
                opened.map_err(|error| error.cause)?.0
            }
            _ => return Err(Fault::new(Code::BadRequest, "`load` takes `record` or `file`")),
        };
        (find(&record.head().game)?.bot.load)(record)
    }

    fn save(&mut self, request: &Request, reply: &mut Reply) -> Result<(), Fault> {
        let host = self.host.clone();
        let record = self.session(request)?.record(host.as_ref())?;
        match &request.file {
            None => reply.field("record", &record),
            Some(path) => {
                write(host.as_ref(), Place::File(path.clone()), &record)?;
                reply.field("file", path);
            }
        }
        Ok(())
    }
}

/// Replaces a record, but no other kind of file.
fn write(host: &dyn Host, place: Place, record: &str) -> Result<(), Invalid> {
    let slot = Slot::chosen(host.storage(), place)?;
    host.storage().store(slot.place(), record.as_bytes())
}

fn hello(reply: &mut Reply) {
    let offers = GAMES.iter().copied().map(|game| Offer {
        name: game.name,
        rules: game.bot.rules,
        opponents: game.bot.opponents,
    });
    reply.field("protocol", &PROTOCOL);
    reply.field("version", env!("CARGO_PKG_VERSION"));
    reply.field("games", &offers.collect::<Vec<_>>());
}
