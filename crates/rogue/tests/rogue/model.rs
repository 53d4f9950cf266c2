//! The rules written out a second time, cell by cell and with no shortcuts, as a check on the bit
//! tricks and partial redrawing of the real ones.

use std::collections::BTreeSet;

use quadrille_core::{Game, Rng};

use crate::support::{Erratic, Save, act};

struct Glibc(Vec<u32>);

impl Glibc {
    fn new(seed: u32) -> Glibc {
        let mut words = vec![seed.max(1)];
        for index in 0..30 {
            let previous = i64::from(words[index].cast_signed());
            words.push((previous * 16807).rem_euclid(0x7fff_ffff) as u32);
        }
        words.extend_from_within(..3);
        let mut rand = Glibc(words);
        (34..344).for_each(|_| _ = rand.draw());
        rand
    }

    fn draw(&mut self) -> usize {
        let count = self.0.len();
        self.0.push(self.0[count - 31].wrapping_add(self.0[count - 3]));
        self.0[count] as usize / 2
    }
}

struct Model {
    save: Save,
    player: usize,
    rand: Glibc,
    cave: Vec<u8>,
    picture: Vec<u8>,
    down: Option<usize>,
    up: Option<usize>,
    amulet: Option<usize>,
    monsters: [usize; 619],
    coins: [Option<usize>; 619],
    builds: u32,
    clock: u32,
    /// Whether a ghost has ever been drawn.
    ghost_shown: bool,
}

fn around(cell: usize) -> [usize; 4] {
    [cell - 80, cell - 1, cell + 80, cell + 1]
}

impl Model {
    fn load(save: Save) -> Model {
        let mut model = Model {
            save,
            player: save.at.0 * 80 + save.at.1,
            rand: Glibc::new(0),
            cave: vec![b' '; 1920],
            picture: vec![b' '; 1920],
            down: None,
            up: None,
            amulet: None,
            monsters: [0; 619],
            coins: [None; 619],
            builds: 1,
            clock: 0,
            ghost_shown: false,
        };
        model.build();
        model.finish_turn(false);
        model
    }

    fn is_classic(&self) -> bool {
        self.save.carrying.is_none()
    }

    fn is_carrying(&self) -> bool {
        self.save.carrying == Some(true)
    }

    fn slots(&self) -> std::ops::Range<usize> {
        let floor = self.save.floor as usize;
        6 * floor..6 * floor + if floor < 100 { 6 + floor / 5 } else { 0 }
    }

    fn pick(&mut self) -> usize {
        let mut cells = std::iter::repeat_with(|| self.rand.draw() % 1920);
        cells.find(|&cell| self.cave[cell] == b'.').unwrap()
    }

    fn dig(&mut self) {
        let rim = |cell: usize| matches!(cell % 80, 0 | 79) || cell / 80 == 23;
        let terrain = |wall| if wall { b'#' } else { b'.' };
        for cell in 80..1920 {
            let corridor = matches!(cell / 80, 11 | 12) && !rim(cell);
            self.cave[cell] = terrain(!corridor && (self.rand.draw() % 100 < 45 || rim(cell)));
        }
        for cell in (80..1920).chain(80..1920) {
            let walls = || {
                let block = [cell - 80, cell, cell + 80].into_iter().flat_map(|at| at - 1..=at + 1);
                block.filter(|&at| self.cave[at] == b'#').count()
            };
            self.cave[cell] = terrain(rim(cell) || cell < 160 || walls() >= 5);
        }
    }

    fn build(&mut self) {
        let Save { seed, floor, .. } = self.save;
        self.builds += 1;
        self.rand = Glibc::new(seed);
        self.dig();
        self.down = Some(self.pick()).filter(|_| floor < if self.is_classic() { 100 } else { 99 });
        self.up = Some(self.pick()).filter(|_| floor > 0);
        self.amulet = (self.save.carrying == Some(false) && floor >= 26).then(|| self.hide());
        self.rand = Glibc::new(seed.wrapping_mul(self.builds));
        for slot in self.slots() {
            if slot < 600 || self.monsters[slot] != 0 {
                self.monsters[slot] = self.pick();
            }
            self.coins[slot] = (slot < 600).then(|| self.pick());
        }
    }

