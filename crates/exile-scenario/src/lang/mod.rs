//! The scenario language: one text file that compiles to the game's own eleven-field nodes.
//!
//! ```
//! use quadrille_exile_scenario::lang;
//!
//! let text = r#"
//! flag visits
//! town hut "The Hut"
//! map
//!   @.*
//! legend
//!   *  rune  spot=greet
//! end
//! greet: Increment Flag visits "The rune hums."
//! "#;
//! assert!(lang::compile(text, None).is_ok());
//!
//! let errors = lang::compile(&text.replace("Flag visits", "Flag vists"), None).unwrap_err();
//! assert_eq!(errors.list()[0].help.as_deref(), Some("did you mean `visits`?"));
//! ```

mod base;
mod claims;
mod compile;
mod conversation;
mod cursor;
mod declare;
mod details;
#[doc(hidden)]
pub mod editor;
mod error;
mod expr;
mod heading;
mod lex;
mod map;
mod messages;
mod names;
mod node;
mod origins;
mod outdoors;
mod pasted;
#[doc(hidden)]
pub mod print;
mod quotes;
mod recognise;
pub(crate) mod source;
mod suggest;
mod town;
mod types;
mod value;

pub(crate) use compile::with_origins;
pub(crate) use conversation::{Argument, topic_arguments};
pub(crate) use declare::slot;
pub use error::{Error, ErrorKind, Errors};
#[doc(hidden)]
pub use node::usual_value;
pub(crate) use recognise::has_statement;
pub(crate) use types::standard_terrains;

use crate::model::Scenario;

/// The longest text that is compiled, in bytes.
pub const MAX_BYTES: usize = 4 << 20;

/// The longest text that is built into a file, in bytes.
#[doc(hidden)]
pub const MAX_BUILT_BYTES: usize = MAX_BYTES * compile::BUILD_SCALE;

/// The names of the scenarios that come with the program, the default first.
pub const BUNDLED: &[&str] =
    &["demo", "register-1.0", "register-1.01", "register-repaired", "levers", "register"];

/// The text of one of the [`BUNDLED`] scenarios. Letter case does not matter.
pub fn bundled(name: &str) -> Option<&'static str> {
    Some(match name.to_ascii_lowercase().as_str() {
        "demo" => include_str!("../../scenarios/demo.exile"),
        "register" => include_str!("../../scenarios/register.exile"),
        "register-1.0" => include_str!("../../scenarios/register-1.0.exile"),
        "register-1.01" => include_str!("../../scenarios/register-1.01.exile"),
        "register-repaired" => include_str!("../../scenarios/register-repaired.exile"),
        "levers" => include_str!("../../scenarios/levers.exile"),
        _ => return None,
    })
}

/// Compiles a scenario, or reports everything that is wrong with it.
///
/// `party_size` is what the word `size` stands for in a node. Without one, it is the size of the
/// text's own `party`, or else 6.
pub fn compile(text: &str, party_size: impl Into<Option<u8>>) -> Result<Scenario, Errors> {
    compile::scenario(text, party_size.into())
}

/// Reads a file of properties about `scenario`. Returns the scenario with the file's properties,
/// assumptions and bounds in place of its own, and with the names that the file gives to flags.
pub fn properties(text: &str, scenario: &Scenario) -> Result<Scenario, Errors> {
    compile::properties(text, scenario)
}
