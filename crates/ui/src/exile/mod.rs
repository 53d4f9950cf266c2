//! The screens of Exile.

pub(crate) mod tools;

use crate::registry::Entry;

/// Set to `Some(Entry::of::<ExileUi>())` to put the game in the menu.
pub(crate) const ENTRY: Option<Entry> = None;
