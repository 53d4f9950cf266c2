//! The first page, the list of places, and the files that can be downloaded.

use quadrille_core::text::{capital, plural};
use quadrille_exile::inspect;
use quadrille_exile::inspect::index::tidy;
use quadrille_exile::model::List;
use quadrille_screen::scene::Tone;

use super::Pages;
use crate::project::Project;
use crate::view::{
    ExportFormat, View, ViewAction, ViewBlock, ViewButton, ViewRow, aside, heading, link, plain,
    prose, section,
};

/// The most defects on the first page.
const MOST_DEFECTS: usize = 5;

impl Pages<'_> {
    pub(super) fn overview(&self) -> View {
        let (scenario, lint) = (self.scenario, self.version.lint());
        let start = u8::try_from(scenario.start_town).ok().map(List::Town);
        let start = start.filter(|&it| scenario.script(it).is_some());
        let edited = if self.project.is_edited() { ", with your edits" } else { "" };
        let mut facts =
            vec![("File".into(), vec![plain(format!("{}{edited}", self.project.name))])];
        for (label, value) in inspect::info(scenario).facts() {
            let address = match label {
                "Start" => start.map(|list| self.place_address(list, scenario.start)),
                "World" => Some("places".into()),
                _ => None,
            };
            facts.push((label.into(), vec![link(capital(&value), address)]));
        }
        facts.push(("Lint".into(), vec![link(capital(&lint.summary()), "findings".to_owned())]));
        let mut blocks = vec![
            ViewBlock::Facts(facts),
            ViewBlock::Buttons(vec![
                ViewButton::go("Edit the text", "edit", "text"),
                ViewButton::go("Add the Party Register", "people", "register"),
            ]),
        ];
        let defects = lint.findings().iter().take(lint.defects().min(MOST_DEFECTS));
        let title = if lint.defects() > MOST_DEFECTS { "The first defects" } else { "Defects" };
        blocks.extend(section(title, defects.map(|it| self.finding_row(it))));
        let intro = Vec::from_iter(scenario.intro.iter().flat_map(|it| paragraphs(it)));
        if !intro.is_empty() {
            blocks.extend([heading("Introduction"), ViewBlock::Quote(intro, Vec::new())]);
        }
        let map = start.and_then(|list| self.map(list, Some(scenario.start), "", Vec::new()));
        View { map, ..View::new("", self.project.summary().title, blocks) }
    }

    pub(super) fn places(&self) -> View {
        let scenario = self.scenario;
        let row = |(list, script): (List, &quadrille_exile::model::Script)| {
            let nodes = plural(script.in_use().count(), "node");
            ViewRow::new(self.list_name(list), self.place_address(list, None)).about(nodes)
        };
        let rows = |is_wanted: fn(&List) -> bool| {
            scenario.scripts().filter(move |it| is_wanted(&it.0)).map(row)
        };
        let mut blocks = vec![ViewBlock::Rows(rows(|it| *it == List::Scenario).collect())];
        blocks.extend(section("Towns", rows(|it| matches!(it, List::Town(_)))));
        blocks.extend(section("Outdoors", rows(|it| matches!(it, List::Section(_)))));
        let start = scenario.outdoor_start.unwrap_or_default();
        let map = self.map(List::Section(start.0), None, "", Vec::new()).map(|mut map| {
            map.board.focus = Some(self.to_board(List::Section(start.0), start.1).into());
            map
        });
        View { map, ..View::new("places", "Places", blocks) }
    }
}

/// A string as the game shows it.
pub(super) fn paragraphs(text: &str) -> Vec<String> {
    text.split('|').map(|it| tidy(it).replace('_', "\"")).filter(|it| !it.is_empty()).collect()
}

pub(super) fn downloads(project: &Project) -> View {
    let offer = |label: &str, format, about: &str| {
        let button = ViewButton::new(label, "export", ViewAction::Export { format });
        let is_first = format == ExportFormat::Scenario;
        [ViewBlock::Buttons(vec![ViewButton { primary: is_first, ..button }]), aside(about)]
    };
    let mut blocks = Vec::new();
    match (project.current(), &project.base) {
        (Err(_), _) => {
            blocks.push(prose("The text has errors, so no scenario can be built of it yet."))
        }
        (Ok(version), Some(_)) => {
            let about = "In the original's format, with your edits, ready for the game.";
            blocks.extend(offer("Download the scenario", ExportFormat::Scenario, about));
            let notes = version.built.iter().flat_map(|it| &it.notes).map(|(line, note)| {
                let row = ViewRow::new(capital(note), line.map(|line| format!("text/line/{line}")));
                row.icon("info", Tone::Dim)
            });
            blocks.extend(section("What was done to make it fit", notes));
        }
        (Ok(_), None) => {
            let about = "For Blades of Exile of 1997, on a Mac or Windows. Open Blades of Exile reads it too.";
            blocks.extend(offer("Download a .exs file", ExportFormat::Scenario, about));
            blocks.extend(offer(
                "Download a .boes file",
                ExportFormat::Modern,
                "For Open Blades of Exile.",
            ));
        }
    }
    let about =
        "What the editor shows, comments and all, for any other editor or the command line.";
    blocks.extend(offer("Download the text", ExportFormat::Text, about));
    let about = format!("{}, just as it was opened. Nothing here ever changes it.", project.name);
    blocks.extend(offer("Download the original", ExportFormat::Original, &about));
    View::new("download", "Download", blocks)
}
