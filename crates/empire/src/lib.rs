//! The two-player wargame Empire, with fog, standing orders and a computer player.
//!
//! After Walter Bright's Empire, as told by Jim Gerrie for the TRS-80 MC-10 (the `classic` rule
//! set) and by Chuck Simmons's VMS Empire (`mainframe`). Numbers such as E26 refer to
//! `docs/empire-rules.md`.
//!
//! [`Empire`] is the game. A player sees only a [`View`], which also answers every question about
//! the rules from what that player knows, and plays [`Action`]s:
//!
//! ```
//! use quadrille_core::{Game, Options, Seat};
//! use quadrille_empire::{Action, Empire, Kind, Order};
//!
//! let setup = Empire::setup(&Options::new(7).with("start", "quick"))?;
//! let mut game = Empire::start(&setup, Empire::REVISION)?;
//! let view = game.view(Seat::ONE);
//! let fighter = view.units().iter().find(|unit| unit.kind == Kind::Fighter).unwrap().id;
//! let known = view.seen().len();
//!
//! game.apply(Seat::ONE.into(), &Action::Order(fighter, Order::Explore))?;
//! assert!(game.view(Seat::ONE).seen().len() > known);
//! game.apply(Seat::ONE.into(), &"end".parse()?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
pub mod computer;
mod dice;
mod game;
mod geometry;
mod guess;
mod kind;
mod known_map;
mod log;
mod mapgen;
mod names;
mod odds;
mod order;
mod piece;
mod play;
mod refereed;
mod setup;
mod side;
mod snapshot;
mod squares;
mod test_positions;
mod view;

pub use action::Action;
pub use dice::{DiceSecret, Link};
pub use game::{Empire, Ending};
pub use geometry::{Geometry, NEIGHBOUR_ORDER};
pub use kind::Kind;
pub use known_map::{Square, Terrain};
pub use log::{Entry, Event, Wake};
pub use mapgen::MapKind;
pub use odds::Odds;
pub use order::{Order, Threat};
pub use piece::{Blocked, City, Id, Unit};
pub use setup::{Rules, Setup, Start};
pub use side::Census;
pub use snapshot::{Knowledge, Snapshot};
pub use squares::Squares;
pub use view::{Effect, Loss, MovePreview, Prospect, Route, View};
