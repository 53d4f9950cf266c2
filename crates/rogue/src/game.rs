//! The state of a game, and its implementation of [`Game`].

use quadrille_core::text::plural;
use quadrille_core::{Actor, Awaiting, Game, Invalid, Options, Outcome, Player, Refusal, Seat};
use serde_json::value::RawValue;

use crate::Autopilot;
use crate::cave::Region;
use crate::cell::Cell;
use crate::level::{Ghosts, Level};
use crate::picture::Picture;
use crate::rand::Rand;
use crate::setup::Origin;
use crate::{Action, Ending, Events, FULL_HP, Rules, Setup, Snapshot, View};

/// A game in the caves. A turn allocates nothing.
///
/// Its one named option is `code`, a [`SaveCode`](crate::SaveCode) to begin from in place of the
/// seed. With a code and no rule set, the code's own rule set is played.
#[derive(Clone, Debug)]
pub struct Rogue {
    pub(crate) rules: Rules,
    pub(crate) level: Level,
    pub(crate) rand: Rand,
    pub(crate) picture: Picture,
    pub(crate) player: Cell,
    pub(crate) hp: u32,
    pub(crate) score: u32,
    pub(crate) carrying: bool,
    /// How many floors have been built. It varies the monsters and coins from visit to visit.
    pub(crate) builds: u32,
    /// How many turns have been played.
    pub(crate) clock: u64,
    /// The ghosts as they were when this floor was built.
    pub(crate) ghosts: Ghosts,
    /// Under the `amulet` rules, the ground from which the goal can be walked to.
    pub(crate) near_goal: Region,
    pub(crate) events: Events,
    pub(crate) ending: Option<Ending>,
}

impl Rogue {
    /// A game on `level` with the numbers of a new one, and nothing drawn.
    pub(crate) fn new(rules: Rules, level: Level, rand: Rand, builds: u32) -> Rogue {
        Rogue {
            rules,
            level,
            rand,
            picture: Picture::blank(),
            player: Cell::NOWHERE,
            hp: FULL_HP,
            score: 0,
            carrying: false,
            builds,
            clock: 0,
            ghosts: Ghosts::default(),
            near_goal: Region::default(),
            events: Events::default(),
            ending: None,
        }
    }

    /// The game as the player first sees it.
    pub(crate) fn opened(setup: &Setup) -> Rogue {
        let mut game = Rogue::before_opening_turn(setup);
        game.play_opening_turn();
        game
    }

    /// The game just before its opening turn.
    fn before_opening_turn(&Setup { rules, origin }: &Setup) -> Rogue {
        let populated = |mut level: Level, builds| {
            let rand = level.populate(builds, &Ghosts::default());
            Rogue::new(rules, level, rand, builds)
        };
        match origin {
            Origin::Seed(seed) => {
                let mut game = populated(Level::dig(rules, 0, seed, false), 1);
                game.player = game.level.ground.pick(&mut game.rand);
                game
            }
            Origin::Code(code) => {
                // The original builds a new game's floor before it reads the string.
                let carrying = code.carrying == Some(true);
                let game = populated(Level::dig(rules, code.floor, code.seed, carrying), 2);
                Rogue { player: code.player, hp: code.hp, score: code.score, carrying, ..game }
            }
        }
    }

    /// Where the `amulet` rules want the player to go next on this floor.
    pub(crate) fn goal(&self) -> Cell {
        match self.level.amulet {
            _ if self.carrying => self.level.up,
            Cell::NOWHERE => self.level.down,
            amulet => amulet,
        }
    }

    /// Works out where the goal can be reached from. Needed whenever the goal changes.
    pub(crate) fn update_goal_region(&mut self) {
        if self.rules == Rules::Amulet {
            self.near_goal = self.level.ground.reached_from(self.goal());
        }
    }

    /// Whether rock cuts the player off from the goal, so that under `amulet` a teleport lands on it.
    pub(crate) fn is_sealed(&self) -> bool {
        self.rules == Rules::Amulet
            && self.ending.is_none()
            && !self.player.neighbours().into_iter().any(|cell| self.near_goal.contains(cell))
    }

    fn allows(&self, action: Action) -> bool {
        action != Action::Quit || self.rules == Rules::Classic
    }
}

impl Game for Rogue {
    const NAME: &'static str = "rogue";
    const RULES: &'static [&'static str] = &[Rules::Amulet.name(), Rules::Classic.name()];

    type Setup = Setup;
    type Action = Action;
    type View<'a> = View<'a>;
    type Snapshot = Snapshot;

    fn setup(options: &Options) -> Result<Setup, Invalid> {
        Setup::new(options)
    }

    fn rules(setup: &Setup) -> &'static str {
        setup.rules.name()
    }

    fn seed(setup: &Setup) -> u64 {
        setup.seed().into()
    }

    fn start(setup: &Setup, revision: u32) -> Result<Rogue, Invalid> {
        Rogue::check_revision(revision)?;
        Ok(Rogue::opened(setup))
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::of(self)
    }

    fn restore(setup: &Setup, revision: u32, snapshot: Snapshot) -> Result<Rogue, Invalid> {
        Rogue::check_revision(revision)?;
        snapshot.into_game(setup.rules)
    }

    #[inline]
    fn awaiting(&self) -> Awaiting {
        if self.ending.is_none() { Awaiting::Seat(Seat::ONE) } else { Awaiting::Nobody }
    }

    fn legal_actions(&self, seat: Seat) -> Vec<Action> {
        let awaited = self.awaiting().includes(seat);
        Action::ALL.into_iter().filter(|&action| awaited && self.allows(action)).collect()
    }

    #[inline]
    fn apply(&mut self, actor: Actor, &action: &Action) -> Result<(), Refusal> {
        self.awaiting().admit(actor)?;
        if !self.allows(action) {
            return Err(Refusal::new("under the amulet rules, quitting is not a turn"));
        }
        self.play_turn(action);
        Ok(())
    }

    #[inline]
    fn view(&self, _seat: Seat) -> View<'_> {
        View::of(self)
    }

    fn outcome(&self) -> Option<Outcome> {
        let winner = (self.ending? == Ending::Win).then_some(Seat::ONE);
        Some(Outcome::new(winner, View::of(self).closing_line()?))
    }

    fn summary(&self) -> String {
        let (floor, coins) = (self.level.floor, plural(self.score, "coin"));
        let amulet = if self.carrying { ", with the Amulet" } else { "" };
        match self.ending {
            None => format!("floor {floor}, {coins}{amulet}"),
            Some(Ending::Lose) => format!("died on floor {floor}, {coins}{amulet}"),
            Some(Ending::Win) => format!("won, {coins}{amulet}"),
            Some(Ending::Quit) => format!("quit on floor {floor}, {coins}"),
        }
    }

    fn computer_levels() -> Vec<&'static str> {
        vec![Autopilot::NAME]
    }

    fn computer_player(level: &str, _memory: Option<&RawValue>) -> Option<Box<dyn Player<Rogue>>> {
        (level == Autopilot::NAME).then(|| Box::new(Autopilot::default()) as _)
    }
}
