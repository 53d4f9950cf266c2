//! What a player knows of a floor, pieced together from the screens that they have seen.

mod distances;
mod screen;

pub(crate) use self::distances::Distances;
pub(crate) use self::screen::Screen;
use crate::cell::{Cell, CellArray};
use crate::monster::Bearing;
use crate::{AMULET_FLOOR, glyph};

/// A floor as the player believes it to be. What is unknown or absent is at [`Cell::NOWHERE`].
#[derive(Clone, Debug)]
pub(crate) struct FloorMap {
    /// The floor's number and seed.
    identity: (u32, u32),
    /// A cell hidden by a monster counts as ground until it is seen.
    walls: CellArray<bool>,
    pub(crate) down: Cell,
    pub(crate) up: Cell,
    amulet: Cell,
    pub(crate) coins: Vec<Cell>,
    /// Those on the screen, and those that must be under something else.
    pub(crate) monsters: Vec<Cell>,
    /// The most monsters seen at once.
    census: usize,
    pub(crate) player: Cell,
    hp: u32,
    /// Whether the monsters step in the coming turn. A guess until one has been seen to.
    pub(crate) monsters_due: bool,
    /// Whether stairs work by being stood on, and the up stairs without the Amulet.
    pub(crate) classic: bool,
    carrying: bool,
}

impl FloorMap {
    /// The map of a floor from its first screen. Stairs that do not show are under the player.
    pub(crate) fn new(screen: &Screen, monsters_due: bool) -> FloorMap {
        let hud = screen.hud;
        let mut floor_map = FloorMap {
            identity: (hud.floor, hud.seed),
            walls: CellArray::filled(false),
            down: Cell::NOWHERE,
            up: Cell::NOWHERE,
            amulet: Cell::NOWHERE,
            coins: Vec::new(),
            monsters: Vec::new(),
            census: 0,
            player: hud.player,
            hp: hud.hp,
            monsters_due,
            classic: screen.is_classic(),
            carrying: false,
        };
        floor_map.read(screen);
        floor_map.infer_stairs(screen, |_, _| hud.player);
        floor_map
    }

    pub(crate) fn is_of(&self, screen: &Screen) -> bool {
        self.identity == (screen.hud.floor, screen.hud.seed) && self.classic == screen.is_classic()
    }

    /// Takes in the next screen of the same floor. Returns whether routes need working out again.
    pub(crate) fn update(&mut self, screen: &Screen) -> bool {
        let player = screen.hud.player;
        let stepped = self.monsters_due
            || self.monsters.iter().any(|&monster| screen.at(monster) == glyph::GROUND);
        let hidden = self.hidden_monsters(screen, stepped);
        let jumped = Bearing::new(self.player, player).distance() > 1;
        let landmarks = (self.down, self.up, self.amulet);

        let found_walls = self.read(screen);
        self.monsters.extend(hidden);
        self.monsters_due = !stepped;
        let can_stand = !self.classic;
        self.infer_stairs(
            screen,
            |own, other| if can_stand && own == player { own } else { other },
        );
        found_walls || jumped || landmarks != (self.down, self.up, self.amulet)
    }

    /// The monsters that `screen` must be hiding: those last seen heading under a coin or stairs,
    /// and any that could explain a bite with no monster in view.
    fn hidden_monsters(&self, screen: &Screen, stepped: bool) -> Vec<Cell> {
        let player = screen.hud.player;
        let mut places = self.monsters.clone();
        if stepped {
            for place in &mut places {
                *place = self.predict_step(*place, &self.monsters, self.player, player);
            }
        }
        let beside = player.neighbours();
        if screen.hud.hp < self.hp && !beside.iter().any(|cell| self.monsters.contains(cell)) {
            places.extend(beside);
        }
        let covers = [glyph::COIN, glyph::PLAYER, glyph::DOWN, glyph::UP];
        places.retain(|&place| covers.contains(&screen.at(place)));
        places
    }

    /// Records what the screen shows. Returns whether that includes a wall not seen before.
    fn read(&mut self, screen: &Screen) -> bool {
        let mut found_walls = false;
        self.coins.clear();
        self.monsters.clear();
        for (cell, shown) in screen.cells() {
            if (shown == glyph::GROUND) | (shown == glyph::WALL) & self.walls[cell] {
                continue;
            }
            match shown {
                glyph::WALL => (self.walls[cell], found_walls) = (true, true),
                glyph::COIN => self.coins.push(cell),
                glyph::MONSTER if cell.is_inner() => self.monsters.push(cell),
                glyph::DOWN => self.down = cell,
                glyph::UP => self.up = cell,
                glyph::AMULET => self.amulet = cell,
                _ => self.walls[cell] |= !cell.is_inner(),
            }
        }
        self.census = self.census.max(self.monsters.len());
        (self.player, self.hp) = (screen.hud.player, screen.hud.hp);
        self.carrying = screen.carrying();
        if self.carrying {
            self.amulet = Cell::NOWHERE;
        }
        found_walls
    }

    /// Places stairs that exist but do not show: under the player, or under the other stairs.
    /// `guess` is given where they and the others were thought to be.
    fn infer_stairs(&mut self, screen: &Screen, guess: impl Fn(Cell, Cell) -> Cell) {
        let floor = screen.hud.floor;
        if floor < screen.hud.rules().deepest_floor() && screen.at(self.down) != glyph::DOWN {
            self.down = guess(self.down, self.up);
        }
        if floor > 0 && screen.at(self.up) != glyph::UP {
            self.up = guess(self.up, self.down);
        }
    }

    /// Where the game wants the player to go on this floor.
    pub(crate) fn goal(&self) -> Cell {
        if self.carrying {
            self.up
        } else if !self.classic && self.identity.0 >= AMULET_FLOOR {
            self.amulet
        } else {
            self.down
        }
    }

    /// How many monsters have dropped out of sight, most likely onto the cell of another.
    pub(crate) fn unseen_monsters(&self) -> usize {
        self.census.saturating_sub(self.monsters.len())
    }

    pub(crate) fn is_wall(&self, cell: Cell) -> bool {
        self.walls[cell]
    }

    /// Whether stepping on `cell` changes the floor.
    pub(crate) fn is_exit(&self, cell: Cell) -> bool {
        cell == self.down || cell == self.up && (self.classic || self.carrying)
    }

    /// Whether a turn that takes the player `from` one cell `to` another changes the floor.
    pub(crate) fn changes_floor(&self, from: Cell, to: Cell) -> bool {
        self.is_exit(to) && (to != from || self.classic)
    }

    /// Where `monster`, one of `all`, steps when the player goes `from` one cell `to` another.
    /// One that is too far off to chase is taken to stay.
    pub(crate) fn predict_step(&self, monster: Cell, all: &[Cell], from: Cell, to: Cell) -> Cell {
        let Some(direction) = Bearing::new(monster, to).chase() else { return monster };
        let next = monster.step(direction);
        let stopped =
            self.walls[next] || [from, self.down, self.up].contains(&next) || all.contains(&next);
        if stopped { monster } else { next }
    }
}
