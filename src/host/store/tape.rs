//! `play --record`: a game's replay, written to a file on a thread of its own.

use std::fs::File;
use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

use crate::app::{Sitting, Update};
use crate::host::worker;
use crate::replay::{Stretch, Writer};
use crate::run::Run;

/// Records the first game of a program. A retry is another game, which only the store keeps.
#[derive(Debug)]
pub struct Tape {
    sitting: Option<Sitting>,
    stretches: Sender<Stretch>,
    thread: JoinHandle<io::Result<()>>,
}

impl Tape {
    /// Begins at the game's present tick.
    pub fn start(file: File, mut run: Run) -> io::Result<Self> {
        let (stretches, queue) = mpsc::channel::<Stretch>();
        let thread = worker::spawn("tape", move || {
            let mut writer = Writer::new(file, &run)?;
            for stretch in queue {
                writer.append(&stretch)?;
                run = stretch.run;
            }
            writer.finish(&run).map(drop)
        })?;
        Ok(Self {
            sitting: None,
            stretches,
            thread,
        })
    }

    pub(super) fn take(&mut self, update: &Update) {
        if *self.sitting.get_or_insert_with(|| update.sitting.clone()) == update.sitting {
            // A thread that has stopped says why when it is joined.
            self.stretches.send(update.stretch.clone()).ok();
        }
    }

    /// Ends the file.
    pub fn finish(self) -> io::Result<()> {
        drop(self.stretches);
        self.thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
