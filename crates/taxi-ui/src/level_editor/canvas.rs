//! A map while it is being drawn, which need not be a level yet.

use quadrille_core::{Dir, Invalid, Pos};
use quadrille_taxi::Level;
use serde::{Deserialize, Serialize};

pub(crate) const EMPTY: char = '.';
pub(crate) const ROAD: char = '#';
pub(crate) const PASSENGER: char = 'P';
/// The cab in each heading, in the order of right turns.
pub(crate) const CABS: [(char, Dir); 4] =
    [('>', Dir::E), ('v', Dir::S), ('<', Dir::W), ('^', Dir::N)];

/// The sizes that a canvas can have. The first has squares that a finger can hit on any phone.
const SIZES: [Pos; 4] = [
    Pos::new(11, 9),
    Pos::new(15, 13),
    Pos::new(20, 17),
    Pos::new(Level::MAX_WIDTH as i16, Level::MAX_HEIGHT as i16),
];

/// Rows of a level's characters, with exactly one cab. On file it is those rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub(crate) struct Canvas(Vec<Vec<char>>);

pub(crate) fn heading_of(glyph: char) -> Option<Dir> {
    CABS.iter().find(|(cab, _)| *cab == glyph).map(|&(_, heading)| heading)
}

impl Default for Canvas {
    fn default() -> Canvas {
        let mut canvas = Canvas::empty(SIZES[0]);
        canvas.0[4][1] = CABS[0].0;
        canvas
    }
}

impl Canvas {
    fn empty(size: Pos) -> Canvas {
        Canvas(vec![vec![EMPTY; size.x as usize]; size.y as usize])
    }

    /// `map` in the middle of the least canvas that holds it.
    pub(crate) fn of(map: &Level) -> Canvas {
        let drawn = Canvas(map.rows().iter().map(|row| row.chars().collect()).collect());
        SIZES.into_iter().find_map(|size| drawn.centred_in(size)).unwrap_or(drawn)
    }

    pub(crate) fn size(&self) -> Pos {
        Pos::new(self.0[0].len() as i16, self.0.len() as i16)
    }

    pub(crate) fn get(&self, at: Pos) -> Option<char> {
        self.0.get(usize::try_from(at.y).ok()?)?.get(usize::try_from(at.x).ok()?).copied()
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = (Pos, char)> {
        let row = |(row, y): (&Vec<char>, i16)| {
            row.clone().into_iter().zip(0..).map(move |(glyph, x)| (Pos::new(x, y), glyph))
        };
        self.0.iter().zip(0..).flat_map(row)
    }

    /// The cab's cell and its character.
    pub(crate) fn cab(&self) -> (Pos, char) {
        let cab = self.cells().find(|&(_, glyph)| heading_of(glyph).is_some());
        cab.unwrap_or((Pos::default(), CABS[0].0))
    }

    /// Changes a cell. A cab is moved there, leaving road, and nothing else can take its place.
    pub(crate) fn put(&mut self, at: Pos, glyph: char) {
        let ((cab, _), is_cab) = (self.cab(), heading_of(glyph).is_some());
        if self.get(at).is_some() && (is_cab || at != cab) {
            if is_cab {
                self.0[cab.y as usize][cab.x as usize] = ROAD;
            }
            self.0[at.y as usize][at.x as usize] = glyph;
        }
    }

    /// What has been drawn, without the empty rows and columns round it.
    fn cropped(&self) -> Canvas {
        let drawn = || self.cells().filter(|&(_, glyph)| glyph != EMPTY).map(|(at, _)| at);
        let span = |part: fn(Pos) -> i16| {
            let (first, last) = (drawn().map(part).min(), drawn().map(part).max());
            first.unwrap_or(0) as usize..=last.unwrap_or(0) as usize
        };
        let columns = span(|at| at.x);
        Canvas(self.0[span(|at| at.y)].iter().map(|row| row[columns.clone()].to_vec()).collect())
    }

    fn centred_in(&self, size: Pos) -> Option<Canvas> {
        let (drawn, mut canvas) = (self.cropped(), Canvas::empty(size));
        let spare = |room: i16, taken: i16| Some(usize::try_from(room - taken).ok()? / 2);
        let (left, top) = (spare(size.x, drawn.size().x)?, spare(size.y, drawn.size().y)?);
        for (at, glyph) in drawn.cells() {
            canvas.0[top + at.y as usize][left + at.x as usize] = glyph;
        }
        Some(canvas)
    }

    pub(crate) fn larger(&self) -> Result<Canvas, Invalid> {
        let size = SIZES.into_iter().find(|size| size.x > self.size().x);
        size.and_then(|size| self.centred_in(size)).ok_or(Invalid::new("no map can be larger"))
    }

    pub(crate) fn smaller(&self) -> Result<Canvas, Invalid> {
        let size = SIZES.into_iter().rfind(|size| size.x < self.size().x);
        let size = size.ok_or(Invalid::new("this is the smallest size"))?;
        self.centred_in(size).ok_or(Invalid::new("the streets would not fit a smaller map"))
    }

    /// The level that it shows, once it has a passenger.
    pub(crate) fn level(&self) -> Option<Level> {
        Vec::from(self.cropped()).join("\n").parse().ok()
    }

    /// The passengers to whom no street leads.
    pub(crate) fn cut_off(&self) -> Vec<Pos> {
        let (mut unseen, mut next) = (self.clone(), vec![self.cab().0]);
        while let Some(at) = next.pop() {
            if unseen.get(at).is_some_and(|glyph| glyph != EMPTY) {
                unseen.0[at.y as usize][at.x as usize] = EMPTY;
                next.extend(CABS.map(|(_, heading)| at.step(heading)));
            }
        }
        unseen.cells().filter(|&(_, glyph)| glyph == PASSENGER).map(|(at, _)| at).collect()
    }
}

impl From<Canvas> for Vec<String> {
    fn from(canvas: Canvas) -> Vec<String> {
        canvas.0.into_iter().map(String::from_iter).collect()
    }
}

impl TryFrom<Vec<String>> for Canvas {
    type Error = Invalid;

    fn try_from(rows: Vec<String>) -> Result<Canvas, Invalid> {
        let canvas = Canvas(rows.iter().map(|row| row.chars().collect()).collect());
        let has_size = |size: &Pos| {
            rows.len() == size.y as usize && canvas.0.iter().all(|it| it.len() == size.x as usize)
        };
        Invalid::unless(SIZES.iter().any(has_size), "a map has a size that no draft has")?;
        let others = canvas.cells().filter(|(_, glyph)| ![EMPTY, ROAD, PASSENGER].contains(glyph));
        Invalid::unless(others.eq([canvas.cab()]), "a map must have one cab")?;
        Ok(canvas)
    }
}
