//! The level editor's scene.

use quadrille_core::{Game as _, Pos};
use quadrille_screen::scene::{Block, Board, Fact, Mark, Panel, Piece, Text, Tone, Trigger};
use quadrille_screen::{Command, Key, Medium, Scene};
use quadrille_taxi::{LevelFile, Taxi};

use super::LevelEditor;
use super::brush::Tool;
use super::canvas::{Canvas, EMPTY, PASSENGER, heading_of};
use crate::solo::worded;

/// A canvas as a board that is no larger than it.
fn board(canvas: &Canvas, id: String) -> Board {
    let size = canvas.size();
    let mut board = Board::new(id, size.x as u16, size.y as u16, 1);
    board.whole = true;
    board.marks.push(Mark::new("map", [Pos::default(), size.offset(-1, -1)]));
    for ((at, glyph), id) in canvas.cells().zip(1..) {
        board.set(0, at, if glyph == EMPTY { "plot" } else { "road" });
        board.pieces.extend((glyph == PASSENGER).then(|| Piece::new(id, "passenger", at)));
        board.pieces.extend(heading_of(glyph).map(|dir| Piece::new(0, "cab", at).facing(dir)));
    }
    board
}

impl LevelEditor {
    pub(super) fn describe(&self, medium: Medium) -> Scene {
        let mut scene = Scene::of(Taxi::NAME, "editor");
        let name = self.details.borrow().name.clone();
        scene.title = if name.is_empty() { "Level editor".into() } else { name.into() };
        let count = self.maps.len();
        if medium.is_terminal() {
            scene.status = vec![Fact::new("map", format!("{} of {count}", self.map + 1))];
        }
        scene.boards = vec![self.board(medium)];
        scene.panels = vec![Panel::new("tools", "", vec![Block::Buttons(self.tools())])];
        match medium.is_terminal() {
            true => scene.panels.push(Panel::new("keys", "", vec![Block::Buttons(self.keys())])),
            false => scene.panels.push(self.maps_panel()),
        }
        match (&self.refusal, self.search.report(medium)) {
            (Some(refusal), _) => scene.message.push(Text::toned(refusal, Tone::Bad)),
            (None, Some(report)) => scene.message.push(report),
            (None, None) => scene.tip = Some(self.advice(medium)),
        }
        scene.nearby = self.under_cursor();
        scene.commands = self.commands(medium);
        scene
    }

    fn board(&self, medium: Medium) -> Board {
        let canvas = &self.maps[self.map];
        let mut board = board(canvas, format!("draft {}", self.map));
        (board.takes_strokes, board.pace) = (true, 1);
        board.marks.push(Mark::new("danger", canvas.cut_off()));
        if self.by_keys || medium.is_terminal() {
            board.marks.push(Mark::new("cursor", [self.cursor]));
            board.focus = Some(self.cursor.into());
        }
        board
    }

    fn under_cursor(&self) -> String {
        let what = match self.maps[self.map].get(self.cursor).unwrap_or(EMPTY) {
            EMPTY => "nothing",
            PASSENGER => "passenger",
            glyph if heading_of(glyph).is_some() => "cab",
            _ => "street",
        };
        format!("({}, {}) {what}", self.cursor.x, self.cursor.y)
    }

    /// What to do while there is nothing to solve.
    fn advice(&self, medium: Medium) -> Text {
        let canvas = &self.maps[self.map];
        let has_street = canvas.cells().filter(|&(_, glyph)| glyph != EMPTY).count() > 1;
        let text = match self.draft().file() {
            Err(cause) if canvas.level().is_some() => quadrille_screen::widgets::sentence(&cause),
            _ if has_street => medium.pick(
                "Now add a passenger: `p` puts one at the cursor.".into(),
                format!("Now choose “passenger”, and {} a street.", medium.tap().to_lowercase()),
            ),
            _ => medium
                .pick(
                    "Draw a street from the cab: press `d` and then the arrows, or drag the mouse.",
                    "Drag from the cab to draw a street.",
                )
                .into(),
        };
        Text::prose(&worded(&text, medium), Tone::Plain)
    }

    /// The one in use is primary.
    fn tools(&self) -> Vec<Command> {
        let tool = |(tool, key): (Tool, char)| Command {
            primary: tool == self.tool,
            ..Command::char(key, tool.name())
                .icon(["street", "passenger", "cab", "close"][tool as usize])
        };
        Tool::ALL.into_iter().zip('1'..).map(tool).collect()
    }

    /// A browser's button for each map.
    fn maps_panel(&self) -> Panel {
        let count = self.maps.len();
        let map = |index: usize| {
            let label = format!("{}{}", if count > 2 { "" } else { "map " }, index + 1);
            let button = Command::button(Trigger::command("map", &[index as i32]), label);
            Command { primary: index == self.map, ..button }
        };
        let mut buttons: Vec<Command> = (0..count).map(map).collect();
        buttons.extend(
            (count < LevelFile::MAX_MAPS).then(|| {
                Command::char('a', if count > 2 { "add" } else { "add map" }).icon("plus")
            }),
        );
        Panel::new("maps", "", vec![Block::Buttons(buttons)])
    }

    /// What is seldom needed in a browser, and listed beside the map in a terminal.
    fn extras(&self) -> Vec<Command> {
        let is_level = self.draft().file().is_ok();
        vec![
            Command::char('r', "redo").icon("redo").enabled(!self.undone.is_empty()),
            Command::char('+', "larger map").icon("plus"),
            Command::char('-', "smaller map").icon("minus"),
            Command::char('z', "remove map").icon("trash").enabled(self.maps.len() > 1),
            Command::char('s', "try shortest").icon("hint").enabled(self.search.score().is_some()),
            Command::char('f', "search further").icon("search").enabled(self.search.can_go_on()),
            Command::char('x', "export").icon("export").enabled(is_level),
        ]
    }

    fn keys(&self) -> Vec<Command> {
        let keys = vec![
            Command::char(' ', "paint"),
            Command::char('d', if self.pen_down { "lift the pen" } else { "pen down" }),
            Command::char('a', "add map"),
            Command::char('m', "next map").enabled(self.maps.len() > 1),
        ];
        [keys, self.extras()].concat()
    }

    fn commands(&self, medium: Medium) -> Vec<Command> {
        let is_level = medium.is_terminal() || self.draft().file().is_ok();
        let can_undo = medium.is_terminal() || !self.history.is_empty();
        let mut commands = vec![
            Command::new(Key::Enter, "test").icon("play").primary().enabled(is_level),
            Command::char('u', "undo").icon("undo").repeatable().enabled(can_undo),
            Command::char('n', medium.pick("name and commands", "about")).icon("edit"),
        ];
        let link = Command::char('c', medium.pick("copy link", "share")).icon("link");
        commands.extend(self.can_link.then(|| link.enabled(is_level)));
        if !medium.is_terminal() {
            let rare = medium == Medium::Touch;
            commands.extend(self.extras().into_iter().map(|command| Command { rare, ..command }));
            commands.extend([Command::group("↑↓←→", "move"), Command::group("Space", "paint")]);
        }
        commands.extend([Command::back(), Command::help()]);
        commands
    }
}
