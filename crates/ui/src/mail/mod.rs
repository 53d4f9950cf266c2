//! The pages of Empire by mail.

use quadrille_core::{Invalid, Record};

use crate::page::{Cx, Opened};

/// What "Empire by mail" in the main menu opens.
pub(crate) fn lobby(_cx: &mut Cx) -> Opened {
    Err(Invalid::new("there is no mail"))
}

/// Opens a dropped, picked or pasted text, if it looks like a turn file at all.
pub(crate) fn open_file(_name: &str, _bytes: &[u8], _cx: &mut Cx) -> Option<Opened> {
    None
}

/// Continues a record in which a seat is `quadrille_driver::REMOTE`.
pub(crate) fn resume(_record: Record, cx: &mut Cx) -> Opened {
    lobby(cx)
}
