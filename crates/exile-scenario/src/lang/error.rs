//! What is wrong with a text, and how that is shown.

use std::cmp::Reverse;
use std::fmt::{self, Display};
use std::ops::Range;

use quadrille_core::text::{clean, plural, quote};
use unicode_width::UnicodeWidthStr;

use super::pasted;

/// Compiling stops after this many errors.
pub(super) const MAX_ERRORS: usize = 100;
/// How many names are compared with a misspelt one.
const MAX_CANDIDATES: usize = 4000;
/// How many characters of a line are shown on each side of the start of an error.
const EXCERPT_REACH: usize = 70;

/// Bytes of the source.
pub(super) type Span = Range<usize>;
pub(super) type Parsed<T> = Result<T, Diagnostic>;

/// What kind of mistake an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text has no statements.
    Empty,
    /// A quotation mark is missing, or is the wrong one.
    Quote,
    /// A character, word or mark is not what the grammar allows there.
    Syntax,
    /// A name, node type, field or setting does not exist.
    UnknownName,
    /// Something is too long, or there are too many of it.
    Limit,
    /// Any other mistake, such as a number out of range or a name defined twice.
    Invalid,
}

/// An error while it still points into the source.
#[derive(Clone, Debug)]
pub(super) struct Diagnostic {
    pub(super) kind: ErrorKind,
    span: Span,
    message: String,
    pub(super) help: Option<String>,
    /// The name that was not found, if that is the error.
    pub(super) undeclared: Option<String>,
}

impl Diagnostic {
    pub(super) fn new(span: Span, message: impl Into<String>) -> Diagnostic {
        let (kind, message) = (ErrorKind::Invalid, message.into());
        Diagnostic { kind, span, message, help: None, undeclared: None }
    }

    pub(super) fn of_kind(self, kind: ErrorKind) -> Diagnostic {
        Diagnostic { kind, ..self }
    }

    /// Adds advice, unless there is some already.
    pub(super) fn help(mut self, help: impl Into<String>) -> Diagnostic {
        self.help.get_or_insert_with(|| help.into());
        self
    }

    /// Marks `word` as an unknown name, and suggests the closest of `known`, if any is close.
    pub(super) fn suggest<'a>(
        mut self,
        word: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Diagnostic {
        self.kind = ErrorKind::UnknownName;
        match closest(word, known) {
            Some(name) => self.help(format!("did you mean {}?", quote(name))),
            None => self,
        }
    }

    /// Notes that `name` was looked up as one kind of thing and not found.
    pub(super) fn undeclared(self, name: &str) -> Diagnostic {
        Diagnostic { undeclared: Some(name.into()), ..self }
    }
}

/// The one of `known` that `word` is most likely a slip for. Between equals, the one that starts
/// most like it wins.
pub(super) fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(40).collect();
    let score = |name: &'a str| {
        let lower = name.to_lowercase();
        let shared = lower.chars().zip(word.chars()).take_while(|(a, b)| a == b).count();
        (strsim::osa_distance(&word, &lower), Reverse(shared), name)
    };
    let scored = known.into_iter().take(MAX_CANDIDATES).map(score);
    let close = scored.filter(|it| it.0 < word.len() && it.0 <= (word.len() + 1) / 3);
    close.min().map(|it| it.2)
}

/// Puts one error in place of all those on each line that was pasted from another listing.
fn merge_pasted_lines(source: &str, diagnostics: &mut Vec<Diagnostic>) {
    let mut merged = 0..0;
    diagnostics.retain_mut(|diagnostic| {
        let at = diagnostic.span.start;
        if merged.contains(&at) {
            return false;
        }
        let start = source[..at].rfind('\n').map_or(0, |end| end + 1);
        let line = source[start..].split('\n').next().unwrap_or_default();
        if let Some(ours) = pasted::rewrite(line) {
            merged = start..start + line.len() + 1;
            let caution = if ours.is_guess { ", and check which number goes where" } else { "" };
            let span = start + line.len() - line.trim_start().len()..start + line.trim_end().len();
            *diagnostic = Diagnostic::new(span, "this node is written in another notation")
                .of_kind(ErrorKind::Syntax)
                .help(format!("write `{}`{caution}", clean(&ours.line)));
        }
        true
    });
}

