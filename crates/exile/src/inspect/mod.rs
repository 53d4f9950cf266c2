//! Questions about a scenario that need no play: its summary, its chains as text and as a picture,
//! who uses a node or a flag, its maps, and a lint.
//!
//! Each report is a value that displays as text, safe for a terminal, and serialises to JSON.

mod describe;
mod graph;
mod info;
mod links;
mod lint;
mod map;
mod scope;
mod source;
mod uses;
mod words;

pub use graph::{Graph, graph};
pub use info::{Info, info};
pub use lint::{Finding, Lint, Severity, lint};
pub use map::{Map, map};
pub use scope::Scope;
pub use uses::{Callers, FlagUses, Flags, callers, flag_uses, flags};
