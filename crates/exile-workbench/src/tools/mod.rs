//! The tools that take long: their settings, their progress and their reports.

mod check;
mod register;
mod route;
mod solve;

use std::collections::BTreeMap;
use std::str::FromStr;

use quadrille_core::text::quote;
use quadrille_core::{Invalid, Progress};
use quadrille_exile::{RuleSet, Setup};
use serde::{Deserialize, Serialize};

pub use self::route::Route;
use crate::pages::Pages;
use crate::project::Project;
use crate::view::ViewBlock;

/// The units of work in a slice.
const SLICE: u32 = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Tool {
    Check,
    Solve,
    Register,
}

/// What was typed or chosen, by the name of its field.
pub type Settings = BTreeMap<String, String>;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ToolForm {
    pub title: &'static str,
    pub about: String,
    /// The label of the button that starts it.
    pub verb: &'static str,
    pub fields: Vec<ToolField>,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ToolField {
    pub name: &'static str,
    pub label: &'static str,
    pub about: String,
    /// What leaving it empty means.
    pub usual: String,
    /// For a choice: each value and its label, the usual one first.
    pub options: Vec<(String, String)>,
    /// Whether it takes several lines.
    pub long: bool,
    /// Whether few people need it.
    pub rare: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "is", content = "value", rename_all = "kebab-case")]
pub enum Advance {
    Running(ToolProgress),
    Done(ToolReport),
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ToolProgress {
    pub words: String,
    /// How many hundredths are done, if that is known.
    pub percent: Option<u32>,
}

/// It is stored in the browser as it is, so a field is never renamed or removed.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ToolReport {
    pub blocks: Vec<ViewBlock>,
    /// The one with index N is at `TOOL/route/N`, and its replay at `watch/TOOL/N`.
    pub routes: Vec<Route>,
    /// The name of the new scenario that it comes with, if any.
    pub file: Option<String>,
}

impl From<Progress> for ToolProgress {
    fn from(Progress { label, done, total, .. }: Progress) -> ToolProgress {
        let of = total.map(|total| format!(" of {total}")).unwrap_or_default();
        let percent = total.and_then(|total| (done * 100).checked_div(total)).map(|it| it as u32);
        ToolProgress { words: format!("{done}{of} {label}"), percent }
    }
}

/// A report, and the file that it names.
type Finished = (ToolReport, Vec<u8>);

pub(crate) trait Task {
    /// Does a slice of work, so many milliseconds after the start.
    fn advance(&mut self, elapsed: u32, stop: bool) -> Result<Option<Finished>, Invalid>;
    fn progress(&self) -> Progress;
}

impl Tool {
    pub(crate) fn form(self, pages: &Pages) -> ToolForm {
        match self {
            Tool::Check => check::form(pages),
            Tool::Solve => solve::form(pages),
            Tool::Register => register::form(),
        }
    }

    pub(crate) fn start(
        self,
        project: &Project,
        settings: &Settings,
    ) -> Result<Box<dyn Task>, Invalid> {
        let answers = Answers(settings);
        match self {
            Tool::Check => check::start(project, &answers),
            Tool::Solve => solve::start(project, &answers),
            Tool::Register => register::start(project, &answers),
        }
    }
}

fn field(name: &'static str, label: &'static str, usual: &str, about: &str) -> ToolField {
    ToolField { name, label, usual: usual.into(), about: about.into(), ..ToolField::default() }
}

fn party_field(usual: &str) -> ToolField {
    field("party", "Party", usual, "A letter for each member: H (human), N (nephil) or S (slith).")
}

fn rules_field(pages: &Pages) -> ToolField {
    let usual = RuleSet::of(&pages.version.source);
    let mut options =
        [(RuleSet::Classic, "Blades of Exile, 1997"), (RuleSet::Open, "Open Blades of Exile")];
    options.sort_by_key(|it| it.0 != usual);
    let options = options.map(|(rules, label)| (rules.name().into(), label.into())).into();
    ToolField { options, ..field("rules", "Rules", "", "") }
}

/// How long a tool may take unless its settings say otherwise.
const USUAL_SECONDS: u32 = 120;

fn seconds_field() -> ToolField {
    field(
        "seconds",
        "Time limit",
        &USUAL_SECONDS.to_string(),
        "In seconds. What is not settled by then is unknown.",
    )
}

struct Answers<'a>(&'a Settings);

impl Answers<'_> {
    fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(|it| it.trim()).filter(|it| !it.is_empty())
    }

    fn parse<T: FromStr<Err = Invalid>>(&self, name: &str) -> Result<Option<T>, Invalid> {
        self.get(name).map(str::parse).transpose()
    }

    /// The answer's parts, which commas or spaces divide.
    fn list(&self, name: &str) -> Vec<String> {
        let parts = self.get(name).unwrap_or_default().split([',', ' ']);
        parts.filter(|it| !it.is_empty()).map(String::from).collect()
    }

    /// The time limit, in milliseconds.
    fn limit(&self) -> Result<u32, Invalid> {
        let Some(typed) = self.get("seconds") else { return Ok(USUAL_SECONDS * 1000) };
        let seconds = typed.trim_end_matches(['s', ' ']).parse::<u32>();
        let refusal =
            |_| Invalid::new(format!("{} is not a whole number of seconds", quote(typed)));
        Ok(seconds.map_err(refusal)?.saturating_mul(1000))
    }

    fn setup(&self, project: &Project) -> Result<Setup, Invalid> {
        let mut setup = Setup::new(project.current()?.source.clone());
        setup.party = self.parse("party")?;
        setup.rules = self.parse("rules")?.unwrap_or(setup.rules);
        Ok(setup)
    }
}
