//! What Quadrille's games share: the [`Game`] contract, grid geometry, seeded randomness and records.
//!
//! Nothing here touches a terminal, a file, a clock or ambient randomness.
//!
//! Code written against [`Game`] works for every game. This plays one at random, saves it and
//! checks the saved record by replaying it:
//!
//! ```
//! use quadrille_core::{Game, Options, Record, Recording, Replay, Rng, random_move};
//!
//! fn play_and_verify<G: Game>() -> Result<(), Box<dyn std::error::Error>> {
//!     let mut recording = Recording::<G>::start(G::setup(&Options::new(7))?)?;
//!     let mut rng = Rng::new(1);
//!     for _ in 0..100 {
//!         let Some((actor, action)) = random_move(recording.game(), &mut rng) else { break };
//!         recording.apply(actor, &action)?;
//!     }
//!     let record = Record::read(recording.to_text()?.as_bytes())?;
//!     Ok(Replay::<G>::verify(&record)?)
//! }
//! ```

pub mod conformance;
mod day;
mod error;
mod game;
mod grid;
mod job;
mod options;
mod record;
mod recording;
mod replay;
mod rng;
pub mod text;

pub use day::Day;
pub use error::{ErrorKind, Invalid, Refusal, RefusalKind};
pub use game::{Actor, Awaiting, Game, Outcome, Player, Seat, draw_chance, random_move};
pub use grid::{Dir, Grid, Pos};
pub use job::{Job, Progress};
#[doc(hidden)]
pub use options::find_game;
pub use options::{Options, parse_seed};
pub use record::{Head, Record, RecordError};
pub use recording::{Mark, Recording, state_hash};
pub use replay::{Replay, ReplayError};
pub use rng::Rng;
