//! What the game looks like from outside.

use super::{Emulator, Launch, Pty};

/// Open ground with nothing on it.
pub const FIELD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/pty/field.toml");

impl Launch {
    pub fn field() -> Self {
        Self::ironfan(&["play", "--level", FIELD])
    }

    /// Starts, and waits for the game to be under way.
    #[track_caller]
    pub fn play(self) -> Pty {
        let game = self.start();
        game.wait_for_play();
        game
    }
}

impl Pty {
    #[track_caller]
    pub fn wait_for_play(&self) {
        self.wait_until("the game is under way", |screen| {
            screen.rows()[0].contains("gale") && !screen.text().contains("Paused")
        });
    }

    #[track_caller]
    pub fn wait_for_pause(&self) {
        self.wait_for("Paused");
    }
}

impl Emulator {
    /// The column and row of the hero, when the game draws in ASCII.
    pub fn hero(&self) -> Option<(usize, usize)> {
        self.rows()
            .iter()
            .enumerate()
            .find_map(|(y, row)| Some((row.find('@')?, y)))
    }
}
