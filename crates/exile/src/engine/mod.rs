//! The interpreter: what one move does to the world. Play and the checker both run it.
//!
//! A move is played from start to finish by [`play`]. When it needs a dialog answer or a chance
//! outcome that it was not given, it halts with a [`Question`], and is played again from the same
//! world with one more [`Reply`]. A paused chain is therefore just a world, a move and some replies.

mod chain;
mod clock;
mod combat;
mod event;
mod fight;
mod handle;
mod moves;
mod nodes;
mod patch;
mod run;
mod stage;
mod step;
mod talk;
mod travel;
mod world;

pub(crate) use chain::{FORCING_NODE, LONGEST_CHAIN};
pub(crate) use event::prose;
pub use event::{Context, Event};
pub(crate) use handle::ITEM_TYPES;
pub(crate) use moves::{Move, Question, Reply};
pub(crate) use nodes::{plain_under, rect_of};
pub(crate) use patch::{Patch, square_key};
pub(crate) use run::{Control, Outcome, Taps, play};
pub(crate) use stage::Stage;
pub(crate) use step::opens_into;
pub(crate) use world::*;
pub use world::{Mode, Status};
