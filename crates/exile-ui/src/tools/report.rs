//! A report as the command line prints it.

use quadrille_core::{Game, Invalid, Record};
use quadrille_exile::Exile;
use quadrille_exile::check::Report;
use quadrille_screen::opening::replay;
use quadrille_screen::page::{Cx, Opened, Page};
use quadrille_screen::scene::{Block, Trigger};
use quadrille_screen::{Command, Help, Input, Key, Medium, Scene};

use super::invalid;

pub(super) struct ReportPage {
    title: String,
    /// One text, laid out for one or more widths with the widest first.
    texts: Vec<String>,
    /// What can be replayed: a name, and the text of a record.
    replays: Vec<(String, String)>,
}

impl ReportPage {
    pub(super) fn open(title: String, texts: Vec<String>) -> Opened {
        Ok(Box::new(ReportPage { title, texts, replays: Vec::new() }))
    }

    pub(super) fn of_check(report: &Report) -> Opened {
        let traces = report.findings.iter().filter_map(|it| Some((&it.name, it.trace.as_ref()?)));
        let replays = traces.map(|(name, it)| Ok((name.clone(), report.record(it)?.to_text()?)));
        Ok(Box::new(ReportPage {
            title: "The checker's report".into(),
            texts: vec![report.to_string()],
            replays: replays.collect::<Result<_, Invalid>>()?,
        }))
    }

    /// The first nine have a number key.
    fn replay_commands(&self) -> impl Iterator<Item = Command> {
        self.replays.iter().enumerate().map(|(index, (name, _))| {
            let label = format!("replay {name}");
            match char::from_digit(index as u32 + 1, 10) {
                Some(digit) => Command::char(digit, label),
                None => Command::button(Trigger::Pick(index), label),
            }
        })
    }
}

impl Page for ReportPage {
    fn input(&mut self, input: Input, cx: &mut Cx) {
        if let Input::Key(Key::Esc | Key::Char('q')) = input {
            cx.pop();
        } else if let Some(index) = self.replay_commands().position(|it| it.matches(&input)) {
            let record = Record::read(self.replays[index].1.as_bytes());
            let viewer = record.and_then(|record| replay(record, cx)).map_err(invalid);
            cx.open(viewer);
        }
    }

    fn scene(&mut self, _medium: Medium) -> Scene {
        let commands = self.replay_commands().chain([Command::back()]).collect();
        let blocks = self.texts.iter().cloned().map(Block::Preformatted).collect();
        let page = Scene::page(self.title.as_str(), blocks, commands);
        Scene { game: Some(Exile::NAME), layout: "sheet", ..page }
    }

    fn help(&self, _cx: &Cx) -> Option<Help> {
        super::help()
    }
}
