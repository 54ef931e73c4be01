//! The balance suite: bots play many seeds, and the figures come out as Markdown tables.
//! `docs/balance.md` says how to run it and what it last showed.

mod player;
mod record;
mod report;
mod typist;

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;
use indicatif::ProgressBar;
use ironfan::run::Course;
use rayon::prelude::*;

use player::Player;
use record::{Ending, Mortality, Record};
use report::Table;

/// Everyone whose figures the game is held to.
const EVERYONE: [&str; 13] = [
    "expert",
    "expert:fox",
    "expert:monk",
    "expert:easy",
    "expert:hard",
    "masher",
    "holder",
    "fanless",
    "novice",
    "novice:easy",
    "tmux",
    "tmux:easy",
    "steer:easy",
];

/// Has bots play many seeds, and prints how they fared. It fails if a bot gets stuck.
#[derive(Parser)]
struct Options {
    /// expert, novice, tmux, steer, masher, holder or fanless, each with any `:difficulty` and `:hero`
    #[arg(default_values = EVERYONE)]
    players: Vec<Player>,
    /// How many seeds each plays
    #[arg(long, default_value_t = 20)]
    seeds: u64,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    from: u64,
    /// Play the arcade in place of the run
    #[arg(long)]
    arcade: bool,
    /// Play these level files, one after another, in place of the run
    #[arg(long, num_args = 1.., conflicts_with = "arcade")]
    levels: Vec<PathBuf>,
    /// Whether hits kill, or are only counted so that every run sees every floor
    #[arg(long, value_enum, default_value = "mortal")]
    mortality: Mortality,
    /// The tables to print
    #[arg(long, value_enum, value_delimiter = ',', default_value = "wins,floors")]
    tables: Vec<Table>,
}

impl Options {
    fn course(&self) -> anyhow::Result<Course> {
        let load = |path: &PathBuf| -> anyhow::Result<_> {
            let bytes = fs::read(path).with_context(|| path.display().to_string())?;
            let level = ironfan::check::load(bytes).ok();
            level.with_context(|| format!("{} fails `ironfan check`", path.display()))
        };
        Ok(match self.levels.as_slice() {
            _ if self.arcade => Course::Arcade,
            [] => Course::Mountain,
            paths => Course::Levels(paths.iter().map(load).collect::<Result<_, _>>()?),
        })
    }
}

fn main() -> anyhow::Result<ExitCode> {
    let options = Options::parse();
    let course = options.course()?;
    let progress = ProgressBar::new(options.seeds * options.players.len() as u64);
    let mut results = Vec::new();
    for player in options.players {
        let seeds = (options.from..options.from + options.seeds).into_par_iter();
        let records = seeds
            .map(|seed| Record::play(&player, course.clone(), seed, options.mortality))
            .inspect(|_| progress.inc(1))
            .collect::<Result<Vec<_>, _>>()?;
        results.push((player, records));
    }
    progress.finish_and_clear();
    for table in options.tables {
        table.print(&results);
    }

    let mut status = ExitCode::SUCCESS;
    for (player, records) in &results {
        for record in records {
            if let Ending::Stuck(at) = record.ending {
                let (seed, floor) = (record.seed, record.floors.len());
                eprintln!("{player} is stuck at {at} on floor {floor} of seed {seed}");
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}
