//! What fixes a game before its first action.

use std::fmt::{self, Display};
use std::str::FromStr;

use quadrille_core::{Invalid, Options, Pos, text};
use serde::{Deserialize, Serialize};

use super::progress::{SavedProgress, SavedStanding};
use crate::{Cell, Day, Level, LevelFile, Rules};

/// One of the three ways to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// Nine rows and one city after another.
    #[default]
    Arcade,
    /// Forty puzzles with routines and guards.
    Campaign,
    /// Two taxis and one passenger.
    Duel,
}

impl Mode {
    /// Every mode, the default first.
    pub const ALL: &[Mode] = &[Mode::Arcade, Mode::Campaign, Mode::Duel];

    /// The value of the option `mode`.
    pub fn name(self) -> &'static str {
        ["arcade", "campaign", "duel"][self as usize]
    }

    /// Reads a level for this mode: with two taxis for a duel, and otherwise one.
    pub fn parse_level(self, text: &str) -> Result<Level, crate::ParseError> {
        match self {
            Mode::Duel => Level::parse_duel(text),
            _ => text.parse::<LevelFile>()?.into_map(),
        }
    }

    /// Reads a level's file for this mode. Only the campaign has a use for more than its one map.
    pub fn parse_file(self, text: &str) -> Result<LevelFile, crate::ParseError> {
        if self == Mode::Campaign { text.parse() } else { self.parse_level(text).map(Into::into) }
    }
}

impl Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Mode {
    type Err = Invalid;

    fn from_str(name: &str) -> Result<Mode, Invalid> {
        Mode::ALL.iter().copied().find(|mode| mode.name().eq_ignore_ascii_case(name)).ok_or_else(
            || {
                let name = text::quote(name);
                Invalid::new(format!("unknown mode {name}: choose from arcade, campaign, duel"))
            },
        )
    }
}

/// A game's seed, rule set, mode and options, in file form.
#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    pub(super) seed: u64,
    pub(super) rules: Rules,
    pub(super) mode: Mode,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    level: Option<Vec<String>>,
    /// The cells of `level` that are shown as closed roads.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    closed: Vec<(i16, i16)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) clock: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) progress: Vec<SavedStanding>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) daily: Option<Day>,
}

impl Setup {
    pub(super) fn new(options: &Options) -> Result<Setup, Invalid> {
        options.allow_only(&["mode", "level", "closed", "clock", "progress", "daily"])?;
        let daily: Option<Day> = options.parse("daily")?;
        let mode = options.parse("mode")?.or(daily.and(Some(Mode::Campaign))).unwrap_or_default();
        let level = options.get("level").map(|text| mode.parse_file(text)).transpose();
        let level = level.map_err(|error| Invalid::new(format!("option `level`: {error}")))?;
        let setup = Setup {
            seed: options.seed,
            rules: Rules::requested(options)?,
            mode,
            level: level.map(|file| file.to_string().lines().map(String::from).collect()),
            closed: options.get("closed").map(parse_cells).transpose()?.unwrap_or_default(),
            clock: options.parse("clock")?.unwrap_or(false),
            progress: options.parse("progress")?.map_or(Vec::new(), |SavedProgress(saved)| saved),
            daily,
        };
        setup.check().map(|()| setup)
    }

    /// Refuses options that do not go together.
    pub(super) fn check(&self) -> Result<(), Invalid> {
        let is_arcade = self.mode == Mode::Arcade;
        let cause = format!("the {} has no classic rules: only the arcade does", self.mode);
        Invalid::unless(is_arcade || self.rules == Rules::Standard, &cause)?;
        Invalid::unless(!self.clock || self.mode == Mode::Duel, "only a duel has a clock")?;
        if !self.closed.is_empty() {
            Invalid::unless(self.own_level()?.is_some(), "option `closed` needs option `level`")?;
        }
        let is_campaign = self.mode == Mode::Campaign && self.level.is_none();
        let cause = "the daily puzzle is played in mode `campaign`, with no other level";
        Invalid::unless(is_campaign || self.daily.is_none(), cause)?;
        let has_progress = is_campaign && self.daily.is_none();
        Invalid::unless(has_progress || self.progress.is_empty(), "only the campaign has progress")
    }

    /// The player's own level, if there is one.
    pub(super) fn own_level(&self) -> Result<Option<LevelFile>, Invalid> {
        let read = |lines: &Vec<String>| {
            let mut file = self.mode.parse_file(&lines.join("\n"))?;
            file.maps[0] = read_level(self.mode, &file.maps[0].rows(), &self.closed)?;
            Ok(file)
        };
        self.level.as_ref().map(read).transpose()
    }
}

/// Reads a level's rows, and marks its `closed` roads.
pub(super) fn read_level(
    mode: Mode,
    rows: &[String],
    closed: &[(i16, i16)],
) -> Result<Level, Invalid> {
    let mut level = mode.parse_level(&rows.join("\n"))?;
    for &(x, y) in closed {
        let is_inside = (0..level.width()).contains(&x) && (0..level.height()).contains(&y);
        if !is_inside || level.cell(Pos::new(x, y)).is_road() {
            let cause = format!("({x}, {y}) is not an off-road cell of the level");
            return Err(Invalid::new(cause).context("option `closed`"));
        }
        level.put(Pos::new(x, y), Cell::Closed);
    }
    Ok(level)
}

/// Reads cells written as `X.Y`, with commas between.
fn parse_cells(cells: &str) -> Result<Vec<(i16, i16)>, Invalid> {
    let cell = |cell: &str| {
        let (x, y) = cell.trim().split_once('.')?;
        Some((x.parse().ok()?, y.parse().ok()?))
    };
    cells.split(',').map(cell).collect::<Option<_>>().ok_or_else(|| {
        let cells = text::quote(cells);
        Invalid::new(format!("option `closed`: {cells} is not a list of cells such as 3.0,12.5"))
    })
}
