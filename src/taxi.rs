//! `quadrille taxi`.

use crate::cli::{Failure, Outcome};

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> Outcome {
    Err(Failure::new("this release has no `taxi`"))
}
