//! The screens of Empire.

use crate::registry::Entry;

/// Set to `Some(Entry::of::<EmpireUi>())` to put the game in the menu.
pub(crate) const ENTRY: Option<Entry> = None;
