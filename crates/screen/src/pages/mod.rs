//! The pages that every game gets: playing with saves, the replay viewer, and files.

mod entry;
mod export;
mod play;
mod saver;
mod viewer;

pub use export::{export, file_name};
pub use play::Play;
pub use saver::Saver;
pub use viewer::replay_ending;
