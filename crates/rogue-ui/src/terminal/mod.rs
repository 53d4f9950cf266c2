//! Rogue in a terminal: the original's 80x24 picture, and a panel where there is room.

mod ending;
mod panel;

use quadrille_core::Pos;
use quadrille_rogue::{HEIGHT, WIDTH, glyph};
use quadrille_screen::scene::{Board, Square};
use quadrille_screen::screen::{Screen, row};
use quadrille_screen::terminal::Painter;
use quadrille_screen::theme::{BOLD, DIM, PLAIN, SELECTED};
use quadrille_screen::{Input, Scene};
use ratatui::buffer::Cell;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use crate::board::{ROCK, TILES};

const WHITE_ON_BLACK: Style = Style::new().fg(Color::Gray).bg(Color::Black);

/// The original's colours; or, without colour, enough contrast to find things among the rock.
fn style(cell: u8, color: bool) -> Style {
    match (cell, color) {
        (glyph::WALL | glyph::GROUND, true) => WHITE_ON_BLACK.fg(Color::Cyan),
        (glyph::COIN, true) => WHITE_ON_BLACK.fg(Color::Yellow),
        (glyph::MONSTER, true) => WHITE_ON_BLACK.fg(Color::Red),
        (glyph::DOWN, true) => PLAIN.fg(Color::Black).bg(Color::Cyan),
        (glyph::UP, true) => PLAIN.fg(Color::Black).bg(Color::Magenta),
        (glyph::AMULET, true) => WHITE_ON_BLACK.add_modifier(Modifier::BOLD),
        (_, true) => WHITE_ON_BLACK,
        (glyph::WALL | glyph::GROUND, false) => DIM,
        (glyph::COIN | glyph::MONSTER, false) => BOLD,
        (_, false) => SELECTED,
    }
}

fn glyph_of(tile: &str) -> u8 {
    TILES.iter().find(|(_, name)| *name == tile).map_or(b' ', |(glyph, _)| *glyph)
}

/// Draws the board at the top left of `area`, and returns where it is.
fn paint(board: &Board, area: Rect, screen: &mut Screen) -> Rect {
    let cave = Rect { width: board.width, height: board.height, ..area }.intersection(area);
    let color = screen.theme.color;
    let look = |tile: &str| (char::from(glyph_of(tile)), style(glyph_of(tile), color));
    let ground = style(glyph::GROUND, color);
    for (numbers, y) in board.layers[0].chunks(board.width.into()).zip(cave.y..) {
        for (cell, &number) in screen.cells(Rect { y, ..cave }.intersection(cave)).zip(numbers) {
            // Constant cells are several times quicker to write than a character is to set.
            *cell =
                if number == ROCK { const { Cell::new("#") } } else { const { Cell::new(".") } };
            cell.set_style(ground);
        }
    }
    for piece in board.pieces.iter().filter(|piece| !piece.is("ghost")) {
        let (x, y) = (cave.x + piece.at.0 as u16, cave.y + piece.at.1 as u16);
        let (glyph, style) = look(&piece.tile);
        if cave.contains((x, y).into()) {
            screen.cell(x, y, glyph, style);
        }
    }
    cave
}

/// Adds the tactics and a ghost. They take the place only of bare ground, and in a replay, whose
/// text bots read, not even of that.
fn paint_marks(scene: &Scene, board: &Board, cave: Rect, screen: &mut Screen) {
    let mut mark = |Square(x, y), glyph: &str, bare: Style, covered: Style| {
        let square = Rect::new(cave.x + x as u16, cave.y + y as u16, 1, 1).intersection(cave);
        for cell in screen.cells(square) {
            match cell.symbol() == "." && scene.layout == "cave" {
                true => cell.set_symbol(glyph).set_style(bare.remove_modifier(Modifier::DIM)),
                false => cell.set_style(covered),
            };
        }
    };
    let alarm = PLAIN.fg(Color::White).bg(Color::Red).add_modifier(Modifier::UNDERLINED);
    for danger in board.marks.iter().filter(|it| it.kind == "danger" || it.kind == "target") {
        danger.squares.iter().for_each(|&at| mark(at, "x", PLAIN.fg(Color::Red), alarm));
    }
    for ghost in board.pieces.iter().filter(|piece| piece.is("ghost")) {
        mark(ghost.at, if ghost.tile == "grave" { "+" } else { "&" }, BOLD.fg(Color::Green), PLAIN);
    }
}

pub(crate) struct RoguePainter;

impl Painter for RoguePainter {
    fn draw(&mut self, scene: &Scene, area: Rect, screen: &mut Screen) {
        let Some(board) = scene.boards.first() else { return };
        let cave = paint(board, area, screen);
        if scene.layout == "poster" {
            return;
        }
        screen.fill(row(cave, 0), WHITE_ON_BLACK);
        screen.line(cave, &board.caption);
        paint_marks(scene, board, cave, screen);
        let has_panel = panel::draw(scene, area, screen);
        match &scene.dialog {
            Some(dialog) => ending::draw(scene, dialog, cave, screen),
            None if scene.layout == "cave" => panel::draw_over_rock(scene, has_panel, cave, screen),
            None => {}
        }
    }

    fn input(&mut self, input: Input) -> Option<Input> {
        Some(match input {
            Input::Click(x, y) if usize::from(x) < WIDTH && usize::from(y) < HEIGHT => {
                Input::Square { board: 0, at: Pos::new(x as i16, y as i16), touch: false }
            }
            input => input,
        })
    }
}
