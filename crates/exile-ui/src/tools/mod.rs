//! What a terminal offers for a scenario's file: its summary, and ways to lint, walk, check and read
//! it. A browser has the workbench instead.

mod check;
mod report;
mod summary;

use std::fmt::Display;

use quadrille_core::Invalid;
use quadrille_core::text::clean;
use quadrille_driver::fresh_seed;
use quadrille_exile::inspect::{self, Lint, Scope};
use quadrille_exile::model::Scenario;
use quadrille_exile::{Exile, LoadError, LoadErrorKind, Setup, Source};
use quadrille_screen::Help;
use quadrille_screen::page::{Cx, Opened};

use self::report::ReportPage;
use self::summary::SummaryPage;
use crate::lobby::choose_party;

const HELP: &str = include_str!("help.txt");

/// Opens a dropped or picked file, if it looks like a scenario at all.
pub fn open_file(name: &str, bytes: &[u8], _cx: &mut Cx) -> Option<Opened> {
    let unusable = |cause: Invalid| Some(Err(cause.context(format!("cannot open {name}"))));
    let setup = match Source::from_bytes(bytes) {
        Ok(source) => Setup::new(source),
        Err(cause) => return unusable(cause),
    };
    let scenario = match setup.load() {
        Ok((scenario, _)) => scenario,
        Err(error) if error.kind() == LoadErrorKind::NotAScenario => return None,
        Err(LoadError::Text(errors)) => {
            let cause = format!("as an Exile scenario, it has errors.\n\n{}", errors.render(name));
            return unusable(Invalid::new(cause));
        }
        Err(cause) => return unusable(invalid(cause)),
    };
    let title = match scenario.title.trim() {
        "" => name.into(),
        title => format!("{} ({name})", clean(title)),
    };
    let file = ScenarioFile { title, lint: inspect::lint(&scenario), setup, scenario };
    Some(Ok(Box::new(SummaryPage::new(file))))
}

/// What the tools' pages share.
struct ScenarioFile {
    title: String,
    setup: Setup,
    scenario: Scenario,
    lint: Lint,
}

/// A town's number, or none for the whole scenario.
type Place = Option<usize>;

#[derive(Clone, Copy)]
enum Tool {
    Walk,
    Lint,
    Check,
    Nodes,
    Map,
    Flags,
}

impl ScenarioFile {
    fn scope(&self, place: Place) -> Result<Scope, Invalid> {
        place.map_or(Ok(Scope::ALL), |town| Scope::town(&self.scenario, &town.to_string()))
    }

    /// The setup that starts at a place.
    fn setup(&self, place: Place, cx: &Cx) -> Setup {
        let mut setup = self.setup.clone();
        setup.town = place.map(|town| town.to_string());
        setup.seed = fresh_seed::<Exile>(cx.host.as_ref());
        setup
    }

    fn page(&self, tool: Tool, place: Place, cx: &Cx) -> Opened {
        let scenario = &self.scenario;
        let draw =
            |columns| inspect::map(scenario, self.scope(place)?, columns).map(|it| it.to_string());
        let (subject, texts) = match tool {
            Tool::Walk => return choose_party(self.setup(place, cx)),
            Tool::Check => return check::ask(self.setup(place, cx), scenario),
            Tool::Lint => ("Lint", vec![self.lint.to_string()]),
            Tool::Flags => ("Flags", vec![inspect::flags(scenario).to_string()]),
            Tool::Nodes => {
                ("Nodes", vec![inspect::nodes(scenario, self.scope(place)?)?.to_string()])
            }
            Tool::Map => ("Map", vec![draw(usize::MAX)?, draw(0)?]),
        };
        ReportPage::open(format!("{subject}: {}", self.title), texts)
    }
}

fn invalid(cause: impl Display) -> Invalid {
    Invalid::new(cause.to_string())
}

fn help() -> Option<Help> {
    Some(Help::new("An Exile scenario", HELP))
}
