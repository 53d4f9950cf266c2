//! Drawing scenes on a grid of characters, and turning clicks on it back into input.

mod blocks;
mod code;
mod dialog;
mod document;
mod form;
mod friend;
mod page;
mod replay;
mod text;

use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use quadrille_core::Invalid;
use quadrille_driver::Host;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

pub use self::blocks::ListScroll;
pub use self::dialog::draw_dialog;
pub use self::form::{draw as draw_form, draw_text_field};
pub use self::page::PagePainter;
pub use self::text::{style, wrap_text};
use crate::page::Catalog;
use crate::screen::{Screen, above, below, last_row, plain_text, wrap};
use crate::theme::{BAD, BOLD, SELECTED};
use crate::{Input, Medium, Opening, PageStack, Parting, Scene, Settings, Theme, parse_keys};

/// The least room that every page fits in.
const NEEDED: (u16, u16) = (80, 24);

/// Lays out the scenes of one page, with its game's glyphs. It sees nothing but the scene, and
/// keeps what only a terminal needs, such as a camera or how far a text is scrolled.
pub trait Painter {
    fn draw(&mut self, scene: &Scene, area: Rect, screen: &mut Screen);

    /// Sees each input before the page does, unless it was a click on a hotspot. It turns a click
    /// on its board into [`Input::Square`], and keeps the keys that only scroll.
    fn input(&mut self, input: Input) -> Option<Input> {
        Some(input)
    }
}

/// Makes the painter for the scenes of a game, or for those of none.
pub type Painters = fn(Option<&str>) -> Box<dyn Painter>;

/// A stack of pages on a grid of characters.
pub struct Terminal {
    stack: PageStack,
    theme: Theme,
    buffer: Buffer,
    hotspots: Vec<(Rect, Input)>,
    new_painter: Painters,
    /// By page, and by whether the scene is an ordinary one.
    painters: Vec<((u32, bool), Box<dyn Painter>)>,
    /// The painter of the top page at the last drawing.
    top: (u32, bool),
}

impl Terminal {
    /// Opens the first page.
    pub fn new(
        catalog: &'static Catalog,
        new_painter: Painters,
        host: Rc<dyn Host>,
        settings: Settings,
        opening: Opening,
    ) -> Result<Terminal, Invalid> {
        let (theme, (width, height)) = (settings.theme, settings.size);
        let stack = PageStack::new(catalog, host, settings, opening)?;
        let (buffer, hotspots, painters, top) = Default::default();
        let mut terminal = Terminal { stack, theme, buffer, hotspots, new_painter, painters, top };
        terminal.resize(width, height);
        Ok(terminal)
    }

    /// Changes the size of the screen. Below 80x24 everything pauses.
    pub fn resize(&mut self, width: u16, height: u16) {
        let side = |cells: u16| cells.min(Settings::LARGEST);
        self.buffer.resize(Rect::new(0, 0, side(width), side(height)));
        self.hotspots.clear();
        self.stack.set_paused(!self.has_room());
    }

    fn has_room(&self) -> bool {
        self.buffer.area.width >= NEEDED.0 && self.buffer.area.height >= NEEDED.1
    }

    /// Takes one input. What was drawn for another page has no say in it.
    pub fn input(&mut self, input: Input) {
        let is_drawn = self.top.0 == self.stack.top_id() && self.has_room();
        let hotspot = match input {
            Input::Click(x, y) => {
                self.hotspots.iter().rfind(|(area, _)| area.contains(Position { x, y }))
            }
            _ => None,
        };
        let painter = self.painters.iter_mut().find(|(key, _)| *key == self.top);
        let meant = match (hotspot, painter) {
            _ if !is_drawn => Some(input),
            (Some((_, key @ Input::Key(_))), Some((_, painter))) => painter.input(key.clone()),
            (Some((_, meant)), _) => Some(meant.clone()),
            (None, Some((_, painter))) => painter.input(input),
            (None, None) => Some(input),
        };
        match meant {
            Some(Input::Drag(..)) => {}
            Some(input) => self.stack.input(input),
            None => self.stack.expire_notice(),
        }
    }

