//! What to start, and in what kind of terminal.

use std::ffi::OsStr;

use portable_pty::CommandBuilder;
use tempfile::TempDir;

use super::{Answers, IRONFAN, Pty};

/// A command and the terminal to start it in: 80×24, UTF-8, 256 colours and an empty home.
pub struct Launch {
    pub(super) command: CommandBuilder,
    pub(super) size: (u16, u16),
    pub(super) answers: Answers,
    pub(super) home: TempDir,
}

impl Launch {
    pub fn ironfan(arguments: &[&str]) -> Self {
        Self::command(IRONFAN, arguments)
    }

    pub fn command(program: impl AsRef<OsStr>, arguments: &[&str]) -> Self {
        let home = TempDir::new().unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(env!("CARGO_MANIFEST_DIR"));
        command.env_clear();
        command.env("PATH", std::env::var_os("PATH").unwrap_or_default());
        command.env("TERM", "xterm-256color");
        command.env("LANG", "C.UTF-8");
        command.env("HOME", home.path());
        command.env("IRONFAN_HOME", home.path());
        Self {
            command,
            size: (80, 24),
            answers: Answers::Legacy,
            home,
        }
    }

    /// A command inside a `tmux` or `screen` of its own, which ends with it, if that is installed.
    pub fn inside(multiplexer: &str, command: &[&str]) -> Option<Self> {
        if !super::is_installed(multiplexer) {
            return None;
        }
        let (arguments, file, settings) = match multiplexer {
            "tmux" => (
                &["new-session"][..],
                ".tmux.conf",
                "set -g destroy-unattached on\n",
            ),
            _ => (
                &[][..],
                ".screenrc",
                "startup_message off\nautodetach off\n",
            ),
        };
        let launch = Self::command(multiplexer, &[arguments, command].concat());
        let home = launch.home.path().to_owned();
        std::fs::write(home.join(file), settings).unwrap();
        Some(
            launch
                .env("TMUX_TMPDIR", &home)
                .env("SCREENDIR", home.join("sockets")),
        )
    }

    pub fn size(mut self, columns: u16, rows: u16) -> Self {
        self.size = (columns, rows);
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn answers(mut self, answers: Answers) -> Self {
        self.answers = answers;
        self
    }

    pub fn start(self) -> Pty {
        Pty::open(self)
    }
}
