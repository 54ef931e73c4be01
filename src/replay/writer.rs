//! A replay written out as its game goes.

use std::io::{self, Write};

use super::reader::check_length;
use super::{Packer, Recorder, Stretch};
use crate::content::Seconds;
use crate::run::Run;
use crate::sim::Command;

/// How many ticks are gathered before they are written.
const STRETCH: usize = Seconds(6.0).ticks() as usize;

/// Records a game to any sink, on the caller's thread.
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    recorder: Recorder,
    packer: Packer,
    first_tick: u64,
}

impl<W: Write> Writer<W> {
    /// Begins a replay at the game's present tick.
    pub fn new(mut out: W, run: &Run) -> io::Result<Self> {
        out.write_all(&Packer::opening())?;
        let mut writer = Self {
            out,
            recorder: Recorder::new(run),
            packer: Packer::default(),
            first_tick: run.ticks(),
        };
        writer.cut(run)?;
        Ok(writer)
    }

    /// Records the command that the game has just stepped by. If the replay has room for no
    /// more then this fails, but it can still be finished.
    pub fn step(&mut self, run: &Run, command: Command) -> io::Result<()> {
        self.recorder.step(run, command);
        if self.recorder.commands().len() >= STRETCH || self.recorder.has_climbed(run) {
            self.cut(run)?;
        }
        check_length((run.ticks() - self.first_tick) as usize + 1).map_err(io::Error::other)
    }

    /// Writes ticks that another [`Recorder`] gathered, in place of [`step`](Self::step).
    pub fn append(&mut self, stretch: &Stretch) -> io::Result<()> {
        let mut bytes = Vec::new();
        self.packer.pack(stretch, &mut bytes)?;
        self.out.write_all(&bytes)
    }

    /// Ends the replay at the game's present tick, and gives the sink back.
    pub fn finish(mut self, run: &Run) -> io::Result<W> {
        self.cut(run)?;
        let mut bytes = Vec::new();
        self.packer.snapshot(run, &mut bytes)?;
        Packer::close(&mut bytes)?;
        self.out.write_all(&bytes)?;
        self.out.flush()?;
        Ok(self.out)
    }

    fn cut(&mut self, run: &Run) -> io::Result<()> {
        let stretch = self.recorder.cut(run);
        self.append(&stretch)
    }
}
