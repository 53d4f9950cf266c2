//! The screens of Taxi.

use crate::registry::Entry;

/// Set to `Some(Entry::of::<TaxiUi>())` to put the game in the menu.
pub(crate) const ENTRY: Option<Entry> = None;

/// Plays a dropped or picked file, if it looks like a taxi level at all.
pub(crate) fn open_file(
    _name: &str,
    _bytes: &[u8],
    _cx: &mut crate::page::Cx,
) -> Option<crate::page::Opened> {
    None
}
