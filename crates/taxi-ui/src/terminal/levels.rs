//! Drawing the campaign's list of levels, beside a preview of one.

use quadrille_screen::Scene;
use quadrille_screen::scene::{Block, Row, Text};
use quadrille_screen::screen::{Screen, above, after, below, last_row};
use quadrille_screen::terminal::ListScroll;
use quadrille_screen::theme::{DIM, GOOD, PLAIN};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{blocks, city, layout};

const LIST_WIDTH: u16 = 47;

pub(super) fn draw(scene: &Scene, scroll: &mut ListScroll, area: Rect, screen: &mut Screen) {
    let body = layout::frame(scene, area, screen);
    let ([Block::List(levels)], Some(tip)) = (blocks(scene, "levels"), &scene.tip) else { return };
    match (scene.message.first(), scene.panel("legend")) {
        (Some(refusal), _) => _ = screen.line(last_row(body), refusal),
        (_, Some(legend)) => _ = screen.text(after(last_row(body), 2), &legend.title.plain(), DIM),
        _ => {}
    }
    let list = Rect { width: LIST_WIDTH, ..above(body, 1) };
    screen.text(after(list, 24), "par size steps", DIM);
    scroll.draw_with(levels, below(list, 1), screen, draw_level);

    let mut preview = after(above(body, 1), LIST_WIDTH + 1);
    if !scene.boards.is_empty() {
        let picture = above(preview, 5);
        city::draw(&scene.boards, 0, picture, screen);
        preview = below(preview, picture.height);
    }
    screen.lines(below(preview, 1), tip);
}

fn draw_level(screen: &mut Screen, level: &Row, line: Rect, style: Style) {
    let style = if level.disabled { style.patch(DIM) } else { style };
    let mark = match level.icon.as_deref() {
        Some("star" | "trophy") => "★",
        Some("check") => "✓",
        _ => " ",
    };
    let rest = screen.text(line, mark, if style == PLAIN { GOOD } else { style });
    let cells: Vec<String> = level.cells.iter().map(Text::plain).collect();
    let [name, par, records, helped] = &cells[..] else { return };
    let text = format!("{:>3} {name:18}{par:>3}{records:>10} {helped}", level.key);
    screen.text(rest, text.trim_end(), style);
}
