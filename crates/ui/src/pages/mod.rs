//! The pages that belong to no one game.

mod keeper;
mod menu;
mod play;
mod saved;
mod scores;
mod viewer;

pub(crate) use keeper::Keeper;
pub(crate) use menu::{Menu, ask_for_file};
pub(crate) use play::Play;
pub(crate) use saved::describe;
pub(crate) use viewer::Viewer;

/// Help that holds for every game.
pub(crate) fn general_help() -> Box<dyn crate::page::Page> {
    crate::widgets::Reader::help("Quadrille", include_str!("help.txt"))
}
