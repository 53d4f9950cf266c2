//! The line on which each part of a scenario is defined.

use quadrille_core::Pos;

use super::super::lex::TokenKind;
use super::super::{Errors, with_origins};
use super::{Lines, statements};
use crate::edit::{Part, Thing};
use crate::model::{List, Scenario};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Definition {
    /// From 1.
    pub line: usize,
    pub part: Part,
    /// The square of a spot, a sign, a creature, an item or an entrance.
    pub at: Option<Pos>,
}

/// What a text defines, in the order of its lines. It is compiled over `base`, if there is one.
pub fn outline(text: &str, base: Option<&Scenario>) -> Result<Vec<Definition>, Errors> {
    let ((scenario, origins), lines) = (with_origins(text, None, base)?, Lines::of(text));
    let mut found = Vec::from_iter(origins.0.into_iter().map(|(part, span)| Definition {
        line: lines.at(span.start),
        part,
        at: square(&scenario, part),
    }));
    found.sort_by_key(|it| it.line);
    Ok(found)
}

fn square(scenario: &Scenario, part: Part) -> Option<Pos> {
    let Part::Thing(list, thing, index) = part else { return None };
    let town = |number: u8| scenario.towns.get(usize::from(number));
    let section = |number: u8| scenario.sections.get(usize::from(number));
    Some(match (list, thing) {
        (List::Town(it), Thing::Spot) => town(it)?.spots.get(index)?.at,
        (List::Town(it), Thing::Sign) => town(it)?.signs.get(index)?.at,
        (List::Town(it), Thing::Creature) => town(it)?.creatures.get(index)?.at,
        (List::Town(it), Thing::Item) => town(it)?.items.get(index)?.at,
        (List::Section(it), Thing::Spot) => section(it)?.spots.get(index)?.at,
        (List::Section(it), Thing::Sign) => section(it)?.signs.get(index)?.at,
        (List::Section(it), Thing::Entrance) => section(it)?.entrances.get(index)?.0,
        _ => return None,
    })
}

/// The first line from `from` on, or else any, on which a quoted text says `string`.
pub fn line_of_string(text: &str, from: usize, string: &str) -> Option<usize> {
    let (statements, lines) = (statements(text), Lines::of(text));
    let texts = statements.iter().flatten().filter(|it| it.class == TokenKind::Text);
    let alike = texts.filter(|it| {
        it.text.len() >= string.len() && it.unquoted().is_ok_and(|it| it.trim() == string.trim())
    });
    alike.map(|it| lines.at(it.span().start)).min_by_key(|&line| (line < from, line))
}
