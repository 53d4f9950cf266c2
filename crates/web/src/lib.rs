//! Quadrille's screens in a browser.
//!
//! The page in `site/` runs a [`Session`] in a worker: it sends the session what the player does,
//! and paints the frames that come back. Nothing here is published; `cargo xtask web` builds it.
//!
//! ```
//! use std::rc::Rc;
//!
//! use quadrille_driver::MemoryHost;
//! use quadrille_web::Session;
//!
//! let mut session = Session::new(Rc::new(MemoryHost::new(1)))?;
//! session.follow("rogue=0x69879ddb");
//! session.key("d", "down");
//! assert!(session.frame().is_some());
//! assert!(session.frame().is_none(), "nothing has changed since");
//! # Ok::<(), quadrille_core::Invalid>(())
//! ```

#[cfg(target_arch = "wasm32")]
pub mod browser;
mod frame;
mod link;
mod pad;
mod session;

pub use session::Session;
