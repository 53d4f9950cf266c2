//! What is wrong with a level's or a program's text.

use std::fmt::{self, Display};

use quadrille_core::Invalid;

/// One mistake in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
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
        ParseError(vec![Fault { at: None, cause: cause.to_string() }])
    }
}

/// The mistakes that a parser has found so far.
#[derive(Default)]
pub(crate) struct Faults(Vec<Fault>);

impl Faults {
    pub(crate) fn at(&mut self, at: (usize, usize), cause: impl Into<String>) {
        self.0.push(Fault { at: Some(at), cause: cause.into() });
    }

    pub(crate) fn overall(&mut self, cause: impl Into<String>) {
        self.0.push(Fault { at: None, cause: cause.into() });
    }

    /// `value`, if nothing was wrong.
    pub(crate) fn or<T>(self, value: T) -> Result<T, ParseError> {
        if self.0.is_empty() { Ok(value) } else { Err(ParseError(self.0)) }
    }
}
