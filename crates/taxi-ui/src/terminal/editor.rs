//! Drawing the level editor, and turning the mouse into strokes.

use quadrille_core::Pos;
use quadrille_screen::scene::{Block, Trigger};
use quadrille_screen::screen::{Screen, after, below, last_row, row};
use quadrille_screen::theme::{BOLD, DIM, KEY, PLAIN, SELECTED};
use quadrille_screen::{Input, Scene};
use ratatui::layout::Rect;

use super::city::{self, Camera};
use super::{blocks, layout};

const SIDE: u16 = 22;

#[derive(Default)]
pub(super) struct EditorPainter {
    /// The map's place on the screen and its size, once it has been drawn.
    shown: Option<(Camera, Pos)>,
    /// Whether the mouse has been on the map since its button went down.
    is_stroking: bool,
}

impl EditorPainter {
    pub(super) fn draw(&mut self, scene: &Scene, area: Rect, screen: &mut Screen) {
        let body = layout::page(scene, area, screen);
        let ([board], [Block::Buttons(tools)], [Block::Buttons(keys)]) =
            (&scene.boards[..], blocks(scene, "tools"), blocks(scene, "keys"))
        else {
            return;
        };
        let side = Rect { width: SIDE - 1, ..below(body, 1) };
        for (tool, y) in tools.iter().zip(0..) {
            let (line, chosen) = (row(side, y), tool.primary.then_some(SELECTED.patch(BOLD)));
            screen.fill(line, chosen.unwrap_or(PLAIN));
            let spans = [
                (if tool.primary { "▸ " } else { "  " }, chosen.unwrap_or(PLAIN)),
                (&*tool.keys, chosen.unwrap_or(KEY)),
                (&*format!("   {}", tool.label), chosen.unwrap_or(PLAIN)),
            ];
            screen.spans(line, &spans);
            tool.trigger.iter().for_each(|trigger| screen.hotspot(line, trigger.clone()));
        }
        screen.key_list(below(side, tools.len() as u16 + 1), keys);
        screen.text(last_row(side), &scene.nearby, DIM);
        let size = Pos::new(board.width as i16, board.height as i16);
        self.shown = Some((city::draw_canvas(board, after(body, SIDE), screen), size));
    }

    pub(super) fn input(&mut self, input: Input) -> Option<Input> {
        self.is_stroking &= matches!(input, Input::Drag(..));
        let (&(Input::Click(x, y) | Input::Drag(x, y)), Some((camera, size))) =
            (&input, &self.shown)
        else {
            return Some(input);
        };
        let is_on_map = |at: &Pos| (0..size.x).contains(&at.x) && (0..size.y).contains(&at.y);
        let at = camera.cell_at(x, y).filter(is_on_map)?;
        let begins = !std::mem::replace(&mut self.is_stroking, true);
        Some(Trigger::command("stroke", &[at.x.into(), at.y.into(), begins.into()]).into())
    }
}
