//! Colours and completions, with offsets as a browser counts them.

use quadrille_exile::lang::editor::{self, Names};
use serde::Serialize;

/// Where a token begins and ends, and its class.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Highlight(pub usize, pub usize, pub String);

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Completions {
    /// The column from which an option replaces what has been typed.
    pub from: usize,
    /// Each with what it is.
    pub options: Vec<(String, String)>,
}

/// A text's length in UTF-16.
pub(crate) fn units(text: &str) -> usize {
    text.chars().map(char::len_utf16).sum()
}

/// Offsets count from the start of `text`.
pub(crate) fn highlight(context: &str, text: &str) -> Vec<Highlight> {
    let (mut byte, mut unit) = (0, 0);
    let mut advance = |to: usize| {
        let to = to.saturating_sub(context.len()).max(byte);
        unit += units(&text[byte..to]);
        byte = to;
        unit
    };
    let found = editor::highlight(&format!("{context}{text}"), context.len());
    let highlights = found.into_iter().map(|(span, class)| {
        Highlight(advance(span.start), advance(span.end), format!("{class:?}").to_lowercase())
    });
    highlights.collect()
}

pub(crate) fn complete(names: &Names, before: &str, line: usize) -> Completions {
    let (from, found) = names.complete(before, line);
    let options = found.into_iter().map(|it| (it.text, it.detail)).collect();
    Completions { from: units(&before[..from]), options }
}
