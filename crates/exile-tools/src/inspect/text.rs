//! Every string of a scenario with its place, and the search among them.

use std::fmt::{self, Display};

use quadrille_core::text::capital;
use quadrille_core::{Invalid, Pos};
use quadrille_exile_scenario::model::Scenario;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::Scope;
use super::contents::{Field, Form, Renumbering, Thing, contents};
use super::format::{list_id, list_title, plain_marks, tidy};

/// Strings with their places. It displays as a line for each, and serialises to JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Strings {
    pub(super) strings: Vec<Line>,
}

#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Line {
    pub list: String,
    pub kind: &'static str,
    pub number: Option<i16>,
    pub at: Option<Pos>,
    pub field: &'static str,
    /// The nodes that show it.
    pub nodes: Vec<i16>,
    pub place: String,
    /// As it is stored.
    pub text: String,
    #[serde(skip)]
    heading: String,
    /// Its place within the list.
    #[serde(skip)]
    label: String,
}

/// Lists the strings of a town, a section, the scenario's own list and tables, or all of them.
/// What an editor fills unused slots with is left out.
pub fn text(scenario: &Scenario, scope: Scope) -> Result<Strings, Invalid> {
    let (lists, mut strings) = (scope.lists(scenario)?, Vec::new());
    for thing in contents(scenario, &Renumbering::new()) {
        if lists.contains(&thing.list) {
            let texts = thing.fields.iter().filter(|field| field.form == Form::Text);
            strings.extend(texts.map(|field| Line::new(scenario, &thing, field)));
        }
    }
    Ok(Strings { strings })
}

/// Lists the strings that hold every one of `phrases`, whatever their case, spacing, line breaks
/// and kind of quotation marks.
pub fn search(
    scenario: &Scenario,
    scope: Scope,
    phrases: &[impl AsRef<str>],
) -> Result<Strings, Invalid> {
    let phrases: Vec<String> = phrases.iter().map(|phrase| folded(phrase.as_ref())).collect();
    Invalid::unless(phrases.iter().any(|it| !it.is_empty()), "give some words to search for")?;
    let mut found = text(scenario, scope)?;
    found.strings.retain(|line| {
        let text = folded(&line.text);
        phrases.iter().all(|phrase| text.contains(phrase))
    });
    Ok(found)
}

/// A string as a search compares it.
pub fn folded(text: &str) -> String {
    let lower = tidy(&plain_marks(text)).to_lowercase();
    if lower.is_ascii() { lower } else { lower.nfc().collect() }
}

impl Line {
    fn new(scenario: &Scenario, thing: &Thing, field: &Field) -> Line {
        let label = match (thing.number, field.name) {
            (_, "text") => thing.title.clone(),
            (None, name) if thing.at.is_none() => name.into(),
            (Some(number), "name") => format!("{} {number}", thing.kind),
            (_, name) => format!("{}, {name}", thing.title),
        };
        let heading = list_title(scenario, thing.list);
        Line {
            list: list_id(scenario, thing.list),
            kind: thing.kind,
            number: thing.number,
            at: thing.at,
            field: field.name,
            nodes: thing.nodes.clone(),
            place: format!("{heading}, {label}"),
            text: field.value.clone(),
            heading,
            label,
        }
    }
}

impl Strings {
    /// Whether there are no strings.
    pub fn is_empty(&self) -> bool {
        self.strings.is_empty()
    }
}

impl Display for Strings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, lines) in self.strings.chunk_by(|a, b| a.list == b.list).enumerate() {
            writeln!(f, "{}{}", if index == 0 { "" } else { "\n" }, capital(&lines[0].heading))?;
            for line in lines {
                writeln!(f, "  {} {}: {}", line.list, line.label, tidy(&line.text))?;
            }
        }
        Ok(())
    }
}
