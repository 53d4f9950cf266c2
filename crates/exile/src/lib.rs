//! Blades of Exile special nodes: interpreter, scenario language, lint and model checker.

pub mod exs;
pub mod inspect;
pub mod lang;
#[doc(hidden)]
pub mod model;