    /// Presses keys written as [`parse_keys`] reads them, settling before each and after the last.
    pub fn type_keys(&mut self, keys: &str) -> Result<(), Invalid> {
        for input in parse_keys(keys)? {
            self.settle();
            // A painter learns its layout by drawing, but one that leaves the mouse alone needs none.
            if !self.flags().selectable {
                self.draw();
            }
            self.input(input);
        }
        self.settle();
        Ok(())
    }

    /// Saves everything and ends.
    pub fn close(self) -> Parting {
        self.stack.close()
    }

    pub fn draw(&mut self) -> &Buffer {
        let scenes = if self.has_room() { self.stack.scenes(Medium::Terminal) } else { Vec::new() };
        self.buffer.reset();
        self.painters.retain(|((id, _), _)| self.stack.is_open(*id));
        let mut screen = Screen::new(&mut self.buffer, self.theme);
        for (id, scene) in &scenes {
            screen.hotspots.clear();
            self.top = (*id, matches!(scene.layout, "" | "document"));
            let known = self.painters.iter().position(|(key, _)| *key == self.top);
            let index = known.unwrap_or_else(|| {
                let painter = match self.top.1 {
                    true => Box::new(PagePainter::default()),
                    false => (self.new_painter)(scene.game),
                };
                self.painters.push((self.top, painter));
                self.painters.len() - 1
            });
            let area =
                above(screen.area(), (scene.replay.is_some() || scene.friend.is_some()).into());
            self.painters[index].1.draw(scene, area, &mut screen);
            if let Some(bar) = &scene.replay {
                screen.hotspots.retain(|(_, input)| matches!(input, Input::Key(_)));
                replay::draw(bar, last_row(screen.area()), &mut screen);
            } else if let Some(bar) = &scene.friend {
                friend::draw(bar, last_row(screen.area()), &mut screen);
            }
        }
        match self.stack.notice_text() {
            _ if scenes.is_empty() => ask_for_room(&mut screen),
            Some(text) => {
                let has_friend = scenes.iter().any(|(_, scene)| scene.friend.is_some());
                draw_notice(above(screen.area(), has_friend.into()), &mut screen, text);
            }
            None if self.stack.is_unsaved() => {
                screen.right(last_row(screen.area()), " NOT SAVED ", BAD.patch(SELECTED));
            }
            None => {}
        }
        self.hotspots = screen.hotspots;
        self.theme.restrict(&mut self.buffer);
        &self.buffer
    }

    /// The screen as plain text, a line to a row; or the closing line of a game that shows only that.
    pub fn text(&mut self) -> String {
        match self.stack.last_words() {
            Some(line) => line + "\n",
            None => plain_text(self.draw()),
        }
    }
}

impl Deref for Terminal {
    type Target = PageStack;

    fn deref(&self) -> &PageStack {
        &self.stack
    }
}

impl DerefMut for Terminal {
    fn deref_mut(&mut self) -> &mut PageStack {
        &mut self.stack
    }
}

fn ask_for_room(screen: &mut Screen) {
    let area = screen.area();
    let text = format!(
        "Window too small: {}x{}. Quadrille needs {}x{}.\nPaused until there is more room.",
        area.width, area.height, NEEDED.0, NEEDED.1
    );
    let lines = wrap(&text, area.width);
    let top = area.height.saturating_sub(lines.len() as u16) / 2;
    for (line, y) in lines.iter().zip(top..) {
        screen.center(below(area, y), line, BOLD);
    }
}

fn draw_notice(area: Rect, screen: &mut Screen, text: &str) {
    let rows = wrap(text, area.width - 2).len().min(4) as u16;
    let foot = below(area, area.height - rows);
    screen.fill(foot, SELECTED);
    screen.paragraph(Rect { x: 1, width: foot.width - 2, ..foot }, text, SELECTED);
}
