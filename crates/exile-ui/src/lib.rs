//! The screens of Exile.
//!
//! Only Quadrille's own crates call this one, so any release may change it.
//!
//! ```
//! use quadrille_screen::page::GameEntry;
//!
//! assert_eq!(GameEntry::of::<quadrille_exile_ui::ExileUi>().name, "exile");
//! ```
#![allow(missing_docs)]

mod choices;
mod commands;
mod controls;
mod conversation;
mod dialogs;
mod journal;
mod lobby;
mod map;
mod menus;
mod poster;
mod route;
mod scene;
mod spectator;
mod targets;
mod terminal;
mod tiles;
mod tips;
mod tools;
mod tracker;
mod turns;
mod undo;
mod walk;

use quadrille_core::{Invalid, Pos, Seat};
use quadrille_driver::Table;
use quadrille_exile::{Action, Exile, Member, Prompt, Setup, View, lang};
use quadrille_screen::game::GameUi;
use quadrille_screen::page::{Cx, Opened};
use quadrille_screen::scene::{Dialog, Mark};
use quadrille_screen::terminal::Painter;
use quadrille_screen::widgets::{List, TextField};
use quadrille_screen::{Input, Medium, PageFlags, Scene};

pub use lobby::{SCENARIOS, is_scenario, opening, opening_of_json};
pub use scene::plan;
pub use tools::open_file;

use self::choices::Choices;
use self::conversation::Conversation;
use self::dialogs::Subject;
use self::journal::{Journal, Stop};
use self::map::Map;
use self::menus::FlagEditor;
use self::scene::Frame;
use self::spectator::ExileSpectator;
use self::targets::Targets;
use self::tracker::Tracker;
use self::walk::{Preview, Walk};

/// The names under which a save remembers whether the debug panel is open, the messages, the
/// member who was chosen to move, the conversation, and where the party was going.
const DEBUG_NOTE: &str = "debug";
const JOURNAL_NOTE: &str = "messages";
const CHOSEN_NOTE: &str = "chosen";
const CONVERSATION_NOTE: &str = "conversation";
const DESTINATION_NOTE: &str = "destination";

/// What takes the keys in place of the party.
enum Overlay {
    /// A cursor on the map, to look with.
    Cursor(Pos),
    Pack(List),
    Flags(FlagEditor),
    Targets(Targets),
}

fn is_legal(table: &Table<Exile>, action: &Action) -> bool {
    table.legal_actions(Seat::ONE).contains(action)
}

#[derive(Default)]
pub struct ExileUi {
    journal: Journal,
    tracker: Tracker,
    is_demo: bool,
    /// That of the latest scene.
    medium: Medium,
    debug: bool,
    /// Whether chains stop at each node.
    stepping: bool,
    /// The member who moves next, in place of the one whose turn it is.
    chosen: Option<u8>,
    /// The party before the latest action.
    before: Vec<Member>,
    walk: Option<Walk>,
    /// When the walk's next step is due.
    next_step: u64,
    /// Outdoors, the goal of a walk that was cut short, in the world's numbers.
    destination: Option<Pos>,
    preview: Option<Preview>,
    /// How many moves have been made outdoors since the page was opened.
    outdoor_moves: u32,
    conversation: Option<Conversation>,
    /// What the latest move was made on.
    subject: Option<Subject>,
    overlay: Option<Overlay>,
    /// The state of whatever the scenario is showing or asking.
    choices: Choices,
    field: TextField,
    list: List,
    had_dialog: bool,
    /// Counts each dialog's opening and closing.
    stage: u32,
    /// The latest input, and when it came.
    last_input: Option<Input>,
    last_key: u64,
    /// Whether keys go to a line of text.
    typing: bool,
}

impl ExileUi {
    fn mover(&self, view: &View) -> Option<u8> {
        let able =
            |number: &u8| view.members().iter().any(|it| it.number == *number && it.at.is_some());
        view.active().map(|active| self.chosen.filter(able).unwrap_or(active))
    }

    /// The square of whoever moves next.
    fn walker(&self, view: &View) -> Pos {
        scene::walker(view, &view.members(), self.mover(view))
    }

