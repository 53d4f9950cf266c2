//! The IOCCC 2025 cave crawler, turn for turn, with an Amulet of Yendor and an autopilot.
//!
//! [`Rogue`] is the [`Game`](quadrille_core::Game). It has two [`Rules`]: `classic` plays exactly
//! as the contest entry "jhshrvdp" does, and `amulet` is a round trip to floor 26. A game begins
//! from a seed, or from a [`SaveCode`] in the option `code`.
//!
//! ```
//! use quadrille_core::{Game, Options, Player, Seat};
//! use quadrille_rogue::{Action, Autopilot, Rogue};
//!
//! let setup = Rogue::setup(&Options::new(0x69879ddb).with_rules("classic"))?;
//! let mut game = Rogue::start(&setup, Rogue::REVISION)?;
//! assert_eq!(game.view(Seat::ONE).save_string(), ":69879ddb:00:0a:10:43:00:");
//!
//! // A coin lies just east of the player.
//! game.apply(Seat::ONE.into(), &Action::Right)?;
//! assert_eq!(game.view(Seat::ONE).events().coins, 1);
//!
//! let mut autopilot = Autopilot::default();
//! while game.view(Seat::ONE).floor() == 0 {
//!     let action = autopilot.choose(&game.view(Seat::ONE));
//!     game.apply(Seat::ONE.into(), &action)?;
//! }
//! assert!(game.view(Seat::ONE).hud().contains("|floor:1|"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod autopilot;
mod cave;
mod cell;
mod code;
mod events;
mod floor_map;
mod game;
pub mod glyph;
mod level;
mod monster;
mod picture;
mod rand;
#[allow(missing_docs)]
mod run;
mod setup;
mod snapshot;
mod tactics;
#[allow(missing_docs)]
mod travel;
mod turn;
mod view;

pub use action::Action;
pub use autopilot::Autopilot;
pub use cell::{HEIGHT, WIDTH};
pub use code::SaveCode;
pub use events::{Ending, Events};
pub use game::Rogue;
#[doc(hidden)]
pub use run::{FatalTurn, Run};
pub use setup::{Rules, Setup};
pub use snapshot::Snapshot;
#[doc(hidden)]
pub use tactics::Tactics;
#[doc(hidden)]
pub use travel::{Plan, Stop, Travel};
pub use view::View;

/// The hit points that a new game begins with, and that healing stops at.
pub const FULL_HP: u32 = 10;
/// What a teleport costs, in coins.
pub const TELEPORT_COST: u32 = 3;
/// The first floor on which the Amulet lies.
pub const AMULET_FLOOR: u32 = 26;
