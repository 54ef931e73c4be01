//! The part of recording that runs beside the game: it notes each tick, and packs nothing.

use serde::{Deserialize, Serialize};

use crate::run::Run;
use crate::sim::Command;

/// Gathers ticks until they are cut off as a [`Stretch`].
#[derive(Debug)]
pub struct Recorder {
    ticks: Ticks,
}

/// Some ticks of a game, and the game as they left it.
#[derive(Clone, Debug)]
pub struct Stretch {
    pub(super) ticks: Ticks,
    /// The game after the last of them.
    pub run: Run,
}

/// Ticks in a row, as a block holds them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Ticks {
    /// The tick before the first of them.
    pub after: u64,
    /// The floor on which they began.
    pub floor: u32,
    pub commands: Vec<Command>,
    /// The check value of the game after each command.
    pub checks: Vec<u16>,
}

impl Recorder {
    /// Begins at the game's present tick. A recording opens with a [`cut`](Self::cut) made before
    /// any step, which gives it its first snapshot.
    pub fn new(run: &Run) -> Self {
        let ticks = Ticks {
            after: run.ticks(),
            floor: run.floor(),
            commands: Vec::new(),
            checks: Vec::new(),
        };
        Self { ticks }
    }

    /// Notes the command that the game has just stepped by. If the game was already over then
    /// no tick passed, and this says so.
    pub fn step(&mut self, run: &Run, command: Command) -> bool {
        let passed = run.ticks() > self.ticks.after + self.commands().len() as u64;
        if passed {
            self.ticks.commands.push(command);
            self.ticks.checks.push(check_value(run));
        }
        passed
    }

    /// The commands since the last cut.
    pub fn commands(&self) -> &[Command] {
        &self.ticks.commands
    }

    /// Whether the game has reached a new floor since the last cut, which calls for another.
    pub fn has_climbed(&self, run: &Run) -> bool {
        run.floor() != self.ticks.floor
    }

    /// Hands over the ticks since the last cut.
    pub fn cut(&mut self, run: &Run) -> Stretch {
        Stretch {
            ticks: std::mem::replace(self, Self::new(run)).ticks,
            run: run.clone(),
        }
    }
}

/// The low bits of the checksum. Once two games part they stay apart, so a difference that one
/// tick misses by chance, one time in 65,536, is caught by the next.
pub(super) fn check_value(run: &Run) -> u16 {
    run.checksum() as u16
}
