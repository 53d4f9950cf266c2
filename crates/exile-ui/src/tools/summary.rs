//! A scenario's summary, with its towns.

use quadrille_core::Game;
use quadrille_core::text::{clean, plural};
use quadrille_exile::{Exile, inspect};
use quadrille_screen::page::{Cx, Page};
use quadrille_screen::scene::{Block, Fact, Row, Text, Tone};
use quadrille_screen::widgets::List;
use quadrille_screen::{Command, Help, Input, Key, Medium, Scene};

use super::{Place, ScenarioFile, Tool};

const TOOLS: [(Key, &str, Tool); 6] = [
    (Key::Enter, "walk", Tool::Walk),
    (Key::Char('l'), "lint", Tool::Lint),
    (Key::Char('c'), "check", Tool::Check),
    (Key::Char('n'), "nodes", Tool::Nodes),
    (Key::Char('m'), "map", Tool::Map),
    (Key::Char('f'), "flags", Tool::Flags),
];

fn tool_of(key: Key) -> Option<Tool> {
    let key = if key == Key::Char('w') { Key::Enter } else { key };
    TOOLS.iter().find(|tool| tool.0 == key).map(|tool| tool.2)
}

pub(super) struct SummaryPage {
    file: ScenarioFile,
    facts: Vec<Fact>,
    /// The whole scenario, and then each town.
    places: List,
}

impl SummaryPage {
    pub(super) fn new(file: ScenarioFile) -> SummaryPage {
        let facts = inspect::info(&file.scenario).facts().into_iter();
        let mut facts: Vec<Fact> = facts.map(|(label, value)| Fact::new(label, value)).collect();
        let tone = if file.lint.defects() > 0 { Tone::Bad } else { Tone::Good };
        facts.push(Fact::new("Lint", Text::toned(file.lint.summary(), tone)));
        SummaryPage { file, facts, places: List::default() }
    }

    fn town_row(&self, number: usize) -> Row {
        let town = &self.file.scenario.towns[number];
        let (nodes, spots) = (town.script.in_use().count(), town.spots.len());
        let holds = format!("{}, {}", plural(nodes, "node"), plural(spots, "spot"));
        let (name, holds) = (clean(town.name.trim()), Text::toned(holds, Tone::Dim));
        Row::new(&*name).cell(holds).key(format!("{number:3}"))
    }
}

impl Page for SummaryPage {
    fn input(&mut self, input: Input, cx: &mut Cx) {
        let selected: Place = self.places.selected.checked_sub(1);
        match input {
            Input::Key(Key::Esc) => cx.pop(),
            Input::Key(key) if let Some(tool) = tool_of(key) => {
                let opened = self.file.page(tool, selected, cx);
                cx.open(opened);
            }
            _ => drop(self.places.input(&input, self.file.scenario.towns.len() + 1)),
        }
    }

    fn scene(&mut self, _medium: Medium) -> Scene {
        let towns = (0..self.file.scenario.towns.len()).map(|it| self.town_row(it));
        let places = [Row::new("The whole scenario, from its start")].into_iter().chain(towns);
        let blocks = vec![
            Block::Facts(self.facts.clone()),
            Block::Heading("Where to walk, check or read".into()),
            self.places.block(places),
        ];
        let command =
            |(key, name, _)| Command { primary: key == Key::Enter, ..Command::new(key, name) };
        let mut tools = Vec::from(TOOLS.map(command));
        tools.extend([Command::back(), Command::help()]);
        Scene { game: Some(Exile::NAME), ..Scene::page(self.file.title.as_str(), blocks, tools) }
    }

    fn help(&self, _cx: &Cx) -> Option<Help> {
        super::help()
    }
}
