//! `quadrille rogue`.

use std::io::{BufRead, Read, Write};
use std::path::PathBuf;

use quadrille_core::{Game, Invalid, Record, RecordError, text};
use quadrille_driver::{HUMAN, Host, Table};
use quadrille_rogue::{Autopilot, Rogue, Run};
use quadrille_rogue_ui::{daily_seed, race, run_of};
use quadrille_ui::Opening;

use crate::cli::{Failure, Outcome};
use crate::desktop::Desktop;
use crate::play::PlayArgs;
use crate::{io, terminal};

#[derive(clap::Args)]
#[command(mut_arg("rules", |arg| arg.help("amulet or classic [default: classic for a six-field CODE, otherwise amulet]")))]
pub(crate) struct Args {
    /// A save string to start from, such as :69879ddb:00:0a:10:43:00:, or a shared run or link to race
    #[arg(conflicts_with_all = ["seed", "daily"])]
    code: Option<String>,
    /// Play today's cave, which is the same for everyone until midnight UTC
    #[arg(long, conflicts_with = "seed")]
    daily: bool,
    /// Race the ghost of the shared run or the .qdr record in FILE
    #[arg(long, value_name = "FILE", conflicts_with_all = ["code", "seed", "daily", "rules", "watch"])]
    race: Option<PathBuf>,
    /// Watch the autopilot play
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    play: PlayArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    if let Some(path) = &args.race {
        let run = read_run(&io::read(path, Record::LIMIT)?);
        return args.play.screen.run(race(run.map_err(|cause| io::cannot("open", path, cause))?));
    }
    if let Some(text) =
        args.code.as_ref().filter(|code| code.starts_with("run") || Run::is_in(code))
    {
        let is_alone = !args.watch && args.play.rules.is_none();
        Invalid::unless(is_alone, "a shared run takes neither --rules nor --watch")?;
        return args.play.screen.run(race(text.parse()?));
    }
    let mut options = args.play.options::<Rogue>();
    options.rules_among(Rogue::RULES)?;
    if args.daily {
        options.seed = daily_seed(Desktop::new(true, None).now());
    }
    if let Some(code) = &args.code {
        let loaded = options.clone().with("code", code);
        match Rogue::setup(&loaded) {
            Ok(_) => options = loaded,
            Err(cause) if args.play.screen.keys.is_some() || !terminal::is_present() => {
                return Err(cause.into());
            }
            Err(cause) => offer_new_game(&cause.to_string())?,
        }
    }
    let player = if args.watch { Autopilot::NAME } else { HUMAN };
    args.play.screen.run(Opening::game(Rogue::NAME, options, &[player]))
}

fn read_run(bytes: &[u8]) -> Result<Run, Invalid> {
    match Record::read(bytes).and_then(Table::<Rogue>::resume) {
        Ok(table) => run_of(&table),
        Err(_) if bytes.is_empty() => Err(Invalid::new("it is empty")),
        Err(RecordError::NotARecord) => text::decode(bytes, Run::LIMIT)?.parse(),
        Err(cause) => Err(cause.to_invalid()),
    }
}

fn offer_new_game(cause: &str) -> Result<(), Failure> {
    io::warn(&format!("quadrille: {cause}"));
    write!(std::io::stderr(), "Start a new game instead? [Y/n] ")?;
    let mut answer = String::new();
    let answered = std::io::stdin().lock().take(1024).read_line(&mut answer)? > 0;
    match answer.trim().to_lowercase().as_str() {
        "" | "y" | "yes" if answered => Ok(()),
        _ => Err(Failure::new("no game was started")),
    }
}
