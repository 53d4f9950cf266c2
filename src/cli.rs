//! The commands, and what every one of them returns.

use std::fmt::{self, Display};
use std::panic::{self, UnwindSafe};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{CommandFactory, Parser, Subcommand};
use quadrille_core::Invalid;
use quadrille_core::text::quote;
use quadrille_ui::Opening;

use crate::play::ScreenArgs;
use crate::{bot, empire, exile, join, manual, records, rogue, serve, taxi};

/// Four classic turn-based grid games. With no command, opens the menu.
#[derive(Parser)]
#[command(name = "quadrille", version, after_long_help = NOTES, max_term_width = 100)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    screen: ScreenArgs,
}

const NOTES: &str = "\
Exit status: 0 done; 1 the answer is no; 2 bad usage or input; 3 a search ran out of budget.
A file named - is standard input.
Games and scores are kept in the platform's data folder, or in $QUADRILLE_HOME.
Setting NO_COLOR turns colour off.";

#[derive(Subcommand)]
enum Command {
    /// Outrun the monsters of a cave, and fetch the Amulet of Yendor
    Rogue(rogue::Args),
    /// Program a cab, then watch it drive
    Taxi(taxi::Args),
    /// Conquer a hidden world: at one keyboard, by mail or against the computer
    Empire(empire::Args),
    /// Play, read and check Blades of Exile scripts
    Exile(exile::Args),
    /// Play a friend through a referee: accept an invitation, or go on with a game
    Join(join::Args),
    /// Continue a saved game, or the latest
    Resume(records::ResumeArgs),
    /// Watch a saved game again, or check it
    Replay(records::ReplayArgs),
    /// Let a program play any game, over JSON Lines on standard input and output
    #[command(after_help = bot::GUIDE)]
    Bot,
    /// Referee games between friends who are apart, and serve the browser version
    Serve(serve::Args),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Write the man pages
    Manual {
        /// The folder to put them in
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

impl Cli {
    pub(crate) fn run(self) -> Outcome {
        if self.command.is_some() && self.screen != ScreenArgs::default() {
            return Err(Failure::new("--keys, --size, --save and --ascii go after the command"));
        }
        match self.command {
            None => self.screen.run(Opening::menu()),
            Some(Command::Rogue(args)) => rogue::run(args),
            Some(Command::Taxi(args)) => taxi::run(args),
            Some(Command::Empire(args)) => empire::run(args),
            Some(Command::Exile(args)) => exile::run(args),
            Some(Command::Join(args)) => join::run(args),
            Some(Command::Resume(args)) => records::resume(args),
            Some(Command::Replay(args)) => records::replay(args),
            Some(Command::Bot) => bot::run(),
            Some(Command::Serve(args)) => serve::run(args),
            Some(Command::Completions { shell }) => manual::completions(shell),
            Some(Command::Manual { folder }) => manual::pages(&folder),
        }
    }
}

/// Refuses a misspelt command, such as `exile dif`, which clap would take for the name of a file.
pub(crate) fn check_command() -> Result<(), Failure> {
    let mut words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let (Some(game), Some(word)) = (words.next(), words.next()) else { return Ok(()) };
    if !word.chars().all(|c| c.is_ascii_alphabetic()) || Path::new(&word).exists() {
        return Ok(());
    }
    let cli = Cli::command();
    let commands = cli.find_subcommand(&game).into_iter().flat_map(|it| it.get_subcommands());
    let names = commands.flat_map(|it| it.get_all_aliases().chain([it.get_name()]));
    match names.map(|name| (strsim::osa_distance(&word, name), name)).min() {
        Some((distance, name)) if distance > 0 && distance <= (name.len() + 1) / 3 => {
            let word = quote(&word);
            Err(Failure::new(format!(
                "{game} has no command {word}: did you mean {}?",
                quote(name)
            )))
        }
        _ => Ok(()),
    }
}

/// How a command ends.
pub(crate) type Outcome = Result<Status, Failure>;

/// The exit status of a command that could do its work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Done = 0,
    /// The answer is "no".
    No = 1,
    /// Nothing fails, but a search ran out of budget.
    Unknown = 3,
}

/// Bad usage or input: exit status 2. Any error converts to it.
#[derive(Debug)]
pub(crate) struct Failure(String);

impl Failure {
    pub(crate) fn new(message: impl Into<String>) -> Failure {
        Failure(message.into())
    }

    /// Ends the command from code that cannot return an error. It unwinds to [`Failure::catch`],
    /// so that on the way the game is saved and the terminal restored.
    pub(crate) fn raise(self) -> ! {
        panic::resume_unwind(Box::new(self))
    }

    /// The result of `run`, or the failure that it [raised](Failure::raise).
    pub(crate) fn catch<T>(
        run: impl FnOnce() -> Result<T, Failure> + UnwindSafe,
    ) -> Result<T, Failure> {
        panic::catch_unwind(run).unwrap_or_else(|payload| match payload.downcast() {
            Ok(failure) => Err(*failure),
            Err(payload) => panic::resume_unwind(payload),
        })
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure(error.to_string())
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Reads the value of a flag such as `--max-seconds`.
pub(crate) fn seconds(text: &str) -> Result<Duration, Invalid> {
    let duration = text.trim().parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    duration.ok_or_else(|| Invalid::new(format!("{} is not a number of seconds", quote(text))))
}
