//! The kind of each token, by the compiler's own lexer.

use std::ops::Range;

use super::super::compile::{KEYWORDS, LEGEND, NODE};
use super::super::cursor::Cursor;
use super::super::heading::longest_name;
use super::super::lex::{Token, TokenKind};
use super::{heading_length, keyword, statements};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Keyword,
    /// A node's number or label.
    Label,
    /// A node's type.
    Type,
    /// The name before an `=`, or an arrow.
    Key,
    Number,
    Flag,
    Text,
    /// A row of a map, or a legend's symbol.
    Drawing,
    Comment,
}

/// Classes the bytes of `text`, in order. It may be a part of a longer text that starts on any
/// line, with `context` bytes of which nothing is wanted, and in which a statement is looked for.
pub fn highlight(text: &str, context: usize) -> Vec<(Range<usize>, Class)> {
    let start = first_statement(text).filter(|&start| start <= context).unwrap_or(0);
    let text = &text[start..];
    let (mut found, mut done) = (Vec::new(), 0);
    for statement in statements(text) {
        for (token, class) in statement.iter().zip(classes(&statement)) {
            between(text, done..token.span().start.max(done), &mut found);
            found.extend(class.map(|class| (token.span(), class)));
            done = token.span().end;
        }
    }
    between(text, done..text.len(), &mut found);
    let moved =
        found.into_iter().map(|(span, class)| (start + span.start..start + span.end, class));
    moved.filter(|(span, _)| span.end > context && !span.is_empty()).collect()
}

/// The first line that is surely in no map and no quoted text.
fn first_statement(text: &str) -> Option<usize> {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let word = line.split([' ', '\r', '\n']).next().unwrap_or_default();
        if line.trim().is_empty() || KEYWORDS.contains(&word) {
            return Some(start);
        }
        start += line.len();
    }
    None
}

/// What the lexer passes over: comments, and the words that divide and end a map.
fn between(text: &str, gap: Range<usize>, found: &mut Vec<(Range<usize>, Class)>) {
    let mut start = gap.start;
    for line in text[gap].split('\n') {
        let comment = [line.find('#'), line.find("//")].into_iter().flatten().min();
        let words = &line[..comment.unwrap_or(line.len())];
        if [LEGEND, "end"].iter().any(|it| words.trim().eq_ignore_ascii_case(it)) {
            found.push((start..start + words.len(), Class::Keyword));
        }
        found.extend(comment.map(|at| (start + at..start + line.len(), Class::Comment)));
        start += line.len() + 1;
    }
}

fn classes(statement: &[Token]) -> Vec<Option<Class>> {
    let class = |(index, token): (usize, &Token)| match token.class {
        TokenKind::Word if statement.get(index + 1).is_some_and(|it| it.is("=")) => {
            Some(Class::Key)
        }
        TokenKind::Mark if token.is("->") => Some(Class::Key),
        TokenKind::Word | TokenKind::Mark => None,
        TokenKind::Number => Some(Class::Number),
        TokenKind::Flag => Some(Class::Flag),
        TokenKind::Text => Some(Class::Text),
        TokenKind::Drawing => Some(Class::Drawing),
    };
    let mut classes = Vec::from_iter(statement.iter().enumerate().map(class));
    match keyword(statement) {
        NODE => {
            let heading = heading_length(statement);
            let name = longest_name(&Cursor::new(&statement[heading..])).map_or(0, |it| it.1);
            classes[..heading].fill(Some(Class::Label));
            classes[heading..heading + name].fill(Some(Class::Type));
        }
        LEGEND => {}
        _ => classes[0] = Some(Class::Keyword),
    }
    classes
}
