//! What is shown of a view, to the player and to a spectator alike.

use quadrille_core::Game;
use quadrille_rogue::{FULL_HP, Rogue, Rules, Tactics, View};
use quadrille_screen::game::Spectator;
use quadrille_screen::scene::{Block, Fact, List, ListStyle, Panel, Rank, Row, Text, Tone};
use quadrille_screen::{Command, Key, Medium, Scene};

use crate::board::Tracker;
use crate::tactics;
use crate::words::{self, Log};

const LEGEND: [(&str, &str); 5] = [
    ("hero", "you"),
    ("monster", "monster"),
    ("coin", "coin"),
    ("stairs-down", "stairs down"),
    ("stairs-up", "stairs up"),
];

/// A panel of one line.
pub(crate) fn line(id: &'static str, text: String) -> Panel {
    Panel::new(id, "", vec![Block::Prose(Text::toned(text, Tone::Strong))])
}

/// Adds to the facts about the monsters and the ghost, which have the first panel.
pub(crate) fn add_fact(scene: &mut Scene, fact: Fact) {
    match scene.panels.first_mut().and_then(|panel| panel.blocks.first_mut()) {
        Some(Block::Facts(facts)) => facts.push(fact),
        _ => scene.panels.insert(0, Panel::new("facts", "", vec![Block::Facts(vec![fact])])),
    }
}

/// `state` is a line about the autopilot or the ending.
pub(crate) fn describe(
    view: &View,
    (tracker, log): (&mut Tracker, &Log),
    state: Option<String>,
    medium: Medium,
) -> Scene {
    let mut board = tracker.board(view);
    let list = |style, rows| vec![Block::List(List { style, rows, ..List::default() })];
    let legend = LEGEND.iter().map(|&(tile, name)| Row::new(name).icon(tile)).collect();
    let mut panels = vec![
        Panel::new(
            "log",
            "Messages",
            list(ListStyle::Log, log.lines(view).map(Row::new).collect()),
        )
        .rank(Rank::Extra),
        Panel::new("legend", "The cave", list(ListStyle::Log, legend)).rank(Rank::Extra),
    ];
    panels.extend(state.map(|state| line("state", state)));
    let health =
        Text::toned(view.hp().to_string(), if view.hp() <= 4 { Tone::Bad } else { Tone::Good });
    let mut status =
        vec![Fact::new("Health", health).icon("heart").meter(view.hp().min(FULL_HP), FULL_HP)];
    let mut scene = Scene::of(Rogue::NAME, "cave");
    if medium.is_terminal() {
        board.caption = view.hud().into();
        panels.push(line("progress", words::progress(view)));
    } else {
        status.push(Fact::new("Coins", view.score().to_string()).icon("coin"));
        status.push(Fact::new("Floor", view.floor().to_string()).icon("stairs-down"));
        (scene.message, scene.nearby) = (log.latest(view), words::nearby(view));
        let code = vec![Block::Preformatted(view.save_string())];
        panels.push(Panel::new("code", "Save string", code).rank(Rank::Extra));
    }
    Scene {
        title: medium.pick(format!("Rogue: {}", view.rules().name()), "Rogue".into()).into(),
        tip: Some(words::goal(view, medium)),
        boards: vec![board],
        status,
        panels,
        ..scene
    }
}

/// The cave and its panel, with no memory of earlier turns' messages.
#[derive(Default)]
pub struct RogueSpectator {
    tracker: Tracker,
    /// With the turn that they are of.
    tactics: Option<(u64, Tactics)>,
    /// Whether the tactics are shown under `classic`, and hidden under `amulet`.
    is_toggled: bool,
}

impl Spectator<Rogue> for RogueSpectator {
    const PACE: u64 = crate::PACE;

    fn scene(&mut self, view: &View<'_>, medium: Medium) -> Scene {
        let mut log = Log::default();
        log.note(view);
        let mut scene = describe(view, (&mut self.tracker, &log), view.closing_line(), medium);
        let (turn, known) = self.tactics.get_or_insert_with(|| (view.turn(), Tactics::new(view)));
        if std::mem::replace(turn, view.turn()) != view.turn() {
            known.update(view);
        }
        if self.is_toggled != (view.rules() == Rules::Amulet) && view.ending().is_none() {
            tactics::mark(known, &mut scene.boards[0]);
        }
        Scene { layout: "replay", ..scene }
    }

    fn key(&mut self, key: Key, _view: &View<'_>) {
        self.is_toggled ^= key == Key::Char(tactics::KEY);
    }

    fn keys(&self) -> Vec<Command> {
        vec![Command::char(tactics::KEY, "tactics").icon("eye").rare()]
    }
}
