//! A real `ironfan serve` on loopback, with a home of its own.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc;

use ironfan::app::{Errand, Journal, Request};
use ironfan::host::store::{Access, Keeper, Player, Store};
use ironfan::run::Run;
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::pty::{IRONFAN, eventually};

/// Dropping it kills the server.
pub struct Host {
    pub child: Child,
    folder: TempDir,
    pub port: u16,
}

impl Host {
    /// Starts in a folder, which is its home too, and waits until it listens.
    pub fn start_in(folder: TempDir, arguments: &[&str]) -> Self {
        let mut host = Self {
            child: spawn(&folder, arguments),
            folder,
            port: 0,
        };
        host.find_port();
        host
    }

    /// Starts again in the same home, once it has stopped.
    pub fn restart(&mut self) {
        self.child = spawn(&self.folder, &[]);
        self.find_port();
    }

    /// Sends SIGTERM, and waits for the end.
    pub fn stop(&mut self) -> ExitStatus {
        kill_process(Pid::from_child(&self.child), Signal::TERM).unwrap();
        let status = eventually(|| self.child.try_wait().unwrap());
        status.unwrap_or_else(|| panic!("still running:\n{}", self.log()))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap()
    }

    pub fn store(&self) -> Store {
        Store::open(&self.path("ironfan.db"), Access::Read).unwrap()
    }

    /// Gives a player a name and a saved game, so that connecting leads straight into it.
    pub fn enrol(&self, player: &Player, name: &str, run: &Run) {
        let Some(Request::Store(Errand::Keep(update))) = Journal::begin(run).request() else {
            panic!("that kind of game is not kept");
        };
        let keeper = Keeper::start(self.path("ironfan.db")).unwrap();
        keeper.keep(player.clone(), update, |kept| kept.unwrap());

        let (player, name, (done, named)) = (player.clone(), name.to_owned(), mpsc::channel());
        let job = move |store: &mut Store| store.set_name(&player, &name);
        keeper.ask(Access::Write, job, move |it| done.send(it).unwrap());
        named.recv().unwrap().unwrap();
    }

    fn find_port(&mut self) {
        let port = eventually(|| {
            let log = self.log();
            let (_, rest) = log.split_once("listening on 127.0.0.1:")?;
            rest.split_once('\n')?.0.parse().ok()
        });
        self.port = port.unwrap_or_else(|| panic!("never listened:\n{}", self.log()));
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn spawn(folder: &TempDir, arguments: &[&str]) -> Child {
    Command::new(IRONFAN)
        .args(["serve", "--listen", "127.0.0.1:0"])
        .args(arguments)
        .current_dir(folder)
        .env("IRONFAN_HOME", folder.path())
        .stderr(File::create(folder.path().join("log")).unwrap())
        .spawn()
        .unwrap()
}
