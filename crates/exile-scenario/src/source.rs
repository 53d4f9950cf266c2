//! A scenario as its author wrote it: text, the bytes of a `.exs` file, or the files of a modern one.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::{deflate, inflate};
use quadrille_core::{Invalid, text};
use serde::{Deserialize, Serialize};

use crate::boes::{Package, Unpacked};
use crate::model::Scenario;
use crate::{boes, exs, lang};

/// The source of a scenario, not yet loaded. A game's setup holds one, so a saved game does not
/// depend on the file that it came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Source(Form);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Form {
    Text(Arc<str>),
    Exs(Arc<[u8]>),
    Modern(Arc<Package>),
    /// An archive that gave no scenario.
    Unusable(boes::Error),
}

/// Why a [`Source`] is not a scenario.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The text does not compile.
    #[error(transparent)]
    Text(#[from] lang::Errors),
    /// The bytes are not a whole `.exs` file.
    #[error(transparent)]
    Exs(#[from] exs::Error),
    /// A scenario in the modern format is damaged, or an archive does not hold just one scenario.
    #[error(transparent)]
    Boes(#[from] boes::Error),
}

/// What kind of failure a [`LoadError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LoadErrorKind {
    /// Not a scenario at all: an empty file, an image or other binary data, or text with no
    /// statement of the scenario language.
    NotAScenario,
    /// A scenario's text, with mistakes in it.
    InvalidText,
    /// A scenario's file that is cut short, or part of which makes no sense.
    Damaged,
    /// A Blades of Exile file of another kind: a saved game, or one file of a modern scenario.
    Unsupported,
    /// An archive that cannot be unpacked, or that holds no scenario or several.
    Archive,
    /// A file over [`Source::LIMIT`], or contents over one of the limits in [`boes`].
    TooLarge,
}

impl LoadError {
    /// What kind of failure this is.
    pub fn kind(&self) -> LoadErrorKind {
        use exs::Error;
        match self {
            LoadError::Text(errors) if errors.unrecognised => LoadErrorKind::NotAScenario,
            LoadError::Text(_) => LoadErrorKind::InvalidText,
            LoadError::Exs(Error::Foreign(_)) => LoadErrorKind::NotAScenario,
            LoadError::Exs(Error::Truncated { .. } | Error::Damaged(_)) => LoadErrorKind::Damaged,
            LoadError::Exs(Error::SavedGame | Error::Modern) => LoadErrorKind::Unsupported,
            LoadError::Exs(Error::Packed(_)) => LoadErrorKind::Archive,
            LoadError::Exs(Error::TooLarge) => LoadErrorKind::TooLarge,
            LoadError::Boes(error) => error.kind,
        }
    }
}

impl Source {
    /// The size of the largest source, in bytes.
    pub const LIMIT: usize = exs::SIZE_LIMIT;

    /// Text in the scenario language.
    pub fn text(text: &str) -> Source {
        Source(Form::Text(text.into()))
    }

    /// The bundled scenario of this name, if there is one.
    pub fn bundled(name: &str) -> Option<Source> {
        lang::bundled(name).map(Source::text)
    }

    /// A file's contents, whatever it is called: a text, a `.exs` file, a `.boes` package, or a zip
    /// archive of one scenario. Anything else is taken for a `.exs` file, so that
    /// [`load`](Source::load) says what it may be. Fails if the file is too large, or is a
    /// scenario's text that cannot be decoded.
    pub fn from_bytes(bytes: &[u8]) -> Result<Source, Invalid> {
        text::check_size(bytes.len(), Source::LIMIT)?;
        match boes::unpack(bytes) {
            None => Source::from_plain_file(bytes),
            Some(Ok(Unpacked::File(bytes))) => Source::from_plain_file(&bytes),
            Some(Ok(Unpacked::Modern(package))) => Ok(Source::modern(package)),
            Some(Err(error)) => Ok(Source(Form::Unusable(error))),
        }
    }

    /// The files of a modern scenario's folder, each with its path in the folder. Fails if they
    /// are over the limits in [`boes`], or [`boes::MAIN_FILE`] is not among them.
    pub fn from_files(files: Vec<(String, Vec<u8>)>) -> Result<Source, Invalid> {
        let package = Package::new(files).map_err(|error| Invalid::new(error.to_string()))?;
        Ok(Source::modern(package))
    }

    /// Whether a file is meant as a scenario, with mistakes or without, or is an archive that may
    /// hold one. Unlike [`from_bytes`](Source::from_bytes), it needs no code to unpack archives.
    #[doc(hidden)]
    pub fn may_be(bytes: &[u8]) -> bool {
        let is_foreign =
            |it: Source| it.load(1).is_err_and(|it| it.kind() == LoadErrorKind::NotAScenario);
        boes::may_be_archive(bytes) || !Source::from_plain_file(bytes).is_ok_and(is_foreign)
    }

    fn from_plain_file(bytes: &[u8]) -> Result<Source, Invalid> {
        text::check_size(bytes.len(), Source::LIMIT)?;
        // Only chooses the message. The zeros are those of UTF-16 that has lost its mark.
        let start = &bytes[..bytes.len().min(lang::MAX_BYTES)];
        let is_scenario_text = || lang::has_statement(&text::decode_lossy(start).replace('\0', ""));
        if exs::has_signature(bytes) || (exs::claims(bytes) && !is_scenario_text()) {
            return Ok(Source(Form::Exs(bytes.into())));
        }
        Ok(Source::text(&text::decode(bytes, lang::MAX_BYTES)?))
    }

    /// The text, unless this is a real scenario's file.
    pub fn as_text(&self) -> Option<&str> {
        match &self.0 {
            Form::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn exs(bytes: Vec<u8>) -> Source {
        Source(Form::Exs(bytes.into()))
    }

    /// The bytes, if this is a `.exs` file.
    pub(crate) fn as_exs(&self) -> Option<&[u8]> {
        if let Form::Exs(bytes) = &self.0 { Some(bytes) } else { None }
    }

    pub(crate) fn modern(package: Package) -> Source {
        Source(Form::Modern(package.into()))
    }

    /// The files, if this is in the modern format.
    #[doc(hidden)]
    pub fn as_package(&self) -> Option<&Package> {
        if let Form::Modern(package) = &self.0 { Some(package) } else { None }
    }

    /// Compiles or reads the scenario. Text may depend on the size of the party.
    pub fn load(&self, party_size: u8) -> Result<Scenario, LoadError> {
        Ok(match &self.0 {
            Form::Text(text) => lang::compile(text, party_size)?,
            Form::Exs(bytes) => exs::read(bytes)?,
            Form::Modern(package) => boes::read(package)?,
            Form::Unusable(error) => return Err(error.clone().into()),
        })
    }
}

/// A source in a record: its text, or its bytes deflated and in base 64.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Stored {
    Text(String),
    Exs(String),
    Boes(String),
}

impl From<Source> for Stored {
    fn from(source: Source) -> Stored {
        let packed = |bytes: &[u8]| BASE64_STANDARD.encode(deflate::compress_to_vec(bytes, 6));
        match source.0 {
            Form::Text(text) => Stored::Text(text.to_string()),
            Form::Exs(bytes) => Stored::Exs(packed(&bytes)),
            Form::Modern(package) => Stored::Boes(packed(&package.to_stored())),
            Form::Unusable(_) => Stored::Exs(packed(&[])),
        }
    }
}

impl TryFrom<Stored> for Source {
    type Error = Invalid;

    fn try_from(stored: Stored) -> Result<Source, Invalid> {
        let unpacked = |packed: String| {
            let deflated = BASE64_STANDARD.decode(packed).ok()?;
            inflate::decompress_to_vec_with_limit(&deflated, Source::LIMIT).ok()
        };
        let form = match stored {
            Stored::Text(text) => Some(Form::Text(text.into())),
            Stored::Exs(packed) => unpacked(packed).map(|bytes| Form::Exs(bytes.into())),
            Stored::Boes(packed) => unpacked(packed)
                .and_then(|bytes| Package::from_stored(&bytes))
                .map(|package| Form::Modern(package.into())),
        };
        form.map(Source).ok_or_else(|| Invalid::new("the scenario stored in it is damaged"))
    }
}
