//! Empire through its real screens. Test names cite the rules in `docs/empire-rules.md`.

mod company;
mod held;
mod keys;
mod looks;
mod mouse;
mod orders;
mod secrets;
mod support;
