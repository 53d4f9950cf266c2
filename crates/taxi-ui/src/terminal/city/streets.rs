//! The ground: streets with a mark for each cell to count, houses along them, parks beyond.

use quadrille_core::{Dir, Pos};
use ratatui::style::{Color, Style};

use super::camera::{Camera, Zoom};
use super::map::{Ground, Map};
use quadrille_screen::Theme;
use quadrille_screen::screen::Screen;
use quadrille_screen::theme::{BOLD, DIM, PLAIN};

/// Two shades, laid like a chessboard so that cells are easy to count.
const ASPHALT: [u8; 2] = [235, 237];
const LANE: u8 = 247;
const PAVEMENT: u8 = 252;
const GRASS: u8 = 65;
const LAWN: u8 = 71;
const TREE: u8 = 22;
/// Each kind of house: its roof and its windows.
const HOUSES: [(u8, u8); 4] = [(144, 101), (145, 102), (180, 137), (109, 66)];

pub(super) fn ink(foreground: u8, background: u8) -> Style {
    PLAIN.fg(Color::Indexed(foreground)).bg(Color::Indexed(background))
}

/// A number that looks random but is always the same for a place.
fn scatter(x: i32, y: i32) -> usize {
    let mixed = (x.wrapping_mul(73_856_093) ^ y.wrapping_mul(19_349_663)) as u32;
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 16) as usize
}

pub(super) fn draw(map: &Map, camera: &Camera, screen: &mut Screen) {
    let (theme, zoom, is_canvas) = (screen.theme, camera.zoom, map.board.takes_strokes);
    for pos in camera.cells() {
        let streets = Dir::ALL.map(|dir| map.ground(pos.step(dir)) != Ground::Lot);
        let lot = Lot { pos, streets, zoom, theme };
        match map.ground(pos) {
            Ground::Lot if is_canvas && map.board.index(pos).is_none() => {}
            Ground::Lot if is_canvas => camera.paint(pos, screen, |dx, dy| lot.plot(dx, dy)),
            Ground::Lot if streets.contains(&true) => {
                camera.paint(pos, screen, |dx, dy| lot.house(dx, dy));
            }
            Ground::Lot => camera.paint(pos, screen, |dx, dy| lot.park(dx, dy)),
            Ground::Closed => {
                let barrier = theme.pick(if theme.color { '▞' } else { '╳' }, 'X');
                camera.paint(pos, screen, |_, _| (barrier, ink(208, 235)));
            }
            Ground::Road => {
                let style = ink(LANE, ASPHALT[((pos.x + pos.y) & 1) as usize]);
                // A small cell's dot would be lost among those of the empty plots.
                let mark = if is_canvas && zoom == Zoom::Small { "#" } else { lot.lane_mark() };
                camera.stamp(pos, mark, style, screen);
            }
        }
    }
    if !is_canvas {
        draw_rulers(map, camera, screen);
    }
}

/// One cell and what is round it.
struct Lot {
    pos: Pos,
    /// Whether each neighbour is street, in the order of [`Dir::ALL`].
    streets: [bool; 8],
    zoom: Zoom,
    theme: Theme,
}

