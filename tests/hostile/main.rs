//! Input that is damaged, dishonest or too large.

mod cases;
#[cfg(target_os = "linux")]
mod limits;
#[path = "../support/mod.rs"]
mod support;
#[path = "../../fuzz/src/targets/mod.rs"]
mod targets;
