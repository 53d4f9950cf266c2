//! A level as its author writes it: one or more maps, and fields that tell of them.

mod commands;
mod score;

use std::fmt::{self, Display};
use std::str::FromStr;

use quadrille_core::text;

pub use self::score::Score;
use crate::fault::{FaultKind, Faults};
use crate::{Kit, Level, ParseError, Stage};

/// The contents of a level's file. A plain map is one, with no fields.
///
/// ```
/// use quadrille_taxi::LevelFile;
///
/// let file: LevelFile = "name: Two streets\ncommands: guards\n\n>##P\n---\n>####P\n".parse()?;
/// assert_eq!((file.name.as_str(), file.maps.len()), ("Two streets", 2));
/// assert_eq!((file.kit().routines, file.kit().guards), (0, true));
/// # Ok::<(), quadrille_taxi::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelFile {
    /// Its name, or nothing.
    pub name: String,
    /// A line for its player, or nothing.
    pub text: String,
    /// What its programs may use, if it says.
    pub commands: Option<Kit>,
    /// The score to beat.
    pub best: Option<Score>,
    /// Its maps: at least one, each with one taxi.
    pub maps: Vec<Level>,
}

const SEPARATOR: &str = "---";

impl LevelFile {
    /// The most maps.
    pub const MAX_MAPS: usize = 6;
    /// The most characters in a name.
    pub const MAX_NAME: usize = 32;
    /// The most characters in the line of text.
    pub const MAX_TEXT: usize = 140;

    /// What its programs may use under the campaign's rules: everything, unless it says less.
    pub fn kit(&self) -> Kit {
        self.commands.unwrap_or(Kit::FULL)
    }

    /// The level under the campaign's rules.
    pub fn stage(&self) -> Stage {
        let given = |words: &String| Some(words.clone()).filter(|words| !words.is_empty());
        Stage::own(self.maps.clone(), self.kit()).with_words(given(&self.name), given(&self.text))
    }

    /// Whether it is one map and nothing else.
    pub fn is_plain(&self) -> bool {
        self.maps.len() == 1 && self.fields().next().is_none()
    }

    /// Whether `text` has a line that only a level's file would.
    pub fn has_fields(text: &str) -> bool {
        let is_known = |line| field(line).is_some_and(|(name, _)| Field::named(name).is_some());
        text.lines().any(is_known)
    }

    /// Its one map, for rules that know only one.
    pub fn into_map(mut self) -> Result<Level, ParseError> {
        let mut faults = Faults::default();
        if self.maps.len() > 1 {
            let cause =
                format!("it has {} maps, which takes the campaign's rules", self.maps.len());
            faults.overall(FaultKind::CampaignOnly, cause);
        }
        faults.or(self.maps.swap_remove(0))
    }

    fn fields(&self) -> impl Iterator<Item = (Field, String)> {
        let values = [
            self.name.clone(),
            self.text.clone(),
            self.commands.map(commands::write).unwrap_or_default(),
            self.best.map(|best| best.to_string()).unwrap_or_default(),
        ];
        Field::ALL.into_iter().zip(values).filter(|(_, value)| !value.is_empty())
    }

    fn set(&mut self, field: Field, value: &str) -> Result<(), String> {
        let line = |most: usize| {
            let value = text::clean(value).split_whitespace().collect::<Vec<&str>>().join(" ");
            match value.chars().count() {
                length if length > most => {
                    Err(format!("the {field} has {length} characters; the most is {most}"))
                }
                _ => Ok(value),
            }
        };
        match field {
            Field::Name => self.name = line(LevelFile::MAX_NAME)?,
            Field::Text => self.text = line(LevelFile::MAX_TEXT)?,
            _ if value.is_empty() => {}
            Field::Commands => self.commands = Some(commands::read(value)?),
            Field::Best => self.best = Some(value.parse::<Score>().map_err(|it| it.to_string())?),
        }
        Ok(())
    }
}

impl From<Level> for LevelFile {
    fn from(map: Level) -> LevelFile {
        let (name, text) = Default::default();
        LevelFile { name, text, commands: None, best: None, maps: vec![map] }
    }
}

impl From<&Stage> for LevelFile {
    fn from(stage: &Stage) -> LevelFile {
        let given = |words: &str, usual| if words == usual { String::new() } else { words.into() };
        let (name, text) = (given(stage.title(), stage.name), given(stage.text(), stage.lesson));
        LevelFile { name, text, commands: Some(stage.kit), best: None, maps: stage.maps.clone() }
    }
}

