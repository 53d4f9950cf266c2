//! Reading programs from text.

use std::str::FromStr;

use quadrille_core::{Invalid, text};

use crate::fault::{FaultKind, Faults};
use crate::{Command, Guard, List, ParseError, Program, Row};

impl FromStr for Program {
    type Err = ParseError;

    /// Reads a program of the base game: one to nine rows, with no routines or guards.
    fn from_str(text: &str) -> Result<Program, ParseError> {
        Parser::default().read(text)
    }
}

impl Program {
    /// Reads a campaign's program, which may have routines and guards, and may be empty.
    pub fn parse_campaign(text: &str) -> Result<Program, ParseError> {
        Parser { campaign: true, ..Parser::default() }.read(text)
    }
}

impl FromStr for Row {
    type Err = Invalid;

    fn from_str(word: &str) -> Result<Row, Invalid> {
        read_row(word, true).map_err(|(_, _, cause)| Invalid::new(cause))
    }
}

#[derive(Default)]
struct Parser {
    campaign: bool,
    list: List,
    /// How many rows each list was given, good or bad.
    given: [usize; 3],
    named: Vec<List>,
    /// Where a `;` stands that no routine's name has followed yet.
    semicolon: Option<(usize, usize)>,
    program: Program,
    faults: Faults,
}

impl Parser {
    fn read(mut self, text: &str) -> Result<Program, ParseError> {
        let text = text::decode(text.as_bytes(), Program::MAX_BYTES)?;
        for (line, number) in text.lines().zip(1..) {
            for (column, word) in words(line, self.campaign) {
                self.read_word((number, column), &word);
            }
        }
        if !self.campaign && self.given[0] == 0 {
            self.faults.overall(
                FaultKind::EmptyProgram,
                "the program is empty: write one to nine rows, such as `^3 >1 ^6`",
            );
        }
        self.faults.or(self.program)
    }

    fn read_word(&mut self, at: (usize, usize), word: &str) {
        let semicolon = self.semicolon.take();
        match word {
            ";" if self.campaign => self.semicolon = Some(at),
            "A:" | "a:" if self.campaign => self.begin(at, List::A),
            "B:" | "b:" if self.campaign => self.begin(at, List::B),
            _ => {
                if let Some(semicolon) = semicolon {
                    self.faults.at(
                        semicolon,
                        FaultKind::BadRoutineName,
                        "`A:` or `B:` must follow `;`",
                    );
                }
                self.add_row(at, word);
            }
        }
    }

    fn begin(&mut self, at: (usize, usize), list: List) {
        if self.named.contains(&list) {
            self.faults.at(
                at,
                FaultKind::BadRoutineName,
                format!("routine {} is given twice", list.letter()),
            );
        } else {
            self.named.push(list);
        }
        self.list = list;
    }

    fn add_row(&mut self, (line, column): (usize, usize), word: &str) {
        let given = &mut self.given[self.list as usize];
        *given += 1;
        if *given == Program::MAX_ROWS + 1 {
            self.faults.at(
                (line, column),
                FaultKind::TooManyRows,
                "this is a tenth row, and nine is the most",
            );
        }
        match read_row(word, self.campaign) {
            Ok(row) => self.program.lists[self.list as usize].push(row),
            Err((offset, kind, cause)) => self.faults.at((line, column + offset), kind, cause),
        }
    }
}

/// The words of a line, each with its column. Rows need no space between them. With
/// `punctuation`, `;` is a word and `:` ends one.
fn words(line: &str, punctuation: bool) -> Vec<(usize, String)> {
    let mut words: Vec<(usize, String)> = Vec::new();
    let mut in_word = false;
    for ((offset, character), column) in line.char_indices().zip(1..) {
        let goes_on = |word: &str| {
            in_word && !(punctuation && character == ';') && !begins_row(word, &line[offset..])
        };
        match words.last_mut() {
            _ if character.is_whitespace() => {}
            Some((_, word)) if goes_on(word) => word.push(character),
            _ => words.push((column, character.into())),
        }
        in_word = !(character.is_whitespace() || punctuation && matches!(character, ';' | ':'));
    }
    words
}

/// Whether `rest` begins another row straight after the row `word`.
fn begins_row(word: &str, rest: &str) -> bool {
    let is_command = |c| Command::ALL.iter().any(|command| command.symbol() == c);
    let is_guard = |c| Guard::ALL.iter().any(|guard| guard.symbol() == c);
    // In `^-1`, a count of minus one may be meant.
    let is_signed = !word.ends_with(|c: char| c.is_ascii_digit())
        && rest.strip_prefix('-').is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    rest.strip_prefix(is_guard).unwrap_or(rest).starts_with(is_command)
        && !is_signed
        && word.len() <= "f^9".len()
        && read_row(word, true).is_ok()
}

/// Reads one row. The error holds the offset of the first wrong character, the kind and the cause.
fn read_row(word: &str, campaign: bool) -> Result<Row, (usize, FaultKind, String)> {
    let wrong =
        |offset, kind, cause: &str| (offset, kind, format!("{} {cause}", text::quote(word)));
    let guard = Guard::ALL.iter().copied().find(|guard| word.starts_with(guard.symbol()));
    let start = usize::from(guard.is_some());
    let command = Command::ALL.iter().find(|command| word[start..].starts_with(command.symbol()));
    let command = match command {
        Some(command) if !campaign && (guard.is_some() || command.callee().is_some()) => {
            let cause = "needs routines or guards, which only the campaign has";
            return Err(wrong(0, FaultKind::CampaignOnly, cause));
        }
        Some(&command) => command,
        None if campaign => {
            return Err(wrong(
                start,
                FaultKind::BadCommand,
                "has no command: use ^, <, >, -, A or B",
            ));
        }
        None => {
            let cause = "does not begin with a command: use ^, <, > or -";
            return Err(wrong(0, FaultKind::BadCommand, cause));
        }
    };
    let rest = &word[start + 1..];
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let count = match rest.as_bytes()[..digits] {
        [] => 1,
        [digit @ b'1'..=b'9'] => digit - b'0',
        _ => return Err(wrong(start + 1, FaultKind::BadCount, "needs a count from 1 to 9")),
    };
    if digits < rest.len() {
        let cause = "is not one row: a row is a command and a count";
        return Err(wrong(start + 1 + digits, FaultKind::TrailingText, cause));
    }
    Ok(Row::new(command, count).with_guard(guard))
}
