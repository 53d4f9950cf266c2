//! `quadrille exile info`, `nodes`, `uses`, `graph`, `map` and `lint`.

use crate::cli::{Failure, Outcome};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Summarise a scenario
    Info,
}

pub(crate) fn run(_command: Command) -> Outcome {
    Err(Failure::new("this release has no `exile info`"))
}
