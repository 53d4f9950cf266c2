//! The two-player wargame Empire, with fog, standing orders and a computer player.

pub mod computer;
