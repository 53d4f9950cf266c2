//! All that the autopilot and the tactics are allowed to see.

use crate::cell::Cell;
use crate::{Rules, SaveCode, View};

/// The picture and the contents of the HUD.
pub(crate) struct Screen<'a> {
    glyphs: &'a [u8],
    /// The HUD's save string, which repeats its other numbers.
    pub(crate) hud: SaveCode,
    /// Whether the HUD says `Sealed: t`.
    pub(crate) sealed: bool,
}

impl<'a> Screen<'a> {
    pub(crate) fn of(view: &View<'a>) -> Screen<'a> {
        Screen { glyphs: view.rows().as_flattened(), hud: view.save_code(), sealed: view.sealed() }
    }

    pub(crate) fn at(&self, cell: Cell) -> u8 {
        self.glyphs[usize::from(cell.0)]
    }

    /// Every cell with its glyph.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.glyphs.iter().enumerate().map(|(number, &glyph)| (Cell(number as u16), glyph))
    }

    pub(crate) fn is_classic(&self) -> bool {
        self.hud.rules() == Rules::Classic
    }

    pub(crate) fn carrying(&self) -> bool {
        self.hud.carrying == Some(true)
    }
}
