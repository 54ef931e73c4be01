//! The command line: arguments in, one call out.

mod check;
mod doctor;
mod game;
mod pilot;
mod play;
mod sim;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::content::Report;

/// A real-time roguelike arcade game for the terminal.
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    screen: play::ScreenArgs,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Go straight into a game, with no menu first
    Play(play::Args),
    /// Play a game with no terminal, and print its result as JSON
    Sim(sim::Args),
    /// Report every mistake in level files
    Check(check::Args),
    /// Say what this terminal offers, and test its keys
    Doctor,
}

/// Runs the program. The status is 0 when done, 1 for a bad file or a failed check, and 2 for bad
/// usage.
pub fn main() -> ExitCode {
    let Cli { command, screen } = Cli::parse();
    let outcome = match command {
        None => play::title(&screen),
        Some(Command::Play(args)) => play::run(&args),
        Some(Command::Sim(args)) => sim::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Doctor) => doctor::run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            match error.downcast_ref::<Report>() {
                Some(report) => anstream::eprintln!("{}", report.coloured()),
                None => eprintln!("error: {error:#}"),
            }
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
