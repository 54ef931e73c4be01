//! The command line: arguments in, one call out.

mod check;
mod doctor;
mod examples;
mod game;
mod lab;
mod manual;
mod new;
mod pilot;
mod play;
mod recording;
mod replay;
mod scores;
mod screen;
#[cfg(feature = "serve")]
mod serve;
mod shot;
mod sim;

use std::io;
use std::process::ExitCode;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use strum::VariantNames;

use crate::content::{Report, printable};

/// A real-time roguelike arcade game for the terminal.
#[derive(Debug, Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    screen: screen::ScreenArgs,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Go straight into a game, with no menu first
    Play(play::Args),
    /// Play a game with no terminal, and print its result as JSON
    Sim(sim::Args),
    /// Print one frame of a game
    Shot(shot::Args),
    /// Watch a recorded game, or check it
    Replay(replay::Args),
    /// Print the best scores and your last games
    Scores(scores::Args),
    /// Host the game over SSH
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    /// Report every mistake in level files
    Check(check::Args),
    /// Play a level file while you edit it, with pause, rewind and overlays
    Lab(lab::Args),
    /// Write a commented level file to start from
    New(new::Args),
    /// Print the JSON Schema of level files, for an editor to complete keys with
    Schema,
    /// Say what this terminal offers, and test its keys
    Doctor,
    /// Print a completion script for a shell
    Completions {
        /// The shell that the script is for
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

/// Runs the program. The status is 0 when done, 1 for a bad file or a failed check, and 2 for bad
/// usage.
pub fn main() -> ExitCode {
    let arguments = Cli::from_arg_matches(&definition().get_matches());
    let Cli { command, screen } = arguments.unwrap_or_else(|error| error.exit());
    let outcome = match command {
        None => play::title(&screen),
        Some(Command::Play(args)) => play::run(&args, &screen),
        Some(Command::Sim(args)) => sim::run(&args),
        Some(Command::Shot(args)) => shot::run(&args, &screen),
        Some(Command::Replay(args)) => replay::run(&args, &screen),
        Some(Command::Scores(args)) => scores::run(&args, &screen),
        #[cfg(feature = "serve")]
        Some(Command::Serve(args)) => serve::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Lab(args)) => lab::run(&args, &screen),
        Some(Command::New(args)) => new::run(&args),
        Some(Command::Schema) => new::schema(),
        Some(Command::Doctor) => doctor::run(),
        Some(Command::Completions { shell }) => manual::completions(shell),
        Some(Command::Man) => manual::man(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            match error
                .chain()
                .find_map(|cause| cause.downcast_ref::<Report>())
            {
                Some(report) => anstream::eprintln!("{}", report.coloured()),
                None => anstream::eprintln!("error: {}", printable(&format!("{error:#}"))),
            }
            ExitCode::FAILURE
        }
    }
}

/// The whole command line, with its examples.
fn definition() -> clap::Command {
    examples::attach(Cli::command())
}

/// Takes the name of a variant. Help, completions and errors then list them all.
fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

/// Ends the program as clap would, for a conflict that depends on an argument's value.
fn conflict(message: &str) -> ! {
    Cli::command()
        .error(ErrorKind::ArgumentConflict, message)
        .exit()
}

/// A reader that has had enough, as `head` has, is not a failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