impl Display for LevelFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fields().try_for_each(|(field, value)| writeln!(f, "{field}: {value}"))?;
        if self.fields().next().is_some() {
            writeln!(f)?;
        }
        let maps: Vec<String> = self.maps.iter().map(Level::to_string).collect();
        f.write_str(&maps.join(&format!("{SEPARATOR}\n")))
    }
}

impl FromStr for LevelFile {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<LevelFile, ParseError> {
        let text = text::decode(text.as_bytes(), Level::MAX_BYTES)?;
        if !text.lines().any(|line| field(line).is_some() || is_separator(line)) {
            return text.parse::<Level>().map(LevelFile::from);
        }
        let file = LevelFile { maps: Vec::new(), ..Level::blank().into() };
        let mut reader = Reader { file, given: Vec::new(), maps: 0, faults: Faults::default() };
        let lines: Vec<(usize, &str)> = (1..).zip(text.lines()).collect();
        let is_map = |line: &str| field(line).is_none() && !is_separator(line);
        for part in lines.chunk_by(|(_, a), (_, b)| is_map(a) && is_map(b)) {
            match field(part[0].1) {
                Some((name, value)) => reader.read_field(part[0].0, name, value),
                None if is_map(part[0].1) => reader.read_map(part),
                None => {}
            }
        }
        if reader.maps == 0 {
            reader.faults.overall(FaultKind::MissingTaxi, "there is no map");
        }
        reader.faults.or(reader.file)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Name,
    Text,
    Commands,
    Best,
}

impl Field {
    const ALL: [Field; 4] = [Field::Name, Field::Text, Field::Commands, Field::Best];

    fn named(name: &str) -> Option<Field> {
        Field::ALL.into_iter().find(|field| field.to_string().eq_ignore_ascii_case(name))
    }
}

impl Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["name", "text", "commands", "best"][*self as usize])
    }
}

/// The name and the value of a line such as `name: Corner`.
fn field(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once([':', '=', '：'])?;
    let name = name.trim();
    (name.len() > 1 && name.chars().all(char::is_alphabetic)).then(|| (name, value.trim()))
}

/// A word processor makes a dash of several hyphens.
fn is_separator(line: &str) -> bool {
    !line.trim().is_empty() && line.trim().chars().all(|c| matches!(c, '-' | '–' | '—'))
}

struct Reader {
    file: LevelFile,
    given: Vec<Field>,
    /// How many maps there have been, good or bad.
    maps: usize,
    faults: Faults,
}

impl Reader {
    fn read_field(&mut self, line: usize, name: &str, value: &str) {
        let result = match Field::named(name) {
            None => {
                let name = text::quote(name);
                Err(format!("{name} is not a field: use name, text, commands or best"))
            }
            Some(field) if self.given.contains(&field) => Err(format!("`{field}` is given twice")),
            Some(field) => {
                self.given.push(field);
                self.file.set(field, value)
            }
        };
        if let Err(cause) = result {
            self.faults.at((line, 1), FaultKind::BadField, cause);
        }
    }

    /// Reads numbered lines as a map, unless they are all empty.
    fn read_map(&mut self, lines: &[(usize, &str)]) {
        let Some(start) = lines.iter().position(|(_, line)| !line.trim().is_empty()) else {
            return;
        };
        let (first, rows) = (lines[start].0, lines[start..].iter().map(|(_, row)| *row));
        self.maps += 1;
        if self.maps > LevelFile::MAX_MAPS {
            if self.maps == LevelFile::MAX_MAPS + 1 {
                let cause = format!("one map too many: the most is {}", LevelFile::MAX_MAPS);
                self.faults.at((first, 1), FaultKind::TooManyMaps, cause);
            }
            return;
        }
        let error = match rows.collect::<Vec<&str>>().join("\n").parse() {
            Ok(map) => return self.file.maps.push(map),
            Err(error) => error,
        };
        for fault in ParseError::faults(&error) {
            let (line, column) = fault.at.unwrap_or((1, 1));
            let cause = match (fault.kind, fault.at) {
                (FaultKind::ExtraTaxi, _) => {
                    format!("one taxi too many: a map has one, and a line of {SEPARATOR} ends it")
                }
                (_, None) => format!("in map {}, {}", self.maps, fault.cause),
                _ => fault.cause.clone(),
            };
            self.faults.at((first + line - 1, column), fault.kind, cause);
        }
    }
}
