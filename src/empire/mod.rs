//! `quadrille empire`.

mod mail;
mod matches;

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
    /// Play a go by mail
    Mail(mail::Args),
    /// Play computers against each other, and count the wins
    Match(matches::Args),
}

pub(crate) fn run(args: Args) -> Outcome {
    match args.command {
        Some(Command::Mail(args)) => mail::run(args),
        Some(Command::Match(args)) => matches::run(args),
        None => args.play.screen.run(Opening::game("empire", Options::new(0), &[])),
    }
}
