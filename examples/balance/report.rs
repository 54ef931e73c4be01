//! The figures, as Markdown tables.

use std::collections::BTreeMap;

use clap::ValueEnum;
use ironfan::content::{Id, ItemClass, TICK};
use ironfan::run::Difficulty;

use crate::player::{Player, Style};
use crate::record::{Ending, Floor, Record};

/// The index of the floor on reaching which a run's gear is noted. Gear at a run's end would
/// flatter whatever is found late.
const HALFWAY: usize = 6;
/// How many causes of harm are listed.
const CAUSES: usize = 12;

type Results = [(Player, Vec<Record>)];

#[derive(Clone, Copy, ValueEnum)]
pub enum Table {
    /// For each player: wins, first floors cleared and time
    Wins,
    /// For each player and floor: deaths, hits, hearts, coins, shots and time
    Floors,
    /// For each player: what hits and what kills
    Causes,
    /// For each item: how the expert fared with it at normal difficulty
    Items,
}

impl Table {
    pub fn print(self, results: &Results) {
        match self {
            Self::Wins => wins(results),
            Self::Floors => floors(results),
            Self::Causes => causes(results),
            Self::Items => items(results),
        }
        println!();
    }
}

fn row(cells: impl IntoIterator<Item = String>) {
    println!("| {} |", Vec::from_iter(cells).join(" | "));
}

fn heading<T: ToString>(titles: impl IntoIterator<Item = T>) {
    let titles = Vec::from_iter(titles.into_iter().map(|title| title.to_string()));
    row(titles.clone());
    row(titles.iter().map(|_| "---".into()));
}

fn mean(values: impl Iterator<Item = f32>) -> Option<f32> {
    let (sum, count) = values.fold((0.0, 0u32), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / count as f32)
}

fn figure(value: Option<f32>, decimals: usize) -> String {
    value.map_or("-".into(), |value| format!("{value:.decimals$}"))
}

fn percentage(outcomes: impl Iterator<Item = bool>) -> String {
    let share = mean(outcomes.map(|outcome| f32::from(outcome) * 100.0));
    share.map_or("-".into(), |share| format!("{share:.0}%"))
}

fn wins(results: &Results) {
    heading([
        "Player",
        "Wins",
        "Clears floor 1",
        "Mean floor reached",
        "Minutes a win",
        "Stuck",
        "Hours played",
    ]);
    for (player, records) in results {
        let seconds = |record: &Record| record.ticks() as f32 * TICK;
        let won = records.iter().filter(|record| record.won());
        let is_stuck = |record: &&Record| matches!(record.ending, Ending::Stuck(_));
        row([
            player.to_string(),
            percentage(records.iter().map(Record::won)),
            percentage(records.iter().map(|record| record.cleared(0))),
            figure(mean(records.iter().map(|run| run.floors.len() as f32)), 1),
            figure(mean(won.map(|record| seconds(record) / 60.0)), 1),
            records.iter().filter(is_stuck).count().to_string(),
            figure(Some(records.iter().map(seconds).sum::<f32>() / 3600.0), 0),
        ]);
    }
}

fn floors(results: &Results) {
    let all = results.iter().flat_map(|(_, records)| records);
    let depth = all.map(|record| record.floors.len()).max().unwrap_or(0);
    heading(
        ["Floor".into()]
            .into_iter()
            .chain((1..=depth).map(|floor| floor.to_string())),
    );
    for (player, records) in results {
        let line = |title: &str, cell: &dyn Fn(usize) -> String| {
            row([format!("{player}: {title}")]
                .into_iter()
                .chain((0..depth).map(cell)));
        };
        let reached = |index| records.iter().filter(move |run| run.floors.len() > index);
        let average = |index: usize, value: fn(&Floor) -> f32| {
            mean(reached(index).map(|record| value(&record.floors[index])))
        };
        line("die", &|index| {
            percentage(reached(index).map(|run| !run.cleared(index)))
        });
        line("hits", &|index| {
            figure(average(index, |floor| floor.hits.len() as f32), 1)
        });
        line("hearts", &|index| {
            figure(average(index, |floor| floor.hearts as f32), 1)
        });
        line("coins", &|index| {
            figure(average(index, |floor| floor.coins as f32), 0)
        });
        line("most shots", &|index| {
            figure(average(index, |floor| floor.shots as f32), 0)
        });
        line("seconds", &|index| {
            figure(average(index, |floor| floor.ticks as f32 * TICK), 0)
        });
    }
}

fn causes(results: &Results) {
    heading(["Player", "Cause", "Hits a run", "Deaths"]);
    for (player, records) in results {
        let mut counts = BTreeMap::<&str, (u32, u32)>::new();
        for record in records {
            let hits = record.floors.iter().flat_map(|floor| &floor.hits);
            for cause in hits.clone() {
                counts.entry(cause).or_default().1 += 1;
            }
            if let (Ending::Died, Some(cause)) = (record.ending, hits.last()) {
                counts.entry(cause).or_default().0 += 1;
            }
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        for (cause, (deaths, hits)) in counts.into_iter().take(CAUSES) {
            let hits = figure(Some(hits as f32 / records.len() as f32), 2);
            row([player.to_string(), cause.into(), hits, deaths.to_string()]);
        }
    }
}

/// How the runs with one item went.
#[derive(Default)]
struct Showing {
    /// Whether each run that had it halfway was won.
    wins: Vec<bool>,
    floors: u32,
    hits: f32,
    /// The hits that the same hero takes on the same floors with any gear.
    usual_hits: f32,
}

fn items(results: &Results) {
    let counts =
        |player: &Player| (player.style, player.difficulty) == (Style::Expert, Difficulty::Normal);
    let mut showings = BTreeMap::<&(ItemClass, Id), Showing>::new();
    for (_, records) in results.iter().filter(|(player, _)| counts(player)) {
        let hits = |floor: &Floor| floor.hits.len() as f32;
        let usual = |index| {
            mean(
                records
                    .iter()
                    .filter_map(|run| run.floors.get(index))
                    .map(hits),
            )
        };
        let usual = Vec::from_iter((0..).map_while(usual));
        for record in records {
            for (index, floor) in record.floors.iter().enumerate() {
                for item in &floor.gear {
                    let showing = showings.entry(item).or_default();
                    showing
                        .wins
                        .extend((index == HALFWAY).then(|| record.won()));
                    showing.floors += 1;
                    showing.hits += hits(floor);
                    showing.usual_hits += usual[index];
                }
            }
        }
    }
    heading([
        "Item",
        "Class",
        "Runs",
        "Wins",
        "Floors",
        "Hits against the usual",
    ]);
    for ((class, id), showing) in showings {
        row([
            id.to_string(),
            class.to_string(),
            showing.wins.len().to_string(),
            percentage(showing.wins.into_iter()),
            showing.floors.to_string(),
            figure(Some(showing.hits / showing.usual_hits), 2),
        ]);
    }
}
