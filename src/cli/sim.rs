//! `ironfan sim`: games with no terminal, reported as JSON.

use std::io::{self, Write};

use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::game::GameArgs;
use super::pilot::{self, BotName};
use crate::content::TICKS_PER_SECOND;
use crate::run::{Run, Setup, Summary};

const AN_HOUR: u64 = 3600 * TICKS_PER_SECOND as u64;
/// Games are played this many at a time for each core, so that results come out in order as they go.
const GAMES_PER_CORE: usize = 16;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Stop after this many ticks, of which a second has 60
    #[arg(long, value_name = "N", default_value_t = AN_HOUR)]
    ticks: u64,
    /// Before the result, print a line for tick 0 and one after each tick
    #[arg(long)]
    trace: bool,
    /// Play N seeds from --seed up, on every core, and print the result of each
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    #[arg(conflicts_with_all = ["resume", "record"])]
    runs: Option<u64>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let runs = args.runs.unwrap_or(1);
    if args.game.bot == Some(BotName::Stdin) && runs > 1 {
        super::conflict("--bot stdin plays one game, so it cannot be used with --runs");
    }
    if args.runs.is_none() {
        return print_line(&play(args.game.begin(0)?, args)?);
    }
    let setup = args.game.setup(0)?;
    let play = |offset: u64| {
        let seed = setup.seed.wrapping_add(offset);
        let setup = Setup {
            seed,
            ..setup.clone()
        };
        play(Run::new(setup)?, args)
    };
    if args.trace || runs == 1 {
        return (0..runs).try_for_each(|offset| print_line(&play(offset)?));
    }

    let bar = ProgressBar::new(runs);
    let batch = rayon::current_num_threads() * GAMES_PER_CORE;
    for first in (0..runs).step_by(batch) {
        let offsets = first..runs.min(first.saturating_add(batch as u64));
        let offsets: Vec<u64> = offsets.collect();
        let games = offsets
            .into_par_iter()
            .with_max_len(1)
            .map(play)
            .inspect(|_| bar.inc(1));
        let summaries = games.collect::<Result<Vec<_>>>()?;
        bar.suspend(|| summaries.iter().try_for_each(print_line))?;
    }
    bar.finish_and_clear();
    Ok(())
}

fn play(mut run: Run, args: &Args) -> Result<Summary> {
    pilot::play(&mut run, args.ticks, &args.game, |run| match args.trace {
        true => print_line(&run.trace()),
        false => Ok(()),
    })?;
    Ok(run.summary())
}

/// Prints a value as one line of JSON, at once, since a bot may be waiting for it.
pub(super) fn print_line(value: &impl Serialize) -> Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    let mut out = io::stdout().lock();
    out.write_all(&line)?;
    Ok(out.flush()?)
}
