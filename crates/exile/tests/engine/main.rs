//! The interpreter, the game built on it, and the checker.

mod checker;
mod combat;
mod game;
mod nodes;
mod random;
mod real;
mod register;
mod steps;
mod support;
