//! `quadrille taxi`: playing, and running or solving a level without the screens.

use std::path::{Path, PathBuf};

use quadrille_core::Game;
use quadrille_core::text::plural;
use quadrille_taxi::{Day, Level, Mode, ParseError, Program, Rules, Run, Taxi};
use quadrille_ui::Opening;

use crate::cli::{Failure, Outcome, Status};
use crate::io;
use crate::play::PlayArgs;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
#[command(group(clap::ArgGroup::new("page").conflicts_with_all(["mode", "players", "clock", "rules"])))]
#[command(mut_arg("rules", |arg| arg.help("standard or classic [default: standard]")))]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// A level file to play, in any mode, or to edit
    level: Option<PathBuf>,
    /// arcade, campaign or duel [default: duel with --players or --clock, campaign for a level
    /// with fields or several maps, otherwise arcade]
    #[arg(long)]
    mode: Option<Mode>,
    #[arg(help = format!(
        "Who plays a duel: two of human, {} [default: human,human]",
        Taxi::computer_levels().join(", ")
    ))]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    players: Vec<String>,
    /// In a duel, the first lock leaves the other player 20 seconds
    #[arg(long)]
    clock: bool,
    /// Play today's puzzle, which is the same for everyone until midnight UTC, or that of a day
    /// such as 2027-01-31
    #[arg(long, value_name = "DAY", group = "page", conflicts_with = "level")]
    daily: Option<Option<Day>>,
    /// Make a level: a new one, or one that begins as a copy of LEVEL
    #[arg(long, group = "page")]
    edit: bool,
    /// List the levels that you have made or received
    #[arg(long, group = "page", conflicts_with = "level")]
    levels: bool,
    #[command(flatten)]
    play: PlayArgs,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Run a program on a level; the exit status is 1 unless the taxi picks up
    Run {
        /// The rows, such as '^3 >1 ^6'
        #[arg(long, value_name = "P", allow_hyphen_values = true)]
        program: String,
        /// Allow routines and guards, and ask for every passenger, as the campaign does
        #[arg(long, conflicts_with = "rules")]
        campaign: bool,
        #[command(flatten)]
        question: Question,
    },
    /// Find the program with the fewest rows, then the fewest steps; the exit status is 1 if nine
    /// rows are not enough
    Solve(Question),
}

#[derive(clap::Args)]
struct Question {
    /// The level file, or - for standard input
    level: PathBuf,
    /// standard or classic
    #[arg(long, value_name = "NAME", default_value = "standard")]
    rules: Rules,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Outcome {
    match &args.command {
        Some(Command::Run { program, campaign, question }) => drive(program, *campaign, question),
        Some(Command::Solve(question)) => solve(question),
        None => play(args),
    }
}

fn play(args: Args) -> Outcome {
    let read =
        |path: &PathBuf| io::read_text(path, Level::MAX_BYTES).map(|it| (io::name(path), it));
    let level = args.level.as_ref().map(read).transpose()?;
    let file = |mode: Mode| {
        let parse = |(name, text): &(String, String)| {
            mode.parse_file(text).map_err(|error| faulty(name, &error))
        };
        level.as_ref().map(parse).transpose()
    };
    let screen = &args.play.screen;
    match args.daily {
        Some(day) => return screen.run(quadrille_taxi_ui::daily_opening(day, None)),
        _ if args.edit => {
            return screen.run(quadrille_taxi_ui::editor_opening(file(Mode::Campaign)?));
        }
        _ if args.levels => {
            return screen.run(Opening::new(|cx| quadrille_taxi_ui::page("levels", cx)));
        }
        _ => {}
    }
    let mode = args.mode.unwrap_or_else(|| match &level {
        _ if args.clock || args.players.len() > 1 => Mode::Duel,
        Some((_, text)) if args.play.rules.as_deref() != Some(Rules::Classic.name()) => {
            quadrille_taxi_ui::implied_mode(text)
        }
        _ => Mode::Arcade,
    });
    let players: Vec<String> = args.players.iter().map(|name| name.trim().to_lowercase()).collect();
    if mode != Mode::Duel && players.iter().any(|player| player != quadrille_driver::HUMAN) {
        return Err(Failure::new(
            "the computer plays only duels: try --mode duel --players human,normal",
        ));
    }
    let mut options = args.play.options::<Taxi>().with("mode", mode).with("clock", args.clock);
    if let Some(file) = file(mode)? {
        options = options.with("level", file);
    }
    screen.run(quadrille_taxi_ui::opening(options, players))
}

fn read_level(path: &Path, mode: Mode) -> Result<Level, Failure> {
    let text = io::read_text(path, Level::MAX_BYTES)?;
    mode.parse_level(&text).map_err(|error| faulty(&io::name(path), &error))
}

/// Every mistake in the text called `name`, a line each.
fn faulty(name: &str, error: &ParseError) -> Failure {
    const SHOWN: usize = 20;
    let faults = error.faults();
    let mut lines: Vec<String> =
        faults.iter().take(SHOWN).map(|fault| format!("{name}: {fault}")).collect();
    if faults.len() > SHOWN {
        lines.push(format!("{name}: and {} more", faults.len() - SHOWN));
    }
    Failure::new(lines.join("\nquadrille: "))
}

fn drive(text: &str, campaign: bool, question: &Question) -> Outcome {
    let level = read_level(&question.level, Mode::Arcade)?;
    let program = if campaign { Program::parse_campaign(text) } else { text.parse() };
    let program = program.map_err(|error| faulty("--program", &error))?;
    let run =
        if campaign { level.run_campaign(&program) } else { level.run(&program, question.rules) };
    if question.json {
        io::print_json(&run)?;
    } else {
        let (reason, steps) = (run.reason(), plural(run.steps, "step"));
        let picture = picture(&level, &run);
        io::print(&format!("{picture}\n{reason}\nIt took {steps} and heads {}.\n", run.heading))?;
    }
    Ok(if run.won() { Status::Done } else { Status::No })
}

fn solve(question: &Question) -> Outcome {
    let level = read_level(&question.level, Mode::Arcade)?;
    let optimum = level.solve(question.rules);
    match &optimum {
        _ if question.json => io::print_json(&serde_json::json!({ "optimum": optimum }))?,
        Some(best) => {
            let picture = picture(&level, &level.run(&best.program, question.rules));
            let (rows, steps) = (plural(best.rows, "row"), plural(best.steps, "step"));
            io::print(&format!(
                "{picture}\n{}\nThe optimum is {rows} and {steps}.\n",
                best.program
            ))?;
        }
        None => io::print("No program of nine rows or fewer reaches a passenger.\n")?,
    }
    Ok(if optimum.is_some() { Status::Done } else { Status::No })
}

/// The level with square cells, the path driven as `o`, and the end of a lost run as `X`.
fn picture(level: &Level, run: &Run) -> String {
    let mut rows: Vec<Vec<char>> = level.rows().iter().map(|row| row.chars().collect()).collect();
    for (index, frame) in run.frames.iter().enumerate() {
        let (x, y) = (frame.taxi.at.x as usize, frame.taxi.at.y as usize);
        match rows.get_mut(y).and_then(|row| row.get_mut(x)) {
            Some(cell) if index + 1 == run.frames.len() && !run.won() => *cell = 'X',
            Some(cell @ ('#' | '.')) => *cell = 'o',
            _ => {}
        }
    }
    let spaced = |row: &Vec<char>| row.iter().map(char::to_string).collect::<Vec<_>>().join(" ");
    rows.iter().map(|row| spaced(row) + "\n").collect()
}
