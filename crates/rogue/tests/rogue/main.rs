//! Tests of the rules and the autopilot, through the public API.

mod support;
mod traces;
