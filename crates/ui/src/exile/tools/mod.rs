//! What can be done with a scenario file.

use crate::page::{Cx, Opened};

/// Opens a file that is no record, turn file or taxi level.
pub(crate) fn open_file(name: &str, _bytes: &[u8], _cx: &mut Cx) -> Opened {
    Err(quadrille_core::Invalid::new(format!("cannot open {name}")))
}
