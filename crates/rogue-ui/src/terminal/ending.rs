//! The card that ends a game, with its picture.

use quadrille_screen::Scene;
use quadrille_screen::scene::{Block, Dialog, DialogKind};
use quadrille_screen::screen::{Screen, above, after, below, centered, last_row};
use quadrille_screen::terminal::wrap_text;
use quadrille_screen::theme::{BAD, BOLD, DIM, PLAIN};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::ending::FRAMES;

const TEXT_WIDTH: u16 = 50;

const AMULET: [&str; 12] = [
    r"  o             o  ",
    r"   o           o   ",
    r"    o         o    ",
    r"      o     o      ",
    r"        oOo        ",
    r"      .-'''-.      ",
    r"    .'  /^\  '.    ",
    r"   /   /***\   \   ",
    r"  |   <**Y**>   |  ",
    r"   \   \***/   /   ",
    r"    '.  \v/  .'    ",
    r"      '-...-'      ",
];

const HOARD: [&str; 12] = [
    r"                   ",
    r"                   ",
    r"    *         *    ",
    r"         @         ",
    r"  *     /$\     *  ",
    r"       $$$$$       ",
    r"      $$$*$$$      ",
    r"    $$$$$$$$*$$    ",
    r"   $$*$$$$$$$$$$   ",
    r" $$$$$$$$*$$$$$$$$ ",
    r"###################",
    r"                   ",
];

const GRAVE: [&str; 12] = [
    r"                   ",
    r"      .-----.      ",
    r"     /       \     ",
    r"    |  R I P  |    ",
    r"    |         |    ",
    r"    |    @    |    ",
    r"    |         |    ",
    r"    |         |    ",
    r"  ^ |         |  ^ ",
    r"###################",
    r"                   ",
    r"                   ",
];

pub(super) fn draw(scene: &Scene, dialog: &Dialog, cave: Rect, screen: &mut Screen) {
    let prose = dialog.blocks.iter().filter_map(|block| match block {
        Block::Prose(text) => Some(text),
        _ => None,
    });
    let lines: usize = prose.clone().map(|text| wrap_text(text, TEXT_WIDTH).len() + 1).sum();
    // Beside the border, there are two rows of keys and a blank one.
    let outside = centered(cave, TEXT_WIDTH + 26, lines.max(13) as u16 + 5);
    screen.fill(outside, PLAIN);
    let inside = screen.frame(outside, &dialog.title);
    draw_picture(dialog, scene.frame, Rect { height: 12, ..below(inside, 1) }, screen);
    prose.fold(after(above(below(inside, 1), 2), 22), |rest, text| {
        below(screen.lines(rest, text), 1)
    });
    if let Some(Block::Buttons(others)) = dialog.blocks.last() {
        screen.key_bar(last_row(above(inside, 1)), others);
    }
    screen.key_bar(last_row(inside), &dialog.commands);
}

fn draw_picture(dialog: &Dialog, frame: u16, area: Rect, screen: &mut Screen) {
    let won = dialog.kind == DialogKind::Win;
    let picture = match dialog.picture.as_deref() {
        Some("amulet") => &AMULET,
        Some("hoard") => &HOARD,
        _ => &GRAVE,
    };
    let sunk = area.height.saturating_sub(frame);
    for (line, y) in picture.iter().zip(area.y + sunk..area.bottom()) {
        for (glyph, x) in line.chars().zip(area.x..) {
            let glint = frame < FRAMES && (x + y + FRAMES - frame).is_multiple_of(7);
            let style: Style = match glyph {
                '#' => DIM,
                '^' if !won => BAD,
                _ if !won => PLAIN,
                '*' | 'Y' | '@' => BOLD.fg(Color::Magenta),
                _ => PLAIN.fg(Color::Yellow),
            };
            let glyph = if glint && glyph == '*' { '+' } else { glyph };
            screen.cell(x, y, glyph, if glint { style.patch(BOLD) } else { style });
        }
    }
}
