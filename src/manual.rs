//! `quadrille manual` and `quadrille completions`, both made from the command line's definition.

use std::fs;
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::{Cli, Outcome, Status};
use crate::io;

/// Writes a man page for each command.
pub(crate) fn pages(folder: &Path) -> Outcome {
    fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
        .map_err(|cause| io::cannot("write to", folder, cause))?;
    Ok(Status::Done)
}

/// Prints the script that completes commands and flags in `shell`.
pub(crate) fn completions(shell: Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "quadrille", &mut script);
    io::print(&String::from_utf8_lossy(&script))?;
    Ok(Status::Done)
}
