//! Blades of Exile special nodes: interpreter, scenario language, lint and model checker.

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
