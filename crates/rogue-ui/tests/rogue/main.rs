//! Rogue's pages, as a browser and a terminal get them.

mod daily;
mod race;
mod scenes;
mod support;
mod travel;
