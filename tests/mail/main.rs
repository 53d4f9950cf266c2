//! Empire by mail through the real binary, each player with a data folder of their own. Rule
//! numbers are those of `docs/empire-rules.md`.

#[path = "../support/mod.rs"]
mod support;

mod commands;
#[cfg(unix)]
mod crash;
mod players;
mod screens;
mod victory;
mod wrong_files;
