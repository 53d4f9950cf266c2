//! Tests of the rules and the autopilot, through the public API.
//!
//! The files in `snapshots/` are refreshed by `INSTA_UPDATE=always cargo test -p quadrille-rogue`.
//! They pin what stored games depend on, so a difference there needs a new revision of the rules.

mod amulet;
mod autopilot;
mod classic;
mod codes;
mod model;
mod pinned;
mod runs;
mod saving;
mod support;
mod tactics;
mod traces;
mod travel;
mod traveller;
