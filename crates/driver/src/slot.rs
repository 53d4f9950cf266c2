//! Saving one game to one place, without ever overwriting what another copy put there.

use std::fmt::{self, Display};

use quadrille_core::{Game, Invalid, Record, RecordError, text};

use crate::{Host, Place, Storage, Table, fresh_id, shelf};

/// Where a game is saved.
#[derive(Clone, Debug)]
pub struct Slot {
    place: Place,
    /// The hash of what this copy last read or wrote there.
    known: Option<blake3::Hash>,
    written: bool,
}

/// Where a save went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Saved {
    /// To the slot's place.
    InPlace,
    /// To a new place under a new id, because something else had written to the old one.
    Apart,
}

/// Why a saved game cannot be opened. The file is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct OpenError {
    /// What is wrong, naming the file.
    pub cause: Invalid,
    /// The save before it, if that is intact.
    pub previous: Option<Place>,
}

impl Display for OpenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause.fmt(f)
    }
}

impl OpenError {
    /// The record at `place` is unusable because of `cause`.
    pub fn new(storage: &dyn Storage, place: &Place, cause: impl Display) -> OpenError {
        let previous = Some(place.previous()).filter(|place| read(storage, place).is_ok());
        OpenError { cause: storage.fault("open", place, cause), previous }
    }
}

fn read(storage: &dyn Storage, place: &Place) -> Result<(Record, blake3::Hash), RecordError> {
    let bytes = storage
        .read(place, Record::LIMIT + 1)
        .map_err(|cause| Invalid::new(cause.to_string()))?
        .ok_or_else(|| Invalid::new("there is no such file"))?;
    Ok((Record::read(&bytes)?, blake3::hash(&bytes)))
}

impl Slot {
    /// A new place in the data folder.
    pub fn fresh<G: Game>(table: &Table<G>) -> Slot {
        Slot::empty(shelf::place_for(G::NAME, table.id()))
    }

    fn empty(place: Place) -> Slot {
        Slot { place, known: None, written: false }
    }

    /// A place that the user chose. A record there will be replaced; any other file is refused.
    pub fn chosen(storage: &dyn Storage, place: Place) -> Result<Slot, Invalid> {
        // A place that cannot be read cannot be written either, which the first save reports.
        let there = storage.read(&place, Record::LIMIT + 1).ok().flatten();
        let foreign = |bytes: &Vec<u8>| {
            text::check_size(bytes.len(), Record::LIMIT).is_err()
                || matches!(Record::read(bytes), Err(RecordError::NotARecord))
        };
        if there.as_ref().is_some_and(foreign) {
            let cause = "it already exists and is not a Quadrille record";
            return Err(storage.fault("save to", &place, cause));
        }
        Ok(Slot { known: there.as_deref().map(blake3::hash), ..Slot::empty(place) })
    }

    /// Reads the record at `place`. A previous save goes on in a new place, so that it and the
    /// damaged save after it both stay as they are.
    pub fn open(storage: &dyn Storage, place: &Place) -> Result<(Record, Slot), OpenError> {
        let (record, hash) =
            read(storage, place).map_err(|cause| OpenError::new(storage, place, cause))?;
        let slot = match place.is_previous() {
            true => Slot::empty(shelf::place_for(&record.head().game, &hash.to_hex()[..18])),
            false => Slot { known: Some(hash), ..Slot::empty(place.clone()) },
        };
        Ok((record, slot))
    }

    /// Where the game is saved.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// Writes the game, keeping the save before it.
    pub fn save<G: Game>(
        &mut self,
        table: &mut Table<G>,
        host: &dyn Host,
    ) -> Result<Saved, Invalid> {
        let mut saved = Saved::InPlace;
        if !self.write(table, host)? {
            table.recording_mut().set_id(fresh_id(host));
            *self = Slot::fresh(table);
            Invalid::unless(self.write(table, host)?, "cannot find an unused name to save under")?;
            saved = Saved::Apart;
        }
        table.set_saved();
        Ok(saved)
    }

    /// Writes unless the place holds something that this copy has not seen.
    fn write<G: Game>(&mut self, table: &mut Table<G>, host: &dyn Host) -> Result<bool, Invalid> {
        let (storage, text) = (host.storage(), table.to_text(host)?);
        let wrote = storage.locked(&self.place, || {
            if let Some(there) = storage.load(&self.place, Record::LIMIT)? {
                if Some(blake3::hash(&there)) != self.known {
                    return Ok(false);
                }
                if storage.keeps_previous() && !there.is_empty() {
                    self.set_aside(&there, table.id(), storage)?;
                }
            }
            storage.store(&self.place, text.as_bytes()).map(|()| true)
        })?;
        if wrote {
            self.known = Some(blake3::hash(text.as_bytes()));
            if !std::mem::replace(&mut self.written, true) {
                shelf::remember(storage, &self.place);
            }
        }
        Ok(wrote)
    }

    /// Keeps what is about to be replaced: an earlier save of this game as the previous one, and
    /// any other game among the saved games.
    fn set_aside(&self, there: &[u8], id: &str, storage: &dyn Storage) -> Result<(), Invalid> {
        let place = match Record::peek(&there[..there.len().min(shelf::HEAD_BYTES)]) {
            Ok(head) if head.id != id => {
                shelf::place_for(&head.game, &blake3::hash(there).to_hex()[..18])
            }
            _ => self.place.previous(),
        };
        storage.store(&place, there)
    }
}
