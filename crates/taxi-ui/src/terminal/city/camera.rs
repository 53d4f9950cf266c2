//! Where a map's cells fall on the screen.

use quadrille_core::Pos;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::Map;
use quadrille_screen::screen::{Screen, width};

/// The height of a cell in rows. It is twice as many columns wide, which makes it about square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Zoom {
    Small = 1,
    Medium,
    Large,
}

impl Zoom {
    pub(super) const LARGEST_FIRST: [Zoom; 3] = [Zoom::Large, Zoom::Medium, Zoom::Small];

    pub(super) fn rows(self) -> i32 {
        self as i32
    }

    pub(super) fn columns(self) -> i32 {
        2 * self.rows()
    }

    /// The columns and rows that `map` takes, with a margin for its kerbs.
    pub(super) fn room_for(self, map: &Map) -> (u16, u16) {
        let (width, height) = (map.width as u16, map.height as u16);
        (2 * (width * self as u16 + 2), height * self as u16 + 2)
    }

    /// The one of three things that suits this size, given the smallest first.
    pub(super) fn pick<T: Copy>(self, choices: [T; 3]) -> T {
        choices[self as usize - 1]
    }
}

pub(crate) struct Camera {
    area: Rect,
    pub(super) zoom: Zoom,
    /// The top left character of cell (0, 0), which may be off the area.
    origin: (i32, i32),
}

impl Camera {
    /// Centres `map` in `area`, then pans as little as will keep `subject` in sight.
    pub(super) fn new(map: &Map, area: Rect, zoom: Zoom, subject: Pos) -> Camera {
        let place = |start: u16, room: u16, cells: i16, size: i32, subject: i16| {
            let (room, subject) = (i32::from(room), i32::from(subject) * size);
            let centred = (room - i32::from(cells) * size + 1) / 2;
            i32::from(start) + centred.min(room - subject - size).max(-subject)
        };
        let x = place(area.x, area.width, map.width, zoom.columns(), subject.x);
        let y = place(area.y, area.height, map.height, zoom.rows(), subject.y);
        Camera { area, zoom, origin: (x, y) }
    }

    /// Every cell that is at least partly in sight.
    pub(super) fn cells(&self) -> impl Iterator<Item = Pos> + use<> {
        let span = |start: u16, end: u16, origin: i32, size: i32| {
            let cell = |at: i32| (at - origin).div_euclid(size) as i16;
            cell(start.into())..=cell(i32::from(end) - 1)
        };
        let columns = span(self.area.x, self.area.right(), self.origin.0, self.zoom.columns());
        let rows = span(self.area.y, self.area.bottom(), self.origin.1, self.zoom.rows());
        rows.flat_map(move |y| columns.clone().map(move |x| Pos::new(x, y)))
    }

    /// The cell at a character of the screen, if that is in the camera's area.
    pub(crate) fn cell_at(&self, x: u16, y: u16) -> Option<Pos> {
        let cell = |at: u16, origin: i32, size| (i32::from(at) - origin).div_euclid(size) as i16;
        let (column, row) =
            (cell(x, self.origin.0, self.zoom.columns()), cell(y, self.origin.1, self.zoom.rows()));
        self.area.contains(Position::new(x, y)).then_some(Pos::new(column, row))
    }

    /// The screen position of the character `(dx, dy)` from the corner of `cell`, if in sight.
    pub(super) fn locate(&self, cell: Pos, (dx, dy): (i32, i32)) -> Option<Position> {
        let x = self.origin.0 + i32::from(cell.x) * self.zoom.columns() + dx;
        let y = self.origin.1 + i32::from(cell.y) * self.zoom.rows() + dy;
        Some(Position::new(x.try_into().ok()?, y.try_into().ok()?))
            .filter(|&position| self.area.contains(position))
    }

    /// Paints each character of `cell` as `paint` says, given its column and row in the cell.
    pub(super) fn paint(
        &self,
        cell: Pos,
        screen: &mut Screen,
        paint: impl Fn(i32, i32) -> (char, Style),
    ) {
        for dy in 0..self.zoom.rows() {
            for dx in 0..self.zoom.columns() {
                if let Some(Position { x, y }) = self.locate(cell, (dx, dy)) {
                    let (glyph, style) = paint(dx, dy);
                    screen.cell(x, y, glyph, style);
                }
            }
        }
    }

    /// Fills `cell` with the lines of `sprite`, centred.
    pub(super) fn stamp(&self, cell: Pos, sprite: &str, style: Style, screen: &mut Screen) {
        let top = (self.zoom.rows() - sprite.lines().count() as i32) / 2;
        let glyph = |dx: i32, dy: i32| {
            let line = sprite.lines().nth((dy - top).try_into().ok()?)?;
            let left = (self.zoom.columns() - i32::from(width(line))) / 2;
            line.chars().nth((dx - left).try_into().ok()?)
        };
        self.paint(cell, screen, |dx, dy| (glyph(dx, dy).unwrap_or(' '), style));
    }
}