    /// The ends of all walks of a step or more from `start` that keep off `avoided`.
    fn walks(&self, start: usize, avoided: Option<usize>) -> BTreeSet<usize> {
        let (mut reached, mut pending) = ([false; 1920], around(start).to_vec());
        while let Some(cell) = pending.pop() {
            if self.cave[cell] == b'.' && Some(cell) != avoided && !reached[cell] {
                reached[cell] = true;
                pending.extend(around(cell));
            }
        }
        (0..1920).filter(|&cell| reached[cell]).collect()
    }

    fn hide(&self) -> usize {
        let free =
            |&cell: &usize| self.cave[cell] == b'.' && ![self.up, self.down].contains(&Some(cell));
        let mut places: Vec<usize> =
            self.walks(self.up.unwrap(), self.down).into_iter().filter(free).collect();
        if places.is_empty() {
            places = (0..1920).filter(free).collect();
        }
        places[Glibc::new(self.save.seed).draw() % places.len()]
    }

    fn sealed_from(&self) -> Option<usize> {
        let goal = if self.save.carrying? { self.up } else { self.amulet.or(self.down) };
        goal.filter(|goal| !self.walks(self.player, None).contains(goal))
    }

    fn play(&mut self, key: char) {
        let mut moved = false;
        if key == 't' {
            let affordable = self.save.score >= 3;
            if let Some(cell) = self.sealed_from().or_else(|| affordable.then(|| self.pick())) {
                (self.player, moved) = (cell, true);
                self.save.score = self.save.score.saturating_sub(3);
            }
        }
        self.clock += 1;
        self.save.hp += u32::from(self.clock.is_multiple_of(11) && self.save.hp < 10);
        if let Some(next) = "wasd".find(key).map(|way| around(self.player)[way])
            && !b"#^".contains(&self.picture[next])
        {
            (self.player, moved) = (next, true);
        }
        self.finish_turn(moved);
    }

    fn use_stairs(&mut self) {
        let (down, up) = (self.down == Some(self.player), self.up == Some(self.player));
        let flights = match self.save.carrying {
            Some(true) if up => -1,
            _ if down => 1,
            None if up => -1,
            _ => return,
        };
        self.save.floor = self.save.floor.wrapping_add_signed(flights);
        self.save.seed = self.save.seed.wrapping_add_signed(flights);
        self.build();
        self.player = if flights > 0 { self.up } else { self.down }.unwrap();
    }

    fn finish_turn(&mut self, moved: bool) {
        if moved || self.is_classic() {
            self.use_stairs();
        }
        if self.amulet == Some(self.player) {
            (self.amulet, self.save.carrying) = (None, Some(true));
        }
        if !(self.is_carrying() && self.save.floor == 0) {
            self.slots().for_each(|slot| self.play_slot(slot));
        }
        self.draw();
    }

    fn play_slot(&mut self, slot: usize) {
        if self.coins[slot] == Some(self.player) {
            self.coins[slot] = None;
            self.save.score += 1;
            self.picture[self.player] = b'@';
        }
        let (cell, player) = (self.monsters[slot], self.player);
        let (row, column) = (cell / 80, cell % 80);
        let (rows, columns) = (row.abs_diff(player / 80), column.abs_diff(player % 80));
        let whim = self.rand.draw() % 4;
        let (way, vetoed) = match () {
            () if rows > 10 || columns > 10 => (whim, false),
            () if columns <= rows && player / 80 <= row => (0, row + 1 == self.monsters[0] / 80),
            () if columns <= rows => (2, row + 2 == self.monsters[1] / 80),
            () if player % 80 < column => (1, column + 1 == self.monsters[0] % 80),
            () => (3, column + 2 == self.monsters[1] % 80),
        };
        if self.clock % 2 == 1 && !(vetoed && self.save.floor == 0) && self.can_step(cell, way) {
            self.monsters[slot] = cell.wrapping_add_signed([-80, -1, 80, 1][way]);
        }
        if rows + columns == 1 {
            self.save.hp = self.save.hp.saturating_sub(1 + self.rand.draw() as u32 % 2);
        }
    }

