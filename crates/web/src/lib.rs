//! Quadrille's pages in a browser.
//!
//! The site in `site/` runs a [`Session`] in a worker: it sends the session what the player does,
//! and draws the scenes that come back. Nothing here is published; `cargo xtask web` builds it.
//!
//! ```
//! use std::rc::Rc;
//!
//! use quadrille_driver::MemoryHost;
//!
//! let mut session = quadrille_web::games::start(Rc::new(MemoryHost::new(1)))?;
//! session.obey(r#"{"is": "link", "fragment": "rogue=0x69879ddb"}"#);
//! assert!(session.frame().is_some());
//! assert!(session.frame().is_none(), "nothing has changed since");
//! # Ok::<(), quadrille_core::Invalid>(())
//! ```

#[cfg(all(target_arch = "wasm32", feature = "games"))]
pub mod browser;
#[cfg(feature = "games")]
pub mod games;
#[cfg(feature = "games")]
mod handover;
#[cfg(feature = "games")]
mod link;
#[cfg(any(feature = "games", feature = "typescript"))]
pub mod message;
#[cfg(all(target_arch = "wasm32", feature = "games"))]
mod network;
#[cfg(feature = "games")]
mod session;
#[cfg(feature = "tools")]
pub mod tools;

#[cfg(feature = "games")]
pub use {handover::Handover, session::Session};

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(text: &str);
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn log_panics() {
    std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
}
