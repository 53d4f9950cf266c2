//! `quadrille resume` and `quadrille replay`.

use std::path::{Path, PathBuf};

use quadrille_core::text::plural;
use quadrille_core::{Record, ReplayError};
use quadrille_driver::{Host, OpenError, Place};
use quadrille_ui::{Opening, registry};

use crate::cli::{Failure, Outcome, Status};
use crate::desktop::Desktop;
use crate::io;
use crate::play::ScreenArgs;

#[derive(clap::Args)]
pub(crate) struct ResumeArgs {
    /// A .qdr record [default: the unfinished game that was saved last]
    file: Option<PathBuf>,
    #[command(flatten)]
    screen: ScreenArgs,
}

#[derive(clap::Args)]
pub(crate) struct ReplayArgs {
    /// A .qdr record
    file: PathBuf,
    /// Only check that the actions lead to the recorded states; exit 1 if they do not
    #[arg(long, conflicts_with_all = ["keys", "save"])]
    verify: bool,
    #[command(flatten)]
    screen: ScreenArgs,
}

fn read(path: &Path) -> Result<Record, Failure> {
    Record::read(&io::read(path, Record::LIMIT)?).map_err(|cause| {
        let host = Desktop::new(true, None);
        let previous = OpenError::new(host.storage(), &Place::File(path.into()), &cause).previous;
        match previous.map(|place| host.storage().describe(&place)) {
            Some(name) => {
                io::cannot("open", path, format!("{cause}\nThe previous save is intact: {name}"))
            }
            None => io::cannot("open", path, cause),
        }
    })
}

pub(crate) fn resume(args: ResumeArgs) -> Outcome {
    let is_stream = |path: &Path| io::is_stdin(path) || path.exists() && !path.is_file();
    args.screen.run(match &args.file {
        None => Opening::saved(None),
        Some(path) if is_stream(path) => Opening::resume(&io::name(path), read(path)?),
        Some(path) => {
            let absolute =
                std::path::absolute(path).map_err(|cause| io::cannot("open", path, cause))?;
            Opening::saved(Some(Place::File(absolute)))
        }
    })
}

pub(crate) fn replay(args: ReplayArgs) -> Outcome {
    let (record, name) = (read(&args.file)?, io::name(&args.file));
    if !args.verify {
        return args.screen.run(Opening::replay(&name, record));
    }
    let head = record.head().clone();
    let verifier = registry::verifier(record).map_err(ReplayError::from);
    match verifier.and_then(|mut verifier| io::run_job(verifier.as_mut())) {
        Ok(()) => {
            let actions = plural(head.actions, "action");
            io::print(&format!(
                "{name}: verified. {} ({}), {actions}: {}\n",
                head.game, head.rules, head.summary
            ))?;
            Ok(Status::Done)
        }
        Err(difference @ ReplayError::Differs { .. }) => {
            io::print(&format!("{name}: {difference}\n"))?;
            Ok(Status::No)
        }
        Err(cause) => Err(io::cannot("open", &args.file, cause)),
    }
}
