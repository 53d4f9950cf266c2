//! The value of scouting each square.

use quadrille_core::Pos;

use crate::computer::board::Board;
use crate::computer::memory::Era;
use crate::{Squares, Terrain};

/// The odds in hundredths that an unseen square is land, at 1, 2, 3 and more squares from known
/// land; and the percentage of them that is left at those distances from known sea.
const ODDS_BY_LAND: [i32; 4] = [700, 250, 110, 67];
const ODDS_BY_SEA: [i32; 4] = [12, 30, 80, 100];

pub(in crate::computer) struct ScoutValues {
    /// The squares near known land, which are likely to be land too.
    inshore: Squares,
    /// The squares beside known sea, which are likely to be sea too.
    offshore: Squares,
    /// The squares that can hold no city, while cities are all that it looks for.
    no_city_squares: Squares,
    /// The squares within 1, 2 and 3 of known land, and of known sea, for a level that uses them.
    rings: Option<[[Squares; 3]; 2]>,
}

impl ScoutValues {
    pub(in crate::computer) fn new(board: &Board<'_>) -> ScoutValues {
        let rings = |known: &Squares| [1, 2, 3].map(|radius| known.around(board.map, radius));
        let estimates = board.settings.searches_paths && board.era != Era::Hunt;
        ScoutValues {
            rings: estimates.then(|| [rings(board.land()), rings(board.sea())]),
            inshore: board.land().around(board.map, 2),
            offshore: board.sea().grown(board.map),
            no_city_squares: if board.era == Era::Peace || estimates {
                board.no_city_squares()
            } else {
                Squares::default()
            },
        }
    }

    /// The chance in percent that an unseen square is land.
    pub(in crate::computer) fn chance_of_land(&self, at: Pos) -> i32 {
        let ring = |rings: &[Squares; 3]| rings.iter().position(|it| it.contains(at)).unwrap_or(3);
        let [land, sea] = self.rings.as_ref().map_or([3; 2], |rings| rings.each_ref().map(ring));
        let odds = ODDS_BY_LAND[land] * ODDS_BY_SEA[sea] / 100;
        100 * odds / (100 + odds)
    }

    /// An unseen square may hold a city. Any other grows more likely to hold an enemy for as long
    /// as nobody looks.
    #[inline]
    pub(in crate::computer) fn interest(&self, board: &Board<'_>, at: Pos) -> i32 {
        let square = board.view.square(at);
        let age = |most: u32| board.view.turn().saturating_sub(square.turn()).min(most) as i32;
        match (square.terrain, board.era) {
            (Terrain::Unseen, _) if self.rings.is_some() => {
                let share = if self.no_city_squares.contains(at) { 20 } else { 85 };
                10 + self.chance_of_land(at) * share / 100
            }
            (Terrain::Unseen, _) if self.no_city_squares.contains(at) => 24,
            (Terrain::Unseen, _) if self.inshore.contains(at) => 49,
            (Terrain::Unseen, Era::Hunt) => 40,
            (Terrain::Unseen, _) if self.offshore.contains(at) => 13,
            (Terrain::Unseen, _) => 35,
            (Terrain::NeutralCity, Era::War | Era::Hunt) => age(40),
            (_, Era::Peace) => age(32) / 16,
            (Terrain::Sea, Era::War) => age(16) * board.settings.weights.sea_watch / 16,
            (_, Era::War) => age(16) * board.settings.weights.land_watch / 16,
            (_, Era::Hunt) => age(80) / 2,
        }
    }
}
