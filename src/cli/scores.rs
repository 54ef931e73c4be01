//! `ironfan scores`: the tables and the history, and the replay of any entry.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::recording::{self, cannot_write};
use super::screen::ScreenArgs;
use super::sim::print_line;
use crate::app::{Entry, GameId, Scores, play_time};
use crate::content::printable;
use crate::host::home::Home;
use crate::host::store::{Access, Player, Store};
use crate::replay::Playback;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Print them as one JSON object
    #[arg(long, conflicts_with = "replay")]
    json: bool,
    /// Watch the replay of the game with this number
    #[arg(long, value_name = "GAME")]
    replay: Option<i64>,
    /// Write that replay to a file instead
    #[arg(long, value_name = "FILE", requires = "replay")]
    export: Option<PathBuf>,
}

pub(super) fn run(args: &Args, screen: &ScreenArgs) -> Result<()> {
    let path = Store::path_in(&Home::find()?);
    let (store, player) = (Store::open(&path, Access::Read)?, Player::local());
    let Some(game) = args.replay.map(GameId) else {
        let scores = store.scores(&player)?;
        return match args.json {
            true => print_line(&scores),
            false => Ok(print(&scores, io::stdout().lock())?),
        };
    };
    let replay = store.replay(&player, game)?;
    match &args.export {
        Some(file) => recording::create(file, &[path])?
            .write_all(replay.bytes())
            .with_context(|| cannot_write(file)),
        None => super::replay::watch(Playback::new(replay)?, screen),
    }
}

fn print(scores: &Scores, mut out: impl Write) -> io::Result<()> {
    if scores.tables.is_empty() && scores.history.is_empty() {
        return writeln!(out, "No scores yet. A game is listed when it ends.");
    }
    for table in &scores.tables {
        let rank = |entry: &Entry| entry.rank.unwrap_or_default().to_string();
        list(&table.title(), &table.entries, rank, &mut out)?;
    }
    let kind = |entry: &Entry| {
        format!(
            "{}, {}, {}",
            entry.title(),
            entry.hero_name(),
            entry.difficulty
        )
    };
    list("Your last games", &scores.history, kind, &mut out)?;
    writeln!(
        out,
        "Watch one with `ironfan scores --replay GAME`, or add `--export FILE`."
    )
}

/// Prints a title and its entries in columns, each as wide as it needs to be.
fn list(
    title: &str,
    entries: &[Entry],
    lead: impl Fn(&Entry) -> String,
    out: &mut impl Write,
) -> io::Result<()> {
    let heads = ["", "score", "floor", "time", "date", "game", "seed", ""].map(String::from);
    let rows = entries.iter().map(|entry| {
        let notes = [
            entry.player.clone().unwrap_or_default(),
            entry.fate(),
            entry.marked(),
        ];
        let notes: Vec<_> = notes.into_iter().filter(|note| !note.is_empty()).collect();
        [
            lead(entry),
            entry.score.to_string(),
            entry.floor.to_string(),
            play_time(entry.ticks),
            entry.date(),
            entry.id.0.to_string(),
            entry.seed.to_string(),
            notes.join(", "),
        ]
    });
    let rows: Vec<_> = [heads].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    // Names come from level files, and must not be able to steer the terminal.
    writeln!(out, "{}", printable(title))?;
    for [figures @ .., notes] in &rows {
        let figures = figures.iter().enumerate();
        let cells =
            figures.map(|(column, cell)| format!("  {cell:>0$}", width(column).unwrap_or(0)));
        let line = format!("{}  {notes}", cells.collect::<String>());
        writeln!(out, "{}", printable(line.trim_end()))?;
    }
    writeln!(out)
}
