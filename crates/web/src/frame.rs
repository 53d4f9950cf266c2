//! A drawn screen as the rows that the page has to paint again.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::pad::Pad;

/// The number of the theme's own colour, after the 256 of a terminal.
const DEFAULT: u32 = 256;
const COLOR_BITS: usize = 9;
/// In the order of their bits, above the two colours. `site/palette.js` reads them.
const MODIFIERS: [Modifier; 6] = [
    Modifier::BOLD,
    Modifier::DIM,
    Modifier::REVERSED,
    Modifier::UNDERLINED,
    Modifier::ITALIC,
    Modifier::CROSSED_OUT,
];

#[derive(Serialize)]
pub(crate) struct Frame<'a> {
    columns: u16,
    rows: u16,
    changed: Vec<Row<'a>>,
    pad: &'a Pad,
}

#[derive(Serialize)]
struct Row<'a> {
    y: usize,
    /// One to a cell. A cell that a wide character covers has an empty one.
    symbols: Vec<&'a str>,
    styles: Vec<u32>,
}

/// What the page has been sent.
#[derive(Default)]
pub(crate) struct Shown {
    buffer: Buffer,
    pad: Pad,
}

impl Shown {
    /// The frame that brings the page up to date, unless it is already.
    pub(crate) fn update<'a>(&'a mut self, buffer: &'a Buffer, pad: Pad) -> Option<Frame<'a>> {
        let (columns, rows) = (buffer.area.width, buffer.area.height);
        let width = usize::from(columns.max(1));
        let resized = buffer.area != self.buffer.area;
        let changed: Vec<Row> = (buffer.content.chunks(width).enumerate())
            .filter(|&(y, cells)| resized || *cells != self.buffer.content[y * width..][..width])
            .map(|(y, cells)| Row::new(y, cells))
            .collect();
        if changed.is_empty() && pad == self.pad {
            return None;
        }
        self.buffer.clone_from(buffer);
        self.pad = pad;
        Some(Frame { columns, rows, changed, pad: &self.pad })
    }
}

impl Row<'_> {
    fn new(y: usize, cells: &[Cell]) -> Row<'_> {
        let mut row = Row { y, symbols: Vec::new(), styles: Vec::new() };
        let mut rest = cells;
        while let Some(cell) = rest.first() {
            let span = cell.symbol().width().clamp(1, rest.len());
            row.symbols.extend((0..span).map(|part| if part == 0 { cell.symbol() } else { "" }));
            row.styles.extend(std::iter::repeat_n(style(cell), span));
            rest = &rest[span..];
        }
        row
    }
}

fn style(cell: &Cell) -> u32 {
    let flags =
        MODIFIERS.iter().rfold(0, |bits, &m| bits << 1 | u32::from(cell.modifier.contains(m)));
    (flags << COLOR_BITS | number(cell.bg)) << COLOR_BITS | number(cell.fg)
}

/// A colour's number in a 256-colour terminal.
fn number(color: Color) -> u32 {
    use Color::*;
    const BASIC: [Color; 16] = [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ];
    let level = |value: u8| u32::from(value.saturating_sub(35)) / 40;
    match color {
        Indexed(index) => index.into(),
        Rgb(red, green, blue) => 16 + 36 * level(red) + 6 * level(green) + level(blue),
        named => BASIC.iter().position(|&basic| basic == named).map_or(DEFAULT, |at| at as u32),
    }
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Rect;
    use ratatui::style::Style;

    use super::*;

    #[test]
    fn only_changed_rows_are_sent_and_a_wide_character_takes_two_cells() {
        let (mut shown, mut buffer) = (Shown::default(), Buffer::empty(Rect::new(0, 0, 3, 2)));
        assert_eq!(shown.update(&buffer, Pad::default()).unwrap().changed.len(), 2);
        assert!(shown.update(&buffer, Pad::default()).is_none());

        buffer.set_string(0, 1, "語", Style::new().red().bg(Color::Rgb(255, 0, 95)).dim());
        let frame = shown.update(&buffer, Pad::default()).unwrap();
        let [row] = &frame.changed[..] else { panic!("one row changed") };
        let (wide, plain) = (2 << 18 | 197 << 9 | 1, 256 << 9 | 256);
        assert_eq!((row.y, &row.symbols[..]), (1, &["語", "", " "][..]));
        assert_eq!(row.styles, [wide, wide, plain]);
    }
}
