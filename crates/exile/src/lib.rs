//! Blades of Exile special nodes: interpreter, scenario language, lint and model checker.
//!
//! A [`Source`] is a scenario in the text [`lang`]uage or a legacy [`exs`] file. [`Exile`] plays it,
//! [`check`] explores it, and [`inspect`] reads it without playing.
//!
//! ```
//! use quadrille_core::{Game, Options, Seat};
//! use quadrille_exile::Exile;
//!
//! let options = Options::new(0).with("scenario", "register-1.01").with("party", "HN");
//! let mut game = Exile::start(&Exile::setup(&options)?, Exile::REVISION)?;
//! for action in ["N", "combat", "1:N", "1:NW"] {
//!     game.apply(Seat::ONE.into(), &action.parse()?)?;
//! }
//! let humans = "0:3".parse()?;
//! assert_eq!(game.view(Seat::ONE).flag(humans), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod check;
mod engine;
pub mod exs;
mod game;
pub mod inspect;
pub mod lang;
#[doc(hidden)]
pub mod model;
mod source;

pub use engine::{Context, Event, Mode, Status};
#[doc(hidden)]
pub use game::read_preset;
pub use game::{
    Action, Being, Carried, Exile, FlagValue, Lying, Member, Party, Prompt, Setup, Snapshot, View,
};
pub use model::{Flag, List, Race};
pub use source::{LoadError, Source};
