//! Asking what to check, and running the checker a slice at a time.

use std::collections::BTreeSet;

use quadrille_core::{Game, Job};
use quadrille_exile::check::{Checker, Request, parse_area};
use quadrille_exile::model::Scenario;
use quadrille_exile::{Exile, Setup};
use quadrille_screen::page::{Cx, Opened, Page};
use quadrille_screen::scene::{Block, Text, Tone};
use quadrille_screen::widgets::{Answers, Choice, Form};
use quadrille_screen::{Command, Help, Input, Key, Medium, Scene};

use super::report::ReportPage;

/// The units of work in a tick.
const SLICE: u32 = 1500;
/// A search's budget.
const MOST_STATES: u64 = 3_000_000;
const MOST_MEMORY: u64 = 384 << 20;

/// The form that leads to a check of `setup`.
pub(super) fn ask(setup: Setup, scenario: &Scenario) -> Opened {
    let goal = match names(scenario.spec.properties.iter().map(|it| &*it.name)) {
        none if none.is_empty() => {
            "look for ways to be shut in for good, and for run-time errors".into()
        }
        names => format!("test {names}"),
    };
    let own = scenario.spec.assumptions.iter().map(|it| &*it.name);
    let intro = format!(
        "The checker will try everything that a player can do, to {goal}.\n\n\
         It can assume {}.",
        names(own.chain(["no-looking", "no-combat"]))
    );
    // Combat can scatter a party over a real town, so each member multiplies the states.
    let party = if scenario.header.is_some() { "H" } else { "" };
    Form::new("Check", intro, move |answers, _| start(setup.clone(), answers))
        .text(
            "Party",
            "the usual",
            "A letter for each member, such as HN. A small party is quicker to check.",
        )
        .preset(party)
        .text(
            "Assume",
            "nothing",
            "Promises about the player, from those above, with commas between.",
        )
        .text("Start", "the entrance", "The square to start on, as X,Y.")
        .text(
            "Area",
            "everywhere",
            "Two corners of the part of the town to stay in, such as 2,3-12,9.",
        )
        .of_game(Exile::NAME)
        .verb("check")
        .with_help(super::HELP)
        .page()
}

/// Each of `names` once.
fn names<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut seen = BTreeSet::new();
    names.filter(|&name| seen.insert(name)).collect::<Vec<_>>().join(", ")
}

fn start(mut setup: Setup, answers: &Answers) -> Opened {
    let answers = ["Party", "Assume", "Start", "Area"].map(|label| answers.get(label));
    let [party, assume, start, area] =
        answers.each_ref().map(|it| Some(it.as_str()).filter(|it| !it.is_empty()));
    setup.party = party.map(str::parse).transpose()?;
    setup.start = start.map(str::parse).transpose()?;
    let mut request = Request::default();
    (request.max_states, request.max_memory) = (MOST_STATES, MOST_MEMORY);
    request.assume = assume.unwrap_or_default().split([',', ' ']).map(String::from).collect();
    request.area = area.map(parse_area).transpose()?;
    let checker = Some(Checker::new(&setup, &request)?);
    Ok(Box::new(Checking { checker, elapsed: 0 }))
}

/// A check under way. Its report takes its place.
struct Checking {
    checker: Option<Checker>,
    /// Milliseconds.
    elapsed: u64,
}

impl Page for Checking {
    fn input(&mut self, input: Input, cx: &mut Cx) {
        match input {
            Input::Key(Key::Esc) => cx.pop(),
            Input::Key(Key::Char('s')) => self.checker.iter_mut().for_each(Checker::stop),
            _ => {}
        }
    }

    fn scene(&mut self, _medium: Medium) -> Scene {
        let mut blocks = Vec::new();
        if let Some(progress) = self.checker.as_ref().map(Checker::progress) {
            let spinner = ["| ", "/ ", "- ", "\\ "][(self.elapsed / 200 % 4) as usize];
            let count = Text::toned(spinner, Tone::Dim)
                .then(format!("{} ", progress.done), Tone::Strong)
                .then(format!("{}, {} s", progress.label, self.elapsed / 1000), Tone::Plain);
            blocks.push(Block::Prose(count));
        }
        let advice = "How many states there are is not known until the last is found. A smaller \
            party, an assumption or an area makes for fewer.";
        blocks.push(Block::Prose(Text::toned(advice, Tone::Dim)));
        let commands = vec![
            Command::char('s', "stop and report").icon("stop").primary(),
            Command::new(Key::Esc, "cancel").icon("back"),
            Command::help(),
        ];
        Scene { game: Some(Exile::NAME), ..Scene::page("Checking", blocks, commands) }
    }

    fn help(&self, _cx: &Cx) -> Option<Help> {
        super::help()
    }

    fn wake(&self) -> Option<u64> {
        self.checker.as_ref().map(|_| 0)
    }

    fn tick(&mut self, cx: &mut Cx) {
        self.elapsed = cx.now;
        if let Some(report) = self.checker.as_mut().and_then(|checker| checker.advance(SLICE)) {
            self.checker = None;
            let page = ReportPage::of_check(&report);
            cx.replace(page.unwrap_or_else(|cause| Choice::trouble(&cause)));
        }
    }
}
