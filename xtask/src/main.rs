//! Quadrille's packaging and web build, run as `cargo xtask`.

mod dist;
#[cfg(feature = "web")]
mod web;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Quadrille's packaging and web build")]
enum Command {
    /// Build the release packages
    Dist(dist::Args),
    /// Build the browser version into target/web
    #[cfg(feature = "web")]
    Web(web::Args),
}

fn main() -> ExitCode {
    let done = match Command::parse() {
        Command::Dist(args) => dist::run(args),
        #[cfg(feature = "web")]
        Command::Web(args) => web::run(args),
    };
    done.map_or_else(
        |cause| {
            eprintln!("xtask: {cause:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
