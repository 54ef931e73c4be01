//! Runs a real process on a pseudo-terminal, with an independent emulator as its screen.
//!
//! ```ignore
//! let mut game = Launch::ironfan(&["play"]).size(80, 24).start();
//! game.wait_for("gale");
//! game.send("d");
//! game.wait_until("the hero moves", |screen| screen.text().contains("@"));
//! game.send(CTRL_C);
//! assert!(game.wait_exit().success());
//! ```

mod emulator;
mod game;
mod launch;
mod programs;

use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use portable_pty::{Child, ExitStatus, MasterPty, PtySize};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal};
use rustix::termios::Action;
use tempfile::TempDir;

pub use emulator::{Answers, Emulator};
pub use game::FIELD;
pub use launch::Launch;
pub use programs::is_installed;

pub const CTRL_C: &str = "\x03";
pub const IRONFAN: &str = env!("CARGO_BIN_EXE_ironfan");

/// Only a failing test waits this long.
const DEADLINE: Duration = Duration::from_secs(30);
const GLANCE: Duration = Duration::from_millis(2);

type Keyboard = Mutex<Box<dyn Write + Send>>;

fn display(mut output: Box<dyn Read + Send>, emulator: &Mutex<Emulator>, keyboard: &Keyboard) {
    let mut bytes = [0; 16384];
    while let Ok(count @ 1..) = output.read(&mut bytes) {
        let Ok(mut emulator) = emulator.lock() else {
            return;
        };
        if emulator.unplugged {
            return;
        }
        let replies = emulator.feed(&bytes[..count]);
        drop(emulator);
        if !replies.is_empty() {
            let _ = keyboard.lock().unwrap().write_all(&replies);
        }
    }
}

fn settings(tty: &OwnedFd) -> String {
    format!("{:?}", rustix::termios::tcgetattr(tty).unwrap())
}

/// The terminal's end of the line. Dropping all of it hangs up.
struct Line {
    master: Box<dyn MasterPty + Send>,
    keyboard: Arc<Keyboard>,
    reader: JoinHandle<()>,
}

/// A running process and its terminal. Dropping it kills the process.
pub struct Pty {
    child: Box<dyn Child + Send + Sync>,
    line: Option<Line>,
    slave: OwnedFd,
    usual_settings: String,
    emulator: Arc<Mutex<Emulator>>,
    _home: TempDir,
}

impl Pty {
    fn open(launch: Launch) -> Self {
        let (cols, rows) = launch.size;
        let pair = portable_pty::native_pty_system()
            .openpty(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        let name = pair.master.tty_name().unwrap();
        let slave = rustix::fs::open(
            &name,
            OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC,
            Mode::empty(),
        )
        .unwrap();
        let usual_settings = settings(&slave);

        let emulator = Arc::new(Mutex::new(Emulator::new(cols, rows, launch.answers)));
        let keyboard = Arc::new(Mutex::new(pair.master.take_writer().unwrap()));
        let reader = thread::spawn({
            let output = pair.master.try_clone_reader().unwrap();
            let (emulator, keyboard) = (emulator.clone(), keyboard.clone());
            move || display(output, &emulator, &keyboard)
        });
        let child = pair.slave.spawn_command(launch.command).unwrap();
        let line = Some(Line {
            master: pair.master,
            keyboard,
            reader,
        });
        Self {
            child,
            line,
            slave,
            usual_settings,
            emulator,
            _home: launch.home,
        }
    }

    /// Types these bytes, in one write.
    pub fn send(&self, bytes: impl AsRef<[u8]>) {
        self.line
            .as_ref()
            .unwrap()
            .keyboard
            .lock()
            .unwrap()
            .write_all(bytes.as_ref())
            .unwrap();
    }

    /// The screen as it is now. The terminal reads nothing while this is held.
    pub fn screen(&self) -> MutexGuard<'_, Emulator> {
        self.emulator
            .lock()
            .unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, mut holds: impl FnMut(&Emulator) -> bool) {
        let seen = eventually(|| holds(&self.screen()).then_some(()));
        assert!(
            seen.is_some(),
            "never saw that {what}:\n{}",
            self.screen().text()
        );
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str) {
        self.wait_until(&format!("{text:?} is shown"), |screen| {
            screen.text().contains(text)
        });
    }

