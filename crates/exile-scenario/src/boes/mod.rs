//! The modern format of Open Blades of Exile: a folder of XML, map and node files, or the same as a
//! `.boes` package.
//!
//! [`Source::from_bytes`](crate::Source::from_bytes) opens a package, and
//! [`Source::from_files`](crate::Source::from_files) a folder.

mod archive;
mod map;
mod nodes;
mod package;
mod read;
mod spec;
mod words;
mod write;
mod xml;

use std::fmt::Display;

pub(crate) use archive::{Unpacked, may_be_archive, unpack};
#[doc(hidden)]
pub use nodes::simplest_form;
#[doc(hidden)]
pub use package::Package;
pub(crate) use read::read;
pub(crate) use write::{rewrite, write};

use crate::LoadErrorKind;

/// The file that marks a folder as a scenario.
pub const MAIN_FILE: &str = "scenario.xml";
/// The most bytes that the files of a folder or an archive may come to.
pub const SIZE_LIMIT: usize = 64 << 20;
/// The most entries of a folder or an archive.
pub const ENTRY_LIMIT: usize = 4096;

/// Why a folder or an archive is not a scenario that can be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub(crate) kind: LoadErrorKind,
    message: String,
}

impl Error {
    fn new(kind: LoadErrorKind, message: impl Display) -> Error {
        Error { kind, message: message.to_string() }
    }

    fn damaged(cause: impl Display) -> Error {
        Error::new(LoadErrorKind::Damaged, format!("the scenario is damaged: {cause}"))
    }

    fn too_large() -> Error {
        let message = format!("its files come to more than the limit of {} MiB", SIZE_LIMIT >> 20);
        Error::new(LoadErrorKind::TooLarge, message)
    }

    fn too_many() -> Error {
        let message = format!("it has more than the limit of {ENTRY_LIMIT} entries");
        Error::new(LoadErrorKind::TooLarge, message)
    }
}

/// A mistake at a line of a file, which is counted from 1.
fn mistake(file: &str, line: usize, cause: impl Display) -> Error {
    Error::damaged(format!("{file}, line {line}: {cause}"))
}