/// One thing wrong with a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// What might put it right.
    pub help: Option<String>,
    kind: ErrorKind,
    excerpt: String,
    marked: Span,
}

impl Error {
    /// What kind of mistake it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// How many characters of its line it marks.
    #[doc(hidden)]
    pub fn length(&self) -> usize {
        self.excerpt[self.marked.clone()].chars().count()
    }

    fn locate(source: &str, diagnostic: Diagnostic) -> Error {
        let Diagnostic { kind, span, message, help, .. } = diagnostic;
        let (before, after) = source.split_at(span.start);
        let lead = before.rsplit('\n').next().unwrap_or_default();
        let rest = after.split('\n').next().unwrap_or_default();
        let rest = rest.char_indices().nth(EXCERPT_REACH).map_or(rest, |(end, _)| &rest[..end]);
        let (marked, rest) = rest.split_at(span.len().min(rest.len()));
        let shown = lead.char_indices().nth_back(EXCERPT_REACH).map_or(lead, |(at, _)| &lead[at..]);
        let (shown, marked) = (clean(shown), clean(marked));
        Error {
            line: before.matches('\n').count() + 1,
            column: lead.chars().count() + 1,
            message,
            help,
            kind,
            excerpt: format!("{shown}{marked}{}", clean(rest).trim_end()),
            marked: shown.len()..shown.len() + marked.len(),
        }
    }

    fn render(&self, file: &str) -> String {
        let Error { line, column, message, help, excerpt, marked, .. } = self;
        let gutter = " ".repeat(line.to_string().len());
        let indent = " ".repeat(excerpt[..marked.start].width());
        let carets = "^".repeat(excerpt[marked.clone()].width().max(1));
        let help = help.as_ref().map_or(String::new(), |help| format!("\n{gutter} help: {help}"));
        format!(
            "{}:{line}:{column}: error: {message}\n{line} | {}\n{gutter} | {indent}{carets}{help}",
            clean(file),
            excerpt.trim_end()
        )
    }
}

/// Everything wrong with a text, in the order of its lines. `Display` gives a line for each
/// error; [`render`](Errors::render) adds excerpts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Errors {
    list: Vec<Error>,
    /// Whether the text has no statement of the language, and so is some other kind of text.
    pub(crate) unrecognised: bool,
}

impl Errors {
    pub(super) fn new(source: &str, mut diagnostics: Vec<Diagnostic>) -> Errors {
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        diagnostics.dedup_by(|a, b| a.span == b.span && a.message == b.message);
        diagnostics.truncate(MAX_ERRORS);
        merge_pasted_lines(source, &mut diagnostics);
        let list =
            diagnostics.into_iter().map(|diagnostic| Error::locate(source, diagnostic)).collect();
        Errors { list, unrecognised: !super::has_statement(source) }
    }

    /// One error about a text as a whole.
    #[doc(hidden)]
    pub fn of_whole(message: String) -> Errors {
        Errors::new("", vec![Diagnostic::new(0..0, message)])
    }

    /// The errors: at least one, and at most 100.
    pub fn list(&self) -> &[Error] {
        &self.list
    }

    /// The errors as plain text, each with its place in `file`, an excerpt and any advice.
    pub fn render(&self, file: &str) -> String {
        let count = plural(self.list.len(), "error");
        let more = if self.list.len() == MAX_ERRORS { ", and perhaps more" } else { "" };
        let errors: Vec<String> = self.list.iter().map(|error| error.render(file)).collect();
        format!("{}: {count}{more}\n\n{}", clean(file), errors.join("\n\n"))
    }
}

impl Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Error { line, column, message, help, .. }) in self.list.iter().enumerate() {
            let gap = if index == 0 { "" } else { "\n" };
            write!(f, "{gap}line {line}, column {column}: {message}")?;
            help.iter().try_for_each(|help| write!(f, " ({help})"))?;
        }
        Ok(())
    }
}

impl std::error::Error for Errors {}
