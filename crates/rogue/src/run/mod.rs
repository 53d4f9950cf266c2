//! A whole game in a line of text, short enough for a link.

mod fatal_turn;
mod packing;

use std::fmt::{self, Display};
use std::str::FromStr;

use quadrille_core::text::check_size;
use quadrille_core::{ErrorKind, Game, Invalid, Rng, Seat};

pub use self::fatal_turn::FatalTurn;
use crate::setup::Origin;
use crate::{Action, Rogue, Rules, Setup};

/// The version of the text. It also stands for revision 1 of the rules.
const VERSION: u8 = b'1';
const CHECK_DIGITS: usize = 8;
/// How many places that look like the end of the text are tried.
const MOST_ENDS: usize = 16;

/// A setup and the actions played from it, which the rules allow.
///
/// Its text is `run1-RULES-START-ACTIONS-CHECK`: `a` or `c`; a seed in hex, or a save string with
/// dots for colons; the packed actions; and a checksum. It holds no result, which only playing the
/// actions gives. Parsing finds it in a link or a message, even one whose lines were broken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    setup: Setup,
    actions: Vec<Action>,
}

impl Run {
    /// The most turns in a run.
    pub const MOST_TURNS: usize = 100_000;
    /// The most bytes that are searched for a run.
    pub const LIMIT: usize = 256 << 10;

    /// Checks that the actions, given as text, can be played.
    pub fn new<'a>(setup: &Setup, actions: impl Iterator<Item = &'a str>) -> Result<Run, Invalid> {
        let actions =
            actions.take(Run::MOST_TURNS + 1).map(str::parse).collect::<Result<_, _>>()?;
        Run::checked(setup.clone(), actions)
    }

    fn checked(setup: Setup, actions: Vec<Action>) -> Result<Run, Invalid> {
        if actions.len() > Run::MOST_TURNS {
            return Err(too_long());
        }
        let run = Run { setup, actions };
        let mut game = run.game_after(0);
        for (action, turn) in run.actions.iter().zip(1..) {
            game.apply(Seat::ONE.into(), action).map_err(|refusal| {
                let cause = format!("the run was never played: at turn {turn}, {refusal}");
                Invalid::of(ErrorKind::Damaged, cause)
            })?;
        }
        Ok(run)
    }

    /// Whether `text` holds what begins like a run, of any version.
    pub fn is_in(text: &str) -> bool {
        start_in(text).is_some()
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The game after this many turns, or after all of them if there are fewer.
    pub fn game_after(&self, turns: usize) -> Rogue {
        let mut game = Rogue::opened(&self.setup);
        self.actions.iter().take(turns).for_each(|&action| game.play_turn(action));
        game
    }
}

fn too_long() -> Invalid {
    Invalid::of(ErrorKind::TooLarge, "the run has more than 100,000 turns")
}

fn check(text: &str) -> String {
    format!("{:08x}", Rng::derive(text, &[]).word())
}

fn start_in(text: &str) -> Option<usize> {
    let is_start =
        |it: &[u8]| matches!(it, [b'r', b'u', b'n', b'1'..=b'9', b'-', b'a' | b'c', b'-']);
    text.as_bytes().windows(7).position(is_start)
}

/// The run at the start of `text`, up to its checksum, which must be right.
fn verified(text: &str) -> Result<&str, Invalid> {
    let is_check = |it: &&str| it.bytes().all(|byte| byte.is_ascii_hexdigit());
    // The first two dashes come before the seed, which may look like a checksum.
    let dashes = text.match_indices('-').skip(2).map(|(at, _)| at);
    let split = |at| Some((&text[..at], text.get(at + 1..=at + CHECK_DIGITS).filter(is_check)?));
    let mut cause = "the run is cut short: ask for the whole of it, or for it as a file";
    for (body, written) in dashes.filter_map(split).take(MOST_ENDS) {
        if check(body) == written {
            return Ok(body);
        }
        cause = "the run has been changed since it was made: ask for it again";
    }
    Err(Invalid::of(ErrorKind::Damaged, cause))
}

impl Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = match self.setup.origin {
            Origin::Seed(seed) => format!("{seed:x}"),
            Origin::Code(code) => code.to_string().replace(':', "."),
        };
        let (version, rules) = (char::from(VERSION), &self.setup.rules.name()[..1]);
        let body = format!("run{version}-{rules}-{start}-{}", packing::pack(&self.actions));
        write!(f, "{body}-{}", check(&body))
    }
}

impl FromStr for Run {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Run, Invalid> {
        check_size(text.len(), Run::LIMIT)?;
        let start = start_in(text).ok_or_else(|| {
            Invalid::of(ErrorKind::WrongFormat, "it holds no run of Rogue, which begins `run1-`")
        })?;
        if text.as_bytes()[start + 3] != VERSION {
            return Err(Invalid::of(ErrorKind::Newer, "the run was made by a newer Quadrille"));
        }
        // Mail programs break long lines, and quote them with `>`.
        let digits = text[start..].bytes().filter(|byte| packing::DIGITS.contains(byte));
        let text: String = digits.map(char::from).collect();
        let damaged = || Invalid::of(ErrorKind::Damaged, "the run does not say where it starts");
        let (head, rest) = verified(&text)?.split_at(7);
        let (start, packed) = rest.split_once('-').ok_or_else(damaged)?;
        let rules = if head.ends_with("a-") { Rules::Amulet } else { Rules::Classic };
        let setup = match u32::from_str_radix(start, 16) {
            Ok(seed) => Setup { rules, origin: Origin::Seed(seed) },
            Err(_) => Setup::loading(rules, start.replace('.', ":").parse()?)?,
        };
        Run::checked(setup, packing::unpack(packed, Run::MOST_TURNS).ok_or_else(too_long)?)
    }
}
