//! What is wrong with a level's or a program's text.

use std::fmt::{self, Display};

use quadrille_core::Invalid;

/// The kind of a [`Fault`], for a caller to branch on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// The text as a whole is refused: it has too many bytes, or is not text.
    Unreadable,
    /// The map is too wide or too high.
    MapTooLarge,
    /// A character has no meaning in a map.
    BadCharacter,
    /// The map has too few taxis.
    MissingTaxi,
    /// The map has too many taxis.
    ExtraTaxi,
    /// The map has no passenger.
    MissingPassenger,
    /// A duel's map has more than one passenger.
    ExtraPassenger,
    /// The program has no rows.
    EmptyProgram,
    /// A list has more than nine rows.
    TooManyRows,
    /// A row has no command.
    BadCommand,
    /// A row's count is not from 1 to 9.
    BadCount,
    /// Something follows a row's count with no space between.
    TrailingText,
    /// A routine, a guard or a second map is used outside the campaign.
    CampaignOnly,
    /// A routine's name is missing after `;`, or is given twice.
    BadRoutineName,
    /// A level file's field is unknown, is given twice or has a wrong value.
    BadField,
    /// A level file has too many maps.
    TooManyMaps,
}

/// One mistake in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// Its kind.
    pub kind: FaultKind,
    /// Its line and column, both from 1, unless it concerns the whole text.
    pub at: Option<(usize, usize)>,
    /// What is wrong, in words for the text's author.
    pub cause: String,
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.at {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

/// Every mistake in a text, in reading order. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(Vec<Fault>);

impl ParseError {
    /// The mistakes: at least one.
    pub fn faults(&self) -> &[Fault] {
        &self.0
    }
}

impl Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 5;
        let shown: Vec<String> = self.0.iter().take(SHOWN).map(Fault::to_string).collect();
        f.write_str(&shown.join("; "))?;
        match self.0.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            more => write!(f, "; and {more} more"),
        }
    }
}

impl std::error::Error for ParseError {}

impl From<ParseError> for Invalid {
    fn from(error: ParseError) -> Invalid {
        Invalid::new(error.to_string())
    }
}

impl From<Invalid> for ParseError {
    fn from(cause: Invalid) -> ParseError {
        ParseError(vec![Fault { kind: FaultKind::Unreadable, at: None, cause: cause.to_string() }])
    }
}

/// The mistakes that a parser has found so far.
#[derive(Default)]
pub(crate) struct Faults(Vec<Fault>);

impl Faults {
    pub(crate) fn at(&mut self, at: (usize, usize), kind: FaultKind, cause: impl Into<String>) {
        self.0.push(Fault { kind, at: Some(at), cause: cause.into() });
    }

    pub(crate) fn overall(&mut self, kind: FaultKind, cause: impl Into<String>) {
        self.0.push(Fault { kind, at: None, cause: cause.into() });
    }

    /// `value`, if nothing was wrong.
    pub(crate) fn or<T>(self, value: T) -> Result<T, ParseError> {
        if self.0.is_empty() { Ok(value) } else { Err(ParseError(self.0)) }
    }
}
