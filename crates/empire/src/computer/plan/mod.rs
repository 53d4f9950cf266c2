//! The plan for a go: a mission for every piece, shared out centrally.

mod auction;
mod convoys;
mod demand;
mod expansion_demand;
mod patrols;
mod production;
mod scout_values;
mod sea_demand;
mod tasks;
mod transports;

pub(super) use scout_values::ScoutValues;

use quadrille_core::Pos;

use super::board::Board;
use super::memory::{Era, Memory, Missions};
use crate::{Kind, Squares, Terrain};
use auction::Auction;

/// What the parts of a plan share.
struct Plan<'a> {
    board: &'a Board<'a>,
    /// The missions as they were. Keeping to one is worth a little extra.
    before: &'a Missions,
    missions: Missions,
    land: &'a Squares,
    sea: &'a Squares,
    /// The land that touches the sea.
    coast: Squares,
    /// The sea that touches land or a city.
    shore: Squares,
    /// The squares that ships' routes may cross: known sea, and unseen squares near it.
    navigable: Squares,
    /// The squares that armies' routes may cross.
    walkable: Squares,
    /// The known cities that are not the player's.
    foreign: Vec<Pos>,
}

/// Replaces every mission.
pub(super) fn revise(board: &Board<'_>, memory: &mut Memory) {
    let mut plan = Plan::new(board, &memory.missions);
    let mut auction = Auction::new(&plan, tasks::list(&plan));
    auction.settle(&mut plan);
    transports::dispatch(&mut plan, &mut auction);
    auction.assign_spare_armies(&mut plan);
    if board.settings.combines_arms {
        convoys::cover(&mut plan);
    }
    patrols::dispatch(&mut plan);
    production::decide(&mut plan, &auction);
    (memory.era, memory.missions) = (plan.era(), plan.missions);
}

impl<'a> Plan<'a> {
    fn new(board: &'a Board<'a>, before: &'a Missions) -> Plan<'a> {
        let (seen, land, sea) = (board.view.seen(), board.land(), board.sea());
        let foreign = board.view.foreign_cities().collect();
        let (walkable, coast) = (board.open(Kind::Army), sea.grown(board.map) & land);
        let shore = (seen.clone() - sea).grown(board.map) & sea;
        let (missions, navigable) =
            (Missions::default(), board.around(seen.clone(), 3) & &board.open(Kind::Transport));
        Plan { board, before, missions, land, sea, coast, shore, navigable, walkable, foreign }
    }

    fn city_count(&self) -> i32 {
        self.board.view.cities().len() as i32
    }

    fn count(&self, kind: Kind) -> i32 {
        self.board.units(kind).count() as i32
    }

    fn enemy_cities(&self) -> impl Iterator<Item = Pos> {
        self.foreign.iter().copied().filter(|&at| self.board.terrain(at) == Terrain::EnemyCity)
    }

    /// How much of the map is unseen, as a percentage.
    fn unknown(&self) -> i32 {
        100 - (self.board.view.seen().len() * 100 / self.board.map.area()) as i32
    }

    fn era(&self) -> Era {
        let board = self.board;
        match self.enemy_cities().next() {
            Some(_) => Era::War,
            None if board.era == Era::Peace && board.enemies.is_empty() => Era::Peace,
            None if self.unknown() < 35 && self.foreign.len() < board.view.cities().len() / 2 => {
                Era::Hunt
            }
            None => Era::War,
        }
    }
}
