//! Runs Quadrille's games: seats, chance, undo, saves, scores and mail, over a [`Storage`] that
//! the host supplies.
//!
//! ```
//! use quadrille_core::{Game, Options, Seat};
//! use quadrille_driver::{Host, MemoryHost, Slot, Table};
//! use quadrille_rogue::{Action, Rogue};
//!
//! let host = MemoryHost::new(1);
//! let mut table = Table::<Rogue>::start(Rogue::setup(&Options::new(7))?, &[], &host)?;
//! table.act(Seat::ONE, &Action::Wait)?;
//!
//! let mut slot = Slot::fresh(&table);
//! slot.save(&mut table, &host)?;
//! let (record, _) = Slot::open(host.storage(), slot.place())?;
//! assert_eq!(Table::<Rogue>::resume(record)?.action_count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod host;
#[doc(hidden)]
pub mod kept;
#[doc(hidden)]
pub mod mail;
#[doc(hidden)]
pub mod scores;
#[doc(hidden)]
pub mod shelf;
mod slot;
mod storage;
mod table;

pub use host::{Host, MemoryHost, fresh_id, fresh_seed, link_at};
pub use slot::{OpenError, Saved, Slot};
pub use storage::{MemoryStorage, Place, Storage};
pub use table::{HUMAN, REMOTE, Table};
