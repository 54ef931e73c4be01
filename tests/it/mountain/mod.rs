//! The generated run: its regions and rooms, what holds on every seed, and elites.

mod catalogue;
mod elites;
mod guarantees;
mod plan;
mod rooms;

use ironfan::content::Level;
use ironfan::floor::mountain;
use ironfan::run::{Run, Setup};

/// The floors of a run, from the first.
fn floors(seed: u64) -> impl Iterator<Item = Level> {
    (1..).map_while(move |depth| mountain(seed, depth))
}

/// A game of one level, at its first tick.
fn begin(level: Level) -> Run {
    Run::new(Setup::of_level(level, 1)).unwrap()
}
