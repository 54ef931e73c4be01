//! Saves, scores and history: through the library, the command line and a terminal.

mod damage;
pub mod fixtures;
#[cfg(unix)]
mod kills;
mod quota;
mod saves;
mod scores;
#[cfg(unix)]
mod terminal;

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use ironfan::app::{Errand, Journal, Request, Saved};
use ironfan::host::store::{Access, Error, Keeper, Player, Store};
use ironfan::run::{Outcome, Run};
use ironfan::sim::{Command, Walk};
use tempfile::TempDir;

use crate::replay::{SIEGE, ambush, game};

/// A folder to run in, with `siege.toml`, `ambush.toml`, and a place for a home.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::write(folder.path("siege.toml"), SIEGE).unwrap();
        fs::write(folder.path("ambush.toml"), ambush()).unwrap();
        folder
    }

    fn with_store(bytes: &[u8]) -> Self {
        let folder = Self::new();
        fs::create_dir(folder.home()).unwrap();
        fs::write(folder.file(), bytes).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn home(&self) -> PathBuf {
        self.path("home")
    }

    fn file(&self) -> PathBuf {
        self.home().join("ironfan.db")
    }

    fn store(&self) -> Store {
        Store::open(&self.file(), Access::Read).unwrap()
    }

    fn keeper(&self) -> Keeper {
        Keeper::start(self.file()).unwrap()
    }

    fn newest_save(&self) -> Saved {
        self.store().load(&Player::local(), None).unwrap()
    }

    /// Plays some ticks of the siege, and saves it.
    fn save_a_siege(&self, seed: u64, ticks: u64) -> Run {
        let mut sitting = Sitting::begin(&self.keeper(), game(SIEGE, seed));
        sitting.play(ticks).unwrap();
        sitting.run
    }

    pub fn ironfan(&self, arguments: &[&str]) -> assert_cmd::Command {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_ironfan"));
        command
            .args(arguments)
            .current_dir(&self.0)
            .env("IRONFAN_HOME", self.home());
        command
    }

    /// What a command that succeeds prints.
    #[track_caller]
    pub fn output(&self, arguments: &[&str]) -> String {
        let done = self.ironfan(arguments).assert().success();
        String::from_utf8(done.get_output().stdout.clone()).unwrap()
    }

    /// What a command that fails with status 1 says.
    #[track_caller]
    pub fn complaint(&self, arguments: &[&str]) -> String {
        let failed = self.ironfan(arguments).assert().code(1);
        String::from_utf8(failed.get_output().stderr.clone()).unwrap()
    }
}

/// A game and its journal, joined to a keeper as the app's would be.
struct Sitting {
    run: Run,
    journal: Journal,
    keeper: Keeper,
    player: Player,
}

impl Sitting {
    fn begin(keeper: &Keeper, run: Run) -> Self {
        Self {
            journal: Journal::begin(&run),
            run,
            keeper: keeper.clone(),
            player: Player::local(),
        }
    }

    fn resume(keeper: &Keeper, saved: Saved) -> Self {
        Self {
            journal: Journal::resume(&saved),
            ..Self::begin(keeper, saved.run)
        }
    }

    fn by(self, player: &str) -> Self {
        Self {
            player: Player::new(player),
            ..self
        }
    }

    fn step(&mut self, command: Command) {
        self.run.step(command);
        self.journal.step(&self.run, command);
    }

    /// Walks in circles for some ticks, and saves.
    fn play(&mut self, ticks: u64) -> Result<(), Arc<Error>> {
        for _ in 0..ticks {
            let walk = Walk::new(ironfan::geom::heading(self.run.ticks() as f32 * 7.0));
            self.step(Command {
                walk,
                ..Command::default()
            });
        }
        self.save()
    }

    fn stand_until_dead(&mut self) {
        while self.run.outcome() == Outcome::Playing {
            self.step(Command::default());
        }
        self.save().unwrap();
    }

    /// Ends the game at once, by decree.
    fn die_with(mut self, score: u64) {
        let hero = &mut self.run.world_mut().hero;
        (hero.tally.score, hero.hp, hero.lives) = (score, 0, 0);
        self.step(Command::default());
        self.save().unwrap();
    }

    fn save(&mut self) -> Result<(), Arc<Error>> {
        self.journal.save(&self.run);
        let (sender, receipts) = mpsc::channel();
        while let Some(Request::Store(Errand::Keep(update))) = self.journal.request() {
            let sender = sender.clone();
            self.keeper.keep(self.player.clone(), update, move |kept| {
                sender.send(kept).unwrap()
            });
        }
        drop(sender);
        receipts.into_iter().last().unwrap_or(Ok(()))
    }
}