impl Lot {
    fn lane_mark(&self) -> &'static str {
        let [north, _, east, _, south, _, west, _] = self.streets;
        self.zoom.pick(match (east || west, north || south) {
            _ if self.theme.ascii => ["#", "##", "##"],
            (true, false) => ["·", "▁▁", "──"],
            (false, true) => ["·", "▕▏", "▕▏"],
            _ => ["·", "..", "╶╴"],
        })
    }

    fn park(&self, dx: i32, dy: i32) -> (char, Style) {
        let (x, y) = self.character(dx, dy);
        let by_ruler = matches!(self.pos.x, -3..0) || matches!(self.pos.y, -2..0);
        let has_tree =
            self.theme == Theme::default() && scatter(x, y).is_multiple_of(19) && !by_ruler;
        (if has_tree { '♣' } else { ' ' }, ink(TREE, GRASS))
    }

    /// An empty cell of the editor's map. They are laid like a chessboard, or else dotted.
    fn plot(&self, dx: i32, dy: i32) -> (char, Style) {
        match self.theme {
            Theme { ascii: true, .. } if (dx, dy) != (0, 0) => (' ', ink(TREE, GRASS)),
            Theme { ascii: true, .. } => ('.', ink(TREE, GRASS)),
            Theme { color: true, .. } => {
                let grass = [GRASS, LAWN][((self.pos.x + self.pos.y) & 1) as usize];
                (if (dx, dy) == (0, 0) { '.' } else { ' ' }, ink(TREE, grass))
            }
            _ => ('░', DIM),
        }
    }

    /// Where a character of this cell is on the whole map.
    fn character(&self, dx: i32, dy: i32) -> (i32, i32) {
        let (x, y) = (i32::from(self.pos.x), i32::from(self.pos.y));
        (x * self.zoom.columns() + dx, y * self.zoom.rows() + dy)
    }

    fn house(&self, dx: i32, dy: i32) -> (char, Style) {
        let plot = scatter(i32::from(self.pos.x) >> 2, i32::from(self.pos.y) >> 2);
        let (roof, window) = HOUSES[plot % HOUSES.len()];
        let Theme { color, ascii, .. } = self.theme;
        match self.kerb(dx, dy) {
            Some((_, block)) if color && !ascii => (block, ink(PAVEMENT, roof)),
            Some((line, _)) => (line, ink(window, roof)),
            None if ascii => (if self.zoom == Zoom::Small { ' ' } else { '.' }, ink(window, roof)),
            None if color => (if dx % 2 == 0 { '▪' } else { ' ' }, ink(window, roof)),
            None => ('░', DIM),
        }
    }

    /// The kerb as a line and as a block, if this character touches a street and there is room.
    fn kerb(&self, dx: i32, dy: i32) -> Option<(char, char)> {
        let street = |dir: Dir| {
            let (x, y) = (dx + i32::from(dir.delta().0), dy + i32::from(dir.delta().1));
            let (x, y) = (x.div_euclid(self.zoom.columns()), y.div_euclid(self.zoom.rows()));
            Dir::towards(x as i16, y as i16).is_some_and(|dir| self.streets[dir as usize])
        };
        let [n, ne, e, se, s, sw, w, nw] = Dir::ALL.map(street);
        Some(match () {
            _ if self.zoom == Zoom::Small => return None,
            _ if n && w => ('╭', '█'),
            _ if n && e => ('╮', '█'),
            _ if s && w => ('╰', '█'),
            _ if s && e => ('╯', '█'),
            _ if e || w => ('│', '█'),
            _ if n => ('─', '▀'),
            _ if s => ('─', '▄'),
            _ if se => ('╭', '▄'),
            _ if sw => ('╮', '▄'),
            _ if ne => ('╰', '▀'),
            _ if nw => ('╯', '▀'),
            _ => return None,
        })
    }
}

/// Numbers the columns and rows beyond the outermost houses, where that is in sight.
fn draw_rulers(map: &Map, camera: &Camera, screen: &mut Screen) {
    let zoom = camera.zoom;
    let style = if screen.theme.color { ink(194, GRASS).patch(BOLD) } else { DIM };
    let mut label = |cell: Pos, (dx, dy): (i32, i32), text: String| {
        let places: Option<Vec<_>> =
            (dx..).take(text.len()).map(|dx| camera.locate(cell, (dx, dy))).collect();
        for (place, digit) in places.into_iter().flatten().zip(text.chars()) {
            screen.cell(place.x, place.y, digit, style);
        }
    };
    for x in 0..map.width {
        let number = if zoom == Zoom::Small { x % 10 } else { x };
        label(Pos::new(x, -1), (zoom.rows() - 1, -1), number.to_string());
    }
    for y in 0..map.height {
        label(Pos::new(-1, y), (-2, (zoom.rows() - 1) / 2), format!("{y:2}"));
    }
}