    fn can_step(&self, cell: usize, way: usize) -> bool {
        match (way, cell) {
            (0, 0..=80) | (1, 0) => false,
            (1, 80) | (3, 79) => true,
            _ => !b"#^@><".contains(&self.picture[cell.wrapping_add_signed([-80, -1, 80, 1][way])]),
        }
    }

    fn draw(&mut self) {
        let mut picture = self.cave.clone();
        let mut put = |cell: Option<usize>, glyph| {
            cell.into_iter().filter(|&cell| cell >= 80).for_each(|cell| picture[cell] = glyph);
        };
        put(self.amulet, b',');
        for slot in self.slots() {
            put(self.coins[slot], if self.coins[slot] == self.amulet { b',' } else { b'$' });
            put(Some(self.monsters[slot]), b'^');
        }
        put(self.up, b'<');
        put(
            self.down,
            if self.up == self.down && self.save.carrying != Some(false) { b'<' } else { b'>' },
        );
        put(Some(self.player), b'@');
        self.ghost_shown |= picture[80] == b'^';
        self.picture = picture;
    }
}

/// Plays both side by side, with `keys` first, and returns the model as it ends up.
fn compare(save: Save, keys: &str, turns: usize) -> Model {
    let (mut game, mut model) = (save.load(), Model::load(save));
    let (mut player, mut rng) = (Erratic::default(), Rng::new(save.seed.into()));
    let mut keys = keys.chars().filter_map(quadrille_rogue::Action::from_key);
    for turn in 0..turns {
        let (view, Save { floor, hp, score, .. }) = (game.overview(), model.save);
        assert!(view.rows().as_flattened() == model.picture, "{save:?}, turn {turn}:\n{view:?}");
        assert_eq!((view.floor(), view.hp(), view.score()), (floor, hp, score), "{save:?}");
        if view.ending().is_some() {
            break;
        }
        assert_eq!(view.sealed(), model.sealed_from().is_some(), "{save:?}, turn {turn}");
        let action = keys.next().unwrap_or_else(|| player.choose(&game, &mut rng));
        act(&mut game, action);
        model.play(action.key());
    }
    model
}

#[test]
fn play_agrees_with_the_model() {
    let (mut rng, mut flights) = (Rng::new(1), 0);
    for floor in [0, 1, 2, 24, 25, 26, 27, 60, 95, 96, 97, 98, 99] {
        for carrying in [None, Some(false), Some(floor > 0)] {
            let at = (2 + rng.below(21) as usize, 1 + rng.below(78) as usize);
            let hp = [10, 0xfff][rng.below(2) as usize];
            let save = Save { seed: rng.word(), floor, hp, at, score: 20, carrying };
            flights += compare(save, "", 500).builds - 2;
        }
    }
    assert!(flights > 100, "only {flights} flights of stairs were taken");
}

#[test]
fn caves_and_amulets_agree_with_the_model() {
    let edges = [0, 0x7fff_ffff, 0x8000_0000, 0x8000_0001, u32::MAX];
    for seed in (1..1500).chain(edges) {
        compare(Save::amulet(seed, 26 + seed % 74, false), "", 1);
    }
}

#[test]
fn ghosts_walk_round_the_edge_as_in_the_model() {
    // Walled in, the player outlasts the ghosts' long wander along the HUD.
    let save = Save { hp: 0xffff, at: (22, 1), ..Save::classic(1, 99) };
    assert!(compare(save, &".".repeat(12_000), 12_000).ghost_shown);
    assert!(compare(Save { at: (2, 9), ..save }, "", 400).monsters[600..].iter().any(|&at| at > 0));
}
