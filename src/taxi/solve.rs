//! `quadrille taxi run` and `quadrille taxi solve`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use quadrille_core::Job;
use quadrille_core::text::plural;
use quadrille_taxi::{Idea, Level, LevelFile, Program, Rules, Run, Solution, Solver, Stage};
use serde::Serialize;

use super::faulty;
use crate::cli::{Failure, Outcome, Status, seconds};
use crate::io;

#[derive(clap::Args)]
struct Question {
    /// The level file, or - for standard input
    level: PathBuf,
    /// standard or classic
    #[arg(long, value_name = "NAME", default_value = "standard")]
    rules: Rules,
    /// Allow routines, guards and several maps, and ask for every passenger, as the campaign does
    #[arg(long, conflicts_with = "rules")]
    campaign: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub(super) struct RunArgs {
    /// The rows, such as '^3 >1 ^6'
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    program: String,
    #[command(flatten)]
    question: Question,
}

#[derive(clap::Args)]
pub(super) struct SolveArgs {
    #[command(flatten)]
    question: Question,
    /// Stop after this long, and show what is known
    #[arg(long, value_name = "S", default_value = "30", value_parser = seconds, requires = "campaign")]
    max_seconds: Duration,
    /// Search only programs of at most this many rows
    #[arg(long, value_name = "N", requires = "campaign")]
    max_rows: Option<usize>,
    /// Search only programs whose lists begin with these rows
    #[arg(long, value_name = "P", allow_hyphen_values = true, requires = "campaign")]
    from: Option<String>,
    /// Search only programs without routines, second-routine, guards, recursion, unwinding or
    /// mutual-recursion
    #[arg(long, value_name = "IDEA", requires = "campaign")]
    without: Option<Idea>,
    /// Look for the fewest steps, then the fewest rows
    #[arg(long, requires = "max_rows")]
    fewest_steps: bool,
}

impl Question {
    fn file(&self) -> Result<LevelFile, Failure> {
        let text = io::read_text(&self.level, Level::MAX_BYTES)?;
        text.parse().map_err(|error| faulty(&io::name(&self.level), &error))
    }

    fn map(&self) -> Result<Level, Failure> {
        self.file()?.into_map().map_err(|error| faulty(&io::name(&self.level), &error))
    }

    fn stage(&self) -> Result<Stage, Failure> {
        self.file().map(|file| file.stage())
    }
}

/// Reads the program that `flag` gives, and checks that the level allows it.
fn read_program(flag: &str, text: &str, stage: &Stage) -> Result<Program, Failure> {
    let program = Program::parse_campaign(text).map_err(|error| faulty(flag, &error))?;
    stage.kit.check_program(&program).map_err(|cause| Failure::new(format!("{flag}: {cause}")))?;
    Ok(program)
}

/// The last run and, if the level has several maps, the run on each that was reached.
#[derive(Serialize)]
struct Runs<'a> {
    #[serde(flatten)]
    last: &'a Run,
    #[serde(skip_serializing_if = "Option::is_none")]
    runs: Option<&'a [Run]>,
}

pub(super) fn run(RunArgs { program, question }: &RunArgs) -> Outcome {
    let (maps, mut runs): (Vec<Level>, Vec<Run>) = if question.campaign {
        let stage = question.stage()?;
        let program = read_program("--program", program, &stage)?;
        let runs = stage.maps.iter().map(|map| map.run_campaign(&program)).collect();
        (stage.maps, runs)
    } else {
        let map = question.map()?;
        let program = program.parse().map_err(|error| faulty("--program", &error))?;
        let run = map.run(&program, question.rules);
        (vec![map], vec![run])
    };
    runs.truncate(runs.iter().take_while(|run| run.won()).count() + 1);
    let last = &runs[runs.len() - 1];
    if question.json {
        io::print_json(&Runs { last, runs: (maps.len() > 1).then_some(&runs) })?;
    } else {
        let describe = |(map, run): (&Level, &Run)| {
            let (picture, reason, steps) =
                (picture(map, run), run.reason(), plural(run.steps, "step"));
            format!("{picture}\n{reason}\nIt took {steps} and heads {}.\n", run.heading)
        };
        io::print(&maps.iter().zip(&runs).map(describe).collect::<Vec<_>>().join("\n"))?;
    }
    Ok(if last.won() { Status::Done } else { Status::No })
}

pub(super) fn solve(args: &SolveArgs) -> Outcome {
    let question = &args.question;
    if question.campaign {
        return search(args);
    }
    let level = question.map()?;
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

/// Solves under the campaign's rules.
fn search(args: &SolveArgs) -> Outcome {
    let stage = args.question.stage()?;
    let mut solver =
        Solver::new(&stage).with_budget(u64::MAX).up_to(args.max_rows.unwrap_or(usize::MAX));
    if let Some(idea) = args.without {
        solver = solver.avoiding(idea);
    }
    if let Some(text) = &args.from {
        solver = solver.going_on_from(&read_program("--from", text, &stage)?);
    }
    if args.fewest_steps {
        solver = solver.for_fewest_steps();
    }
    let (began, meter) = (Instant::now(), io::Meter::new());
    let solution = loop {
        match solver.advance(2_000) {
            Some(solution) => break solution,
            None if began.elapsed() >= args.max_seconds => break solver.solution(),
            None => meter.show(solver.progress()),
        }
    };
    drop(meter);
    if args.question.json {
        io::print_json(&solution)?;
    } else {
        if let Some(best) = &solution.optimum {
            let picture = |map| picture(map, &Level::run_campaign(map, &best.program)) + "\n";
            let pictures: String = stage.maps.iter().map(picture).collect();
            io::print(&format!("{pictures}{}\n", best.program))?;
        }
        io::print(&verdict(&solution, args))?;
    }
    Ok(match solution {
        Solution { optimum: Some(_), .. } => Status::Done,
        Solution { proved: true, .. } => Status::No,
        _ => Status::Unknown,
    })
}

fn verdict(solution: &Solution, args: &SolveArgs) -> String {
    let is_limited = args.max_rows.is_some() || args.from.is_some() || args.without.is_some();
    let such = if is_limited { "such " } else { "" };
    let least = plural(solution.at_least, "row");
    let more = "--max-seconds gives the search longer.";
    let Some(best) = &solution.optimum else {
        return match solution.proved {
            true => format!("No {such}program collects every passenger.\n"),
            false => format!("No {such}program was found. One needs at least {least}.\n{more}\n"),
        };
    };
    let measure = format!("{} and {}", plural(best.rows, "row"), plural(best.steps, "step"));
    let known = format!("The best found is {measure}");
    match solution.proved {
        true => format!("The optimum is {measure}: no {such}program is better.\n"),
        false if solution.at_least == best.rows => {
            format!("{known}. No {such}program is shorter, but one may be quicker.\n{more}\n")
        }
        false => {
            format!("{known}, which is not proved: the optimum has at least {least}.\n{more}\n")
        }
    }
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
