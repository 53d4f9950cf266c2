//! Empire by mail (E72-E76 in `docs/empire-rules.md`): one turn file for each go.
//!
//! A game is a [`Post`], which is this machine's side of the correspondence, together with the
//! [`Table`] that is played at. Both live in one record, `mail/ID.qdr` in the data folder.

mod armour;
mod inbox;
mod letter;
mod post;
mod refusal;
mod secret;

use quadrille_core::{Game, Invalid, Options, Record, Seat, text};
use quadrille_empire::Empire;

pub use armour::{LIMIT, holds_a_turn, holds_a_whole_turn};
pub use inbox::{adopt, receive};
pub use letter::tidy_note;
pub use post::{Post, Status};
pub use refusal::{ADOPTION_WARNING, Refused};

use crate::{HUMAN, Host, Place, REMOTE, Storage, Table};

const FOLDER: &str = "mail";

/// A game by mail, opened.
pub type Opened = (Post, Table<Empire>);

/// Starts a game, and its first go. `names` are this player's and the opponent's; an empty one
/// stands for `Player 1` or `Player 2`.
pub fn create(host: &dyn Host, options: &Options, names: [&str; 2]) -> Result<Opened, Invalid> {
    let names = letter::tidy_names(names)?;
    let setup = Empire::setup(&options.clone().with("mail", true))?;
    let mut table = Table::start(setup, &[HUMAN, REMOTE], host)?;
    let mut post = Post::new(table.id(), Seat::ONE, names);
    post.begin_go(&mut table, host)?;
    Ok((post, table))
}

/// The game with this id, unless this machine has no record of it.
pub fn open(storage: &dyn Storage, id: &str) -> Result<Option<Opened>, Invalid> {
    Post::load(storage, id)
}

/// The game that a record from anywhere is of. This machine's own record of it counts, since that
/// knows what was last sent; only if there is none to read is `record` taken in.
pub fn take_in(host: &dyn Host, record: Record) -> Result<Opened, Invalid> {
    let (mut post, mut table) = Post::from_record(record)?;
    if let Ok(Some(own)) = open(host.storage(), post.id()) {
        return Ok(own);
    }
    post.displace(host.storage())?;
    post.save(&mut table, host)?;
    Ok((post, table))
}

/// A game in a list.
#[derive(Clone, Debug)]
pub struct Item {
    /// The game's id.
    pub id: String,
    /// Who plays, and how the game stands; or why its record cannot be read.
    pub line: String,
    /// How it stands, unless its record cannot be read.
    pub status: Option<Status>,
}

/// The end of an id, which is enough for people to tell games apart.
pub fn short_id(id: &str) -> &str {
    id.get(id.len().saturating_sub(6)..).unwrap_or(id)
}

/// Every game by mail: those that need something done first, and then the newest first.
pub fn list(storage: &dyn Storage) -> Result<Vec<Item>, Invalid> {
    let folder = Place::Data(FOLDER.into());
    let names = storage.list(FOLDER).map_err(|cause| storage.fault("read", &folder, cause))?;
    let item = |id: &str| {
        let (line, status) = match open(storage, id).transpose()? {
            Ok((post, table)) => (post.describe(&table), Some(post.status(&table))),
            Err(cause) => (cause.to_string(), None),
        };
        Some(Item { id: id.into(), line, status })
    };
    let ids = names.iter().filter_map(|name| name.strip_suffix(".qdr"));
    let mut items: Vec<Item> = ids.filter(|id| letter::is_id(id)).filter_map(item).collect();
    items.sort_by(|a, b| {
        (a.status.is_none(), a.status, &b.id).cmp(&(b.status.is_none(), b.status, &a.id))
    });
    Ok(items)
}

/// The id of the one game whose id ends in `wanted`, or else of the only unfinished game.
pub fn find(storage: &dyn Storage, wanted: Option<&str>) -> Result<String, Invalid> {
    let mut items = list(storage)?;
    let unfinished = |item: &Item| item.status != Some(Status::Over);
    match wanted.map(str::to_ascii_lowercase) {
        Some(end) => items.retain(|item| item.id.ends_with(&end)),
        None if items.iter().any(unfinished) => items.retain(unfinished),
        None => {}
    }
    match (&items[..], wanted) {
        ([only], _) => Ok(only.id.clone()),
        ([], None) => Err(Invalid::new("there is no game by mail here")),
        ([], Some(end)) => Err(Invalid::new(format!("there is no mail game {}", text::quote(end)))),
        _ => {
            let ids: Vec<_> = items.iter().map(|item| short_id(&item.id)).collect();
            Err(Invalid::new(format!("say which game: {}", ids.join(", "))))
        }
    }
}

/// Deletes a game's record and its secret.
pub fn remove(storage: &dyn Storage, id: &str) -> Result<(), Invalid> {
    let (record, secret) = (record_place(id), secret::place(id));
    [record.previous(), record, secret].iter().try_for_each(|place| {
        storage.remove(place).map_err(|cause| storage.fault("delete", place, cause))
    })
}

fn record_place(id: &str) -> Place {
    Place::Data(format!("{FOLDER}/{id}.qdr"))
}
