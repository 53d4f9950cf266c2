//! What may be typed at a point: keywords, node types, their fields, and the text's own names.

use std::collections::{BTreeMap, BTreeSet};

use super::super::compile::{KEYWORDS, LEGEND, NODE};
use super::super::cursor::Cursor;
use super::super::heading::longest_name;
use super::super::lex::{Token, TokenKind};
use super::super::types::STANDARD;
use super::super::{BUNDLED, bundled};
use super::{Lines, heading_length, keyword, statements};
use crate::model::{BUTTONS, Field, Kind, Op};

/// The statements that give a name to something.
const DECLARATIONS: [&str; 9] =
    ["flag", "terrain", "monster", "item", "special", "town", "person", "region", "let"];
const HEADINGS: [&str; 3] = ["town", "section", "scenario"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub text: String,
    /// What it is, in a few words.
    pub detail: String,
}

fn suggestion(text: impl Into<String>, detail: impl Into<String>) -> Suggestion {
    Suggestion { text: text.into(), detail: detail.into() }
}

/// The names that a text declares. The text need not compile.
#[derive(Debug, Default)]
pub struct Names {
    /// By the keyword that declares them.
    declared: BTreeMap<&'static str, Vec<Suggestion>>,
    /// Each heading's line, whether it is the scenario's, and the nodes under it.
    lists: Vec<(usize, bool, Vec<Suggestion>)>,
    /// The settings that this text or a bundled one gives to each kind of statement.
    settings: BTreeMap<&'static str, BTreeSet<String>>,
}

impl Names {
    pub fn of(text: &str) -> Names {
        let (mut names, lines) = (Names::default(), Lines::of(text));
        names.lists.push((0, true, Vec::new()));
        for statement in statements(text) {
            let keyword = names.note_settings(&statement);
            if HEADINGS.contains(&keyword) {
                let line = lines.at(statement[0].span().start);
                names.lists.push((line, keyword == "scenario", Vec::new()));
            }
            names.declare(keyword, &statement);
        }
        for example in BUNDLED.iter().filter_map(|name| bundled(name)) {
            statements(example).iter().for_each(|it| _ = names.note_settings(it));
        }
        let terrains = names.declared.entry("terrain").or_default();
        terrains.extend(STANDARD.iter().map(|it| suggestion(it.0, "terrain")));
        names
    }

