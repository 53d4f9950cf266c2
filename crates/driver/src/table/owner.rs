//! Telling the player's own records from those that somebody sent.

use quadrille_core::{Game, Record};

use super::Table;
use crate::{Slot, Storage, recent, saves};

/// The mark of a game whose actions were not all played here.
const IMPORTED: &str = "continued from a file";

impl<G: Game> Table<G> {
    /// Marks a game that came from a file, unless a game kept here has been through the same
    /// actions. It then has that game's mark, if any.
    #[doc(hidden)]
    pub fn mark_if_imported(&mut self, storage: &dyn Storage) {
        if self.mark().is_some() {
            return;
        }
        let saved = saves::list(storage).unwrap_or_default().into_iter();
        let saved = saved.filter(|item| item.head.id == self.id());
        let saved = saved.filter_map(|item| Some(Slot::open(storage, &item.place).ok()?.0));
        let unsaved = recent::load(storage, self.id()).and_then(|it| Record::read(&it).ok());
        let mut kept = saved.chain(unsaved).filter_map(|record| Table::resume(record).ok());
        let own = kept.find(|kept| self.is_start_of(kept));
        if let Some(mark) = own.map_or(Some(IMPORTED.into()), |own| own.mark()) {
            self.set_mark(&mark);
        }
    }

    fn is_start_of(&self, other: &Table<G>) -> bool {
        self.local().zip(other.local()).is_some_and(|(this, other)| {
            this.actions().eq(other.actions().take(this.action_count()))
        })
    }
}
