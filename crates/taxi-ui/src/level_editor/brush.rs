//! The tools, and what a stroke of each does to a canvas.

use quadrille_core::Pos;

use super::canvas::{CABS, Canvas, EMPTY, PASSENGER, ROAD};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tool {
    Road,
    Passenger,
    Cab,
    Erase,
}

impl Tool {
    /// In the order of their keys, from `1`.
    pub(super) const ALL: [Tool; 4] = [Tool::Road, Tool::Passenger, Tool::Cab, Tool::Erase];

    pub(super) fn name(self) -> &'static str {
        ["street", "passenger", "cab", "erase"][self as usize]
    }
}

/// One press of a finger, a mouse button or a key, and where it has gone since.
pub(super) struct Stroke {
    tool: Tool,
    /// What it leaves on the cells that it passes.
    glyph: char,
    last: Pos,
}

impl Stroke {
    /// A second press takes a passenger away, and turns the cab.
    pub(super) fn begin(tool: Tool, at: Pos, canvas: &mut Canvas) -> Stroke {
        let glyph = match (tool, canvas.cab()) {
            (Tool::Erase, _) => EMPTY,
            (Tool::Passenger, _) if canvas.get(at) != Some(PASSENGER) => PASSENGER,
            (Tool::Road | Tool::Passenger, _) => ROAD,
            (Tool::Cab, (cab, glyph)) if cab == at => {
                let index = CABS.iter().position(|(it, _)| *it == glyph).unwrap_or(0);
                CABS[(index + 1) % CABS.len()].0
            }
            (Tool::Cab, (_, glyph)) => glyph,
        };
        let stroke = Stroke { tool, glyph, last: at };
        stroke.paint(canvas);
        stroke
    }

    fn paint(&self, canvas: &mut Canvas) {
        let keeps = match self.tool {
            Tool::Road => canvas.get(self.last) == Some(PASSENGER),
            Tool::Passenger => self.glyph == ROAD && canvas.get(self.last) == Some(EMPTY),
            Tool::Cab | Tool::Erase => false,
        };
        if !keeps {
            canvas.put(self.last, self.glyph);
        }
    }

    /// Goes on to `to` by steps that a cab could drive, however far a quick hand has jumped. The
    /// cab itself stays where it was put, and faces that way.
    pub(super) fn extend(&mut self, to: Pos, canvas: &mut Canvas) {
        while self.last != to {
            let (dx, dy) = (to.x - self.last.x, to.y - self.last.y);
            let step = if dx.abs() >= dy.abs() { (dx.signum(), 0) } else { (0, dy.signum()) };
            if self.tool == Tool::Cab {
                let facing = CABS.iter().find(|(_, heading)| heading.delta() == step);
                self.glyph = facing.map_or(self.glyph, |&(glyph, _)| glyph);
                return self.paint(canvas);
            }
            self.last = self.last.offset(step.0, step.1);
            self.paint(canvas);
        }
    }
}
