//! `ironfan lab`: the level lab, and the watch on its file.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::check::{level_from, read_bytes};
use super::pilot::BotName;
use super::screen::ScreenArgs;
use crate::app::{Lab, Program, Wrapper};
use crate::content::{Level, Report};
use crate::host::terminal;
use crate::run::{Run, Setup};

/// How often the file is read.
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// Which level to work on.
#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A level file. It is loaded again whenever it is saved
    file: PathBuf,
    /// The seed of its chance
    #[arg(long, value_name = "U64", default_value_t = 0)]
    seed: u64,
    /// Who plays [default: you]
    #[arg(long, ignore_case = true)]
    bot: Option<BotName>,
}

pub(super) fn run(args: &Args, screen: &ScreenArgs) -> Result<()> {
    let skill = args.bot.map(BotName::on_screen);
    let contents = read_bytes(&args.file);
    let (level, report) = match level_from(&args.file, &contents) {
        Ok(level) => (level, None),
        // A file that cannot be read is more likely a mistyped name than something to wait for.
        Err(report) if contents.is_err() || terminal::check().is_err() => return Err(report.into()),
        Err(report) => (Level::default(), Some(report)),
    };
    let (_, settings, detected) = screen.prepare()?;
    let run = Run::new(Setup {
        hero: settings.hero.clone(),
        difficulty: settings.difficulty,
        ..Setup::of_level(level, args.seed)
    })?;
    let mut lab = Lab::new(run, skill, &settings, settings.look(detected));
    if let Some(report) = report {
        lab.wait_for_mending(report);
    }
    Ok(terminal::run(&mut Watch {
        lab,
        path: args.file.clone(),
        seen: contents.clone(),
        loaded: contents,
        next_look: Duration::ZERO,
    })?)
}

/// A lab that is told when its file changes.
///
/// It reads the file by its path and compares the bytes. Unlike change notices and timestamps,
/// that sees through renames, links and network folders, and two saves within one clock tick.
struct Watch {
    lab: Lab,
    path: PathBuf,
    loaded: Result<Vec<u8>, Report>,
    seen: Result<Vec<u8>, Report>,
    next_look: Duration,
}

impl Wrapper for Watch {
    fn inner(&self) -> &dyn Program {
        &self.lab
    }

    fn inner_mut(&mut self) -> &mut dyn Program {
        &mut self.lab
    }

    /// Only what two looks in a row agree on is loaded: a file in mid-save is empty or missing.
    fn work(&mut self, now: Duration) {
        if now < self.next_look {
            return;
        }
        self.next_look = now + LOOK_EVERY;
        let contents = read_bytes(&self.path);
        if contents == self.seen && contents != self.loaded {
            self.lab.reload(level_from(&self.path, &contents));
            self.loaded = contents.clone();
        }
        self.seen = contents;
    }

    fn work_at(&self) -> Option<Duration> {
        Some(self.next_look)
    }
}