    /// Returns the statement's keyword.
    fn note_settings(&mut self, statement: &[Token]) -> &'static str {
        let keyword = settings_keyword(statement);
        let is_declaration = usize::from(DECLARATIONS.contains(&keyword));
        let pairs = statement.windows(2).skip(2 * is_declaration).filter(|_| keyword != NODE);
        let keys = pairs.filter(|it| it[0].class == TokenKind::Word && it[1].is("="));
        self.settings.entry(keyword).or_default().extend(keys.map(|it| it[0].text.to_lowercase()));
        keyword
    }

    fn declare(&mut self, keyword: &'static str, statement: &[Token]) {
        if let (NODE, Some((.., nodes))) = (keyword, self.lists.last_mut()) {
            let heading = heading_length(statement);
            let op = longest_name(&Cursor::new(&statement[heading..]));
            let name = heading.checked_sub(2).map(|index| statement[index].text);
            nodes
                .extend(name.map(|it| suggestion(it, op.map_or(NODE, |it| it.0.node_type().name))));
        } else if DECLARATIONS.contains(&keyword) {
            let mut rest = statement[1..].iter().skip_while(|it| it.class == TokenKind::Number);
            let name = rest.next().filter(|it| it.class == TokenKind::Word);
            let names = self.declared.entry(keyword).or_default();
            names.extend(name.map(|it| suggestion(it.text, keyword)));
        }
    }

    /// What may follow `before`, which is a line up to the cursor, and the byte of it from which a
    /// suggestion replaces what has been typed. `line` is its number, from 1.
    pub fn complete(&self, before: &str, line: usize) -> (usize, Vec<Suggestion>) {
        let tokens = statements(before).pop().unwrap_or_default();
        let rest = &before[tokens.last().map_or(0, |it| it.span().end)..];
        if !rest.trim().is_empty() {
            // A comment, or a quoted text that is still open.
            return (before.len(), Vec::new());
        }
        let is_typed = |it: &&Token| matches!(it.class, TokenKind::Word | TokenKind::Number);
        let typed = tokens.last().filter(is_typed).filter(|_| rest.is_empty());
        let from = typed.map_or(before.len(), |it| it.span().start);
        let settled = &tokens[..tokens.len() - usize::from(typed.is_some())];
        let keyword = if settled.is_empty() { NODE } else { settings_keyword(settled) };
        if keyword != NODE {
            return (from, self.for_statement(keyword, settled, line));
        }
        let heading = heading_length(settled);
        match longest_name(&Cursor::new(&settled[heading..])) {
            Some((op, length)) if !begins_longer_name(&tokens[heading..], before) => {
                (from, self.for_node(op, &settled[heading + length..], line))
            }
            _ => {
                let keywords = KEYWORDS.iter().filter(|_| settled.is_empty());
                let keywords = keywords.map(|&it| suggestion(it, "statement"));
                let from = tokens.get(heading).map_or(from, |it| it.span().start);
                (from, keywords.chain(Op::EVERY.iter().map(|&op| node_type(op))).collect())
            }
        }
    }

    fn for_statement(&self, keyword: &str, settled: &[Token], line: usize) -> Vec<Suggestion> {
        let names = || self.declared.values().flatten().cloned().chain(self.nodes(line, false));
        match key_of(settled) {
            Some(key) => self.declared.get(key).cloned().unwrap_or_else(|| names().collect()),
            None if settled.len() == 1 && DECLARATIONS.contains(&keyword) => Vec::new(),
            None => {
                let settings = self.settings.get(keyword).into_iter().flatten();
                settings.map(|it| suggestion(format!("{it}="), "setting")).chain(names()).collect()
            }
        }
    }

    /// `given` is what follows the node's type.
    fn for_node(&self, op: Op, given: &[Token], line: usize) -> Vec<Suggestion> {
        let fields = || op.node_type().fields();
        if let Some(key) = key_of(given) {
            let field = fields().find(|it| it.name.eq_ignore_ascii_case(key));
            return field.map_or(Vec::new(), |field| self.values(field, line));
        }
        let first = fields().next().filter(|it| given.is_empty() && it.name != "next");
        let open = fields().filter(|field| !given.iter().any(|it| it.is(field.name)));
        let keys = open.map(|it| suggestion(format!("{}=", it.name), "field"));
        keys.chain(first.into_iter().flat_map(|field| self.values(field, line))).collect()
    }

    fn values(&self, field: &Field, line: usize) -> Vec<Suggestion> {
        let keyword = match field.kind {
            Kind::Flag(_) | Kind::FlagOrNumber(_) => "flag",
            Kind::Terrain => "terrain",
            Kind::Monster => "monster",
            Kind::Town => "town",
            Kind::Item => "item",
            Kind::SpecialItem => "special",
            Kind::Square => "region",
            Kind::Number => "let",
            Kind::Switch => return ["yes", "no"].map(|it| suggestion(it, "")).into(),
            Kind::Button => {
                return BUTTONS.map(|it| suggestion(format!("{it:?}"), "button")).into();
            }
            Kind::Branch(_) => return self.nodes(line, false),
            Kind::Jump(target) => {
                let town = crate::List::Town(0);
                return self.nodes(line, target.list(town) != Some(town));
            }
            _ => "",
        };
        self.declared.get(keyword).cloned().unwrap_or_default()
    }

    /// The nodes of the list that `line` is in, or of the scenario's own.
    fn nodes(&self, line: usize, of_scenario: bool) -> Vec<Suggestion> {
        let own = self.lists.iter().rfind(|it| it.0 <= line).filter(|it| !it.1 && !of_scenario);
        let lists = self.lists.iter().filter(|it| own.map_or(it.1, |own| own.0 == it.0));
        let nodes = lists.flat_map(|it| it.2.iter().cloned());
        nodes.chain([suggestion("end", "no node")]).collect()
    }
}

/// A line of a legend takes the settings of `at`. By itself, it reads as a node with a short name.
fn settings_keyword(statement: &[Token]) -> &'static str {
    let is_symbol = |it: &Token| it.class != TokenKind::Number && it.text.chars().count() == 1;
    match keyword(statement) {
        NODE if is_symbol(&statement[0]) && heading_length(statement) == 0 => "at",
        LEGEND => "at",
        keyword => keyword,
    }
}

/// The field whose value comes next, if any.
fn key_of<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    match tokens {
        [.., last] if last.is("->") => Some("next"),
        [.., key, last] if last.is("=") => Some(key.text),
        _ => None,
    }
}

/// Whether `tokens` of `line`, which end in a word being typed, may yet become a type's name.
fn begins_longer_name(tokens: &[Token], line: &str) -> bool {
    let typed = line[tokens[0].span().start..].to_lowercase();
    let begins = |op: &Op| op.node_type().name.to_lowercase().starts_with(&typed);
    !typed.ends_with(' ') && Op::EVERY.iter().any(begins)
}

fn node_type(op: Op) -> Suggestion {
    let modern = if op.is_modern() { ", modern format only" } else { "" };
    suggestion(op.node_type().name, format!("type {}{modern}", op as i16))
}
