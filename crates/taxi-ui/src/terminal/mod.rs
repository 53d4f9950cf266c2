//! Taxi's scenes in a terminal.

mod city;
mod editor;
mod layout;
mod levels;
mod solo;
mod table;

use quadrille_screen::scene::{Block, Panel};
use quadrille_screen::screen::{Screen, after, below, row};
use quadrille_screen::terminal::{ListScroll, Painter};
use quadrille_screen::theme::BOLD;
use quadrille_screen::{Input, Scene};
use ratatui::layout::{Margin, Rect};

use self::table::Table;

#[derive(Default)]
pub(crate) struct TaxiPainter {
    levels: ListScroll,
    editor: editor::EditorPainter,
}

impl Painter for TaxiPainter {
    fn draw(&mut self, scene: &Scene, area: Rect, screen: &mut Screen) {
        match scene.layout {
            "solo" => solo::draw(scene, area, screen),
            "duel" => draw_duel(scene, area, screen),
            "levels" => levels::draw(scene, &mut self.levels, area, screen),
            "editor" => self.editor.draw(scene, area, screen),
            _ => draw_poster(scene, area, screen),
        }
    }

    fn input(&mut self, input: Input) -> Option<Input> {
        self.editor.input(input)
    }
}

/// The blocks of the panel with this id, if the scene has it.
fn blocks<'a>(scene: &'a Scene, id: &str) -> &'a [Block] {
    scene.panel(id).map_or(&[], |panel| &panel.blocks)
}

fn draw_poster(scene: &Scene, area: Rect, screen: &mut Screen) {
    let [Block::Program(program)] = blocks(scene, "program") else { return };
    Table { program, list: 0 }.draw("", Rect { width: 10, ..area }, screen);
    city::draw(&scene.boards, 0, after(area, 11), screen);
    screen.hotspots.retain(|(spot, _)| !area.intersects(*spot));
}

/// A table on each side of the city, with its player's points above it.
fn draw_duel(scene: &Scene, area: Rect, screen: &mut Screen) {
    let body = layout::page(scene, area, screen);
    let ([board], [one, two]) = (&scene.boards[..], &scene.panels[..]) else { return };
    // Room for the widest generated city, so that the tables keep still between rounds.
    let city_width = city::least_width(board).max(42);
    let width = (body.width.saturating_sub(city_width) / 2).clamp(12, body.width / 6 + 6);
    draw_side(one, 0, Rect { width, ..body }, screen);
    draw_side(two, 1, after(body, body.width - width), screen);
    city::draw(&scene.boards, 0, body.inner(Margin::new(width, 0)), screen);
}

fn draw_side(panel: &Panel, seat: usize, area: Rect, screen: &mut Screen) {
    let [Block::Prose(points), Block::Program(program), Block::Buttons(keys)] = &panel.blocks[..]
    else {
        return;
    };
    let livery = city::livery(seat, screen.theme);
    screen.fill(row(area, 0), livery);
    screen.center(area, &panel.title.plain(), livery);
    screen.center(below(area, 1), &points.plain(), BOLD);
    let rest = Table { program, list: 0 }.draw(&program.lists[0].title, below(area, 2), screen);
    screen.key_list(after(rest, 1), keys);
}
