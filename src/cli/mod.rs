//! The command line: arguments in, one call out.

mod doctor;
mod game;
mod pilot;
mod sim;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A real-time roguelike arcade game for the terminal.
#[derive(Debug, Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play a game with no terminal, and print its result as JSON
    Sim(sim::Args),
    /// Say what this terminal offers, and test its keys
    Doctor,
}

/// Runs the program. The status is 0 when done, 1 for a bad file or a failed check, and 2 for bad
/// usage.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        None => Ok(()),
        Some(Command::Sim(args)) => sim::run(&args),
        Some(Command::Doctor) => doctor::run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// A reader that has had enough, as `head` has, is not a failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
