//! Choosing one step, by searching the coming turns with the monsters' chase played out.
//!
//! A chasing monster's step is not random, and it bites from where it stood before its step, so
//! the search knows which walks are safe.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Action;
use crate::cell::{Cell, CellArray};
use crate::floor_map::{Distances, FloorMap};
use crate::monster::Bearing;

/// How many turns ahead the search looks: at most 32, the bits in an entry of `visited`.
const HORIZON: u32 = 28;
/// How many monsters it follows, nearest first.
const TRACKED_MONSTERS: usize = 12;
/// Staying put comes first, so that it wins a tie.
const CHOICES: [Action; 5] = [Action::Wait, Action::Up, Action::Left, Action::Down, Action::Right];

/// Somewhere to walk to.
#[derive(Clone, Debug)]
pub(super) struct Route {
    pub(super) target: Cell,
    pub(super) distances: Distances,
}

/// How many steps are worth walking to avoid a bite.
#[derive(Clone, Copy)]
pub(super) enum Caution {
    /// Chasing monsters pile onto one cell, so that a single `^` can kill in a turn.
    Wary = 100,
    /// A bite is better than standing still, and the first action is never to wait.
    Bold = 6,
}

/// The start of the best walk found.
pub(super) struct BestStep {
    pub(super) action: Action,
    /// Whether even this action ends beside a monster.
    pub(super) bitten_now: bool,
    /// Whether the whole walk is free of bites.
    pub(super) safe: bool,
}

/// A position some turns ahead.
#[derive(Clone, Copy)]
struct Node {
    player: Cell,
    turns: u32,
    bites: u32,
    /// The first action on the way here, and the bites that it cost.
    first: (Action, u32),
    /// Where the player came from, and the entry of `Search::packs` for the monsters then.
    before: (Cell, usize),
}

type MonsterCells = [Cell; TRACKED_MONSTERS];

struct Search<'a> {
    floor_map: &'a FloorMap,
    route: Option<&'a Route>,
    caution: Caution,
    nodes: Vec<Node>,
    monster_cells: Vec<MonsterCells>,
    /// Entries of `nodes`: the cheapest first, then the furthest ahead.
    frontier: BinaryHeap<(Reverse<u32>, u32, Reverse<usize>)>,
    /// A bit for each turn at which a cell has been tried.
    visited: CellArray<u32>,
}

/// The best next step along `route`, or with none, the best way to stay unhurt on this floor.
pub(super) fn best_step(floor_map: &FloorMap, route: Option<&Route>, caution: Caution) -> BestStep {
    let mut search = Search {
        floor_map,
        route,
        caution,
        nodes: Vec::new(),
        monster_cells: Vec::new(),
        frontier: BinaryHeap::new(),
        visited: CellArray::filled(0),
    };
    let player = floor_map.player;
    let root = Node { player, turns: 0, bites: 0, first: (Action::Wait, 0), before: (player, 0) };
    search.expand(&root, nearest_monsters(floor_map));
    let Node { first: (action, bites_now), bites, .. } = search.run().unwrap_or(root);
    BestStep { action, bitten_now: bites_now > 0, safe: bites == 0 }
}

fn nearest_monsters(floor_map: &FloorMap) -> MonsterCells {
    let mut monsters = floor_map.monsters.clone();
    monsters.sort_by_key(|&monster| Bearing::new(monster, floor_map.player).distance());
    std::array::from_fn(|index| monsters.get(index).copied().unwrap_or(Cell::NOWHERE))
}

impl Search<'_> {
    /// The cheapest node that is at the target or the horizon.
    fn run(&mut self) -> Option<Node> {
        while let Some((_, _, Reverse(index))) = self.frontier.pop() {
            let node = self.nodes[index];
            if node.turns == HORIZON || self.has_arrived(node.player, node.before.0) {
                return Some(node);
            }
            let (tried, turn) = (&mut self.visited[node.player], 1 << node.turns);
            if *tried & turn == 0 {
                *tried |= turn;
                self.expand(&node, self.monsters_at(&node));
            }
        }
        None
    }

    /// Whether a turn that takes the player `to` a cell `from` another makes use of that cell.
    fn acts_on(&self, to: Cell, from: Cell) -> bool {
        to != from || self.floor_map.classic
    }

    fn has_arrived(&self, to: Cell, from: Cell) -> bool {
        self.route.is_some_and(|route| route.target == to) && self.acts_on(to, from)
    }

    fn monsters_at(&self, node: &Node) -> MonsterCells {
        let (from, pack) = (node.before.0, &self.monster_cells[node.before.1]);
        if (node.turns % 2 == 1) != self.floor_map.monsters_due {
            return *pack;
        }
        pack.map(|monster| match monster {
            Cell::NOWHERE => monster,
            _ => self.floor_map.predict_step(monster, pack, from, node.player),
        })
    }

    fn expand(&mut self, node: &Node, pack: MonsterCells) {
        let before = (node.player, self.monster_cells.len());
        self.monster_cells.push(pack);
        let impatient = node.turns == 0 && matches!(self.caution, Caution::Bold);
        for &action in &CHOICES[usize::from(impatient)..] {
            let player = node.player.after(action);
            let Some(bitten) = self.bites_on(player, node.player, &pack) else { continue };
            let (turns, bites) = (node.turns + 1, node.bites + bitten);
            let first = if turns == 1 { (action, bitten) } else { node.first };
            let walk = self.route.map_or(0, |route| turns + route.distances.to(player));
            let cost = walk + bites * self.caution as u32;
            self.frontier.push((Reverse(cost), turns, Reverse(self.nodes.len())));
            self.nodes.push(Node { player, turns, bites, first, before });
        }
    }

    /// How many bites going `to` a cell costs, unless that is impossible or takes the wrong stairs.
    fn bites_on(&self, to: Cell, from: Cell, pack: &MonsterCells) -> Option<u32> {
        if self.floor_map.changes_floor(from, to) {
            return self.has_arrived(to, from).then_some(0);
        }
        if to != from && (self.floor_map.is_wall(to) || pack.contains(&to)) {
            return None;
        }
        let beside = to.neighbours();
        Some(pack.iter().map(|monster| u32::from(beside.contains(monster))).sum())
    }
}