    fn frame<'a>(&'a self, view: &'a View<'a>) -> Frame<'a> {
        let mut frame = Frame::new(view, &self.journal, &self.tracker, self.medium);
        (frame.mover, frame.debug, frame.stepping) = (self.mover(view), self.debug, self.stepping);
        if self.journal.is_before_step() && !self.before.is_empty() {
            frame.members.clone_from(&self.before);
        }
        if let Some(Overlay::Cursor(at)) = self.overlay {
            frame.cursor = Some(at);
        }
        let goal = self.walk.as_ref().map(|walk| frame.map.to_local(walk.goal));
        frame.marks.extend(goal.map(|at| Mark::new("goal", [at])));
        if let Some(Preview { goal, route, .. }) = &self.preview {
            frame.marks.extend([Mark::new("route", route.clone()), Mark::new("target", [*goal])]);
        }
        frame
    }

    /// Catches up with an input or a tick.
    fn after_change(&mut self, table: &Table<Exile>, cx: &Cx) {
        let asked = matches!(table.view(Seat::ONE).prompt(), Some(Prompt::Text { .. }));
        let editing = matches!(self.overlay, Some(Overlay::Flags(_)));
        self.typing = editing || (asked && self.journal.stop.is_none());
        self.next_step = cx.now + u64::from(walk::PACE);
    }

    fn dialog(&self, table: &Table<Exile>) -> Option<Dialog> {
        let (view, medium) = (table.view(Seat::ONE), self.medium);
        let mut dialog = match (&self.overlay, &self.journal.stop, view.prompt()) {
            (Some(Overlay::Pack(list)), ..) => return Some(menus::pack(list, &view, medium)),
            (Some(Overlay::Flags(editor)), ..) => return Some(editor.dialog(&view, medium)),
            (Some(Overlay::Targets(targets)), ..) => return Some(targets.dialog()),
            (Some(Overlay::Cursor(_)), ..) | (_, Some(Stop::Node), _) => return None,
            (_, Some(Stop::Message { title, paragraphs }), _) => {
                dialogs::message(title, paragraphs, medium)
            }
            (.., Some(Prompt::Choice { paragraphs, options })) => {
                if let Some(wares) = view.wares() {
                    return Some(self.shop(&view, paragraphs, &wares));
                } else if view.speaker().is_some() {
                    return Some(self.topics(&view, paragraphs, options));
                } else if view.is_meeting() {
                    return Some(dialogs::meeting(paragraphs, options, &self.choices, medium));
                }
                dialogs::choice(paragraphs, options, &self.choices, medium)
            }
            (.., Some(Prompt::Text { paragraphs })) => dialogs::question(paragraphs, &self.field),
            (.., Some(Prompt::Towns { towns })) => {
                return Some(menus::towns(&self.list, &towns, medium));
            }
            _ => return table.outcome().map(|outcome| dialogs::ending(outcome, &view)),
        };
        match &self.subject {
            _ if medium.is_terminal() => {}
            _ if !dialog.title.is_empty() => dialog.picture = Some(tiles::party(&view.members())),
            Some(it) => (dialog.title, dialog.picture) = (it.name.clone(), Some(it.tile.clone())),
            None => dialog.title = Map::of(&view).name(),
        }
        Some(dialog)
    }
}

impl GameUi for ExileUi {
    type Game = Exile;
    type Spectator = ExileSpectator;

    const TITLE: &'static str = "Exile";
    const TAGLINE: &'static str = "a scripted quest";
    const BLURB: &'static str = "Lead humans, nephilim and sliths through a short adventure, run \
        by the special nodes of Blades of Exile. Watch the nodes at work, play a real scenario, \
        or write your own.";
    const HELP: &'static str = include_str!("help.txt");

    fn picture() -> Scene {
        poster::scene()
    }

    fn painter() -> Box<dyn Painter> {
        Box::new(terminal::ExilePainter::default())
    }

    fn quick_start(cx: &mut Cx) -> Opened {
        lobby::demo(cx)
    }

    fn lobby(_cx: &mut Cx) -> Opened {
        lobby::open()
    }