    /// Waits until the process has read all that was typed.
    pub fn wait_until_read(&self) {
        // A poll pushes through any input that the kernel has yet to hand over.
        let unread = || {
            poll(
                &mut [PollFd::new(&self.slave, PollFlags::IN)],
                Some(&Timespec::default()),
            )
        };
        assert!(eventually(|| (unread() == Ok(0)).then_some(())).is_some());
    }

    /// The process's [`status`].
    #[cfg(target_os = "linux")]
    pub fn status(&self, field: &str) -> u64 {
        status(self.child.process_id().unwrap(), field)
    }

    /// Waits for the process to end.
    #[track_caller]
    pub fn wait_status(&mut self) -> ExitStatus {
        let status = eventually(|| self.child.try_wait().unwrap());
        status.unwrap_or_else(|| panic!("still running:\n{}", self.screen().text()))
    }

    /// Waits for the process to end, and for the screen to show all that it wrote.
    #[track_caller]
    pub fn wait_exit(&mut self) -> ExitStatus {
        let status = self.wait_status();
        if self.line.is_some() {
            rustix::io::write(&self.slave, b"\0").unwrap();
            self.wait_until("the output has ended", |screen| {
                screen.bytes.ends_with(b"\0")
            });
        }
        status
    }

    pub fn resize(&self, cols: u16, rows: u16) {
        let mut screen = self.screen();
        screen.terminal.resize(cols.into(), rows.into());
        self.line
            .as_ref()
            .unwrap()
            .master
            .resize(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
    }

    pub fn pid(&self) -> Pid {
        Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap()
    }

    pub fn signal(&self, signal: Signal) {
        rustix::process::kill_process(self.pid(), signal).unwrap();
    }

    /// The leader of the job that has the terminal.
    pub fn foreground(&self) -> Pid {
        let master = &self.line.as_ref().unwrap().master;
        Pid::from_raw(master.process_group_leader().unwrap()).unwrap()
    }

    /// Stops or restarts the flow of output. While it is stopped, every write blocks.
    pub fn flow(&self, action: Action) {
        rustix::termios::tcflow(&self.slave, action).unwrap();
    }

    /// Closes the terminal, as closing its window does.
    pub fn hang_up(&mut self) {
        let Some(line) = self.line.take() else { return };
        self.screen().unplugged = true;
        // The reader holds the line open until a byte wakes it.
        let _ = rustix::termios::tcflow(&self.slave, Action::OOn);
        let _ = rustix::fs::fcntl_setfl(&self.slave, OFlags::NONBLOCK);
        let _ = rustix::io::write(&self.slave, b"\0");
        let _ = line.reader.join();
    }

    /// Checks that the tty settings and the emulator's modes are as they were, with no input left.
    #[track_caller]
    pub fn assert_restored(&self) {
        assert_eq!(self.screen().changed_modes(), [""; 0]);
        assert_eq!(settings(&self.slave), self.usual_settings);

        // Input that ends in no newline can only be counted while the terminal is raw.
        let usual = rustix::termios::tcgetattr(&self.slave).unwrap();
        let set = |settings| {
            rustix::termios::tcsetattr(&self.slave, rustix::termios::OptionalActions::Now, settings)
        };
        let mut raw = usual.clone();
        raw.make_raw();
        set(&raw).unwrap();
        assert_eq!(
            rustix::io::ioctl_fionread(&self.slave),
            Ok(0),
            "input is left for the shell"
        );
        set(&usual).unwrap();
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(Signal::KILL);
            let _ = self.child.wait();
        }
        self.hang_up();
    }
}

/// The number in a field of Linux's `/proc/PID/status`.
#[cfg(target_os = "linux")]
pub fn status(pid: u32, field: &str) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    let line = status.lines().find(|line| line.starts_with(field)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse().unwrap()
}

/// Tries again and again, until there is an answer or a generous deadline passes.
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        let answer = attempt();
        if answer.is_some() || start.elapsed() > DEADLINE {
            return answer;
        }
        thread::sleep(GLANCE);
    }
}
