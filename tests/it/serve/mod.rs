//! `ironfan serve`, played through the real OpenSSH client on loopback.

mod company;
mod door;
mod host;
mod playing;
mod trouble;

use std::path::Path;
use std::process::{Command, Stdio};

use ironfan::content::Level;
use ironfan::host::store::Player;
use ironfan::run::{Course, Run, Setup};
use russh::keys::{HashAlg, PublicKey};
use tempfile::TempDir;

use crate::pty::{Launch, Pty, eventually};
use host::Host;

const TITLE: &str = "Climb the mountain";
const ESC: &str = "\x1b[27u";
const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";

/// A folder for a server, unless there is no client to test it with.
fn folder() -> Option<TempDir> {
    crate::pty::is_installed("ssh").then(|| TempDir::new().unwrap())
}

fn serve(arguments: &[&str]) -> Option<Host> {
    Some(Host::start_in(folder()?, arguments))
}

/// Makes a key of a type in a file, and says whose it is.
fn make_key(file: &Path, kind: &str) -> Player {
    let mut keygen = Command::new("ssh-keygen");
    keygen.args(["-q", "-N", "", "-t", kind, "-f"]).arg(file);
    if kind == "rsa" {
        keygen.args(["-b", "2048"]);
    }
    assert!(keygen.status().unwrap().success());
    let key = PublicKey::read_openssh_file(file.with_extension("pub")).unwrap();
    Player::new(&key.fingerprint(HashAlg::Sha256).to_string())
}

fn game_on(level: &str) -> Run {
    let level = Level::parse(level).unwrap();
    Run::new(Setup::new(Course::Levels([level].into()), 1)).unwrap()
}

/// One screen of open ground.
fn meadow() -> Run {
    game_on("name = \"Meadow\"\nsize = [76, 40]\nhero = { at = [6, 20] }")
}

impl Host {
    /// Makes a key in the file `name`, with that name and a saved game.
    fn regular(&self, name: &str, run: &Run) -> Player {
        let player = make_key(&self.path(name), "ed25519");
        self.enrol(&player, name, run);
        player
    }

    /// The arguments of a client with the key in a file or else none, which reads no config.
    fn ssh_arguments(&self, key: Option<&str>, options: &[&str]) -> Vec<String> {
        let settings = [
            format!("Port={}", self.port),
            format!("UserKnownHostsFile={}", self.path("known_hosts").display()),
            key.map_or("PubkeyAuthentication=no".into(), |key| {
                format!("IdentityFile={}", self.path(key).display())
            }),
            "StrictHostKeyChecking=accept-new".into(),
            "IdentitiesOnly=yes".into(),
            "IdentityAgent=none".into(),
            "SendEnv=LANG".into(),
        ];
        let words = ["-F", "none", "127.0.0.1"].iter().chain(options);
        // The first user named is the one that counts.
        let user = (!options.contains(&"-l")).then(|| "User=walker".into());
        let settings = settings
            .into_iter()
            .chain(user)
            .map(|setting| format!("-o{setting}"));
        settings.chain(words.map(|&word| word.into())).collect()
    }

    /// A client on a terminal. Its locale is ASCII, so the hero is an `@`.
    fn ssh(&self, key: Option<&str>, options: &[&str]) -> Launch {
        let arguments = self.ssh_arguments(key, options);
        let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
        Launch::command("ssh", &arguments).env("LANG", "C")
    }

    /// Runs a client with no terminal, and gives its status and all that it printed.
    fn ssh_piped(&self, key: Option<&str>, options: &[&str]) -> (Option<i32>, String) {
        let mut ssh = Command::new("ssh");
        ssh.args(self.ssh_arguments(key, options))
            .stdin(Stdio::null());
        let output = ssh.output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code(), printed)
    }

    #[track_caller]
    fn guest(&self) -> Pty {
        let guest = self.ssh(None, &[]).start();
        guest.wait_for(TITLE);
        guest
    }

    /// Connects somebody who has a saved game, and waits for it to be shown paused.
    #[track_caller]
    fn paused(&self, name: &str) -> Pty {
        let player = self.ssh(Some(name), &[]).start();
        player.wait_for_pause();
        player
    }

    #[track_caller]
    fn wait_for_log(&self, words: &str) {
        let logged = eventually(|| self.log().contains(words).then_some(()));
        assert!(logged.is_some(), "no {words:?} in:\n{}", self.log());
    }
}

impl Pty {
    /// Resumes a paused game, and walks a few columns to the right.
    #[track_caller]
    fn stroll(&self) {
        self.send("\x1b[13u\x1b[13;1:3u");
        self.wait_for_play();
        let start = self.column();
        self.send("\x1b[100u");
        self.wait_for_column(start + 3);
        self.send("\x1b[100;1:3u");
    }

    #[track_caller]
    fn column(&self) -> usize {
        eventually(|| self.screen().hero()).expect("no hero").0
    }

    #[track_caller]
    fn wait_for_column(&self, least: usize) {
        self.wait_until("the hero has walked right", |screen| {
            screen.hero().is_some_and(|(column, _)| column >= least)
        });
    }
}
