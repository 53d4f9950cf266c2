//! What is wrong with a text, and how that is shown.

use std::fmt::{self, Display};
use std::ops::Range;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, MietteError,
    MietteSpanContents, Report, SourceCode, SourceSpan, SpanContents,
};
use quadrille_core::text::{clean, plural, quote};

/// Compiling stops after this many errors.
pub(super) const MOST_ERRORS: usize = 100;
/// How many names are compared with a misspelt one.
const MOST_CANDIDATES: usize = 4000;
/// How many characters of a line are shown on each side of the start of an error.
const EXCERPT_REACH: usize = 70;

/// Bytes of the source.
pub(super) type Span = Range<usize>;
pub(super) type Parsed<T> = Result<T, Fault>;

/// An error while it still points into the source.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    span: Span,
    message: String,
    help: Option<String>,
}

impl Fault {
    pub(super) fn new(span: Span, message: impl Into<String>) -> Fault {
        Fault { span, message: message.into(), help: None }
    }

    /// Adds advice, unless there is some already.
    pub(super) fn help(mut self, help: impl Into<String>) -> Fault {
        self.help.get_or_insert_with(|| help.into());
        self
    }

    /// Suggests whichever of `known` looks most like `word`, if any comes close.
    pub(super) fn suggest<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Fault {
        let word: String = word.to_lowercase().chars().take(40).collect();
        let scored = known
            .into_iter()
            .take(MOST_CANDIDATES)
            .map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name))
            .filter(|&(distance, _)| distance < word.len() && distance <= (word.len() + 1) / 3);
        match scored.min() {
            Some((_, name)) => self.help(format!("did you mean {}?", quote(name))),
            None => self,
        }
    }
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
    excerpt: String,
    marked: Span,
}

impl Error {
    fn locate(source: &str, fault: Fault) -> Error {
        let Fault { span, message, help } = fault;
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
            excerpt: format!("{shown}{marked}{} ", clean(rest).trim_end()),
            marked: shown.len()..shown.len() + marked.len(),
        }
    }

    fn render(&self, file: &str, out: &mut String) -> fmt::Result {
        let mut diagnostic = MietteDiagnostic::new(&self.message)
            .with_label(LabeledSpan::new_primary_with_span(None, self.marked.clone()));
        diagnostic.help.clone_from(&self.help);
        let excerpt = Excerpt { file: clean(file).into_owned(), error: self.clone() };
        let mut theme = GraphicalTheme::none();
        theme.characters.error = "error:".into();
        GraphicalReportHandler::new_themed(theme)
            .with_wrap_lines(false)
            .render_report(out, Report::new(diagnostic).with_source_code(excerpt).as_ref())
    }
}

/// The one line that an error is on, numbered as it is in its file.
struct Excerpt {
    file: String,
    error: Error,
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let Error { line, column, excerpt, .. } = &self.error;
        let (name, whole) = (self.file.clone(), (0..excerpt.len()).into());
        let data = excerpt.as_bytes();
        Ok(Box::new(MietteSpanContents::new_named(name, data, whole, line - 1, column - 1, 1)))
    }
}

/// Everything wrong with a text, in the order of its lines. `Display` gives a line for each
/// error; [`render`](Errors::render) adds excerpts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Errors(Vec<Error>);

impl Errors {
    pub(super) fn new(source: &str, mut faults: Vec<Fault>) -> Errors {
        faults.sort_by_key(|fault| fault.span.start);
        faults.dedup_by(|a, b| a.span == b.span && a.message == b.message);
        faults.truncate(MOST_ERRORS);
        Errors(faults.into_iter().map(|fault| Error::locate(source, fault)).collect())
    }

    /// The errors: at least one, and at most 100.
    pub fn list(&self) -> &[Error] {
        &self.0
    }

    /// The errors as plain text, each with its place in `file`, an excerpt and any advice.
    pub fn render(&self, file: &str) -> String {
        let count = plural(self.0.len(), "error");
        let more = if self.0.len() == MOST_ERRORS { ", and perhaps more" } else { "" };
        let mut out = format!("{}: {count}{more}\n", clean(file));
        for error in &self.0 {
            out.push('\n');
            error.render(file, &mut out).expect("a string takes any text");
        }
        out.lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
    }
}

impl Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Error { line, column, message, help, .. }) in self.0.iter().enumerate() {
            let gap = if index == 0 { "" } else { "\n" };
            write!(f, "{gap}line {line}, column {column}: {message}")?;
            help.iter().try_for_each(|help| write!(f, " ({help})"))?;
        }
        Ok(())
    }
}

impl std::error::Error for Errors {}
