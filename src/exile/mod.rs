//! `quadrille exile`.

mod check;
mod inspect;

use quadrille_core::Options;
use quadrille_ui::Opening;

use crate::cli::Outcome;
use crate::play::PlayArgs;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: PlayArgs,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Explore everything a player can do, and test the scenario's properties
    Check(check::Args),
    #[command(flatten)]
    Inspect(inspect::Command),
}

pub(crate) fn run(args: Args) -> Outcome {
    match args.command {
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Inspect(command)) => inspect::run(command),
        None => args.play.screen.run(Opening::game("exile", Options::new(0), &[])),
    }
}
