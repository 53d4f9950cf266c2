//! Quadrille's screens: keys become actions, and views become a grid of characters.
//!
//! The terminal program and the browser page both run an [`App`]: they feed it [`Input`] and
//! elapsed time, and show what it draws. This runs one with no terminal at all:
//!
//! ```
//! use std::rc::Rc;
//!
//! use quadrille_core::Options;
//! use quadrille_driver::MemoryHost;
//! use quadrille_ui::{App, Opening, Settings};
//!
//! let opening = Opening::game("rogue", Options::new(0x69879ddb), &[]);
//! let mut app = App::new(Rc::new(MemoryHost::new(1)), Settings::scripted(80, 24), opening)?;
//! app.type_keys("d")?;
//! assert!(app.text().starts_with("Score:1|hp:(10/10)|floor:0|"));
//! # Ok::<(), quadrille_core::Invalid>(())
//! ```

mod app;
#[doc(hidden)]
pub mod bot;
#[doc(hidden)]
pub mod empire;
#[doc(hidden)]
pub mod exile;
mod game;
mod input;
#[doc(hidden)]
pub mod mail;
mod opening;
mod page;
mod pages;
#[doc(hidden)]
pub mod registry;
#[doc(hidden)]
pub mod rogue;
mod screen;
#[doc(hidden)]
pub mod taxi;
mod theme;
mod widgets;

pub use app::{App, Parting, Settings};
pub use input::{Input, Key, parse_keys};
pub use opening::Opening;
#[doc(hidden)]
pub use page::{Hint, Manner};
pub use theme::Theme;