    fn open(table: &mut Table<Exile>, cx: &mut Cx) -> ExileUi {
        table.restore_checkpoints();
        let is_demo = table.setup().is_some_and(|it| it.source.as_text() == lang::bundled("demo"));
        let view = table.view(Seat::ONE);
        // Whoever starts a whole world at its beginning has come to play it.
        let is_plain = |it: &Setup| {
            it.town.is_none() && it.start.is_none() && it.outdoors.is_none() && it.set.is_empty()
        };
        // Scripts of keys count on the demo's opening without the debug panel, wherever it starts.
        let is_for_play = is_demo && cx.scripted
            || (is_demo || view.has_outdoors()) && table.setup().is_some_and(is_plain);
        let mut ui = ExileUi {
            is_demo,
            debug: table.note(Seat::ONE, DEBUG_NOTE).unwrap_or(!is_for_play),
            chosen: table.note(Seat::ONE, CHOSEN_NOTE).flatten(),
            conversation: table.note(Seat::ONE, CONVERSATION_NOTE).flatten(),
            destination: table.note(Seat::ONE, DESTINATION_NOTE).flatten(),
            ..ExileUi::default()
        };
        ui.tracker.jump(&view);
        ui.journal.receive(&view, table.action_count(), false);
        let is_new = table.action_count() == 0;
        match table.note(Seat::ONE, JOURNAL_NOTE) {
            Some(saved) => ui.journal.restore(&view, saved, !cx.scripted),
            None if cx.scripted || !is_new => ui.journal.finish(&view),
            None => {
                ui.journal.tell(&view, false);
                if table
                    .setup()
                    .is_some_and(|setup| setup.town.is_none() && setup.outdoors.is_none())
                {
                    ui.journal.open_with(&view);
                }
            }
        }
        ui.reset_dialog(table);
        ui.after_change(table, cx);
        ui
    }

    fn input(&mut self, input: Input, table: &mut Table<Exile>, cx: &mut Cx) -> bool {
        let used = self.take(input, table, cx);
        self.after_change(table, cx);
        used
    }

    fn scene(&mut self, table: &Table<Exile>, medium: Medium) -> Scene {
        self.medium = medium;
        let view = table.view(Seat::ONE);
        let frame = self.frame(&view);
        let mut scene = Scene {
            commands: self.commands(table, medium),
            dialog: self.dialog(table),
            stage: self.stage,
            ..frame.scene()
        };
        if self.stepping {
            scene.layout = "stepping";
        }
        let board = &mut scene.boards[0];
        (board.takes_taps, board.pace) = (true, if self.walk.is_some() { walk::PACE } else { 0 });
        if medium.is_terminal() {
            return scene;
        }
        scene.pad = Some(self.pad(table));
        let is_idle = scene.dialog.is_none() && self.journal.stop.is_none();
        if let Some(tip) = is_idle.then(|| self.tip(&frame, table)).flatten() {
            tip.add_to(&mut scene);
        }
        if self.is_demo && medium == Medium::Touch {
            tips::drop_key_names(&mut scene);
        }
        scene
    }

    fn flags(&self) -> PageFlags {
        let walking = matches!(self.overlay, None | Some(Overlay::Cursor(_)));
        PageFlags { typing: self.typing, diagonals: walking, ..PageFlags::default() }
    }

    fn wake(&self, _table: &Table<Exile>) -> Option<u64> {
        self.walk.as_ref().map(|_| self.next_step)
    }

    fn tick(&mut self, table: &mut Table<Exile>, cx: &mut Cx) {
        self.walk_on(table);
        self.after_change(table, cx);
    }

    fn store(&mut self, table: &mut Table<Exile>, _cx: &Cx) -> Result<(), Invalid> {
        table.set_note(Seat::ONE, DEBUG_NOTE, &self.debug);
        table.set_note(Seat::ONE, JOURNAL_NOTE, &self.journal.to_saved());
        table.set_note(Seat::ONE, CHOSEN_NOTE, &self.chosen);
        table.set_note(Seat::ONE, CONVERSATION_NOTE, &self.conversation);
        table.set_note(Seat::ONE, DESTINATION_NOTE, &self.destination);
        table.store_checkpoints();
        Ok(())
    }

    fn worth_keeping(&self, table: &Table<Exile>) -> bool {
        table.action_count() > 0
    }
}
